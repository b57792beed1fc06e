import numpy as np
import pytest
from sklearn.pipeline import make_pipeline

from mutbench import NetNorM, SparseSurvivalSVM
from mutbench.errors import NotEnoughData
from mutbench.survival.folds import inner_splits, outer_folds
from mutbench.survival.nested import cross_validate
from mutbench.survival.svm.estimator import SVMSearch


def test_each_repeat_tests_every_patient_once_with_events_spread_evenly(simulated_cohort):
    outcome = simulated_cohort.outcome
    folds = outer_folds(outcome, 3, 5, seed=0)
    for repeat in (1, 2, 3):
        own = [fold.test for fold in folds if fold.repeat == repeat]
        assert sorted(np.concatenate(own)) == list(outcome.index)
        assert np.ptp([outcome["event"][test].sum() for test in own]) <= 1
    assert len({tuple(fold.test) for fold in folds + outer_folds(outcome, 1, 5, seed=1)}) == 20
    assert outer_folds(outcome, 1, 5, seed=0)[2].test.equals(folds[2].test)


def test_too_few_events_are_named(simulated_cohort):
    with pytest.raises(NotEnoughData, match="too few for 5 folds"):
        outer_folds(simulated_cohort.outcome[:9], 1, 5, 0)


def test_nested_search_equals_a_plain_loop_over_pipelines(simulated_cohort, simulated_network):
    X, y, ks, Cs = simulated_cohort.mutations, simulated_cohort.y, [6, 14], [0.002, 0.006]
    folds = outer_folds(simulated_cohort.outcome, 1, 3, 0)

    def search(y, inner, seed):
        return SVMSearch(y, inner, C=Cs)

    def score(setting, X, y, train, test):
        pipeline = make_pipeline(NetNorM(simulated_network, setting[0]), SparseSurvivalSVM(setting[1]))
        return pipeline.fit(X.iloc[train], y[train]).score(X.iloc[test], y[test])

    for result in cross_validate(simulated_cohort, NetNorM(simulated_network), {"k": ks}, search, folds, 3, 0):
        train, test = np.flatnonzero(~result.held_out), np.flatnonzero(result.held_out)
        splits = inner_splits(y[train], 3, result.fold, 0)
        inner = {
            (k, C): np.mean([score((k, C), X.iloc[train], y[train], *split) for split in splits])
            for k in ks
            for C in Cs
        }
        chosen = result.setting["k"], result.model.setting["C"]
        assert inner[chosen] == pytest.approx(max(inner.values()), abs=0.01)
        assert result.inner_score == pytest.approx(inner[chosen], abs=0.01)
        assert result.c_index == pytest.approx(score(chosen, X, y, train, test), abs=1e-9)
