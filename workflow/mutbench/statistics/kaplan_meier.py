"""Kaplan-Meier curves as tidy tables."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR, Cohort
from mutbench.names import UNASSIGNED
from mutbench.statistics.logrank import logrank

CURVE_COLUMNS = ["panel", "subtype", "time", "unit", "survival", "at_risk", "censored", "logrank_p"]


def cut_at(cohort: Cohort, years: float | None) -> pd.DataFrame:
    """The outcome with everyone censored at `years`. If the unit of time is unknown, nothing can be cut."""
    outcome = cohort.outcome
    if years is None or not cohort.time_in_days:
        return outcome
    horizon = years * DAYS_IN_A_YEAR
    return outcome.assign(
        event=outcome["event"] & (outcome["time"] <= horizon), time=outcome["time"].clip(upper=horizon)
    )


def survival_curves(cohort: Cohort, subtypes: pd.Series, panel: str, years: float | None = None) -> pd.DataFrame:
    """`CURVE_COLUMNS` for `figures.kaplan_meier`: each subtype's curve from time 0, and their log-rank test.

    `subtypes` is indexed by patient; `at_risk` counts the patients followed at least to `time`.
    """
    outcome = cut_at(cohort, years)
    subtypes = subtypes[subtypes.index.isin(outcome.index) & (subtypes != UNASSIGNED)].dropna()
    curves = [
        _curve(outcome.loc[members.index]).assign(subtype=str(name)) for name, members in subtypes.groupby(subtypes)
    ]
    if not curves:
        return pd.DataFrame(columns=CURVE_COLUMNS)
    table = pd.concat(curves, ignore_index=True)
    unit, length = cohort.shown_unit
    tested = logrank(outcome, subtypes).p
    return table.assign(panel=panel, time=table["time"] / length, unit=unit, logrank_p=tested)[CURVE_COLUMNS]


def median_follow_up(outcome: pd.DataFrame) -> float:
    """By the reverse Kaplan-Meier method; NaN if half of the patients were never seen censored."""
    if outcome.empty:
        return np.nan
    curve = _curve(outcome.assign(event=~outcome["event"]))
    return curve["time"][curve["survival"] <= 0.5].min()


def _curve(outcome: pd.DataFrame) -> pd.DataFrame:
    steps = outcome.groupby("time")["event"].agg(["size", "sum"])
    at_risk = steps["size"][::-1].cumsum()[::-1]
    return pd.DataFrame(
        {
            "time": np.r_[0, steps.index],
            "survival": np.r_[1, (1 - steps["sum"] / at_risk).cumprod()],
            "at_risk": np.r_[len(outcome), at_risk],
            "censored": np.r_[0, steps["size"] - steps["sum"]],
        }
    )
