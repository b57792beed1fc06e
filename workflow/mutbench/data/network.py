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
    """An undirected, unweighted gene network. `read_network` makes one from a file.

    Attributes
    ----------
    genes : Index of shape (n_genes,)
        Sorted by code point.
    adjacency : csr_array of shape (n_genes, n_genes)
        Symmetric, 0/1 in float32, without loops, in the order of `genes`.
    """

    genes: pd.Index
    adjacency: sparse.csr_array

    @classmethod
    def from_edges(cls, first: Iterable[str], second: Iterable[str], genes: Iterable[str] = ()) -> Self:
        """Build a network from the genes at the two ends of each edge.

        Parameters
        ----------
        first, second : iterable of str, each of length n_edges
            In any order and direction. Loops and repeats are dropped.
        genes : iterable of str, optional
            Further genes, which need have no edge.

        Returns
        -------
        Network
        """
        ends = pd.Index(list(first), dtype=object), pd.Index(list(second), dtype=object)
        names = pd.Index(sorted({*ends[0].unique(), *ends[1].unique(), *genes}), dtype=object, name="gene")
        return cls.from_positions(names, names.get_indexer(ends[0]), names.get_indexer(ends[1]))

    @classmethod
    def from_positions(cls, genes: pd.Index, first: Array, second: Array) -> Self:
        """Build a network from edges given as positions.

        Parameters
        ----------
        genes : Index of shape (n_genes,)
            Sorted by code point.
        first, second : ndarray of shape (n_edges,)
            The two ends of each edge, as positions in `genes`. Loops and repeats are dropped.

        Returns
        -------
        Network
        """
        kept = first != second
        ends = first[kept].astype(np.int32), second[kept].astype(np.int32)
        directed = sparse.csr_array((np.ones(kept.sum(), bool), ends), shape=(len(genes), len(genes)))
        return cls(genes, (directed + directed.T).astype(np.float32))

    @cached_property
    def degrees(self) -> Array:
        """Each gene's number of neighbours, with shape (n_genes,)."""
        return np.diff(self.adjacency.indptr)

    @property
    def n_edges(self) -> int:
        """The number of edges, each counted once."""
        return self.adjacency.nnz // 2

    def relabelled(self, order: Array) -> Self:
        """Return the same graph with its genes moved to other nodes.

        Parameters
        ----------
        order : ndarray of shape (n_genes,)
            A permutation: gene g takes the place that gene `order[g]` had.

        Returns
        -------
        Network
            With the same `genes`.
        """
        return replace(self, adjacency=self.adjacency[order][:, order].sorted_indices())

    def __sklearn_clone__(self) -> Self:
        # A network never changes, so the clones of an estimator can share it.
        return self

    def __repr__(self) -> str:
        return f"Network({len(self.genes)} genes, {self.n_edges} edges)"
