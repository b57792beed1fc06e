"""A user's own method as a representation: a scikit-learn transformer, or features that were computed elsewhere."""

import inspect
from copy import copy
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.io.formats.matrix import read_features
from mutbench.io.source import File, Source
from mutbench.names import Settings
from mutbench.numerics.arrays import Array, Matrix
from mutbench.representations.base import AnyRepresentation, Representation, Setting
from mutbench.runtime.user_code import load_transformer


@dataclass(frozen=True)
class Patients:
    """`y` is None in clustering, which never sees an outcome."""

    mutations: pd.DataFrame
    y: Array | None

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.mutations.iloc[patients], None if self.y is None else self.y[patients])


class UserTransformer(Representation[Patients]):
    """Nothing is assumed about the transformer, so it is refitted for every inner fold and never sees a test row.

    With a `network`, it gets that as its parameter `network`, and mutations over exactly the network's genes.
    `transformer` names a class, or is an unfitted transformer to copy.
    """

    supervised = True

    def __init__(
        self,
        transformer: str | BaseEstimator,
        settings: Settings,
        network: Network | None = None,
        random_state: int = 0,
    ):
        self.transformer = transformer
        self.settings = settings
        self.network = network
        self.random_state = random_state
        self._class = load_transformer(transformer) if isinstance(transformer, str) else None

    def at(self, setting: Setting) -> Self:
        changed = copy(self)
        changed.settings = {**self.settings, **setting}
        return changed

    def profile(self, X: Cohort) -> Patients:  # type: ignore[override]
        mutations = X.mutations
        if self.network is not None:
            mutations = mutations.reindex(columns=self.network.genes, fill_value=np.int16(0))
        return Patients(mutations, X.y if len(X.outcome) else None)

    def learn(self, training: Patients) -> None:
        self.fitted_ = self._unfitted()
        self.fitted_.fit(training.mutations.copy(), None if training.y is None else training.y.copy())
        sample = self.fitted_.transform(training.mutations.iloc[:2].copy())
        self.features_ = self._names(sample, np.shape(sample)[1] if np.ndim(sample) == 2 else 1)

    def apply(self, profiles: Patients) -> Matrix:
        features = self.fitted_.transform(profiles.mutations.copy())
        expected = len(profiles.mutations), len(self.features_)
        if sparse.issparse(features):
            matrix = sparse.csr_array(features, dtype=np.float32)
        else:
            matrix = np.asarray(features, np.float32).reshape(len(features), -1)
        if matrix.shape != expected or not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
            raise InputError(
                f"{self.transformer} must return finite numbers, one row for each patient and always the same "
                f"columns: {expected} here. It returned the shape {matrix.shape}, or a missing value."
            )
        return matrix

    def _unfitted(self) -> BaseEstimator:
        offered = {"network": self.network, "random_state": self.random_state}
        if self._class is None:
            copied = clone(self.transformer)
            unset = {name for name, value in copied.get_params().items() if value is None}
            return copied.set_params(**{name: offered[name] for name in offered.keys() & unset}, **self.settings)
        accepted = inspect.signature(self._class).parameters
        return self._class(**{name: offered[name] for name in offered if name in accepted} | dict(self.settings))

    def _names(self, sample: object, columns: int) -> Array:
        if isinstance(sample, pd.DataFrame):
            return sample.columns.astype(str).to_numpy()
        if hasattr(self.fitted_, "get_feature_names_out"):
            return np.asarray(self.fitted_.get_feature_names_out())
        return np.array([f"feature_{number}" for number in range(columns)])


class GivenFeatures(Representation[Array]):
    """`table` is a file or DataFrame of numbers with a row, or a column, for every patient studied."""

    def __init__(self, table: File):
        self.table = table

    def profile(self, X: Cohort) -> Array:  # type: ignore[override]
        values = read_features(Source.of(self.table), X.patients)
        self.names_ = values.columns.to_numpy()
        return np.ascontiguousarray(values, np.float32)

    def at(self, setting: Setting) -> Self:
        return self

    def learn(self, training: Array) -> None:
        self.features_ = self.names_

    def apply(self, profiles: Array) -> Array:
        return profiles


def as_it_is(representation: AnyRepresentation) -> AnyRepresentation:
    """Stand in for the class of a representation that is built already."""
    return representation
