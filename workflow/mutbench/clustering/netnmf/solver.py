"""Network-regularised NMF, for several numbers of components at once."""

from collections.abc import Sequence

import numpy as np

from mutbench.clustering.netnmf.basis import FLOOR, padded, update_basis
from mutbench.clustering.netnmf.loadings import MAX_COMPONENTS, solve_nonnegative
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.runtime.progress import with_progress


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
