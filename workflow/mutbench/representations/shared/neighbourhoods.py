"""Patients with similar expression, and the enrichment of a patient's mutations among them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array
from mutbench.numerics.fisher import fisher_greater
from mutbench.representations.shared.calls import Calls

DECIMALS = 12
"""Correlations are rounded, so that equal ones tie however many patients share a matrix product."""


@dataclass(frozen=True)
class Expressed:
    """The same patients' mutations, and their expression (patients by genes)."""

    calls: Calls
    expression: pd.DataFrame

    @property
    def patients(self) -> pd.Index:
        return self.expression.index

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.calls[patients], self.expression.iloc[patients])


class ExpressionSpace:
    """Correlates any patients with the `reference` ones, over the genes that vary most among those.

    With `ranks`, each value of a chosen gene becomes its rank among the reference patients' values.
    """

    def __init__(self, reference: pd.DataFrame, variable_genes: int, ranks: bool):
        ascending = np.sort(reference.to_numpy().T, axis=1)
        chosen = np.sort(np.argsort(-ascending.var(axis=1), kind="stable")[:variable_genes])
        self.genes = reference.columns[chosen]
        self._ascending = ascending[chosen] if ranks else None
        self._reference = self.coordinates(reference)

    def coordinates(self, expression: pd.DataFrame) -> Array:
        """Patients by `genes`, whose inner products are correlations. A constant patient is all zeros."""
        if len(missing := self.genes.difference(expression.columns)):
            raise InputError(f"The expression lacks genes that were there in `fit`: {examples(missing)}.")
        values = expression[self.genes].to_numpy(copy=True)
        if self._ascending is not None:
            for gene, known in zip(values.T, self._ascending, strict=True):
                gene[:] = known.searchsorted(gene, "left") + known.searchsorted(gene, "right")
        varying = np.ptp(values, axis=1, keepdims=True) > 0
        values -= values.mean(axis=1, keepdims=True)
        lengths = np.linalg.norm(values, axis=1, keepdims=True)
        return np.divide(values, lengths, out=np.zeros_like(values), where=varying)

    def correlations(self, expression: pd.DataFrame) -> Array:
        """These patients by the reference patients."""
        return (self.coordinates(expression) @ self._reference.T).round(DECIMALS)


@dataclass(frozen=True)
class Neighbourhoods:
    """`members` is `studied` by `reference` patients, 0/1. Nobody is a member of their own row."""

    studied: Expressed
    reference: Expressed
    members: sparse.csr_array

    @classmethod
    def find(
        cls,
        studied: Expressed,
        reference: Expressed,
        correlations: Array,
        others: int,
        min_correlation: float | None,
    ) -> Self:
        """Each patient's `others` most correlated reference patients; among ties, the earlier ones."""
        eligible = reference.patients.get_indexer(studied.patients)[:, None] != np.arange(len(reference.patients))
        if min_correlation is not None:
            eligible &= correlations >= min_correlation
        nearest = np.argsort(np.where(eligible, -correlations, np.inf), axis=1, kind="stable")[:, :others]
        members = np.zeros_like(eligible)
        np.put_along_axis(members, nearest, True, axis=1)
        return cls(studied, reference, sparse.csr_array(members & eligible, dtype=np.float32))

    def mutated_genes(self) -> pd.DataFrame:
        """Patients by genes: whether the patient or any of its neighbours has a mutation."""
        own = self.studied.calls
        counts = own.matrix + self.members @ self.reference.calls.on(own.genes).matrix
        return pd.DataFrame((counts > 0).toarray(), self.studied.patients, own.genes)

    def tests(self) -> pd.DataFrame:
        """One row for each mutation of a studied patient, with its one-sided Fisher tests.

        The columns are `patient gene neighbours mutated_neighbours others mutated_others p_left_out
        p_counted`. The others are all reference patients but this one, neighbours included. `p_counted`, the
        paper's test, adds the patient to the table: the mutation is then evidence for itself.
        """
        own = self.studied.calls
        known = self.reference.calls.on(own.genes).matrix
        rows, genes = own.matrix.sorted_indices().nonzero()
        itself = self.reference.patients.get_indexer(self.studied.patients)[rows]
        neighbours = np.diff(self.members.indptr)[rows]
        hits = _entries(self.members @ known, rows, genes)
        others = known.shape[0] - (itself >= 0)
        mutated = known.sum(axis=0).astype(int)[genes] - (itself >= 0) * _entries(known, itself, genes)
        columns = {
            "patient": self.studied.patients[rows],
            "gene": own.genes[genes],
            "neighbours": neighbours,
            "mutated_neighbours": hits,
            "others": others,
            "mutated_others": mutated,
            "p_left_out": fisher_greater(hits, neighbours, mutated, others),
            "p_counted": fisher_greater(hits + 1, neighbours + 1, mutated + 1, others + 1),
        }
        return pd.DataFrame(columns)


def _entries(counts: sparse.csr_array, rows: Array, columns: Array) -> Array:
    # SciPy answers an empty index with a sparse array.
    return counts.sorted_indices()[rows, columns].astype(int) if len(rows) else np.zeros(0, int)
