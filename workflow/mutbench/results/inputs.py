"""What an analysis can read. It holds only what the analysis declared."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.gene_sets import GeneSets
from mutbench.data.network import Network
from mutbench.data.ontology import Ontology
from mutbench.errors import NotEnoughData
from mutbench.io.source import Source
from mutbench.io.stored import load_cohort, load_network, load_ontology
from mutbench.io.tidy import read_bundle, read_table, write_table
from mutbench.loading import load
from mutbench.names import CLUSTERING, COEXPRESSION, DEFAULT, IDENTITY, LAYERS, NONE, TASKS, UNASSIGNED, Files, Task
from mutbench.results.collecting import rows_where
from mutbench.results.jobs import AnalysisJob
from mutbench.statistics.logrank import logrank
from mutbench.tasks.jobs import COEXPRESSION_BUILDER
from mutbench.tasks.rows import LISTED_VARIANT, TABLES

if TYPE_CHECKING:
    from mutbench.representations.base import AnyRepresentation

COLUMNS = {
    name: [*IDENTITY, *(each for each in row._fields if row._field_defaults.get(each, 0) is not None), LISTED_VARIANT]
    for row, name in TABLES.items()
}
"""Of a table without rows. A column that is None by default is only there if some job fills it."""


class AnalysisInputs:
    """The cohorts, networks, results and tables that an analysis declared.

    Parameters
    ----------
    paths
        Where each of `job.inputs` is.

    Attributes
    ----------
    cohorts, networks
        Names, in the study's order.
    settings
        The paper's, as far as the analysis declared them.
    """

    def __init__(self, job: AnalysisJob, paths: Files):
        self.job, self.paths = job, paths
        self.settings, self.seed = job.settings, job.seed
        self.cohorts, self.networks = list(job.cohorts), list(job.networks)
        self.fixed_networks = [name for name in self.networks if name != COEXPRESSION]

    def cohort(self, name: str, variants: bool = False) -> Cohort:
        """Load a cohort with its clinical data and the declared layers. `variants` also loads `Cohort.variants`."""
        parts = {part: self.paths[path] for part, path in self.job.cohort_files[name].items()}
        layers = {layer: parts[layer] for layer in LAYERS if layer in parts}
        return load_cohort(layers, parts["clinical"], variants)

    def network(self, name: str, cohort: Cohort | None = None) -> Network:
        """Load a network. That of co-expression is built from `cohort`, which needs its expression layer."""
        if name == COEXPRESSION and cohort is not None:
            return load(COEXPRESSION_BUILDER)(cohort.layers["expression"])
        return load_network(self.paths[self.job.network_files[name]])

    def file(self, name: str) -> Source | None:
        """Return a declared file, or None for an optional one that the study does not name."""
        if name not in self.job.files:
            return None
        path, description = self.job.files[name]
        return description.at(self.paths[path])

    @cached_property
    def ontology(self) -> Ontology | None:
        """The study's ontology, if it has one."""
        return load_ontology(file.path) if (file := self.file("ontology")) else None

    @cached_property
    def gene_sets(self) -> GeneSets | None:
        """The study's `gene_sets:`, or else the terms of its ontology."""
        file = self.file("gene_sets")
        return load("io.formats.gmt:read_gene_sets")(file, self.file("symbols")) if file else None

    def table(self, name: str) -> pd.DataFrame:
        """Read another analysis's table. It is empty for an optional one that the study does not make."""
        return read_table(self.paths[self.job.tables[name]]) if name in self.job.tables else pd.DataFrame()

    def results(self, name: str, task: Task | None = None) -> pd.DataFrame:
        """Gather one of `tasks.rows.TABLES` over the declared jobs. It is empty if all of them were skipped.

        The rows follow the study's order of cohorts, representations and networks. `clustering` gains its
        log-rank tests here, since the jobs that cluster never see an outcome.
        """
        found = [piece for (piece,) in self.results_by_job([name], task) if len(piece)]
        table = pd.concat(found, ignore_index=True) if found else pd.DataFrame(columns=COLUMNS[name])
        return self._with_logrank(table) if name == "clustering" else table

    def results_by_job(self, names: Sequence[str], task: Task | None = None) -> Iterator[list[pd.DataFrame]]:
        """Yield some tables of one job at a time, for those that are too large to hold all at once."""
        for path in (path for each in TASKS if task in (None, each) for path in self.job.result_files[each]):
            pieces = {name: read_bundle(self.paths[path], name) for name in names}
            yield [pd.DataFrame(columns=COLUMNS[name]) if rows is None else rows for name, rows in pieces.items()]

    @staticmethod
    def labels(subtypes: pd.DataFrame, clustering: pd.Series) -> pd.Series:
        """Return the subtype of each assigned patient, for one row of the clustering table."""
        # The numbers are the quickest to compare, and leave few rows whose text must be.
        rows = rows_where(subtypes, **clustering[["clusters", "draw", *CLUSTERING]].to_dict())
        return rows[rows["subtype"] != UNASSIGNED].set_index("patient")["subtype"]

    def representation(
        self, cohort: Cohort, cohort_name: str, name: str, network: str = NONE, variant: str = DEFAULT
    ) -> "AnyRepresentation":
        """Build the unfitted representation of a declared job, with the study's parameters and the real priors."""
        for job in [*self.job.survival_jobs, *self.job.clustering_jobs]:
            if (job.cohort, job.representation, job.network, job.variant) == (cohort_name, name, network, variant):
                prior = None if network == NONE else self.network(network, cohort)
                priors = load("tasks.priors:Priors")(prior, self.ontology if job.ontology else None)
                return priors.representation(job.estimator, job.parameters, job.wrapper)
        raise NotEnoughData(f"The study does not run {name} on {cohort_name} with network {network}.")

    def _with_logrank(self, clustering: pd.DataFrame) -> pd.DataFrame:
        files = self.job.cohort_files
        outcomes = {name: load_cohort({}, self.paths[files[name]["clinical"]]).outcome for name in self.cohorts}
        subtypes = self.results("subtypes")
        tests = {
            key: logrank(outcomes[key[0]], rows.set_index("patient")["subtype"])
            for key, rows in subtypes[subtypes["subtype"] != UNASSIGNED].groupby(CLUSTERING)
        }
        keys = clustering[CLUSTERING].itertuples(index=False, name=None)
        missing = (float("nan"),) * 2
        tested = pd.DataFrame([(*tests.get(key, missing),) for key in keys], columns=["logrank_chi2", "logrank_p"])
        leading = clustering.columns.get_loc("degenerate")
        return pd.concat([clustering.iloc[:, :leading], tested, clustering.iloc[:, leading:]], axis=1)


def analyse(job: AnalysisJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Run an analysis on the files of `job.inputs`, and write its tables to `outputs`, in the order of their names."""
    tables = load(job.function)(AnalysisInputs(job, inputs))
    for name, path in zip(sorted(job.outputs), outputs, strict=True):
        if isinstance(table := tables[name], str):
            Path(path).write_text(table, encoding="utf-8")
        else:
            write_table(table, path)
