"""How the patients of each subtype fare, and whether mutation count and clinical data already said it."""

from contextlib import suppress

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.representations.clinical import Clinical
from mutbench.statistics.cox import count_spline, groups_beyond, hazard_ratios
from mutbench.statistics.kaplan_meier import survival_curves

SMALLEST_SUBTYPE = 5
SURVIVAL_COLUMNS = ["subtype", "patients", "events", "hazard_ratio", "median_survival", "five_year_survival"]


class Prognosis:
    """The Cox tests of one cohort's subtypes.

    `count` and `clinical` are patients by the columns that the tests adjust for, or None where the cohort lacks them.
    """

    def __init__(self, cohort: Cohort):
        self.outcome = cohort.outcome
        self.count: pd.DataFrame | None = None
        self.clinical: pd.DataFrame | None = None
        patients = self.outcome.index
        if len(patients) and "mutations" in cohort.layers:
            counts = cohort.layers["mutations"].sum(axis=1).reindex(patients).dropna()
            self.count = pd.DataFrame(count_spline(counts.to_numpy(float)), counts.index)
        with suppress(NotEnoughData):
            covariates = pd.DataFrame(Clinical().represent(cohort.covariates.reindex(patients)), patients)
            self.clinical = pd.concat([self.count, covariates], axis=1, join="inner")

    def beyond(self, labels: pd.Series) -> dict[str, float]:
        """Return the p-values of a Series of labels beyond mutation count, and beyond that and the clinical data.

        Each is NaN if the cohort lacks those data or has too few events.
        """
        return {
            "p_beyond_count": self.beyond_count(labels),
            "p_beyond_clinical": self._beyond(self.clinical, labels),
        }

    def beyond_count(self, labels: pd.Series) -> float:
        """Return the first of those p-values."""
        return self._beyond(self.count, labels)

    def _beyond(self, known: pd.DataFrame | None, labels: pd.Series) -> float:
        if known is None:
            return np.nan
        labels = labels[labels.index.isin(known.index)]
        return groups_beyond(known.loc[labels.index].to_numpy(float), labels, self.outcome.loc[labels.index]).p


def followed(cohort: Cohort, labels: pd.Series) -> pd.Series:
    """Return the labels of the patients with an outcome, without the subtypes that have fewer than five of them."""
    labels = labels[labels.index.isin(cohort.outcome.index)]
    return labels[labels.map(labels.value_counts()) >= SMALLEST_SUBTYPE]


def subtype_survival(cohort: Cohort, labels: pd.Series) -> pd.DataFrame:
    """Return `SURVIVAL_COLUMNS` for the `followed` subtypes, lowest hazard first; empty without two and an event.

    Hazard ratios are against the largest subtype with an event. Medians are those of the Kaplan-Meier curves,
    in their unit; a median or a five-year survival that follow-up does not reach is missing.
    It is empty too for a yes-or-no outcome, which does not say whether a yes is good.
    """
    labels = followed(cohort, labels)
    if cohort.yes_or_no or labels.nunique() < 2 or not cohort.outcome["event"][labels.index].any():
        return pd.DataFrame(columns=SURVIVAL_COLUMNS)
    table = pd.DataFrame(hazard_ratios(cohort.outcome, labels)).set_index("subtype")
    curves = survival_curves(cohort, labels, "")
    table["median_survival"] = curves[curves["survival"] <= 0.5].groupby("subtype")["time"].min()
    reached = (curves.groupby("subtype")["time"].max() >= 5) & cohort.time_in_days
    table["five_year_survival"] = curves[curves["time"] <= 5].groupby("subtype")["survival"].min().where(reached)
    ranked = table.reset_index().sort_values("hazard_ratio", kind="stable")
    return ranked[SURVIVAL_COLUMNS].replace(np.inf, np.nan)
