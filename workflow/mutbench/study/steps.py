"""Every step that a study can need, with all that it reads. The rules look their jobs up here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from mutbench.io.folders import folder_inputs
from mutbench.io.sources.catalogue import catalogue
from mutbench.names import Settings
from mutbench.results.jobs import ReportJob, ValidationJob
from mutbench.runtime.steps import Step
from mutbench.study.cohorts import WITH_SILENT
from mutbench.study.files import CancerTypeFile, InputFiles, reading_job
from mutbench.study.grid import GENE_SETS_PATH, ONTOLOGY_PATH, Grid
from mutbench.study.models import ModelPlan
from mutbench.study.outputs import Outputs
from mutbench.study.study import Study

SIMULATED_FILES = [f"<resources>/simulated/{entry.simulated}" for entry in catalogue().values() if entry.simulated]
VALIDATION_TABLES = ["<study>/tables/validation.tsv", "<study>/tables/validation_predictions.tsv"]
REPORT_FILES = ["<study>/report.html", "<study>/references.bib"]
FETCH, WRITE_REPORT = "io.sources.download:fetch", "report.page:write_report"
CONVERT, SPLIT = "io.text.sheets:convert_file", "io.preparing:split_file"
FIND_NEAREST = "clustering.netnmf.nearest:find_nearest_genes"
TASK_FUNCTIONS = {"survival": "tasks.survival:predict_survival", "clustering": "tasks.clustering:find_subtypes"}


def plan_steps(grid: Grid, outputs: Outputs, models: ModelPlan, report: ReportJob) -> dict[str, Step]:
    """Return the step that makes each file."""
    steps = [*_sources(grid.study), *_preparing(grid.study), *_tasks(grid), *_models(models)]
    for job in outputs.analyses:
        steps.append(Step("results.inputs:analyse", [*job.outputs.values()], _by_path(job.inputs), job, job.loaded))
    for figure in report.figures:
        # A caption is only for the report, so a new one redraws nothing.
        paths, bare = [figure.path("pdf"), figure.path("png")], replace(figure, caption="")
        steps.append(Step("plotting.drawing:draw", paths, _by_path(figure.inputs), bare, [figure.function]))
    steps.append(Step(WRITE_REPORT, REPORT_FILES, _by_path(report.inputs), report))
    return {path: step for step in steps for path in step.outputs}


def _sources(study: Study) -> Iterator[Step]:
    yield Step("data.simulation:write_demo", SIMULATED_FILES, {})
    for file in study.files.used.values():
        if file.downloaded:
            yield Step(FETCH, [file.original], {}, file.downloaded)
        if file.converted:
            yield Step(CONVERT, [file.readable], {"file": file.original}, file.description(of_original=True))
    for part in (file for cohort in study.cohorts.values() for file in cohort.files.values()):
        if isinstance(part, CancerTypeFile):
            yield _reading(SPLIT, part.readable, part.inputs)


def _preparing(study: Study) -> Iterator[Step]:
    for cohort in study.cohorts.values():
        if cohort.pool:
            members = {name: study.cohorts[name].path("mutations") for name in cohort.pool}
            paths = [cohort.path("mutations"), cohort.path("clinical")]
            yield Step("io.preparing:pool_cohorts", paths, members, reading_job({}, cohort.settings))
            continue
        first = cohort.layers[0]
        for part in [*cohort.layers, WITH_SILENT, "clinical"]:
            step = _reading("io.preparing:prepare_cohort", cohort.path(part), *cohort.reading(part))
            yield step if part == first else replace(step, inputs={**step.inputs, "patients": cohort.path(first)})
    for network in study.fixed_networks:
        yield _reading("io.preparing:prepare_network", network.path, network.files, network.reading)
    for key, files in study.method_gene_sets.items():
        yield _reading("io.preparing:prepare_gene_sets", GENE_SETS_PATH.format(key), files)
    if study.ontology:
        yield _reading("io.preparing:prepare_ontology", ONTOLOGY_PATH, study.ontology)


def _tasks(grid: Grid) -> Iterator[Step]:
    for path, job in grid.jobs.items():
        inputs = grid.inputs[path]
        yield Step(TASK_FUNCTIONS[job.task], [path], inputs, job, job.loaded)
        if nearest := inputs.get("nearest"):
            yield Step(FIND_NEAREST, [nearest], {"network": inputs["network"]}, int(Path(nearest).stem))


def _models(models: ModelPlan) -> Iterator[Step]:
    for name in models.jobs:
        job, inputs = models.job(name), {**models.inputs(name), **_paths(models.files(name))}
        yield Step("prediction.refit:refit", [f"<study>/models/{name}.npz"], inputs, job, job.loaded)
    if names := list(models.validations):
        files = {f"{name}/models": f"<study>/models/{trained}.npz" for name, trained in models.validations.items()}
        for name, part in product(names, ("mutations", "clinical")):
            files[f"{name}/{part}"] = models.study.cohorts[name].path(part)
        loaded = sorted({name for trained in models.validations.values() for name in models.job(trained).loaded})
        endpoints = {name: models.study.cohorts[trained].endpoint for name, trained in models.validations.items()}
        validation = ValidationJob(names, endpoints, models.study.settings["seed"])
        yield Step("prediction.scoring:validate_models", VALIDATION_TABLES, files, validation, loaded)


def _reading(function: str, output: str, files: InputFiles, settings: Settings | None = None) -> Step:
    return Step(function, [output], _paths(files), reading_job(files, settings))


def _paths(files: InputFiles) -> dict[str, str]:
    """Return the inputs by role. A folder does not change with its files, so they are inputs too."""
    paths = {role: file.readable for role, file in files.items()}
    folders = [Path(path) for path in paths.values() if Path(path).is_dir()]
    return paths | _by_path(str(path) for folder in folders for path in folder_inputs(folder))


def _by_path(paths: Iterable[str]) -> dict[str, str]:
    return {path: path for path in paths}
