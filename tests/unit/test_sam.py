import numpy as np
import pandas as pd
import pytest
from scipy.stats import mannwhitneyu, norm

from mutbench.errors import NotEnoughData
from mutbench.statistics.sam import q_values, sam

SUBTYPES = pd.Series(np.arange(60) % 3)


def simulated(seed, shift):
    """The first 20 of 200 genes are shifted in subtype 0, and the last is constant."""
    values = np.random.default_rng(seed).normal(size=(60, 200)).round(1)
    values[::3, :20] += shift
    values[:, -1] = 2
    return pd.DataFrame(values)


def test_statistics_equal_mann_whitney():
    profiles = simulated(0, 1)
    table = sam(profiles, SUBTYPES, 10).set_index(["subtype", "gene"]).loc[0].sort_index()
    inside, outside = profiles[SUBTYPES == 0].iloc[:, :-1], profiles[SUBTYPES != 0].iloc[:, :-1]
    expected = mannwhitneyu(inside, outside, use_continuity=False, alternative="greater", method="asymptotic")
    np.testing.assert_allclose(norm.sf(table["statistic"][:-1]), expected.pvalue)
    np.testing.assert_allclose(table["auc"][:-1], expected.statistic / (20 * 40))
    assert list(table.iloc[-1]) == [0, 0.5, 0, 1]


@pytest.mark.parametrize("seed", range(4))
def test_q_values_equal_a_loop_over_thresholds(seed):
    rng = np.random.default_rng(seed)
    statistics, null = rng.normal(seed - 1, 2, 40).round(1), rng.normal(size=(30, 40))
    observed, expected = np.sort(statistics), np.sort(null).mean(axis=0)
    lower, upper = np.quantile(null, 0.25, method="higher"), np.quantile(null, 0.75, method="lower")
    null_share = min(1, ((lower <= observed) & (observed <= upper)).sum() / 20)
    q = np.ones(40)
    for delta in np.abs(observed - expected):
        high = observed[(observed > 0) & (observed - expected >= delta)].min(initial=np.inf)
        low = observed[(observed < 0) & (expected - observed >= delta)].max(initial=-np.inf)
        called = (statistics >= high) | (statistics <= low)
        if called.any():
            false = ((null >= high) | (null <= low)).sum(axis=1).mean()
            q[called] = np.minimum(q[called], null_share * false / called.sum())
    np.testing.assert_allclose(q_values(statistics, null), q)


@pytest.mark.parametrize("shift", [2, -2])
def test_shifted_genes_are_found(shift):
    called = sam(simulated(0, shift), SUBTYPES, 200).query("subtype == 0 and q < 0.05")
    assert set(range(20)) <= set(called["gene"]) and len(called) <= 24


def test_null_cohorts_rarely_have_any_gene():
    tables = [sam(simulated(seed, 0), SUBTYPES, 200, seed) for seed in range(40)]
    assert np.mean([table.groupby("subtype")["q"].min() < 0.05 for table in tables]) < 0.15


def test_the_order_of_patients_is_irrelevant():
    profiles = simulated(0, 1)
    pd.testing.assert_frame_equal(sam(profiles, SUBTYPES, 50), sam(profiles[::-1], SUBTYPES[::-1], 50))


def test_one_subtype_is_too_few():
    with pytest.raises(NotEnoughData, match="two subtypes"):
        sam(simulated(0, 0), SUBTYPES * 0)


def test_blocks_of_genes_change_nothing(monkeypatch):
    random = np.random.default_rng(0)
    profiles, subtypes = pd.DataFrame(random.integers(5, size=(30, 20))), pd.Series(random.choice([*"abc"], 30))
    profiles[8] = 1
    whole = sam(profiles, subtypes, 50)
    monkeypatch.setattr("mutbench.statistics.sam.GENES_AT_ONCE", 7)
    pd.testing.assert_frame_equal(sam(profiles, subtypes, 50), whole)
