"""What nested cross-validation asks of a survival model, and what the models ask of a feature matrix."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, dense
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
        used = X.take(self.columns, axis=1) if isinstance(X, np.ndarray) else X[:, self.columns]
        return np.asarray(used @ self.coefficients, dtype=float)


class Search(ABC):
    """The search for a model's parameters in one outer fold. It can keep state from one call to the next.

    `X` has a row for each of `y`, the fold's training patients. Its last `unpenalised` columns are clinical
    covariates, which a model leaves free of its penalty if it can.
    """

    def __init__(self, y: Array, inner: Sequence[Split], seed: int):
        self.y, self.inner, self.seed = y, inner, seed

    @abstractmethod
    def scores(self, X: Matrix, unpenalised: int) -> Array:
        """The mean inner concordance of each candidate, or another score to maximise, simplest model first."""

    @abstractmethod
    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Fitted:
        """Fit one candidate to all the training patients."""

    def fit_with_covariates(self, X: Matrix, unpenalised: int, candidate: int, covariates: Array) -> Linear:
        """Fit it again with further unpenalised columns, which come last. Only a model `with_count` is asked to."""
        raise NotImplementedError

    def forget(self) -> None:  # noqa: B027
        """Let go of whatever was kept of the last `X`, since the other folds come next."""


def penalised_and_free(X: Matrix, unpenalised: int) -> tuple[Matrix, Array]:
    """Split off the last `unpenalised` columns."""
    width = X.shape[1] - unpenalised
    return X[:, :width] if unpenalised else X, dense(X[:, width:], float)
