"""A cohort: patients, their layers of data, covariates and outcome."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd

from mutbench.errors import InputError
from mutbench.numerics.arrays import Array

DAYS_IN_A_YEAR = 365.25


def no_outcome() -> pd.DataFrame:
    return pd.DataFrame({"entry": np.zeros(0), "time": np.zeros(0), "event": np.zeros(0, bool)})


@dataclass(frozen=True, eq=False, repr=False)
class Cohort:
    """Every table is indexed by patient and sorted by code point.

    Attributes
    ----------
    patients
        The patients under study.
    layers
        Patients by features, under the names `mutations`, `expression` and so on. A layer can lack some
        patients, and can hold others, such as expression samples that were never sequenced.
    outcome
        `entry`, `time` (days) and `event`, for the patients with a known status and a time above 0.
    covariates
        What was known at diagnosis, and so may enter a model.
    annotations
        Every column of the clinical table, as text, to describe patients and subtypes.
    time_in_days
        False if the clinical table gives no unit of time, which then stays as it was written.
    calls
        The `patient`, `gene` and `variant_class` of the calls behind the mutations.
    intake
        What the readers repaired, merged and left out.
    """

    patients: pd.Index
    layers: Mapping[str, pd.DataFrame]
    outcome: pd.DataFrame = field(default_factory=no_outcome)
    covariates: pd.DataFrame = field(default_factory=pd.DataFrame)
    annotations: pd.DataFrame = field(default_factory=pd.DataFrame)
    endpoint: str = "none"
    time_in_days: bool = True
    calls: pd.DataFrame = field(default_factory=pd.DataFrame)
    intake: tuple[tuple[str, str, int, str], ...] = ()

    @property
    def mutations(self) -> pd.DataFrame:
        """Patients by genes, 0/1."""
        return self.layer("mutations")

    def layer(self, name: str) -> pd.DataFrame:
        """One row for each of `patients`, in their order."""
        if name not in self.layers:
            raise InputError(f"The cohort has no {name}. Give it a file under `{name}:`.")
        table = self.layers[name]
        return table if table.index.equals(self.patients) else table.loc[self.patients]

    def select(self, patients: Iterable[str]) -> Self:
        """Study only these patients. The layers stay whole."""
        kept = self.patients[self.patients.isin(list(patients))]
        outcome, covariates, annotations = (
            table[table.index.isin(kept)] for table in (self.outcome, self.covariates, self.annotations)
        )
        return replace(self, patients=kept, outcome=outcome, covariates=covariates, annotations=annotations)

    def having(self, *layers: str) -> Self:
        """Study only the patients that have all of these layers."""
        kept = self.patients
        for name in layers:
            kept = kept.intersection(self.layers[name].index)
        return self.select(kept)

    def with_survival(self) -> Self:
        """Study only the patients that have an outcome."""
        return self.select(self.outcome.index)

    @property
    def shown_unit(self) -> tuple[str, float]:
        """The unit in which figures give times, and its length in the outcome's own."""
        return ("years", DAYS_IN_A_YEAR) if self.time_in_days else ("unit not given", 1)

    @property
    def y(self) -> Array:
        """The outcome as scikit-survival's structured array, one row for each of `outcome.index`."""
        y = np.empty(len(self.outcome), dtype=[("event", bool), ("time", float)])
        y["event"], y["time"] = self.outcome["event"], self.outcome["time"]
        return y

    def __repr__(self) -> str:
        layers = ", ".join(self.layers)
        return f"Cohort({len(self.patients)} patients, {len(self.outcome)} with survival; {layers})"
