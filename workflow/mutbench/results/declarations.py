"""How tables and figures are declared, so that the workflow can run only what each one needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from mutbench.names import DEFAULT, LAYERS, Task


class Maybe(str):
    """The name of a layer, table or file that an analysis or figure can do without."""


ANY_LAYER = [Maybe(layer) for layer in LAYERS]


@dataclass(frozen=True)
class Results:
    """Some of the survival or clustering jobs of a study. None means any.

    Attributes
    ----------
    variants
        As the study lists them: the values of a method's `variants_by` are all within `default`.
    networks
        `first` is the study's first network, with the jobs that have none.
    randomised
        `only` and `too` take random draws; `nulls` takes only the null cohorts, and `halves` the replications.
    optional
        If not, an analysis is skipped when the study has none of these jobs.
    """

    task: Task
    representations: Sequence[str] | None = None
    variants: Sequence[str] | None = (DEFAULT,)
    networks: Literal["first", "all", "none"] = "first"
    randomised: Literal["no", "too", "only", "nulls", "halves"] = "no"
    first_model_only: bool = True
    optional: bool = False


@dataclass(frozen=True)
class Analysis:
    """A job that calls `function(AnalysisInputs)`, which returns a tidy table for each name in `tables`.

    For a name with an extension, such as `subnetworks.graphml`, it returns the text of that file.

    Attributes
    ----------
    function
        As `loading.load` takes it.
    results, layers, reads, files
        All that its inputs can give beside clinical data and networks: results of jobs; cohorts' layers; tables of
        other analyses, its paper's or else the overview's; and files, by the paper's setting that names each.
        `ontology` and `gene_sets` are files too. Wrap the name of an optional one in `Maybe`.
    settings
        The paper's settings that it reads, so that a change to another does not rerun it.
    cohorts
        The paper's setting that lists its cohorts. Without one, or if the study leaves that out, it gets all
        that have its layers.
    grid
        Whether it gets the rows of the study's whole grid, and so reruns when they change.
    needs
        A setting without which it is skipped, as are its figures.
    pairwise
        Whether it holds matrices of patients by patients, and so needs memory for them.
    timed
        Those of its tables that hold times. They differ from run to run, which nothing under tables/ may.
    """

    name: str
    function: str
    tables: Sequence[str]
    results: Sequence[Results] = ()
    layers: Sequence[str] = ()
    reads: Sequence[str] = ()
    files: Sequence[str] = ()
    settings: Sequence[str] = ()
    cohorts: str | None = None
    grid: bool = False
    needs: str | None = None
    pairwise: bool = False
    timed: Sequence[str] = ()


@dataclass(frozen=True)
class Figure:
    """A job that calls `function(**tables)`, which returns a matplotlib figure and reads nothing else.

    Attributes
    ----------
    title, caption
        The caption says how to read the figure. In both, `$outcome` and `$Outcome` stand for the study's endpoint.
    tables
        Named as in `Analysis.reads`. Each is passed under its own name or, in a mapping, under its key. One in
        `Maybe` is None if the study does not make it. Without rows in the first, there is nothing to draw.
    names_patients
        Whether it shows identifiers, in which case it and its tables stay out of the report's page.
    if_empty
        What it says if its first table has no rows, where `grid.tsv` would not give the reason.
    """

    name: str
    title: str
    caption: str
    function: str
    tables: Sequence[str] | Mapping[str, str]
    names_patients: bool = False
    if_empty: str = ""

    @property
    def arguments(self) -> Mapping[str, str]:
        """The table for each parameter of `function`."""
        return self.tables if isinstance(self.tables, Mapping) else {str(name): name for name in self.tables}


@dataclass(frozen=True)
class Paper:
    """All that a study can make of one paper. `caveat` says how this project's data and methods differ from it.

    A table called `published`, with the columns `claim`, `published`, `ours`, `held` (yes, no, partly or
    untested) and `note`, is shown in the report.
    """

    title: str
    citation: str
    caveat: str
    analyses: Sequence[Analysis]
    figures: Sequence[Figure]
