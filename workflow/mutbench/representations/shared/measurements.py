"""Layers of a cohort other than mutations, checked and in the form that the methods start from."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.representations.shared.calls import Calls, Data


@dataclass(frozen=True)
class Measurements:
    """`values` is patients by `features`: sparse for mutations, otherwise dense in the layer's own type.

    `names` are the patients', or None if the rows have none.
    """

    values: Matrix
    features: pd.Index
    names: pd.Index | None

    @classmethod
    def of(cls, X: Data, layer: str) -> Self:
        """Take that layer of a cohort, or a DataFrame or matrix that holds such data."""
        if layer == "mutations":
            return cls.of_calls(Calls.of(X), X)
        table = X.layer(layer) if isinstance(X, Cohort) else X
        values = dense(table)
        numeric = values.dtype.kind in "biu" or (values.dtype.kind == "f" and np.isfinite(values).all())
        if values.ndim != 2 or not numeric:
            raise InputError(
                f"The {layer} data must be a patients by features matrix of finite numbers. "
                "Drop or fill in missing values and text first."
            )
        features = table.columns if isinstance(table, pd.DataFrame) else pd.RangeIndex(values.shape[1])
        if features.has_duplicates:
            repeated = examples(features[features.duplicated()])
            raise InputError(f"These features have more than one column: {repeated}. Merge them first.")
        return cls(values, features, _names(X))

    @classmethod
    def of_calls(cls, calls: Calls, X: Data) -> Self:
        """From mutations, or profiles derived from them, of the patients in `X`."""
        return cls(calls.matrix, calls.genes, _names(X))

    def altered_in(self, patients: int) -> pd.Index:
        """The features that are other than 0 in at least so many patients."""
        return self.features[(self.values != 0).sum(axis=0) >= patients]

    def on(self, features: pd.Index) -> Matrix:
        """The values of exactly `features`; missing ones are zero columns."""
        if not isinstance(self.values, np.ndarray):
            return Calls(self.values, self.features).on(features).matrix
        if self.features.equals(features):
            return self.values
        positions = self.features.get_indexer(features)
        values = self.values[:, positions]
        values[:, positions < 0] = 0
        return values

    def same_patients(self, other: Self) -> Array:
        """Return these patients by those of `other`: true for equal names or, if either has none, equal values."""
        if self.names is not None and other.names is not None:
            ours, theirs = list(self.names), list(other.names)
        else:
            ours, theirs = (
                [hash(dense(row, float).tobytes()) for row in each.on(other.features)] for each in (self, other)
            )
        codes = pd.factorize(pd.Series([*ours, *theirs], dtype=object))[0]
        return codes[: len(ours), None] == codes[len(ours) :]

    def __len__(self) -> int:
        return self.values.shape[0]

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.values[patients], self.features, None if self.names is None else self.names[patients])


def _names(X: Data) -> pd.Index | None:
    names = X.patients if isinstance(X, Cohort) else X.index if isinstance(X, pd.DataFrame) else None
    # Row numbers are not names: two tables would both have a patient 0.
    return None if names is None or pd.api.types.is_integer_dtype(names) else names


def checked_expression(expression: pd.DataFrame) -> pd.DataFrame:
    """Samples by genes as finite float64, with the genes sorted by code point."""
    genes = expression.columns
    if genes.has_duplicates:
        repeated = examples(genes[genes.duplicated()])
        raise InputError(f"These genes have more than one column of expression: {repeated}. Keep one.")
    values = expression.to_numpy(dtype=float)
    unknown = ~np.isfinite(values).all(axis=0)
    if unknown.any():
        raise InputError(f"Expression is missing or infinite for {examples(genes[unknown])}. Impute or drop.")
    return pd.DataFrame(values, expression.index, genes).sort_index(axis=1)
