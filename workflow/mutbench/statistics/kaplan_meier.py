"""Kaplan-Meier curves as tidy tables. Importing scikit-survival is slow, so no figure imports this module."""

import numpy as np
import pandas as pd
from sksurv.nonparametric import kaplan_meier_estimator

from mutbench.data.cohort import DAYS_IN_A_YEAR, Cohort
from mutbench.names import UNASSIGNED
from mutbench.statistics.logrank import logrank

CURVE_COLUMNS = ["panel", "subtype", "time", "unit", "survival", "at_risk", "censored", "logrank_p"]


def cut_at(cohort: Cohort, years: float | None) -> pd.DataFrame:
    """Return the outcome with everyone censored at `years`. If the unit of time is unknown, nothing can be cut."""
    outcome = cohort.outcome
    if years is None or not cohort.time_in_days:
        return outcome
    horizon = years * DAYS_IN_A_YEAR
    event = outcome["event"] & (outcome["time"] <= horizon)
    return outcome.assign(event=event, time=outcome["time"].clip(upper=horizon))


def survival_curves(cohort: Cohort, subtypes: pd.Series, panel: str, years: float | None = None) -> pd.DataFrame:
    """Estimate each subtype's Kaplan-Meier curve, for `plotting.kaplan_meier`.

    Parameters
    ----------
    subtypes
        Indexed by patient. Those without an outcome or a subtype are left out.
    panel
        The title of the plot that the curves share.
    years
        When to censor everyone, if at all.

    Returns
    -------
    `CURVE_COLUMNS`, with a row for time 0 and for each time at which a patient leaves. `at_risk` counts the patients
    followed at least to `time`, and `logrank_p` compares all the subtypes.
    """
    outcome = cut_at(cohort, years)
    subtypes = subtypes[subtypes.index.isin(outcome.index) & (subtypes != UNASSIGNED)].dropna()
    curves = [_curve(outcome.loc[own.index]).assign(subtype=str(name)) for name, own in subtypes.groupby(subtypes)]
    if not curves:
        return pd.DataFrame(columns=CURVE_COLUMNS)
    table, (unit, length) = pd.concat(curves, ignore_index=True), cohort.shown_unit
    tested = logrank(outcome, subtypes).p
    return table.assign(panel=panel, time=table["time"] / length, unit=unit, logrank_p=tested)[CURVE_COLUMNS]


def median_follow_up(outcome: pd.DataFrame) -> float:
    """Return the median follow-up by the reverse Kaplan-Meier method, or NaN if the curve stays above a half."""
    if outcome.empty:
        return np.nan
    times, followed = kaplan_meier_estimator(~outcome["event"], outcome["time"])
    return min(times[followed <= 0.5], default=np.nan)


def _curve(outcome: pd.DataFrame) -> pd.DataFrame:
    times, survival = kaplan_meier_estimator(outcome["event"], outcome["time"])
    leaving = (~outcome["event"]).groupby(outcome["time"]).agg(["size", "sum"])
    at_risk, censored = np.r_[len(outcome), leaving["size"][::-1].cumsum()[::-1]], np.r_[0, leaving["sum"]]
    columns = {"time": np.r_[0, times], "survival": np.r_[1, survival], "at_risk": at_risk, "censored": censored}
    return pd.DataFrame(columns)
