"""What every representation provides: a scikit-learn transformer, cut into steps that folds can share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.model_selection import ParameterGrid
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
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
        """Learn whatever depends on the training patients.

        Parameters
        ----------
        X : Cohort, DataFrame or matrix of shape (n_patients, n_genes)
            Mutations as 0 and 1. A DataFrame has genes as columns, in any order.
        y : ignored

        Returns
        -------
        self
        """
        self._fit(X)
        return self

    def transform(self, X: Data) -> Matrix:
        """Represent patients, each independently of the others.

        Parameters
        ----------
        X : Cohort, DataFrame or matrix of shape (n_patients, n_genes)
            Mutations as 0 and 1. A DataFrame has genes as columns, in any order.

        Returns
        -------
        matrix of shape (n_patients, n_features)
            Its columns are `get_feature_names_out()`. It is dense unless `X` is sparse.
        """
        check_is_fitted(self, "features_")
        return _as_dense_as(X, self.apply(self.profile(self._with_columns_of_fit(X))))

    def fit_transform(self, X: Data, y: object = None) -> Matrix:
        """Fit to patients and represent them, doing the costly work once.

        Parameters
        ----------
        X : Cohort, DataFrame or matrix of shape (n_patients, n_genes)
            Mutations as 0 and 1. A DataFrame has genes as columns, in any order.
        y : ignored

        Returns
        -------
        matrix of shape (n_patients, n_features)
            Its columns are `get_feature_names_out()`. It is dense unless `X` is sparse.
        """
        return _as_dense_as(X, self.represent(X))

    def represent(self, X: Data) -> Matrix:
        """Fit to `X` and return its features, in the method's own storage."""
        return self.apply(self._fit(X))

    def to_cluster(self, X: Data) -> Matrix:
        """The matrix whose rows are clustered, where that is not the features of a survival model."""
        return self.represent(X)

    def to_assign(self, X: Data) -> Matrix | None:
        """Once fitted, the rows by which patients are assigned to subtypes, where those are not their features."""
        return None

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """Name the columns of the result.

        Parameters
        ----------
        input_features : ignored

        Returns
        -------
        ndarray of shape (n_features,)
        """
        check_is_fitted(self, "features_")
        return np.asarray(self.features_, dtype=object)

    def _fit(self, X: Data) -> Profiles:
        profiles, self._columns = self.profile(X), self._table(X)[1]
        self.learn(profiles)
        return profiles

    def _table(self, X: Data) -> tuple[pd.DataFrame, pd.Index]:
        """The values that `X` holds, and their columns, which are a range if they have no names."""
        table = X.layers.get(getattr(self, "layer", "mutations"), X.covariates) if isinstance(X, Cohort) else X
        if isinstance(table, pd.DataFrame):
            return table, table.columns
        values = check_array(table, accept_sparse=True, ensure_all_finite=False)
        return values, pd.RangeIndex(values.shape[1])

    def _with_columns_of_fit(self, X: Data) -> Data:
        """Where `X` or the data of `fit` lack names, columns match by position, unless a prior says what they are."""
        values, given = self._table(X)
        bare, bare_in_fit = (isinstance(columns, pd.RangeIndex) for columns in (given, self._columns))
        priors = filter(None, (getattr(self, name, None) for name in ("network", "ontology", "gene_sets")))
        genes = getattr(next(priors, None), "genes", None)
        if genes is not None and bare and len(given) == len(genes):
            if not bare_in_fit and len(self._columns) == len(genes) and not self._columns.equals(genes):
                raise InputError("These columns could be in the order of `fit` or of the prior. Pass a DataFrame.")
        elif bare or (bare_in_fit and genes is None):
            if len(given) != len(self._columns):
                raise InputError(f"Without names, X needs the {len(self._columns)} columns of `fit`, not {len(given)}.")
            rows = values.loc[X.patients] if isinstance(X, Cohort) else values
            return X if bare and bare_in_fit else pd.DataFrame(dense(rows), columns=self._columns)
        return X

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


AnyRepresentation: TypeAlias = Representation[Any]


def _as_dense_as(X: Data, features: Matrix) -> Matrix:
    return features if sparse.issparse(X) else dense(features)
