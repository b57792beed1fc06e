"""The log-rank test, for one labelling of the patients or for thousands at once.

For a yes or a no it is Pearson's chi-square test times (n - 1) / n, the conditional score test of a logistic model.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from mutbench.data.outcome import count_events, event_time_entry
from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel


class LogRank(NamedTuple):
    """A log-rank test: its chi-square statistic and p-value."""

    chi2: float
    p: float


def logrank(outcome: pd.DataFrame, groups: pd.Series) -> LogRank:
    """Compare the patients that have both an outcome and a group. NaN without two groups and an event."""
    groups = groups.dropna()
    patients = outcome.index.intersection(groups.index)
    codes, names = pd.factorize(groups[patients], sort=True)
    if len(names) < 2 or not count_events(outcome := outcome.loc[patients]):
        return LogRank(np.nan, np.nan)
    statistic = float(logrank_statistics(outcome, codes[None])[0])
    return LogRank(statistic, float(chdtrc(len(names) - 1, statistic)))


def logrank_statistics(outcome: pd.DataFrame, labels: Array) -> Array:
    """Return the chi-square statistic of each of many labellings.

    Parameters
    ----------
    outcome
        `time`, `event` and any `entry` of each patient.
    labels
        Labellings by the patients of `outcome`, in its order: whole numbers from 0.
    """
    order = np.argsort(-outcome["time"].to_numpy(), kind="stable")
    event, time, entry = (each[order] for each in event_time_entry(outcome))
    late = np.argsort(-entry, kind="stable")[: np.count_nonzero(entry)]
    labels = np.ascontiguousarray(labels[:, order], dtype=np.int64)
    excess, covariance = _moments(time, event, entry, late, labels, int(labels.max()) + 1)
    # The excesses sum to 0, so the covariance is singular; so it is too where a group is never at risk.
    inverse = np.linalg.pinv(covariance, rcond=1e-11, hermitian=True)
    return np.einsum("ri,rij,rj->r", excess, inverse, excess)


@kernel()
def _moments(time: Array, event: Array, entry: Array, late: Array, labels: Array, groups: int) -> tuple[Array, Array]:
    """Observed less expected deaths, and their covariance. Patients come from the longest time down.

    `late` lists those with delayed entry, from the last to enter down.
    """
    excess, covariance = np.zeros((len(labels), groups)), np.zeros((len(labels), groups, groups))
    at_risk = np.empty(groups)
    for row in range(len(labels)):
        at_risk[:], deaths, waiting = 0, 0, 0
        for patient in range(len(time)):
            at_risk[labels[row, patient]] += 1
            excess[row, labels[row, patient]] += event[patient]
            deaths += event[patient]
            if not deaths or (patient + 1 < len(time) and time[patient + 1] == time[patient]):
                continue
            while waiting < len(late) and entry[late[waiting]] >= time[patient]:
                at_risk[labels[row, late[waiting]]] -= 1
                waiting += 1
            everyone = patient + 1 - waiting
            weight = deaths * (everyone - deaths) / (max(everyone - 1, 1) * everyone**2)
            for first in range(groups):
                excess[row, first] -= deaths * at_risk[first] / everyone
                covariance[row, first, first] += weight * at_risk[first] * everyone
                for second in range(groups):
                    covariance[row, first, second] -= weight * at_risk[first] * at_risk[second]
            deaths = 0
    return excess, covariance
