"""An undirected, unweighted gene network."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.numerics.arrays import Array


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """`genes` are sorted by code point; `adjacency` is symmetric 0/1 float32, without loops."""

    genes: pd.Index
    adjacency: sparse.csr_array

    @classmethod
    def from_edges(cls, first: Iterable[str], second: Iterable[str], genes: Iterable[str] = ()) -> Self:
        """Build from the two ends of each edge, in any order; `genes` adds genes without edges."""
        ends = pd.Index(list(first), dtype=object), pd.Index(list(second), dtype=object)
        names = pd.Index(sorted({*ends[0].unique(), *ends[1].unique(), *genes}), dtype=object, name="gene")
        return cls.from_positions(names, names.get_indexer(ends[0]), names.get_indexer(ends[1]))

    @classmethod
    def from_positions(cls, genes: pd.Index, first: Array, second: Array) -> Self:
        """Build from edges given as positions in `genes`, which must be sorted."""
        kept = first != second
        ends = first[kept].astype(np.int32), second[kept].astype(np.int32)
        directed = sparse.csr_array((np.ones(kept.sum(), bool), ends), shape=(len(genes), len(genes)))
        return cls(genes, (directed + directed.T).astype(np.float32))

    @cached_property
    def degrees(self) -> Array:
        return np.diff(self.adjacency.indptr)

    @property
    def n_edges(self) -> int:
        return self.adjacency.nnz // 2

    def relabelled(self, order: Array) -> Self:
        """The same graph, in which gene g sits where gene `order[g]` did."""
        return replace(self, adjacency=self.adjacency[order][:, order].sorted_indices())

    def __sklearn_clone__(self) -> Self:
        # A network never changes, so the clones of an estimator can share it.
        return self

    def __repr__(self) -> str:
        return f"Network({len(self.genes)} genes, {self.n_edges} edges)"
