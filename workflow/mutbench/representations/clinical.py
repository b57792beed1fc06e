"""Clinical covariates as features: the other rival of a representation of mutations."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.numerics.arrays import Array
from mutbench.representations.base import Representation

RAREST_LEVEL = 3
"""A level with fewer training patients gets no column: it would only fit noise, or make a Cox fit diverge."""


@dataclass(frozen=True)
class Covariates:
    """Patients by covariates."""

    table: pd.DataFrame

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.table.iloc[patients])


class Clinical(Representation[Covariates]):
    """Numbers, and an indicator for each level of text, scaled to unit variance.

    Levels, means and scales come from the training patients. A missing value takes the mean, and a column
    that is constant among them is dropped.
    """

    def profile(self, X: Cohort | pd.DataFrame) -> Covariates:
        return Covariates(X.covariates.reindex(X.patients) if isinstance(X, Cohort) else X)

    def learn(self, training: Covariates) -> None:
        self.levels_: list[tuple[str, str | None]] = []
        for name, values in training.table.items():
            if pd.api.types.is_numeric_dtype(values):
                self.levels_.append((name, None))
            else:
                counts = values.value_counts().sort_index()
                self.levels_ += [(name, level) for level in counts.index[counts >= RAREST_LEVEL]]
        encoded = self._encode(training.table)
        encoded = encoded.loc[:, encoded.nunique() > 1]
        if encoded.empty:
            raise NotEnoughData("No clinical covariate varies among the patients. List some under `covariates:`.")
        self.levels_ = [self.levels_[position] for position in encoded.columns]
        self.mean_, self.scale_ = encoded.mean().to_numpy(), encoded.std(ddof=0).to_numpy()
        self.features_ = np.array([name if level is None else f"{name}={level}" for name, level in self.levels_])
        self.unpenalised_ = len(self.features_)

    def apply(self, profiles: Covariates) -> Array:
        scaled = (self._encode(profiles.table).to_numpy(float) - self.mean_) / self.scale_
        return np.nan_to_num(scaled).astype(np.float32)

    def _encode(self, table: pd.DataFrame) -> pd.DataFrame:
        columns = [
            table[name] if level is None else (table[name] == level).where(table[name].notna())
            for name, level in self.levels_
        ]
        return pd.DataFrame(dict(enumerate(columns)), table.index, dtype=float)
