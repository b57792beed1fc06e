"""What every representation provides: a scikit-learn transformer, cut into steps that folds can share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.model_selection import ParameterGrid
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.representations.shared.calls import Data

Grid: TypeAlias = Mapping[str, Sequence[Any]]
Setting: TypeAlias = dict[str, Any]
Profiles = TypeVar("Profiles")
"""Anything with one row for each patient, where `profiles[rows]` takes some of the patients."""


class Representation(TransformerMixin, BaseEstimator, ABC, Generic[Profiles]):
    """`fit` is `profile` then `learn`; `transform` is `profile` then `apply`.

    Cross-validation calls `profile` once, on all patients, so a patient's profile must not depend on any
    other patient. Whatever does belongs in `grid` or `learn`, which see training patients only.
    """

    profile_parameters: ClassVar[tuple[str, ...]] = ()
    """The tunable parameters that `profile` reads. Tuning any other one reuses the profiles."""

    supervised: ClassVar[bool] = False
    """Whether `learn` sees the outcome, and so has to be repeated in each inner fold."""

    features_: Array
    unpenalised_: int = 0
    """How many of the last features a model should leave free of any penalty, if it can."""
    alignment_: float = np.nan
    """For a method with orders, how alike `to_cluster` found its matrix and that of the order below."""

    @abstractmethod
    def profile(self, X: Data) -> Profiles:
        """The costly work that is the same in every fold. `X` is a cohort, a DataFrame or a matrix."""

    @abstractmethod
    def learn(self, training: Profiles) -> None:
        """Set the fitted attributes, among them `features_`, the names of the columns."""

    @abstractmethod
    def apply(self, profiles: Profiles) -> Matrix:
        """Patients by features, sparse or dense as suits the method."""

    def grid(self, training: Profiles) -> Grid:
        """The values to tune over that depend on the patients. Fixed grids are in the registry."""
        return {}

    def profile_grid(self, X: Data, grid: Grid) -> Iterator[tuple[Setting, Profiles]]:
        """Profiles for each setting of `profile_parameters`, one at a time. Override to share work."""
        for setting in ParameterGrid(dict(grid)):
            yield setting, self.at(setting).profile(X)

    def at(self, setting: Setting) -> Self:
        """An unfitted copy with these parameters."""
        return clone(self).set_params(**setting)

    def fit(self, X: Data, y: object = None) -> Self:
        self.learn(self.profile(X))
        return self

    def transform(self, X: Data) -> Matrix:
        """Patients by `get_feature_names_out()`. The result is dense unless `X` is sparse."""
        check_is_fitted(self, "features_")
        return _as_dense_as(X, self.apply(self.profile(X)))

    def fit_transform(self, X: Data, y: object = None) -> Matrix:
        return _as_dense_as(X, self.represent(X))

    def represent(self, X: Data) -> Matrix:
        """Fit to `X` and return its features, in the method's own storage."""
        profiles = self.profile(X)
        self.learn(profiles)
        return self.apply(profiles)

    def to_cluster(self, X: Data) -> Matrix:
        """The matrix whose rows are clustered, where that is not the features of a survival model."""
        return self.represent(X)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        check_is_fitted(self, "features_")
        return np.asarray(self.features_, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


AnyRepresentation: TypeAlias = Representation[Any]


def _as_dense_as(X: Data, features: Matrix) -> Matrix:
    return features if sparse.issparse(X) else dense(features)
