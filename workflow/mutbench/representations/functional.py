"""Functional mutations: those that recur among the patients with the most similar expression."""

import numpy as np
from scipy import sparse

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, NotEnoughData, examples
from mutbench.numerics.arrays import Matrix
from mutbench.representations.base import Representation
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.shared.measurements import checked_expression
from mutbench.representations.shared.neighbourhoods import Expressed, ExpressionSpace, Neighbourhoods


class Functional(Representation[Expressed]):
    """The 0/1 matrix of functional mutations, from a `Cohort` with mutations and expression.

    Neighbours are always patients seen in `fit`. Unlike in the paper, a patient is left out of its own table,
    so a training patient, known by its name, is tested as a new one would be. The paper's p-values are in
    `neighbourhoods(cohort).tests()`.

    Parameters
    ----------
    neighbours : int, default 30
        The size of a neighbourhood, the patient included.
    variable_genes : int, default 2000
        Correlations are over this many genes, those of highest variance before any ranking.
    min_correlation : float, optional
        If given, less correlated patients are not neighbours.
    ranks : bool, default False
        Replace each gene's expression by its rank among the training patients, which tames outliers.
    significance : float, default 0.01
        A mutation is functional if its p-value is below this.
    """

    def __init__(
        self,
        neighbours: int = 30,
        variable_genes: int = 2000,
        min_correlation: float | None = None,
        ranks: bool = False,
        significance: float = 0.01,
    ):
        self.neighbours = neighbours
        self.variable_genes = variable_genes
        self.min_correlation = min_correlation
        self.ranks = ranks
        self.significance = significance

    def profile(self, X: Data) -> Expressed:
        if not isinstance(X, Cohort) or "expression" not in X.layers:
            raise InputError("Functional mutations need a cohort with expression: give it `expression:`.")
        if len(missing := X.patients.difference(X.layers["expression"].index)):
            raise InputError(
                f"These patients have no expression: {examples(missing)}. Use `cohort.having('expression')`."
            )
        return Expressed(Calls.of(X), checked_expression(X.layer("expression")))

    def learn(self, training: Expressed) -> None:
        if min(self.neighbours, self.variable_genes) < 2:
            raise InputError(
                f"neighbours and variable_genes must be at least 2, not {self.neighbours} and {self.variable_genes}."
            )
        if len(training.patients) <= self.neighbours:
            raise NotEnoughData(
                f"{len(training.patients)} patients are too few for neighbourhoods of {self.neighbours}."
            )
        self.training_ = training
        self.space_ = ExpressionSpace(training.expression, self.variable_genes, self.ranks)
        self.features_ = training.calls.genes.to_numpy()

    def apply(self, profiles: Expressed) -> Matrix:
        tests, genes = self._neighbourhoods(profiles).tests(), self.training_.calls.genes
        called = tests[(tests["p_left_out"] < self.significance) & tests["gene"].isin(genes)]
        places = profiles.patients.get_indexer(called["patient"]), genes.get_indexer(called["gene"])
        entries = np.ones(len(called), np.float32), np.array(places, np.int32)
        return sparse.csr_array(entries, shape=(len(profiles.patients), len(genes)))

    def neighbourhoods(self, X: Cohort) -> Neighbourhoods:
        """The neighbours of these patients among those seen in `fit`."""
        return self._neighbourhoods(self.profile(X))

    def _neighbourhoods(self, studied: Expressed) -> Neighbourhoods:
        correlations = self.space_.correlations(studied.expression)
        others = self.neighbours - 1
        return Neighbourhoods.find(studied, self.training_, correlations, others, self.min_correlation)
