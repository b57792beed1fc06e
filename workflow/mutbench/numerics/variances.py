"""The variances of a matrix's columns, without a copy of it."""

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs import mean_variance_axis

from mutbench.numerics.arrays import Array, Matrix
from mutbench.numerics.compiling import kernel


def variances(X: Matrix, rows: Array) -> Array:
    """Return each column's variance over these rows."""
    if isinstance(X, np.ndarray):
        return _dense_variances(np.ascontiguousarray(X), rows)
    return mean_variance_axis(sparse.csr_array(X[rows], dtype=float), axis=0)[1] if X.shape[1] else np.zeros(0)


@kernel()
def _dense_variances(X: Array, rows: Array) -> Array:
    sums, squares = np.zeros(X.shape[1]), np.zeros(X.shape[1])
    # Measuring from the first row gives a constant column exactly 0.
    first = X[rows[0]].copy()
    for row in rows:
        values = X[row]
        for column in range(len(values)):
            deviation = np.float64(values[column] - first[column])
            sums[column] += deviation
            squares[column] += deviation * deviation
    return np.maximum(squares / len(rows) - (sums / len(rows)) ** 2, 0)
