"""All that the jobs after survival and clustering need to know. Paths are as planned, so they can hold pathvars."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from mutbench.io.source import FileDescription, ReadingJob
from mutbench.io.sources.catalogue import CatalogueEntry
from mutbench.names import Settings, Task
from mutbench.tasks.jobs import ClusteringJob, SurvivalJob


@dataclass(frozen=True)
class GridRow:
    """A row of `grid.tsv`: one combination of the study's choices, and whether it runs."""

    task: Task
    cohort: str
    representation: str
    variant: str
    network: str
    randomisation: str
    draws: int
    status: str
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class AnalysisJob:
    """One declared analysis in one study.

    Attributes
    ----------
    name, outputs, loaded
        Its rule's name, the path of each of its tables, and the code that it loads by name.
    cohorts, networks
        Names, in the study's order.
    cohort_files, network_files
        Each cohort's prepared parts by name, and each network but that of co-expression.
    result_files
        The results of the declared jobs, by task and in the study's order.
    survival_jobs, clustering_jobs
        Those of the declared jobs that have real priors.
    tables, files
        The tables and the study's own files that it reads, by name.
    """

    name: str
    function: str
    outputs: Mapping[str, str]
    loaded: Sequence[str]
    settings: Settings
    seed: int
    simulated: bool
    cohorts: Sequence[str]
    networks: Sequence[str]
    cohort_files: Mapping[str, Mapping[str, str]]
    network_files: Mapping[str, str]
    result_files: Mapping[Task, Sequence[str]]
    survival_jobs: Sequence[SurvivalJob]
    clustering_jobs: Sequence[ClusteringJob]
    tables: Mapping[str, str]
    files: Mapping[str, tuple[str, FileDescription]]
    grid: Sequence[GridRow]
    pairwise: bool = False

    @property
    def inputs(self) -> list[str]:
        """Every file that it reads."""
        paths = [path for parts in self.cohort_files.values() for path in parts.values()]
        paths += [*self.network_files.values(), *self.tables.values(), *(path for path, _ in self.files.values())]
        return sorted({*paths, *(path for paths in self.result_files.values() for path in paths)})


@dataclass(frozen=True)
class FigureJob:
    """One declared figure in one study.

    Attributes
    ----------
    tables
        Each parameter of `function` with the path of its table, or None for an optional one that is not made.
    reason
        Why it cannot be drawn, if it cannot.
    """

    paper: str
    name: str
    title: str
    caption: str
    function: str
    simulated: bool
    tables: Sequence[tuple[str, str | None]] = ()
    reason: str = ""
    names_patients: bool = False
    if_empty: str = ""

    @property
    def inputs(self) -> list[str]:
        """Every file that it reads."""
        return list(dict.fromkeys(path for _, path in self.tables if path))

    def path(self, extension: str) -> str:
        """Return where it is drawn."""
        return f"<study>/figures/{self.paper}/{self.name}.{extension}"


@dataclass(frozen=True, kw_only=True)
class RefitJob:
    """Refit one cohort's models on all its patients, and save them with the subtypes that the study reports.

    Attributes
    ----------
    networks
        The names of the networks in its inputs `network_0`, `network_1` and so on.
    reading
        The gene table, panels and settings that new patients' mutations must go through too.
    """

    TABLES: ClassVar = ("survival", "clustering", "subtypes", "subtype_tests")

    cohort: str
    simulated: bool
    survival_jobs: Sequence[SurvivalJob]
    clustering_jobs: Sequence[ClusteringJob]
    networks: Sequence[str]
    reading: ReadingJob

    @property
    def loaded(self) -> list[str]:
        """The code that it loads by name."""
        return sorted({name for job in [*self.survival_jobs, *self.clustering_jobs] for name in job.loaded})


@dataclass(frozen=True)
class ValidationJob:
    """Score the validation `cohorts`, each with the inputs `NAME/models`, `NAME/mutations` and `NAME/clinical`."""

    cohorts: Sequence[str]
    trained_endpoints: Mapping[str, str]
    seed: int


@dataclass(frozen=True)
class MethodSummary:
    """What the report says of one representation."""

    title: str
    citation: str
    description: str


@dataclass(frozen=True)
class PaperSummary:
    """What the report says of one paper. `claims` is the path of its `published` table, if that is made."""

    title: str
    citation: str
    caveat: str
    claims: str | None
    figures: Sequence[FigureJob]


@dataclass(frozen=True)
class SourceSummary:
    """One of the study's files. `path` is as planned."""

    name: str
    path: str
    replaced: bool
    entry: CatalogueEntry | None


@dataclass(frozen=True, kw_only=True)
class ReportJob:
    """What the report says about a study that its tables do not.

    Attributes
    ----------
    tables
        The paths of the study's own tables, by name.
    listed_variants
        The variant that the study lists, for each `variant` in the clustering tables.
    """

    name: str
    simulated: bool
    settings: Settings
    tables: Mapping[str, str]
    listed_variants: Mapping[str, str]
    methods: Mapping[str, MethodSummary]
    sources: Sequence[SourceSummary]
    papers: Mapping[str, PaperSummary]

    @property
    def figures(self) -> list[FigureJob]:
        """Those that are drawn."""
        return [figure for paper in self.papers.values() for figure in paper.figures if not figure.reason]

    @property
    def inputs(self) -> list[str]:
        """Every file that it reads."""
        paths = [*self.tables.values(), *(paper.claims for paper in self.papers.values())]
        paths += [path for figure in self.figures for path in (figure.path("png"), *figure.inputs)]
        return list(dict.fromkeys(filter(None, paths)))
