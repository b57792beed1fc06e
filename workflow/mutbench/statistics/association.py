"""Whether two labellings of the same patients go together."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score


class Association(NamedTuple):
    """A chi-square test of independence, and the number of patients in it."""

    chi2: float
    df: int
    p: float
    patients: int


def association(subtypes: pd.Series, levels: pd.Series) -> Association:
    """Return Pearson's chi-square without continuity correction, over the patients that have both labels.

    It is NaN if either has only one level.
    """
    counts = pd.crosstab(subtypes, levels.reindex(subtypes.index))
    patients = int(counts.to_numpy().sum())
    if min(counts.shape) < 2:
        return Association(np.nan, 0, np.nan, patients)
    test = chi2_contingency(counts, correction=False)
    return Association(float(test.statistic), int(test.dof), float(test.pvalue), patients)


def agreement(first: pd.Series, second: pd.Series) -> float:
    """Return the adjusted Rand index over the patients that both labellings place, or NaN without two."""
    first, second = first.align(second, join="inner")
    return adjusted_rand_score(pd.factorize(first)[0], pd.factorize(second)[0]) if len(first) > 1 else np.nan


def shared_information(first: pd.Series, second: pd.Series) -> float:
    """Return the adjusted mutual information over the patients that both labellings place, or NaN without two."""
    first, second = first.align(second, join="inner")
    return adjusted_mutual_info_score(pd.factorize(first)[0], pd.factorize(second)[0]) if len(first) > 1 else np.nan


def agreements(labels: Mapping[str, pd.Series]) -> pd.DataFrame:
    """Return `first`, `second` and their `ari`, for each pair of the named labellings."""
    pairs = [(first, second, agreement(labels[first], labels[second])) for first, second in combinations(labels, 2)]
    return pd.DataFrame(pairs, columns=["first", "second", "ari"])
