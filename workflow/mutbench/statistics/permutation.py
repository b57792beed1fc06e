"""The log-rank test by permutation, for several clusterings of the same patients at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from mutbench.numerics.arrays import Array
from mutbench.seeds import stream
from mutbench.statistics.logrank import logrank_statistics

BATCH = 1000
MOST_BATCHES = 5
ENOUGH_EXCEEDING = 50
DECIMALS = 8
LEFT_OUT = -1


class Permuted(NamedTuple):
    """Permutation p-values and their standard errors, with an entry for each clustering.

    `p_any` allows for having tried all that were `eligible`; the others have NaN.
    """

    p: Array
    error: Array
    p_any: Array
    permutations: int


def permutation_logrank(outcome: pd.DataFrame, labellings: Array, eligible: Sequence[bool], seed: int) -> Permuted:
    """Test several clusterings of the same patients by permuting their labels.

    Permutations come in thousands, until each statistic was reached 50 times or there are 5,000. All clusterings
    get the same ones, so the adjustment (Westfall and Young's smallest p-value) charges little for similar ones.

    Parameters
    ----------
    labellings
        Clusterings by the patients of `outcome`: codes from 0, or `LEFT_OUT`.
    eligible
        For each clustering, whether it could have been the one reported.
    """
    everyone = np.arange(len(outcome))
    statistics = _statistics(outcome, labellings, everyone[None])
    for batch in range(MOST_BATCHES):
        orders = stream(seed, "log-rank", batch).permuted(np.tile(everyone, (BATCH, 1)), axis=1)
        statistics = np.hstack([statistics, _statistics(outcome, labellings, orders)])
        if (statistics[:, 1:] >= statistics[:, :1]).sum(axis=1).min() >= ENOUGH_EXCEEDING:
            break
    # The observed labelling counts as one of the permutations, so no p-value is 0.
    total = statistics.shape[1]
    shares = np.array([1 - np.searchsorted(np.sort(row), row) / total for row in statistics])
    p, smallest = shares[:, 0], shares[np.asarray(eligible, bool)].min(axis=0, initial=1)
    p_any = np.where(eligible, (smallest <= p[:, None]).mean(axis=1), np.nan)
    return Permuted(p, np.sqrt(p * (1 - p) / (total - 1)), p_any, total - 1)


def _statistics(outcome: pd.DataFrame, labellings: Array, orders: Array) -> Array:
    """Rounded, so that labellings that differ only in the names of their groups tie."""
    rows = []
    for labels in labellings:
        shuffled, placed = labels[orders], labels != LEFT_OUT
        if not placed.all():
            shuffled = shuffled[shuffled != LEFT_OUT].reshape(len(orders), -1)
        rows.append(logrank_statistics(outcome[placed], shuffled))
    return np.round(rows, DECIMALS)
