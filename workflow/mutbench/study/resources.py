"""The memory and time that a job asks for: generous guesses from the sizes of its data, doubled on each retry."""

import csv
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mutbench.clustering.registry import CLUSTERERS
from mutbench.names import COEXPRESSION
from mutbench.representations.registry import METHODS, Method
from mutbench.results.jobs import AnalysisJob, RefitJob
from mutbench.runtime.steps import Step
from mutbench.study.steps import CONVERT, FIND_NEAREST, SPLIT
from mutbench.survival.registry import MODELS
from mutbench.tasks.jobs import ClusteringJob, Job, SurvivalJob

START_MB, START_MINUTES = 1000, 30
"""Before any data. The first job to use a kernel compiles it."""
MOST_MB_FOR_FILES = 32_000
"""The largest inputs are read a part at a time, so their size overstates the need."""
USUAL_GROWTH, GROWTH = 60, {SPLIT: 2, CONVERT: 400}
"""How many times their size on disk, compressed, a step's inputs can take in memory."""


class Needs(NamedTuple):
    """The megabytes of a job's data, and roughly its CPU seconds."""

    megabytes: float
    seconds: float

    def memory_mb(self, attempt: int) -> int:
        """Return the memory to ask for. Attempts count from 1."""
        return 2 ** (attempt - 1) * math.ceil(START_MB + self.megabytes)

    def minutes(self, attempt: int) -> int:
        """Return the run time to ask for, with room for a slow node."""
        return 2 ** (attempt - 1) * math.ceil(START_MINUTES + 5 * self.seconds / 60)


@dataclass(frozen=True)
class Size:
    """A cohort on a network. The defaults are typical of TCGA, and are the unit of the registries' `seconds`."""

    patients: float = 450
    genes: float = 16_000
    edges: float = 300_000


def needs_of(step: Step, folder: Path, input_mb: float = 0) -> Needs:
    """Return the needs of a step of the study in `folder`, whose inputs take `input_mb` on disk."""
    if isinstance(step.job, Job):
        return _task_needs(step.job, folder, input_mb)
    if isinstance(step.job, RefitJob):
        needs = [_task_needs(job, folder) for job in step.job.survival_jobs] or [Needs(0, 0)]
        return Needs(max(each.megabytes for each in needs) + 10 * input_mb, sum(each.seconds for each in needs))
    if step.function == FIND_NEAREST:
        return _nearest_gene_needs(_size(folder, network=Path(step.inputs["network"]).stem))
    unpacked = input_mb * GROWTH.get(step.function, USUAL_GROWTH)
    cohorts = step.job.cohorts if isinstance(step.job, AnalysisJob) and step.job.pairwise else ()
    pairs = max((_size(folder, name).patients for name in cohorts), default=0) ** 2 / 1e6
    return Needs(min(unpacked, MOST_MB_FOR_FILES) + 100 * pairs, unpacked / 20 + 10 * pairs)


def _nearest_gene_needs(size: Size) -> Needs:
    """Return the needs of netNMF's nearest-gene graph, which inverts a dense matrix of genes by genes."""
    return Needs(10 * size.genes**2 / 1e6, 3e-11 * size.genes**3)


def _task_needs(job: Job, folder: Path, input_mb: float = 0) -> Needs:
    """Return the needs of a survival or clustering job of the study in `folder`."""
    size, typical = _size(folder, job.cohort, job.network), Size()
    # The leaves of an ontology stand in for the genes.
    entries = size.patients * max(size.genes, typical.genes if job.ontology else 0)
    # Smoothing holds the features of several alphas at once, up to a limit.
    memory = 24 * entries + min(36 * entries, 2.4e9) + 50 * size.patients**2 + 100 * size.edges
    seconds, genes_by_genes = 0.0, job.network == COEXPRESSION
    if isinstance(job, SurvivalJob):
        method = METHODS.get(job.representation, Method)
        seconds = method.seconds * MODELS[job.model].slowness * job.repeats * job.folds / 20
    elif isinstance(job, ClusteringJob):
        clusterer = CLUSTERERS[job.clusterers[0]]
        seconds = clusterer.seconds * job.subsamples * len(job.variants) * sum(job.clusters) / sum(clusterer.clusters)
        genes_by_genes |= clusterer.nearest_genes is not None
    square = _nearest_gene_needs(size) if genes_by_genes else Needs(0, 0)
    seconds *= entries / (typical.patients * typical.genes) * max(1, size.patients / 2000)
    seconds += square.seconds if job.randomisation == "degrees" else 0
    return Needs(memory / 1e6 + square.megabytes + 5 * input_mb, 2 + seconds * len(job.draws))


def estimate(jobs: Iterable[Job], folder: Path) -> str:
    """Say in a sentence how much work the survival and clustering jobs are."""
    seconds = [_task_needs(job, folder).seconds for job in jobs]
    measured = (folder / "tables" / "cohorts.tsv").exists()
    basis = "" if measured else ", if its cohorts are typical of TCGA (the `prepare` target measures them)"
    hours = float(f"{sum(seconds) / 3600:.1g}")
    work = "one core-hour" if hours == 1 else f"{hours:,g} core-hours"
    return f"Its grid has {len(seconds):,} jobs, which take roughly {work}{basis}."


def _size(folder: Path, cohort: str = "", network: str = "") -> Size:
    """Read the sizes from the tables that exist before any heavy job. What is not measured yet is typical."""
    size = Size()
    if row := _rows(folder / "tables" / "cohorts.tsv").get(cohort):
        genes = max(float(row["genes"]), float(row.get("expression_genes", 0)) if network == COEXPRESSION else 0)
        size = Size(float(row["patients"]), genes)
    if row := _rows(folder / "tables" / "networks.tsv").get(network):
        size = replace(size, genes=float(row["genes"]), edges=float(row["edges"]))
    return size


def _rows(path: Path) -> dict[str, dict[str, str]]:
    return _read(path, path.stat().st_mtime_ns) if path.exists() else {}


@cache
def _read(path: Path, version: int) -> dict[str, dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return {next(iter(row.values())): row for row in csv.DictReader(file, delimiter="\t")}
