"""Significance analysis of microarrays (Tusher et al. 2001), with the Wilcoxon statistic."""

import numpy as np
import pandas as pd

from mutbench.errors import InputError, NotEnoughData, examples
from mutbench.numerics.arrays import Array
from mutbench.representations.shared.quantiles import centred_ranks
from mutbench.seeds import stream

GENES_AT_ONCE = 1000
"""Ranking takes several times the memory of the values, in double precision."""


def sam(profiles: pd.DataFrame, subtypes: pd.Series, permutations: int = 1000, seed: int = 0) -> pd.DataFrame:
    """Compare each subtype with the other patients of `subtypes`, in each column of patients by genes.

    Leave unassigned patients out of `subtypes`. If the subtypes were found in these profiles, the q-values
    only describe them: rank genes by an effect size, `difference` or `auc`.

    Returns
    -------
    `subtype gene statistic auc difference q`, by subtype and then by falling `auc`. `statistic` is the
    standardised rank sum, corrected for ties and positive if the subtype is higher. `auc` is the chance that
    one of its patients is above one of the rest, and `difference` is that of their means. Constant genes are
    not tested, and have q = 1.
    """
    if permutations < 1:
        raise InputError(f"permutations must be at least 1, not {permutations}.")
    subtypes = subtypes.dropna().sort_index()
    if len(missing := subtypes.index.difference(profiles.index)):
        raise InputError(f"These patients have a subtype but no profile: {examples(missing)}.")
    if subtypes.nunique() < 2:
        raise NotEnoughData("SAM needs at least two subtypes.")
    names, patients = sorted(subtypes.unique()), len(subtypes)
    members = np.array([(subtypes == name).to_numpy(dtype=bool) for name in names])
    summaries = [
        _summarised(profiles.iloc[:, start : start + GENES_AT_ONCE].loc[subtypes.index].to_numpy(dtype=float), members)
        for start in range(0, max(profiles.shape[1], 1), GENES_AT_ONCE)
    ]
    tested, squares, rank_sums, differences = (np.hstack(parts) for parts in zip(*summaries, strict=True))
    del summaries
    varying = squares > 0
    variances = squares[varying] / (patients * (patients - 1))
    orders = stream(seed, "sam").permuted(np.tile(np.arange(patients), (permutations, 1)), axis=1)

    tables = []
    for subtype, inside, sums, difference in zip(names, members, rank_sums, differences, strict=True):
        pairs = inside.sum() * (~inside).sum()
        statistic, q, deviations = np.zeros(len(sums)), np.ones(len(sums)), np.sqrt(pairs * variances)
        if varying.any():
            statistic[varying] = sums[varying] / deviations
            null = inside[orders].astype(np.float32) @ tested / deviations
            q[varying] = q_values(statistic[varying], null)
        columns = {
            "subtype": subtype,
            "gene": profiles.columns,
            "statistic": statistic,
            "auc": 0.5 + sums / (2 * pairs),
            "difference": difference,
            "q": q,
        }
        tables.append(pd.DataFrame(columns).sort_values(["auc", "gene"], ascending=[False, True]))
    return pd.concat(tables, ignore_index=True)


def _summarised(values: Array, members: Array) -> tuple[Array, Array, Array, Array]:
    """The varying genes' ranks; each gene's sum of squared ranks; by subtype, rank sums and differences of means."""
    ranks = centred_ranks(values)
    differences = np.array([values[inside].mean(axis=0) - values[~inside].mean(axis=0) for inside in members])
    # Sums of these whole numbers are exact in float32 up to 8,000 patients.
    return ranks[:, ranks.any(axis=0)].astype(np.float32), np.square(ranks).sum(axis=0), members @ ranks, differences


def q_values(statistics: Array, null: Array) -> Array:
    """Return each gene's lowest false discovery rate over the thresholds that call it. `null` is shuffles by genes.

    A threshold calls, on each side of zero, every gene from the first whose statistic is further out than its
    expected order statistic by that much. False calls are the mean over permutations, as in the paper: the
    median, which later software uses, is often zero by chance. They are scaled by the share of null genes.
    """
    null = np.sort(null, axis=1)
    observed, expected = np.sort(statistics), null.mean(axis=0)
    pooled = np.sort(null, axis=None)
    lower, upper = pooled[len(pooled) // 4], pooled[-1 - len(pooled) // 4]
    null_share = min(1, 2 * np.mean((observed >= lower) & (observed <= upper)))

    # With the signs turned, the low side is a high side too.
    sides = [
        (observed, _reach(observed, expected), pooled),
        (-observed[::-1], _reach(-observed[::-1], -expected[::-1]), -pooled[::-1]),
    ]
    reach = np.maximum(sides[0][1], sides[1][1][::-1])
    thresholds = np.unique(reach[reach > 0])
    called, false = np.zeros(len(thresholds)), np.zeros(len(thresholds))
    for ascending, side_reach, side_null in sides:
        first = np.searchsorted(side_reach, thresholds)
        called += len(ascending) - first
        false += len(side_null) - np.searchsorted(side_null, np.append(ascending, np.inf)[first])
    rates = np.minimum.accumulate(np.append(1, null_share * false / len(null) / called))
    return rates[np.searchsorted(thresholds, reach, side="right")][np.searchsorted(observed, statistics)]


def _reach(ascending: Array, expected: Array) -> Array:
    """The largest threshold that calls each gene high. Tied genes are called together."""
    excess = np.where(ascending > 0, np.maximum(ascending - expected, 0), 0)
    return np.maximum.accumulate(excess)[np.searchsorted(ascending, ascending, side="right") - 1]
