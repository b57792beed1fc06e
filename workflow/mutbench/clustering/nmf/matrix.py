"""A non-negative matrix in the form that makes NMF's products cheapest.

Smoothed mutation profiles are a background that patients share, plus a few peaks each. Products with those
two parts take a fraction of the arithmetic. The approximation acts as the matrix does on its leading singular
vectors, left and right, which is where NMF's factors mostly lie.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd, row_norms

from mutbench.clustering.nmf.kernels import BLOCK
from mutbench.errors import InputError, NotEnoughData
from mutbench.numerics.arrays import AnyMatrix, Array, Matrix, entries_at
from mutbench.numerics.compiling import kernel
from mutbench.seeds import stream

SPARSE_SHARE = 0.25
"""With fewer entries than this, sparse products beat dense ones."""
BACKGROUND_RANK = 4
PEAK_SHARES = (0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15)
"""The shares of entries to keep exactly, tried in turn."""
PATIENT_ERROR = 0.08
"""No patient's error may be longer than this share of its profile."""
SPECTRAL_ERROR = 0.12
"""Nor may the error's spectral norm pass this share of a singular value beyond those that NMF fits."""
GAP_ERROR = 0.75
"""Nor this share of the fall from NMF's last singular value to the last one kept: flat spectra are touchy."""


class Packed(NamedTuple):
    """Patients by columns, as a dense part plus a sparse part (CSC), padded to whole blocks of columns.

    The dense part is `basis @ dense`, or `dense` itself if the basis has no columns. `dense` is stored as
    blocks by rows by the columns of a block.
    """

    basis: Array
    dense: Array
    starts: Array
    indices: Array
    values: Array

    @classmethod
    def of(cls, basis: Array, dense: Array, entries: sparse.csc_array) -> Self:
        padding = -entries.shape[1] % BLOCK
        blocks = np.zeros(((entries.shape[1] + padding) // BLOCK, len(dense), BLOCK), np.float32)
        for offset in range(BLOCK):
            columns = dense[:, offset::BLOCK].T
            blocks[: len(columns), :, offset] = columns
        starts = np.pad(entries.indptr, (0, padding), mode="edge").astype(np.uint64)
        basis = np.ascontiguousarray(basis, np.float32)
        return cls(basis, blocks, starts, entries.indices.astype(np.uint32), entries.data)

    @property
    def width(self) -> int:
        return len(self.starts) - 1


class Columns(NamedTuple):
    """A packed matrix, and for each original column the `place` that holds it. Equal ones can share one."""

    packed: Packed
    place: Array

    @classmethod
    def of(cls, X: Matrix, basis: Array, dense: Array, entries: sparse.csc_array) -> Self:
        """Pack the parts that stand for `X`, with each of its distinct columns once."""
        kept, place = _distinct_columns(X)
        # With the shortest columns first, the processor can predict the length of each loop.
        order = np.argsort(np.diff(entries.indptr)[kept], kind="stable")
        kept = kept[order]
        return cls(Packed.of(basis, dense.take(kept, axis=1), entries[:, kept]), np.argsort(order)[place])

    @classmethod
    def exact(cls, X: Matrix) -> Self:
        no_basis = np.empty((X.shape[0], 0))
        if isinstance(X, np.ndarray):
            return cls.of(X, no_basis, X, sparse.csc_array(X.shape, dtype=np.float32))
        return cls.of(X, no_basis, np.empty((0, X.shape[1])), X.tocsc())

    def copies(self, columns: Array) -> Array:
        """Subsamples by places: how many of each subsample's `columns` are held there."""
        counts = np.empty((len(columns), self.packed.width), np.float32)
        for row, drawn in zip(counts, columns, strict=True):
            row[:] = np.bincount(self.place.take(drawn), minlength=len(row))
        return counts


def checked(features: AnyMatrix) -> Matrix:
    """`features` in float32: sparse if it is mostly zeros and dense otherwise, however it came."""
    try:
        if sparse.issparse(features):
            X = sparse.csr_array(features, dtype=np.float32, copy=True)
            X.sum_duplicates()
            X.eliminate_zeros()
        else:
            X = np.asarray(features, np.float32, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"NMF needs a matrix of numbers, patients by features: {error}") from error
    if X.ndim != 2 or 0 in X.shape:
        raise InputError(f"NMF needs a matrix of patients by features, but got the shape {X.shape}.")
    few = SPARSE_SHARE * X.shape[0] * X.shape[1]
    if not isinstance(X, np.ndarray):
        X = X if X.nnz < few else X.toarray()
    elif np.count_nonzero(present := X != 0) < few:
        X = entries_at(X, present)
    values = X if isinstance(X, np.ndarray) else X.data
    largest = values.max(initial=0)
    if not np.isfinite(largest):
        raise InputError("NMF cannot use missing or infinite values. Impute them, or drop those features.")
    if values.min(initial=0) < 0:
        raise NotEnoughData("NMF cannot use negative values. Shift the features, or use another clusterer.")
    if largest and not 1e-12 < largest < 1e12:
        raise InputError(f"The largest value, {largest:.3g}, is out of NMF's range. Rescale the features.")
    return X


def _distinct_columns(X: Matrix) -> tuple[Array, Array]:
    """One of each distinct column, and each column's place among those."""
    weights = stream(0, "fingerprint").random(X.shape[0])
    # Unlike BLAS, `einsum` adds up every column in the same order, and needs no float64 copy.
    fingerprints = np.einsum("p,pc->c", weights, X) if isinstance(X, np.ndarray) else weights @ X
    _, kept, place = np.unique(fingerprints, return_index=True, return_inverse=True)
    repeats = np.flatnonzero(kept[place] != np.arange(len(place)))
    # A column that only shares the fingerprint of another keeps a place of its own.
    unequal = repeats[(X[:, repeats] != X[:, kept[place[repeats]]]).sum(axis=0) > 0]
    place[unequal] = len(kept) + np.arange(len(unequal))
    return np.concatenate([kept, unequal]), place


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


@kernel()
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
