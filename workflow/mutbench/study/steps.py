"""Every run of a script that a study can need, with all that it reads. The rules look their jobs up here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mutbench.io.sources.catalogue import catalogue
from mutbench.results.jobs import ReportJob, ValidationJob
from mutbench.study.cohorts import WITH_SILENT
from mutbench.study.files import CancerTypeFile, InputFiles, reading_job
from mutbench.study.grid import ONTOLOGY_PATH, Grid
from mutbench.study.models import ModelPlan
from mutbench.study.outputs import Outputs
from mutbench.study.study import Study

SIMULATED_FILES = [f"<resources>/simulated/{entry.simulated}" for entry in catalogue().values() if entry.simulated]
VALIDATION_TABLES = ["<study>/tables/validation.tsv", "<study>/tables/validation_predictions.tsv"]


@dataclass(frozen=True)
class Step:
    """One run of one of `workflow/scripts`. Paths can hold pathvars.

    Attributes
    ----------
    inputs
        A path, or a list of them, under each name.
    job
        The script's settings, as a dataclass.
    loaded
        The code that it loads by name, which no import statement shows.
    """

    script: str
    outputs: Sequence[str]
    inputs: Mapping[str, str | Sequence[str]]
    job: object = None
    loaded: Sequence[str] = ()


def plan_steps(grid: Grid, outputs: Outputs, models: ModelPlan, report: ReportJob) -> dict[str, Step]:
    """Return the step that makes each file. Downloads have none, since they depend on nothing here."""
    steps = [*_sources(grid.study), *_preparing(grid.study), *_tasks(grid), *_models(models)]
    steps += [
        Step("analyse", [*job.outputs.values()], {"files": job.inputs}, job, job.loaded) for job in outputs.analyses
    ]
    for figure in report.figures:
        # A caption is only for the report, so a new one redraws nothing.
        paths, job = [figure.path("pdf"), figure.path("png")], replace(figure, caption="")
        steps.append(Step("draw_figure", paths, {"tables": job.inputs}, job, [job.function]))
    steps.append(
        Step("write_report", ["<study>/report.html", "<study>/references.bib"], {"files": report.inputs}, report)
    )
    return {path: step for step in steps for path in step.outputs}


def _sources(study: Study) -> Iterator[Step]:
    yield Step("simulate", SIMULATED_FILES, {})
    for file in study.files.used.values():
        if file.converted:
            yield Step("convert", [file.readable], {"file": file.original}, file.description(of_original=True))
    for part in (file for cohort in study.cohorts.values() for file in cohort.files.values()):
        if isinstance(part, CancerTypeFile):
            files = {"whole": part.whole, "types": part.types}
            yield Step("split_by_cancer_type", [part.readable], _paths(files), reading_job(files))


def _preparing(study: Study) -> Iterator[Step]:
    for cohort in study.cohorts.values():
        if cohort.pool:
            members = {"members": [study.cohorts[name].path("mutations") for name in cohort.pool]}
            paths = [cohort.path("mutations"), cohort.path("clinical")]
            yield Step("pool_cohorts", paths, members, reading_job({}, cohort.settings))
            continue
        first = cohort.layers[0]
        for part in [*cohort.layers, WITH_SILENT, "clinical"]:
            files, settings = cohort.reading(part)
            inputs = _paths(files) if part == first else {**_paths(files), "patients": cohort.path(first)}
            yield Step("prepare_cohort", [cohort.path(part)], inputs, reading_job(files, settings))
    for each in study.fixed_networks:
        yield Step("prepare_network", [each.path], _paths(each.files), reading_job(each.files, each.reading))
    if study.ontology:
        yield Step("prepare_ontology", [ONTOLOGY_PATH], _paths(study.ontology), reading_job(study.ontology))


def _tasks(grid: Grid) -> Iterator[Step]:
    for path, job in grid.jobs.items():
        inputs = grid.inputs[path]
        yield Step("predict_survival" if job.task == "survival" else "find_subtypes", [path], inputs, job, job.loaded)
        if "nearest" in inputs:
            yield Step("find_nearest_genes", [inputs["nearest"]], {"network": inputs["network"]})


def _models(models: ModelPlan) -> Iterator[Step]:
    for name in models.jobs:
        job, inputs = models.job(name), {**models.inputs(name), **_paths(models.files(name))}
        yield Step("save_models", [f"<study>/models/{name}.npz"], inputs, job, job.loaded)
    if names := list(models.validations):
        files = {part: [models.study.cohorts[name].path(part) for name in names] for part in ("mutations", "clinical")}
        files["models"] = [f"<study>/models/{trained}.npz" for trained in models.validations.values()]
        loaded = sorted({name for trained in models.validations.values() for name in models.job(trained).loaded})
        validation = ValidationJob(names, models.study.settings["seed"])
        yield Step("validate_models", VALIDATION_TABLES, files, validation, loaded)


def _paths(files: InputFiles) -> Mapping[str, str | Sequence[str]]:
    """Return the inputs by role. A folder does not change with its files, so they are inputs too."""
    paths = {role: file.readable for role, file in files.items()}
    folders = [Path(path) for path in paths.values() if Path(path).is_dir()]
    inside = sorted(str(path) for folder in folders for path in folder.rglob("[!.]*") if path.is_file())
    return {**paths, "in_folders": inside}
