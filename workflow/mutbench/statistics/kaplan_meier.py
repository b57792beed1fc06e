"""Kaplan-Meier curves as tidy tables. A yes-or-no outcome has its counts in their place."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR, Cohort
from mutbench.data.outcome import event_time_entry, is_yes_or_no
from mutbench.names import UNASSIGNED
from mutbench.statistics.logrank import logrank

CURVE_COLUMNS = [
    "panel",
    "subtype",
    "time",
    "unit",
    "survival",
    "at_risk",
    "censored",
    "logrank_p",
    "endpoint",
    "yes",
    "no",
]


def cut_at(cohort: Cohort, years: float | None) -> pd.DataFrame:
    """Return the outcome with everyone censored at `years`. If the unit of time is unknown, nothing can be cut."""
    outcome = cohort.outcome
    if years is None or not cohort.time_in_days:
        return outcome
    horizon = years * DAYS_IN_A_YEAR
    outcome = outcome[event_time_entry(outcome)[2] < horizon]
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
    `CURVE_COLUMNS`, with a row for time 0 and for each time at which a patient enters or leaves. `at_risk` counts the
    patients who entered before `time` and were followed at least to it, and `logrank_p` compares all the subtypes.
    A yes-or-no outcome has no curve, but one row for each subtype with its numbers of `yes` and `no`.
    """
    outcome, describe = cut_at(cohort, years), _classes if cohort.yes_or_no else _curve
    subtypes = subtypes[subtypes.index.isin(outcome.index) & (subtypes != UNASSIGNED)].dropna()
    curves = [describe(outcome.loc[own.index]).assign(subtype=str(name)) for name, own in subtypes.groupby(subtypes)]
    if not curves:
        return pd.DataFrame(columns=CURVE_COLUMNS)
    table, (unit, length) = pd.concat(curves, ignore_index=True), cohort.shown_unit
    if not cohort.yes_or_no:
        table = table.assign(time=table["time"] / length, unit=unit)
    tested = logrank(outcome, subtypes).p
    return table.assign(panel=panel, logrank_p=tested, endpoint=cohort.endpoint).reindex(columns=CURVE_COLUMNS)


def median_follow_up(outcome: pd.DataFrame) -> float:
    """Return the median follow-up from time 0 by the reverse Kaplan-Meier method, or NaN if there is none."""
    if is_yes_or_no(outcome):
        return np.nan
    followed = _curve(outcome.assign(event=~outcome["event"]))
    return followed["time"][followed["survival"] <= 0.5].min()


def _curve(outcome: pd.DataFrame) -> pd.DataFrame:
    event, time, entry = event_time_entry(outcome)
    times = np.unique(np.r_[0, entry, time])
    deaths, censored, entering = (
        np.bincount(np.searchsorted(times, each), minlength=len(times)) for each in (time[event], time[~event], entry)
    )
    at_risk = np.r_[entering[0], np.cumsum(entering - deaths - censored)[:-1]]
    survival = np.cumprod(1 - deaths / np.maximum(at_risk, 1))
    return pd.DataFrame({"time": times, "survival": survival, "at_risk": at_risk, "censored": censored})


def _classes(outcome: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"yes": [outcome["event"].sum()], "no": [(~outcome["event"]).sum()]})
