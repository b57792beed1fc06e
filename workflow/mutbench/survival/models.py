"""What nested cross-validation asks of a survival model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from mutbench.numerics.arrays import Array, Matrix
from mutbench.survival.folds import Split


class Fitted(Protocol):
    @property
    def setting(self) -> dict[str, Any]:
        """The model's own parameters, as used."""

    def risk(self, X: Matrix) -> Array: ...


@dataclass(frozen=True)
class Linear:
    """Risk is `X[:, columns] @ coefficients`."""

    columns: Array
    coefficients: Array
    setting: dict[str, Any] = field(default_factory=dict)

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
