"""A non-negative matrix in the form that makes NMF's products cheapest."""

from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from mutbench.clustering.nmf.kernels import BLOCK
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix, entries_at
from mutbench.seeds import stream

SPARSE_SHARE = 0.25
"""With fewer entries than this, sparse products beat dense ones."""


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


def checked(features: Any) -> Matrix:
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
        raise InputError("NMF cannot use negative values. Shift the features, or use another clusterer.")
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
