"""A dense matrix as low rank plus sparse, where measurement shows that this changes it very little.

Smoothed mutation profiles are a background that patients share, plus a few peaks each. Products with those
two parts take a fraction of the arithmetic. The approximation acts as the matrix does on its leading singular
vectors, left and right, which is where NMF's factors mostly lie.
"""

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.utils.extmath import randomized_svd, row_norms

from mutbench.clustering.nmf.matrix import SPARSE_SHARE, Columns
from mutbench.numerics.arrays import Array, entries_at

BACKGROUND_RANK = 4
PEAK_SHARES = (0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15)
"""The shares of entries to keep exactly, tried in turn."""
PATIENT_ERROR = 0.08
"""No patient's error may be longer than this share of its profile."""
SPECTRAL_ERROR = 0.12
"""Nor may the error's spectral norm pass this share of a singular value beyond those that NMF fits."""
GAP_ERROR = 0.75
"""Nor this share of the fall from NMF's last singular value to the last one kept: flat spectra are touchy."""


def low_rank_plus_sparse(X: Array, rank: int) -> Columns | None:
    """A stand-in for `X` in NMF of up to `rank` components, or None if no cheap one is close enough."""
    leading = 2 * rank + 2
    if min(X.shape) < 2 * (BACKGROUND_RANK + 2 * leading):
        return None
    lengths = row_norms(X)[:, None]
    # A profile that is mostly zeros is kept exactly, so that it is empty in the same subsamples.
    smooth = (X != 0).sum(axis=1, keepdims=True) >= SPARSE_SHARE * X.shape[1]
    scales = lengths * smooth
    U, singular_values, V = _svd(X, leading, 3)
    gap = singular_values[rank - 1] - singular_values[-1]
    allowed = min(SPECTRAL_ERROR * singular_values[rank + 1], GAP_ERROR * gap)
    U *= smooth
    basis, background, rest = _background(X, scales)
    peaks = sparse.csr_array(X.shape, dtype=np.float32)
    for level in _levels(rest, scales, PEAK_SHARES):
        found = _beyond(rest, level * scales)
        peaks += entries_at(rest, found)
        np.putmask(rest, found, 0)
        if (row_norms(rest)[:, None] > PATIENT_ERROR * lengths).any():
            continue
        along_U = U.T @ rest
        left, right = np.hstack([U, rest @ V.T - U @ (along_U @ V.T)]), np.vstack([along_U, V])
        if _is_small(left @ right - rest, lengths, allowed):
            return Columns.of(X, np.hstack([basis, left]), np.vstack([background, right]), peaks.tocsc())
    return None


def _is_small(error: Array, lengths: Array, spectral_norm: float) -> bool:
    if (row_norms(error)[:, None] > PATIENT_ERROR * lengths).any():
        return False
    return _svd(error, 1, 3)[1][0] <= spectral_norm


def _background(X: Array, scales: Array) -> tuple[Array, Array, Array]:
    """Two factors of a low-rank fit that ignores the peaks, and what that fit leaves of `X`."""
    rest = X.copy()
    for _ in range(3):
        # Each fit sees the last one in place of the peaks.
        (level,) = _levels(rest, scales, (0.06,))
        flattened = _without_peaks(X, rest, level * scales[:, 0])
        basis = _svd(flattened[:, ::4].copy(), BACKGROUND_RANK, 2)[0] * (scales > 0)
        background = basis.T @ flattened
        np.subtract(X, np.matmul(basis, background, out=rest), out=rest)
    return basis, background, rest


@njit(cache=True)
def _without_peaks(X: Array, rest: Array, limits: Array) -> Array:
    """Overwrite `rest` with `X`, less `rest` wherever that passes its row's limit."""
    for i in range(X.shape[0]):
        limit = limits[i]
        for j in range(X.shape[1]):
            rest[i, j] = X[i, j] - rest[i, j] if abs(rest[i, j]) > limit else X[i, j]
    return rest


def _levels(values: Array, scales: Array, shares: tuple[float, ...]) -> Array:
    """The sizes, relative to its row's scale, that these shares of the entries pass. From a sample."""
    sample = np.abs(values[:, ::16])
    relative = np.divide(sample, scales, out=np.zeros_like(sample), where=scales > 0)
    return np.quantile(relative, 1 - np.array(shares)).astype(np.float32)


def _beyond(values: Array, limits: Array) -> Array:
    return (values > limits) | (values < -limits)


def _svd(X: Array, rank: int, iterations: int) -> tuple[Array, Array, Array]:
    return randomized_svd(X, rank, n_oversamples=7, n_iter=iterations, random_state=0)
