"""Cross a method with a network by giving it NetNorM's profiles, at the training patients' median k."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, Self, TypeVar

import numpy as np
from scipy import sparse

from mutbench.data.network import Network
from mutbench.numerics.arrays import Array
from mutbench.representations.netnorm import NetNorM
from mutbench.representations.shared.calls import Calls

VALUES_OF_K_HELD = 4
"""Folds mostly agree on the median, so a few values of k serve them all."""

Derived = TypeVar("Derived")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Crossed(Generic[Derived]):
    """Profiles that wait for k. They are derived when a fold first asks, and shared with the other folds.

    A patient's profile at a given k depends on no other patient, and `median_k` sees only those in `rows`.
    Without a network, k is None.
    """

    derive: Callable[[int | None], Any]
    choose_k: Callable[[Any], int | None]
    everyone: int
    rows: Array | None = None
    _results: dict[Hashable, Any] = field(default_factory=dict)

    @classmethod
    def without_network(cls, profiles: Derived, patients: int) -> Self:
        return cls(lambda k: profiles, lambda rows: None, patients)

    @classmethod
    def through(cls, network: Network, X: Any, derive: Callable[[Calls], Derived]) -> Self:
        """`derive` turns binary profiles over the network's genes into the method's own."""
        rankings = NetNorM(network).profile(X)

        @lru_cache(VALUES_OF_K_HELD)
        def at(k: int | None) -> Derived:
            netnorm = NetNorM(network, k)
            netnorm.learn(rankings)
            return derive(Calls(sparse.csr_array(netnorm.apply(rankings)), network.genes))

        def choose_k(rows: Any) -> int:
            netnorm: Any = NetNorM(network)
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
