"""What nested cross-validation asks of a survival model, and what the models ask of a feature matrix."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs import mean_variance_axis

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.compiling import kernel
from mutbench.survival.folds import Split


class Fitted(Protocol):
    """A fitted survival model."""

    @property
    def setting(self) -> dict[str, object]:
        """The model's own parameters, as used."""

    def risk(self, X: Matrix) -> Array: ...


@dataclass(frozen=True)
class Linear:
    """Risk is `X[:, columns] @ coefficients`."""

    columns: Array
    coefficients: Array
    setting: dict[str, object] = field(default_factory=dict)

    def risk(self, X: Matrix) -> Array:
        return np.asarray(X[:, self.columns] @ self.coefficients, dtype=float)


class Search(ABC):
    """The search for a model's parameters in one outer fold. It can keep state from one call to the next.

    `X` has a row for each of `y`, the fold's training patients. Its last `unpenalised` columns are clinical
    covariates, which a model leaves free of its penalty if it can.
    """

    def __init__(self, y: Array, inner: Sequence[Split], seed: int):
        self.y, self.inner, self.seed = y, inner, seed

    @abstractmethod
    def scores(self, X: Matrix, unpenalised: int) -> Array:
        """The mean inner concordance of each candidate, simplest model first."""

    @abstractmethod
    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Fitted:
        """Fit one candidate to all the training patients."""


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


def penalised_and_free(X: Matrix, unpenalised: int) -> tuple[Matrix, Array]:
    """Split off the last `unpenalised` columns."""
    width = X.shape[1] - unpenalised
    return X[:, :width] if unpenalised else X, dense(X[:, width:], float)
