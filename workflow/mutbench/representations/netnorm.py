"""NetNorM (Le Morvan et al. 2017): give every patient exactly k mutations, for a model or for another method."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Integral
from typing import Any, Generic, Self, TypeVar

import numpy as np
from scipy import sparse

from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix
from mutbench.representations.base import Grid, Representation
from mutbench.representations.shared.calls import Calls, Data

BLOCK = 256
K_STEP = 2
VALUES_OF_K_HELD = 4
"""Folds mostly agree on the median, so a few values of k serve them all."""

Derived = TypeVar("Derived")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Rankings:
    """For each patient, all genes from the first kept to the last, and the number really mutated."""

    genes: Array
    counts: Array

    def __getitem__(self, patients: Array | slice) -> Self:
        return type(self)(self.genes[patients], self.counts[patients])


def quartile_grid(counts: Array) -> range:
    """The values of k to tune over: from the first to the third quartile of the mutation counts."""
    low, high = np.maximum(np.percentile(counts, [25, 75]), 1).astype(int)
    return range(low, high + 1, K_STEP)


class NetNorM(Representation[Rankings]):
    """Give every patient exactly `k` mutations, as a 0/1 matrix (Le Morvan et al. 2017).

    Mutated genes rank first, by degree; the rest follow by their number of mutated neighbours. Among ties
    the later gene wins, as in the authors' code.

    Parameters
    ----------
    network : Network
        From `read_network`. Its genes are the columns of the result.
    k : int, optional
        By default, the median number of mutated network genes of the patients in `fit`, rounded down.

    Attributes
    ----------
    k_ : int
        The value used.
    """

    def __init__(self, network: Network, k: int | None = None):
        self.network = network
        self.k = k

    def profile(self, X: Data) -> Rankings:
        calls = Calls.of(X, self.network.genes)
        patients, genes = calls.matrix.shape
        rankings = np.empty((patients, genes), np.min_scalar_type(genes))
        # A gene has fewer mutated neighbours than there are genes, so mutated genes outrank all others.
        mutated_score = self.network.degrees.astype(np.int64) + genes
        for start in range(0, patients, BLOCK):
            block = calls.matrix[start : start + BLOCK]
            neighbours = (block @ self.network.adjacency).toarray().astype(np.int64)
            keys = np.where(block.toarray(), mutated_score, neighbours) << 32 | np.arange(genes)
            keys.sort(axis=1)
            rankings[start : start + BLOCK] = keys[:, ::-1] & 0xFFFFFFFF
        return Rankings(rankings, calls.counts)

    def grid(self, training: Rankings) -> Grid:
        return {"k": quartile_grid(training.counts)}

    def learn(self, training: Rankings) -> None:
        genes = len(self.network.genes)
        k = max(1, int(np.median(training.counts))) if self.k is None else self.k
        if not isinstance(k, Integral) or not 1 <= int(k) <= genes:
            raise InputError(f"k must be a whole number from 1 to the network's {genes} genes, not {k}.")
        self.k_: int = int(k)
        self.features_ = self.network.genes.to_numpy()

    def apply(self, profiles: Rankings) -> Matrix:
        kept = np.sort(profiles.genes[:, : self.k_].astype(np.int32), axis=1).ravel()
        starts = np.arange(0, len(kept) + 1, self.k_, dtype=np.int32)
        return sparse.csr_array((np.ones(len(kept), np.float32), kept, starts), shape=profiles.genes.shape)


@dataclass(frozen=True, eq=False)
class Crossed(Generic[Derived]):
    """Profiles that wait for k. They are derived when a fold first asks, and shared with the other folds.

    A patient's profile at a given k depends on no other patient, and `median_k` sees only those in `rows`.
    Without a network, k is None.
    """

    derive: Callable[[int | None], Any]
    choose_k: Callable[[Array | slice], int | None]
    everyone: int
    rows: Array | None = None
    _results: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def without_network(cls, profiles: Derived, patients: int) -> Self:
        return cls(lambda k: profiles, lambda rows: None, patients)

    @classmethod
    def through(cls, network: Network, X: Data, derive: Callable[[Calls], Derived]) -> Self:
        """`derive` turns binary profiles over the network's genes into the method's own."""
        rankings = NetNorM(network).profile(X)

        @lru_cache(VALUES_OF_K_HELD)
        def at(k: int | None) -> Derived:
            netnorm = NetNorM(network, k)
            netnorm.learn(rankings)
            return derive(Calls(sparse.csr_array(netnorm.apply(rankings)), network.genes))

        def choose_k(rows: Array | slice) -> int:
            netnorm = NetNorM(network)
            netnorm.learn(rankings[rows])
            return netnorm.k_

        return cls(at, choose_k, len(rankings.counts))

    def median_k(self) -> int | None:
        return self.once("k", lambda: self.choose_k(slice(None) if self.rows is None else self.rows))

    def at(self, k: int | None) -> Derived:
        if self.rows is None:
            return self.derive(k)
        return self.once(("profiles", k), lambda: self.derive(k)[self.rows])

    def once(self, name: Hashable, compute: Callable[[], Result]) -> Result:
        """Share work on exactly these patients among the settings of a grid."""
        if name not in self._results:
            self._results[name] = compute()
        return self._results[name]

    def __getitem__(self, patients: Array) -> Self:
        rows = np.arange(self.everyone) if self.rows is None else self.rows
        return type(self)(self.derive, self.choose_k, self.everyone, rows[patients])
