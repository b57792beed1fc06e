"""Cox tests of subtypes, and their hazard ratios. For a yes or a no, they are logistic tests and odds ratios."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline
from scipy.sparse.csgraph import shortest_path
from scipy.special import chdtrc, ndtri

from mutbench.data.outcome import count_events, is_yes_or_no
from mutbench.numerics.arrays import Array
from mutbench.survival.cox.partial_likelihood import RiskSets
from mutbench.survival.cox.unpenalised import fit_cox

EVENTS_A_COEFFICIENT = 5
"""With fewer, the likelihood ratio is too often large, and the test is left out."""
SPLINE_DF = 3
Z = ndtri(0.975)


class LikelihoodRatio(NamedTuple):
    """A likelihood-ratio test: its statistic, degrees of freedom and p-value."""

    chi2: float
    df: int
    p: float


def groups_beyond(adjusted_for: Array, groups: pd.Series, outcome: pd.DataFrame) -> LikelihoodRatio:
    """Test whether groups add to a Cox model of other columns, by the likelihood ratio.

    Parameters
    ----------
    adjusted_for : array of shape (patients, columns)
        What is already known. Collinear columns do no harm.
    groups : Series
        Each patient's group, in the order of `adjusted_for`.
    outcome : DataFrame
        `time`, `event` and any `entry`, in the same order.

    Returns
    -------
    LikelihoodRatio
        `chi2` and `p` are NaN, and `df` is 0, with under `EVENTS_A_COEFFICIENT` events for each coefficient.
    """
    if count_events(outcome) < EVENTS_A_COEFFICIENT * max(1, adjusted_for.shape[1] + groups.nunique() - 1):
        return LikelihoodRatio(np.nan, 0, np.nan)
    indicators = pd.get_dummies(groups, drop_first=True).to_numpy(float)
    without, whole = fit_cox(adjusted_for, outcome), fit_cox(np.hstack([adjusted_for, indicators]), outcome)
    statistic, df = max(0.0, 2 * (whole.log_likelihood - without.log_likelihood)), whole.rank - without.rank
    return LikelihoodRatio(statistic, df, float(chdtrc(df, statistic)) if df > 0 else np.nan)


def hazard_ratios(outcome: pd.DataFrame, labels: pd.Series) -> Iterator[dict[str, object]]:
    """Yield each subtype's `patients`, `events` and `hazard_ratio`, with the `low` and `high` ends of its 95% interval.

    The ratio is against the largest subtype that has an event, and above 1 for a subtype that dies sooner. It is 0 or
    infinite, without an interval, if none of one's events comes while the other is at risk: the likelihood then has no
    maximum. It is missing if that holds both ways. `labels` is indexed by some of the patients of `outcome`.
    """
    own = outcome.loc[labels.index]
    sizes = own["event"].groupby(labels).agg(patients="size", events="sum")
    if is_yes_or_no(own):
        sizes["events"] = own.groupby(labels).apply(count_events)
    order = sizes[sizes["events"] > 0].sort_values("patients", ascending=False, kind="stable").index
    ratios = {}
    if len(order):
        sets = RiskSets.of(own)
        members = (sizes.index.to_numpy()[:, None] == labels.to_numpy()[sets.order]).astype(float)
        # One subtype bounds another's hazard from above if it has an event while the other is at risk.
        bounds = np.isfinite(shortest_path(members[:, sets.event] @ sets.over_those_at_risk(members).T > 0))
        above, below = (each[sizes.index.get_loc(order[0])] for each in (bounds.T, bounds))
        limits = np.select([above, below], [np.inf, 0], np.nan)
        ratios = {name: (limit, np.nan, np.nan) for name, limit in zip(sizes.index, limits, strict=True)}
        finite = order[order.isin(sizes.index[above & below])]
        kept = labels[labels.isin(finite)]
        fit = fit_cox(kept.to_numpy()[:, None] == finite[1:].to_numpy(), outcome.loc[kept.index])
        estimates = np.exp(fit.coefficients[:, None] + np.outer(fit.standard_errors, [0, -Z, Z]))
        ratios |= dict(zip(finite, [(1, np.nan, np.nan), *estimates], strict=True))
    for subtype, patients, events in sizes.itertuples():
        estimate = dict(zip(("hazard_ratio", "low", "high"), ratios.get(subtype, [np.nan] * 3), strict=True))
        yield {"subtype": subtype, "patients": patients, "events": events, **estimate}


def count_spline(counts: Array) -> Array:
    """Return patients by up to 3 columns: a natural cubic spline of log(1 + count), without intercept.

    Its knots are at the ends and the tertiles.
    """
    values = np.log1p(counts)
    knots = np.unique(np.quantile(values, np.linspace(0, 1, SPLINE_DF + 1))) if len(values) else values
    if len(knots) < 2:
        return np.zeros((len(values), 0))
    return CubicSpline(knots, np.eye(len(knots)), bc_type="natural")(values)[:, 1:]
