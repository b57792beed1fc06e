"""`mutbench check`: read every file of a study, and run nothing heavy."""

import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path

from mutbench.cli.run import place, snakemake_command
from mutbench.data.cohort import Cohort
from mutbench.errors import Problems, problems
from mutbench.io.folders import folder_inputs
from mutbench.io.formats.matrix import read_features
from mutbench.io.networks import read_network
from mutbench.io.preparing import cohort_reader
from mutbench.io.source import Source
from mutbench.io.sources.download import local_copy
from mutbench.io.stored import load_cohort
from mutbench.io.tidy import read_table
from mutbench.names import LAYERS, SKIPPED
from mutbench.study.cohorts import CohortPlan
from mutbench.study.extending import read_study
from mutbench.study.files import CancerTypeFile, InputFiles
from mutbench.study.grid import Grid
from mutbench.study.plan import plan_study
from mutbench.study.resources import estimate
from mutbench.survival.folds import too_few_events

QUICK_BYTES = {False: 20_000_000, True: 300_000}
"""The largest file that takes only seconds to read, by whether it is a workbook or an R file."""


def check(study: str) -> int:
    """Read the quick files at once, and then all through the workflow's `prepare` target, which a run builds on."""
    grid = plan_study(read_study(study)).grid
    settings = grid.study.settings
    folder, resources = place(grid.study, "<study>"), place(grid.study, "<resources>")
    found = _quick_problems(grid, resources)
    if not found:
        started = time.time()
        prepared = subprocess.run(
            snakemake_command(study, ["prepare", "--cores", "all", "--keep-going"]), capture_output=True, text=True
        )
        if prepared.returncode:
            found += problems(folder / "logs", started) or [prepared.stderr]
        for name in {job.cohort for job in grid.jobs.values() if job.feature_tables and not prepared.returncode}:
            clinical = place(grid.study, grid.study.cohorts[name].path("clinical"))
            _check_features(grid, name, load_cohort({}, clinical), found)
    if found:
        print("\n\n".join(f"mutbench: {text}" for text in found), file=sys.stderr)
        return 1
    tables = {
        name: read_table(folder / "tables" / f"{name}.tsv") for name in ("cohorts", "networks", "coverage", "intake")
    }
    for name, table in tables.items():
        if len(table):
            print(f"{name.capitalize()}\n{table.dropna(axis=1, how='all').to_string(index=False, na_rep='')}\n")
    skipped = {(row.cohort, row.reason): None for row in grid.rows if row.status == SKIPPED}
    for cohort, events in tables["cohorts"].query("endpoint != 'none'")[["cohort", "events"]].itertuples(index=False):
        if reason := too_few_events(events, settings["survival"]["folds"]):
            skipped[cohort, reason] = None
    for cohort, reason in skipped:
        print(f"Some jobs of {cohort} will be skipped. {reason}")
    print(f"The study is ready. {estimate(grid.jobs.values(), folder)}")
    return 0


def _quick_problems(grid: Grid, resources: Path) -> Problems:
    found = Problems()
    for cohort in grid.study.cohorts.values():
        with found.kept():
            if read := _quick_cohort(cohort, _quick_sources(cohort.files, resources)):
                _check_features(grid, cohort.name, read, found)
    for network in grid.study.fixed_networks:
        with found.kept():
            if (sources := _quick_sources(network.files, resources)).keys() == network.files.keys():
                read_network(sources.pop("edges"), genes=list(sources.values()), **network.reading)
    return found


def _quick_sources(files: InputFiles, resources: Path) -> dict[str, Source]:
    """Those of some files that are quick to read. A part of a pan-cancer file waits for the one pass over it."""
    sources = {}
    for role, file in files.items():
        if isinstance(file, CancerTypeFile) or (file.entry and file.entry.simulated):
            continue
        if entry := file.downloaded:
            size = entry.bytes or float("inf")
        else:
            size = sum(path.stat().st_size for path in folder_inputs(Path(file.original)) if path.is_file())
        if size <= QUICK_BYTES[file.converted]:
            sources[role] = file.description().at(str(local_copy(entry, resources) if entry else file.original))
    return sources


def _quick_cohort(cohort: CohortPlan, sources: Mapping[str, Source]) -> Cohort | None:
    """Read a cohort if all of its files are quick. Else only look for the clinical table's columns."""
    settings = {key: value for part in [*cohort.layers, "clinical"] for key, value in cohort.reading(part)[1].items()}
    if sources and sources.keys() == cohort.files.keys():
        return cohort_reader(sources, settings).read()
    if "clinical" in sources and ("samples" in sources) == ("samples" in cohort.files):
        reader = cohort_reader({role: file for role, file in sources.items() if role not in LAYERS}, settings)
        reader.clinical_tables.records(reader.listed_cohort())
    return None


def _check_features(grid: Grid, name: str, cohort: Cohort, found: Problems) -> None:
    jobs = [job for job in grid.jobs.values() if job.cohort == name]
    uses = {(grid.inputs[job.path][table], job.task) for job in jobs for table in job.feature_tables}
    for table, task in sorted(uses):
        with found.kept():
            patients = cohort.outcome.index if task == "survival" and len(cohort.outcome) else cohort.patients
            read_features(Source.of(table), patients)
