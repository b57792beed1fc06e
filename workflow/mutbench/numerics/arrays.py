"""The array types that cross module boundaries, and the ways between them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from scipy import sparse

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Array | sparse.csr_array
"""Patients by features."""
AnyMatrix: TypeAlias = ArrayLike | sparse.sparray | sparse.spmatrix
"""Patients by features, as a user can give them."""


def dense(X: AnyMatrix, dtype: DTypeLike | None = None) -> Array:
    """Return a dense or sparse matrix as an array, without a copy where it can."""
    return np.asarray(X.toarray() if isinstance(X, sparse.sparray | sparse.spmatrix) else X, dtype)


def side_by_side(*blocks: Matrix) -> Matrix:
    """Join the columns of some matrices. The result is sparse if any of them is."""
    if all(isinstance(block, np.ndarray) for block in blocks):
        return np.hstack(blocks)
    return sparse.hstack([sparse.csr_array(block) for block in blocks], format="csr")


def entries_at(X: Array, kept: Array) -> sparse.csr_array:
    """The entries of `X` where `kept` is true. Several times faster than SciPy's own conversion."""
    positions = np.flatnonzero(kept)
    starts = np.searchsorted(positions, np.arange(len(X) + 1) * X.shape[1])
    index = sparse.get_index_dtype(maxval=max(len(positions), *X.shape))
    return sparse.csr_array((X.flat[positions], (positions % X.shape[1]).astype(index), starts.astype(index)), X.shape)
