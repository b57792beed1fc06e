"""Network-regularised NMF, for several numbers of components at once.

Nearly all of the time goes to the update of `W`. `F H'` and `W' F` are so narrow that BLAS spends much of its time
repacking `F`. Here each block of genes goes through both while it is in the cache, in tiles of 4 by 4 that stay in
registers. Products are float32, and sums over blocks are float64.
"""

from collections.abc import Sequence

import numpy as np

from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel
from mutbench.numerics.lanes import LANES, lane_array
from mutbench.runtime.progress import with_progress

FLOOR = 1e-15
"""The least entry of a factor: a multiplicative update could never leave zero."""
TILE = 4
GENES_AT_ONCE = 128
MAX_COMPONENTS = 62
"""A patient's positive loadings are the bits of one integer."""
DEPENDENT = 1e-6
"""A column of `W` with less than this share of its energy outside the others' span adds only noise."""
CACHED_SUPPORTS = 257
MAX_PIVOTS = 1000


def factorise(F: Array, graph: Network, starts: Sequence[Array], penalty: float, iterations: int) -> list[Array]:
    """For each start, the `H` (components by patients) of `min |F - W H|^2 + penalty tr(W' L W)`.

    `F` is genes by patients and `L` is the Laplacian of `graph`. A start is an `H`, and the first `W` is the
    least-squares fit to it. As in pyNBS, an iteration updates `W` multiplicatively, scales its columns to sum
    to 1, and finds `H` by non-negative least squares. Loadings that would be zero are `FLOOR`.

    The factorisations stand side by side in one `W` and one `H`, so that a pass over `F` serves them all.
    """
    sizes = [len(start) for start in starts]
    if max(sizes) > MAX_COMPONENTS:
        raise InputError(f"netNMF finds at most {MAX_COMPONENTS} clusters, not {max(sizes)}.")
    fits = [slice(end - size, end) for size, end in zip(sizes, np.cumsum(sizes), strict=True)]
    patients = F.shape[1]
    first = F @ np.hstack([np.linalg.pinv(start) for start in starts])
    totals = first.sum(axis=0)
    first = np.maximum(first / np.where(totals == 0, 1, totals), FLOOR)

    F, H, W = padded(F, vector=True), padded(np.vstack(starts), vector=True), padded(first, vector=False)
    updated, HHt = np.zeros_like(W), np.zeros((len(H), len(H)), np.float32)
    loadings = [start.astype(float, order="C") for start in starts]
    supports = np.zeros((len(fits), patients), np.int64)
    indptr, indices = (part.astype(np.uint32) for part in (graph.adjacency.indptr, graph.adjacency.indices))
    for _ in with_progress(range(iterations), iterations, "netNMF iterations"):
        for fit, fit_H in zip(fits, loadings, strict=True):
            H[fit, :patients], HHt[fit, fit] = fit_H, fit_H @ fit_H.T
        WtF, WtW = update_basis(F, W, H, HHt, indptr, indices, np.float32(penalty), updated)
        for fit, fit_H, support in zip(fits, loadings, supports, strict=True):
            solve_nonnegative(WtW[fit, fit].copy(), WtF[fit], support, fit_H)
            np.maximum(fit_H, FLOOR, out=fit_H)
    return loadings


def padded(matrix: Array, vector: bool) -> Array:
    """A float32 copy that starts on a cache line, with zeros up to whole tiles, or whole vectors in a row."""
    rows, columns = np.add(matrix.shape, np.negative(matrix.shape) % (TILE, LANES if vector else TILE))
    copy = lane_array(rows * columns // LANES).reshape(rows, columns)
    copy[: matrix.shape[0], : matrix.shape[1]] = matrix
    return copy


@kernel(error_model="numpy")
def update_basis(
    F: Array, W: Array, H: Array, HHt: Array, indptr: Array, indices: Array, penalty: np.float32, new: Array
) -> tuple[Array, Array]:
    """Update the `padded` `W` in place and return its `W' F` and `W' W`. `new` is scratch space like `W`."""
    width, patients = H.shape
    WtF, WtW, totals = np.zeros((width, patients)), np.zeros((width, width)), np.zeros(width)
    step = np.empty((GENES_AT_ONCE, width), np.float32)
    partial = np.empty((TILE, patients), np.float32)
    for start in range(0, len(F), GENES_AT_ONCE):
        stop = min(start + GENES_AT_ONCE, len(F))
        _multiply_rows(F[start:stop], H, step)
        fitted = np.dot(W[start:stop], HHt)
        _update_rows(W, start, min(stop, len(indptr) - 1), step, fitted, indptr, indices, penalty, new, totals)
        _add_products(new[start:stop], F[start:stop], partial, WtF)
        gram = np.dot(new[start:stop].T, new[start:stop])
        for row in range(width):
            for column in range(width):
                WtW[row, column] += gram[row, column]
    scale = np.empty(width, np.float32)
    for row in range(width):
        scale[row] = 1 / totals[row]
    for row in range(width):
        for patient in range(patients):
            WtF[row, patient] *= scale[row]
        for column in range(width):
            WtW[row, column] = WtW[row, column] * scale[row] * scale[column]
    for gene in range(len(W)):
        for column in range(width):
            W[gene, column] = new[gene, column] * scale[column]
    return WtF, WtW


@kernel(error_model="numpy")
def _update_rows(
    W: Array,
    start: int,
    stop: int,
    observed: Array,
    fitted: Array,
    indptr: Array,
    indices: Array,
    penalty: np.float32,
    new: Array,
    totals: Array,
) -> None:
    """`W (F H' + penalty A W) / (W H H' + penalty D W)` for a block of genes, and its column sums."""
    width, floor = W.shape[1], np.float32(FLOOR)
    for row in range(stop - start):
        gene = np.uint32(start + row)
        first, last = indptr[gene], indptr[gene + 1]
        pull = penalty * np.float32(last - first)
        for tile in range(width // TILE):
            k = TILE * tile
            a = b = c = d = np.float32(0)
            for edge in range(first, last):
                near = indices[edge]
                a, b, c, d = a + W[near, k], b + W[near, k + 1], c + W[near, k + 2], d + W[near, k + 3]
            new[gene, k], new[gene, k + 1], new[gene, k + 2], new[gene, k + 3] = a, b, c, d
        for column in range(width):
            up = observed[row, column] + penalty * new[gene, column] + floor
            down = fitted[row, column] + pull * W[gene, column] + floor
            new[gene, column] = max(W[gene, column] * (up / down), floor)
        for column in range(width):
            totals[column] += new[gene, column]


@kernel(fastmath={"reassoc", "contract"})
def _multiply_rows(F: Array, H: Array, out: Array) -> None:
    """`out = F H'`."""
    for gene_tile in range(len(F) // TILE):
        g = TILE * gene_tile
        for tile in range(len(H) // TILE):
            k = TILE * tile
            a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = c0 = c1 = c2 = c3 = d0 = d1 = d2 = d3 = np.float32(0)
            for p in range(F.shape[1]):
                a, b, c, d = F[g, p], F[g + 1, p], F[g + 2, p], F[g + 3, p]
                h0, h1, h2, h3 = H[k, p], H[k + 1, p], H[k + 2, p], H[k + 3, p]
                a0, a1, a2, a3 = a0 + a * h0, a1 + a * h1, a2 + a * h2, a3 + a * h3
                b0, b1, b2, b3 = b0 + b * h0, b1 + b * h1, b2 + b * h2, b3 + b * h3
                c0, c1, c2, c3 = c0 + c * h0, c1 + c * h1, c2 + c * h2, c3 + c * h3
                d0, d1, d2, d3 = d0 + d * h0, d1 + d * h1, d2 + d * h2, d3 + d * h3
            out[g, k], out[g, k + 1], out[g, k + 2], out[g, k + 3] = a0, a1, a2, a3
            out[g + 1, k], out[g + 1, k + 1], out[g + 1, k + 2], out[g + 1, k + 3] = b0, b1, b2, b3
            out[g + 2, k], out[g + 2, k + 1], out[g + 2, k + 2], out[g + 2, k + 3] = c0, c1, c2, c3
            out[g + 3, k], out[g + 3, k + 1], out[g + 3, k + 2], out[g + 3, k + 3] = d0, d1, d2, d3


@kernel(fastmath={"contract"})
def _add_products(W: Array, F: Array, partial: Array, total: Array) -> None:
    """`total += W' F`, one tile of components at a time by way of `partial`."""
    for tile in range(W.shape[1] // TILE):
        k = TILE * tile
        partial[:] = 0
        for gene_tile in range(len(F) // TILE):
            g = TILE * gene_tile
            a0, a1, a2, a3 = W[g, k], W[g, k + 1], W[g, k + 2], W[g, k + 3]
            b0, b1, b2, b3 = W[g + 1, k], W[g + 1, k + 1], W[g + 1, k + 2], W[g + 1, k + 3]
            c0, c1, c2, c3 = W[g + 2, k], W[g + 2, k + 1], W[g + 2, k + 2], W[g + 2, k + 3]
            d0, d1, d2, d3 = W[g + 3, k], W[g + 3, k + 1], W[g + 3, k + 2], W[g + 3, k + 3]
            for p in range(F.shape[1]):
                a, b, c, d = F[g, p], F[g + 1, p], F[g + 2, p], F[g + 3, p]
                partial[0, p] = partial[0, p] + a * a0 + b * b0 + c * c0 + d * d0
                partial[1, p] = partial[1, p] + a * a1 + b * b1 + c * c1 + d * d1
                partial[2, p] = partial[2, p] + a * a2 + b * b2 + c * c2 + d * d2
                partial[3, p] = partial[3, p] + a * a3 + b * b3 + c * c3 + d * d3
        for row in range(TILE):
            for p in range(F.shape[1]):
                total[k + row, p] += partial[row, p]


@kernel()
def solve_nonnegative(WtW: Array, WtF: Array, supports: Array, H: Array) -> None:
    """Write each patient's non-negative least-squares loadings to `H`, by Murty's principal pivoting.

    `supports` holds each patient's positive loadings as bits: a guess on entry, the answer on exit. The last
    iteration's is nearly always right, and patients share few of them, so most cost one small product.
    """
    size = len(WtW)
    solvers, cached = np.empty((CACHED_SUPPORTS, size, size)), np.full(CACHED_SUPPORTS, -1)
    solution = np.empty(size)
    for patient in range(len(supports)):
        support = supports[patient]
        # Rounding can make a loading that is zero either way flip for ever.
        for pivot in range(MAX_PIVOTS):
            slot = support % CACHED_SUPPORTS
            if cached[slot] != support:
                _sweep(WtW, support, solvers[slot])
                cached[slot] = support
            negative = -1
            for row in range(size):
                value = 0.0
                for column in range(size):
                    value += solvers[slot, row, column] * WtF[column, patient]
                solution[row] = value
                if value < 0:
                    negative = row
            if negative < 0 or pivot == MAX_PIVOTS - 1:
                break
            support ^= 1 << negative
        supports[patient] = support
        for row in range(size):
            H[row, patient] = max(solution[row], 0) if support >> row & 1 else 0


@kernel()
def _sweep(WtW: Array, support: int, solver: Array) -> None:
    """The matrix that takes a column of `W' F` to the loadings in `support` and the gradient outside it."""
    size = len(WtW)
    for row in range(size):
        for column in range(size):
            solver[row, column] = WtW[row, column]
    swept = 0
    for pivot in range(size):
        if support >> pivot & 1 and solver[pivot, pivot] > DEPENDENT * WtW[pivot, pivot]:
            swept |= 1 << pivot
            inverse = 1 / solver[pivot, pivot]
            for column in range(size):
                solver[pivot, column] *= -inverse
            solver[pivot, pivot] = inverse
            for row in range(size):
                if row != pivot:
                    factor, solver[row, pivot] = solver[row, pivot], 0
                    for column in range(size):
                        solver[row, column] += factor * solver[pivot, column]
    for column in range(size):
        if not swept >> column & 1:
            for row in range(size):
                solver[row, column] = -1 if row == column else 0
    for row in range(size):
        if (support ^ swept) >> row & 1:
            for column in range(size):
                solver[row, column] = 0
