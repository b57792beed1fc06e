"""How the patients of each subtype fare."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.statistics.cox import hazard_ratios
from mutbench.statistics.kaplan_meier import survival_curves

SMALLEST_SUBTYPE = 5
SURVIVAL_COLUMNS = ["subtype", "patients", "events", "hazard_ratio", "median_survival", "five_year_survival"]


def followed(cohort: Cohort, labels: pd.Series) -> pd.Series:
    """Return the labels of the patients with an outcome, without the subtypes that have fewer than five of them."""
    labels = labels[labels.index.isin(cohort.outcome.index)]
    return labels[labels.map(labels.value_counts()) >= SMALLEST_SUBTYPE]


def subtype_survival(cohort: Cohort, labels: pd.Series) -> pd.DataFrame:
    """Return `SURVIVAL_COLUMNS` for the `followed` subtypes, lowest hazard first; empty without two and an event.

    Hazard ratios are against the largest subtype with an event. Medians are those of the Kaplan-Meier curves,
    in their unit; a median or a five-year survival that follow-up does not reach is missing.
    """
    labels = followed(cohort, labels)
    if labels.nunique() < 2 or not cohort.outcome["event"][labels.index].any():
        return pd.DataFrame(columns=SURVIVAL_COLUMNS)
    table = pd.DataFrame(hazard_ratios(cohort.outcome, labels)).set_index("subtype")
    table["hazard_ratio"] = table["hazard_ratio"].fillna(np.sign(table["events"]))
    curves = survival_curves(cohort, labels, "")
    table["median_survival"] = curves[curves["survival"] <= 0.5].groupby("subtype")["time"].min()
    reached = (curves.groupby("subtype")["time"].max() >= 5) & cohort.time_in_days
    table["five_year_survival"] = curves[curves["time"] <= 5].groupby("subtype")["survival"].min().where(reached)
    return table.reset_index().sort_values("hazard_ratio", kind="stable")[SURVIVAL_COLUMNS]
