"""The corrected paired test over folds (Nadeau and Bengio 2003), its pooling over cohorts, and Holm's adjustment."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit
from scipy.stats import wilcoxon

from mutbench.names import SIGNIFICANT
from mutbench.numerics.arrays import Array

LEVEL = SIGNIFICANT / 2
"""One-sided, so that a test passes when the 95% interval lies above 0."""
POWER = 0.8
NO_VARIANCE = 1e-20


def fold_moments(differences: Array, test_to_train: Array | float) -> dict[str, Array]:
    """Return the `folds`, mean `difference`, its `variance` and `df` for each comparison.

    Parameters
    ----------
    differences
        Comparisons by folds, NaN where a fold has no score.
    test_to_train
        The ratio of test to training patients. Training sets overlap, so more folds never make the variance vanish.
    """
    known = ~np.isnan(differences)
    folds = known.sum(axis=1)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.nansum(differences, axis=1) / folds
        spread = np.nansum((differences - mean[:, None]) ** 2, axis=1) / (folds - 1)
        return {"folds": folds, "difference": mean, "variance": (1 / folds + test_to_train) * spread, "df": folds - 1}


def pooled_moments(rows: pd.DataFrame, by: list[str], means: Sequence[str] = ()) -> pd.DataFrame:
    """Average the cohorts' `fold_moments` within the columns `by`, with Satterthwaite's degrees of freedom.

    A cohort's weight is its `events`. The further columns `means` are averaged in the same way.
    """
    share = rows["events"] / rows.groupby(by)["events"].transform("sum")
    weighted = {name: rows[name] * share for name in ("difference", *means)} | {"variance": rows["variance"] * share**2}
    rows = rows.assign(**weighted, squares=weighted["variance"] ** 2 / rows["df"], cohorts=1)
    sums = rows.groupby(by, sort=False)[["cohorts", "folds", "events", *weighted, "squares"]].sum()
    return sums.assign(df=sums["variance"] ** 2 / sums.pop("squares"))


def tested(moments: pd.DataFrame) -> pd.DataFrame:
    """Add the 95% interval, the one-sided p-value of a difference above 0, and the `detectable` difference.

    That is the true difference that would be found four times in five.
    """
    error = np.sqrt(moments["variance"].where(moments["variance"] > NO_VARIANCE).astype(float))
    df, difference = moments["df"].astype(float), moments["difference"].astype(float)
    margin = stdtrit(df, 1 - LEVEL) * error
    return moments.assign(
        standard_error=error,
        low=difference - margin,
        high=difference + margin,
        p=stdtr(df, -difference / error).fillna(1),
        detectable=margin + stdtrit(df, POWER) * error,
    )


def holm(p: pd.Series, families: pd.DataFrame) -> pd.Series:
    """Return Holm's adjusted p-values within each distinct row of `families`. A missing one is in no family."""
    ascending = p.dropna().astype(float).sort_values(kind="stable")
    family = families.groupby(list(families)).ngroup()[ascending.index]
    remaining = ascending.groupby(family).cumcount(ascending=False) + 1
    return (ascending * remaining).groupby(family).cummax().clip(upper=1).reindex(p.index)


def signed_rank_p(differences: pd.Series, alternative: str = "two-sided") -> float:
    """Return the p-value of Wilcoxon's signed-rank test, or 1 if no difference is other than 0."""
    differences = differences.dropna()
    return float(wilcoxon(differences, alternative=alternative).pvalue) if differences.any() else 1.0
