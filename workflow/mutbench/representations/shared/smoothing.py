"""Network smoothing: the fixed point of `F = alpha F W + (1 - alpha) X`."""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np
from scipy import sparse

from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.compiling import kernel
from mutbench.numerics.lanes import LANES, each, lane_array, rounded_product, vectors
from mutbench.runtime.progress import with_progress

VALUES_HELD = 600_000_000
"""Alphas share one pass over the network as long as their results hold no more values than this."""
SPREAD_GENES = 13_000
"""Up to this many genes (0.7 GB), netNMF smooths each once, and a round only adds up its patients' genes."""


TRUNCATION = 1e-7
"""The size of the first series term left out; float32 resolves no more."""
DENSE_SHARE = 0.25
"""From this share of gene pairs joined, a dense matrix is the smaller, and its products about as fast."""
SPARSE_BLOCK = 2 * LANES
DENSE_BLOCK = 512
GENES_IN_CACHE = 128
MANY_PATIENTS = 500


class Smoother:
    """Smooths any number of patients over one network.

    `normalisation` is `symmetric` for `W = D^-1/2 A D^-1/2`, or `random_walk` for `W = D^-1 A`. A gene of
    degree 0 has a zero row in either.
    """

    def __init__(self, network: Network, normalisation: Literal["symmetric", "random_walk"] = "symmetric"):
        root_degrees = np.sqrt(np.maximum(network.degrees, 1)).astype(np.float32)
        adjacency = network.adjacency
        weights = np.repeat(1 / root_degrees, network.degrees)
        weights /= root_degrees[adjacency.indices]
        operator = sparse.csr_array((weights, adjacency.indices, adjacency.indptr), shape=adjacency.shape)
        crowded = operator.nnz > DENSE_SHARE * len(network.genes) ** 2
        self._operator: Matrix = operator.toarray() if crowded else operator
        # With genes in order of degree, the processor can predict the length of each one's loop.
        self._order = np.arange(len(network.genes)) if crowded else np.argsort(network.degrees, kind="stable")
        self._place = np.argsort(self._order).astype(np.uint32)
        if not crowded:
            ordered = operator[self._order]
            self._edges = ordered.data, self._place[ordered.indices], ordered.indptr.astype(np.uint64)
        self._block = DENSE_BLOCK if crowded else SPARSE_BLOCK
        # The random walk is the symmetric operator in a basis scaled by the roots of the degrees.
        self._scale = root_degrees if normalisation == "random_walk" else np.ones_like(root_degrees)

    def each(self, X: sparse.csr_array, alphas: Sequence[float]) -> Iterator[tuple[float, Array]]:
        """Each alpha with its patients by genes result. A large cohort has one in memory at a time."""
        at_once = max(1, VALUES_HELD // max(1, X.shape[0] * X.shape[1]))
        for start in range(0, len(alphas), at_once):
            group = alphas[start : start + at_once]
            yield from zip(group, self.smooth(X, group), strict=True)

    def step(self, X: sparse.csr_array) -> Array:
        """`X W`, dense."""
        stepped = np.empty(X.shape, np.float32)
        # With hubs the product is nearly full, and larger when sparse than when dense.
        for start in range(0, X.shape[0], DENSE_BLOCK):
            block = slice(start, start + DENSE_BLOCK)
            stepped[block] = dense((X[block] * (1 / self._scale)).tocsr() @ self._operator) * self._scale
        return stepped

    def smooth(self, X: sparse.csr_array, alphas: Sequence[float]) -> Array:
        """Alphas by patients by genes, float32.

        Smoothing is linear, so for many patients on a panel each gene is smoothed once, and a patient is a sum.
        """
        mutated = np.unique(X.indices)
        if X.shape[0] < max(MANY_PATIENTS, 2 * len(mutated)):
            return self._smooth_rows(X, alphas)
        genes = self._smooth_rows(sparse.eye_array(X.shape[1], dtype=np.float32, format="csr")[mutated], alphas)
        smoothed, calls = np.empty((len(alphas), *X.shape), np.float32), X[:, mutated]
        for out, each_gene in zip(smoothed, genes, strict=True):
            out[:] = calls @ each_gene
        return smoothed

    def _smooth_rows(self, X: sparse.csr_array, alphas: Sequence[float]) -> Array:
        """One Chebyshev sequence serves every alpha."""
        series = [_chebyshev_series(alpha) for alpha in alphas]
        smoothed = np.empty((len(alphas), *X.shape), np.float32)
        space = lane_array(2 + len(alphas), X.shape[1], self._block // LANES).reshape(-1, X.shape[1], self._block)
        seeds, spare, *totals = space
        starts = range(0, X.shape[0], self._block)
        for start in with_progress(starts, len(starts), "Smoothing blocks of patients"):
            block = X[start : start + self._block].tocoo()
            seeds[:] = spare[:] = 0
            seeds[self._place[block.col], block.row] = block.data / self._scale[block.col]
            self._sum_series(seeds, spare, series, totals)
            for out, total in zip(smoothed, totals, strict=True):
                _unpack(total, self._place, self._scale, out[start : start + self._block])
        return smoothed

    def _sum_series(self, current: Array, previous: Array, series: list[Array], totals: list[Array]) -> None:
        for total, coefficients in zip(totals, series, strict=True):
            np.multiply(coefficients[0], current, out=total)
        for order in range(1, max(map(len, series))):
            self._recur(np.float32(1 if order == 1 else 2), current, previous)
            previous, current = current, previous
            for total, coefficients in zip(totals, series, strict=True):
                if order < len(coefficients):
                    _add_multiple(total.ravel(), coefficients[order], current.ravel())

    def _recur(self, factor: np.float32, current: Array, previous: Array) -> None:
        """Overwrite `previous` with `factor W current - previous`."""
        W = self._operator
        if isinstance(W, np.ndarray):
            np.subtract(factor * (W @ current), previous, out=previous)
        else:
            _recur_sparse(*self._edges, factor, current, previous)


def _chebyshev_series(alpha: float) -> Array:
    """The coefficients of `(1 - alpha) / (1 - alpha x)`, which fall geometrically."""
    if not 0 <= alpha < 1:
        raise InputError(f"alpha must be at least 0 and below 1, not {alpha}.")
    root = np.sqrt(1 - alpha**2)
    ratio = alpha / (1 + root)
    terms = int(np.ceil(np.log(TRUNCATION) / np.log(ratio))) if alpha else 1
    coefficients = 2 * (1 - alpha) / root * ratio ** np.arange(terms)
    coefficients[0] /= 2
    return coefficients.astype(np.float32)


@kernel()
def _recur_sparse(
    data: Array, indices: Array, indptr: Array, factor: np.float32, current: Array, previous: Array
) -> None:
    """A gene's row is two vectors of patients."""
    source, out = vectors(current), vectors(previous)
    for gene in range(len(indptr) - 1):
        left = right = each(0)
        for edge in range(indptr[gene], indptr[gene + 1]):
            weight, at = each(data[edge]), 2 * indices[edge]
            left += rounded_product(weight, source[at])
            right += rounded_product(weight, source[at + 1])
        out[2 * gene] = each(factor) * left - out[2 * gene]
        out[2 * gene + 1] = each(factor) * right - out[2 * gene + 1]


@kernel()
def _unpack(total: Array, place: Array, scale: Array, out: Array) -> None:
    """From ordered genes by patients to patients by genes. Truncation can leave a zero slightly negative."""
    for first in range(0, len(place), GENES_IN_CACHE):
        genes, scales = place[first : first + GENES_IN_CACHE], scale[first : first + GENES_IN_CACHE]
        for patient in range(len(out)):
            row = out[patient, first:]
            for gene in range(len(genes)):
                row[gene] = max(total[genes[gene], patient], np.float32(0)) * scales[gene]


@kernel()
def _add_multiple(total: Array, factor: np.float32, term: Array) -> None:
    for entry in range(len(total)):
        total[entry] += factor * term[entry]
