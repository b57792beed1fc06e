"""Mutations in the sparse, gene-aligned form that the representations start from."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import AnyMatrix, Array, entries_at

Data: TypeAlias = Cohort | pd.DataFrame | AnyMatrix
"""What a representation takes: a cohort, a DataFrame with genes as columns, or a bare matrix."""


@dataclass(frozen=True)
class Calls:
    """`matrix` is patients by `genes`, 0/1 float32."""

    matrix: sparse.csr_array
    genes: pd.Index

    @classmethod
    def of(cls, X: Data, genes: pd.Index | None = None) -> Self:
        """Take a cohort, a DataFrame with gene names, or a bare matrix whose columns are `genes`.

        Given `genes`, the result has exactly those: others are dropped, missing ones are zero columns.
        """
        table: pd.DataFrame = X.mutations if isinstance(X, Cohort) else X
        named = isinstance(table, pd.DataFrame) and not isinstance(table.columns, pd.RangeIndex)
        values = table if sparse.issparse(table) else np.asarray(table)
        quick = isinstance(values, np.ndarray) and values.ndim == 2 and values.dtype.kind in "biuf"
        matrix = (entries_at(values, values != 0) if quick else sparse.csr_array(values)).astype(np.float32)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        if matrix.ndim != 2 or (matrix.data != 1).any():
            found = examples(np.unique(matrix.data[matrix.data != 1])) or "one dimension"
            raise InputError(f"Mutations must be a patients by genes matrix of 0 and 1, but it has {found}.")
        if named:
            if table.columns.has_duplicates:
                repeated = examples(table.columns[table.columns.duplicated()])
                raise InputError(f"These genes have more than one column: {repeated}. Merge them first.")
            calls = cls(matrix, table.columns)
            return calls if genes is None else calls.on(genes)
        if genes is None:
            return cls(matrix, pd.Index([f"x{column}" for column in range(matrix.shape[1])]))
        if matrix.shape[1] != len(genes):
            raise InputError(
                f"A matrix without gene names needs one column for each of the {len(genes)} genes, in their "
                f"order, but it has {matrix.shape[1]}. Pass a DataFrame with genes as columns instead."
            )
        return cls(matrix, genes)

    def on(self, genes: pd.Index) -> Self:
        """The same calls over exactly `genes`."""
        if self.genes.equals(genes):
            return self
        entries = self.matrix.tocoo()
        columns = genes.get_indexer(self.genes)[entries.col].astype(np.int32)
        kept = columns >= 0
        placed = entries.data[kept], (entries.row[kept], columns[kept])
        return type(self)(sparse.csr_array(placed, shape=(self.matrix.shape[0], len(genes))), genes)

    @property
    def counts(self) -> Array:
        """Each patient's number of mutated genes."""
        return np.diff(self.matrix.indptr)

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.matrix[patients], self.genes)
