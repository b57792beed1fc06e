"""The network and ontology of a job, real or randomised, and the representation built on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from mutbench.data.cohort import Cohort
from mutbench.data.gene_sets import GeneSets
from mutbench.data.network import Network
from mutbench.data.ontology import Ontology
from mutbench.data.randomisation import rewired, shuffled_order, unchanged_share
from mutbench.loading import load
from mutbench.names import COEXPRESSION, Settings
from mutbench.numerics.arrays import Array
from mutbench.representations.base import AnyRepresentation
from mutbench.seeds import stream
from mutbench.survival.folds import Fold
from mutbench.survival.registry import AFTER_COUNT, MODELS
from mutbench.tasks.jobs import COEXPRESSION_BUILDER, Job


@dataclass(frozen=True)
class Priors:
    """What a representation knows beside the cohort.

    Attributes
    ----------
    nearest
        netNMF's nearest genes in `network`, if they are known.
    tables
        The files of a user's features, by the names of `Job.feature_tables`.
    on_panel
        Whether the cohort was sequenced on a gene panel, whose genes a shuffle must leave as well connected.
    edges_unchanged
        For a randomised network, the share of the real edges that it kept.
    """

    network: Network | None = None
    ontology: Ontology | None = None
    nearest: Array | None = None
    tables: Mapping[str, str] = field(default_factory=dict)
    on_panel: bool = False
    gene_sets: GeneSets | None = None
    edges_unchanged: float = np.nan

    def differ_by_fold(self, job: Job) -> bool:
        """Say whether `for_fold` gives each fold its own."""
        return job.network == COEXPRESSION or any(name != "table" for name in self.tables)

    def for_fold(self, job: Job, cohort: Cohort, fold: Fold | None) -> Self:
        """Return a fold's own. A co-expression network is learned from patients, so it omits the test patients."""
        if job.network == COEXPRESSION:
            expression = cohort.layers["coexpressed"]
            seen = expression[~expression.index.isin(fold.test)] if fold else expression
            return replace(self, network=load(COEXPRESSION_BUILDER)(seen))
        if fold and self.differ_by_fold(job):
            return replace(self, tables={"table": self.tables[f"table_{fold.repeat}_{fold.number}"]})
        return self

    def drawn(self, job: Job, draw: int) -> Self:
        """Return one randomised version. A draw is the same for every cohort, method and task, and in every fold."""
        kind = job.randomisation
        if kind == "annotations" and self.ontology is not None:
            return replace(self, ontology=self.ontology.permuted(stream(job.seed, kind, draw)))
        if kind not in ("labels", "degrees") or self.network is None:
            return self
        random, nearest = stream(job.seed, kind, job.network, draw), None
        if kind == "degrees":
            network = rewired(self.network, random)
        else:
            order = shuffled_order(self.network, random, within_degree=self.on_panel)
            network = self.network.relabelled(order)
            if self.nearest is not None:
                nearest = np.where(self.nearest < 0, self.nearest, np.argsort(order)[self.nearest])[order]
        return replace(self, network=network, nearest=nearest, edges_unchanged=unchanged_share(self.network, network))

    def representation(
        self, estimator: str, parameters: Settings, wrapper: str | None = None, model: str | None = None
    ) -> AnyRepresentation:
        """Build an unfitted representation on these priors, as a survival model takes it. The arguments are a job's."""
        given = {"network": self.network, "ontology": self.ontology, "gene_sets": self.gene_sets}
        priors = {name: prior for name, prior in given.items() if prior is not None}
        representation = load(estimator)(**priors, **self.tables, **parameters)
        representation = load(wrapper)(representation) if wrapper else representation
        return load(AFTER_COUNT)(representation) if model and MODELS[model].with_count else representation
