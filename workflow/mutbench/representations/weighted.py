"""The first version of the project's own representation, and the weights that the second shares with it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.representations.base import Representation
from mutbench.representations.baselines import CURVE_NAMES, Burden, count_curve
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.shared.smoothing import Smoother

PRIOR_VARIANCES = {"burden": 0.02, "burden_curve": 0.02, "genes": 0.1, "neighbourhoods": 0.05}
"""How much variance in the log hazard each block of columns is expected to explain."""
OPTIONAL_PARTS = (*PRIOR_VARIANCES, "hub_weights", "shrinking")
MOST_GENES = 1500


def recurrent_genes(calls: Calls, network: Network, by_degree: bool) -> tuple[pd.Index, Array]:
    """Return the weightiest genes first, each scaled by the root of frequency, `by_degree` times log2(2 + degree)."""
    frequencies = np.bincount(calls.matrix.indices, minlength=len(calls.genes)) / len(calls.counts)
    degrees = np.r_[network.degrees, 0][network.genes.get_indexer(calls.genes)]
    weights = frequencies * (np.log2(2 + degrees) ** 2 if by_degree else 1)
    kept = np.argsort(-weights * frequencies, kind="stable")[: min(MOST_GENES, np.count_nonzero(weights))]
    return calls.genes[kept], np.sqrt(weights[kept]).astype(np.float32)


def shrinkage(counts: Array, median: float) -> Array:
    """Return a column that scales down patients with more mutations than the median, most of which are passengers."""
    return np.sqrt(median / np.maximum(counts, median))[:, None].astype(np.float32)


@dataclass(frozen=True)
class Tumours:
    """`neighbours` is patients by network genes: mutated neighbours, each divided by the roots of both degrees."""

    calls: Calls
    neighbours: Array

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.calls[patients], self.neighbours[patients])


class WeightedProfiles(Representation[Tumours]):
    """The first version of the project's own representation, `mutbench_v1`. Nothing here sees an outcome or is tuned.

    Its features are scaled so that a ridge penalty of 1 is their prior.

    - `burden`, `burden_curve`: the quantile of the mutation count, and smooth bumps along it.
    - `genes`: the recurrent genes, weighted by their frequency and, as `hub_weights`, by their degree.
    - `neighbourhoods`: each gene's mutated neighbours, beyond what the mutation count predicts.

    `shrinking` scales down the last two for patients with more mutations than the median, most of which are
    passengers. Every column is centred on the patients in `fit`.

    Parameters
    ----------
    network : Network
        From `read_network`.
    without : str, optional
        One of those six parts, to leave out.
    """

    def __init__(self, network: Network, without: str | None = None):
        self.network = network
        self.without = without

    def profile(self, X: Data) -> Tumours:
        named = Calls.of(X) if hasattr(X, "columns") or hasattr(X, "layers") else Calls.of(X, self.network.genes)
        return Tumours(named, Smoother(self.network).step(named.on(self.network.genes).matrix))

    def learn(self, training: Tumours) -> None:
        if self.without not in (None, *OPTIONAL_PARTS):
            raise InputError(f"without must be one of {OPTIONAL_PARTS}, not {self.without!r}.")
        calls = training.calls
        self.burden_ = Burden()
        self.burden_.learn(calls.counts)
        self.median_ = max(np.median(calls.counts), 1)
        self.genes_, self.gene_scales_ = recurrent_genes(calls, self.network, self.without != "hub_weights")
        shrunk = training.neighbours * self._shrinkage(calls.counts)
        self.expected_ = np.linalg.pinv(self._trend(calls.counts)).astype(np.float32) @ shrunk
        blocks = self._blocks(training)
        self.means_ = {name: block.mean(axis=0, dtype=float).astype(np.float32) for name, block in blocks.items()}
        spreads = {
            name: np.square(block - self.means_[name]).sum(dtype=float) / len(block) for name, block in blocks.items()
        }
        # A block that does not vary, but for rounding, gets no weight.
        self.scales_ = {
            name: np.float32(np.sqrt(PRIOR_VARIANCES[name] / spread) if spread > 1e-9 else 0)
            for name, spread in spreads.items()
        }
        names = {
            "burden": ["burden"],
            "burden_curve": CURVE_NAMES,
            "genes": self.genes_,
            "neighbourhoods": "near_" + self.network.genes,
        }
        self.features_ = np.concatenate([np.asarray(names[name], dtype=object) for name in blocks])

    def apply(self, profiles: Tumours) -> Array:
        blocks = self._blocks(profiles).items()
        return np.hstack([(block - self.means_[name]) * self.scales_[name] for name, block in blocks])

    def _blocks(self, tumours: Tumours) -> dict[str, Array]:
        counts = tumours.calls.counts
        quantile, shrinkage = self.burden_.apply(counts), self._shrinkage(counts)
        blocks = {
            "burden": quantile,
            "burden_curve": count_curve(quantile),
            "genes": tumours.calls.on(self.genes_).matrix.toarray() * self.gene_scales_ * shrinkage,
            "neighbourhoods": tumours.neighbours * shrinkage - self._trend(counts) @ self.expected_,
        }
        return {name: block for name, block in blocks.items() if name != self.without}

    def _shrinkage(self, counts: Array) -> Array:
        return np.ones((len(counts), 1), np.float32) if self.without == "shrinking" else shrinkage(counts, self.median_)

    def _trend(self, counts: Array) -> Array:
        return self.burden_.apply(counts) ** np.arange(3, dtype=np.float32)
