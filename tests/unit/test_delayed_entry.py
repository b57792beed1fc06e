"""A patient is at risk, and comparable, only after entry."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.nonparametric import kaplan_meier_estimator

from mutbench import Cohort, InputError, SparseSurvivalSVM
from mutbench.errors import NotEnoughData
from mutbench.prediction.saved import load_models
from mutbench.prediction.scoring import validate
from mutbench.statistics.cox import groups_beyond, hazard_ratios
from mutbench.statistics.kaplan_meier import cut_at, median_follow_up, survival_curves
from mutbench.statistics.logrank import logrank
from mutbench.statistics.permutation import permutation_logrank
from mutbench.survival.cox.elastic_net import L1_RATIO, coxnet_paths
from mutbench.survival.cox.partial_likelihood import RiskSets
from mutbench.survival.cox.ridge import UnitRidgeCox
from mutbench.survival.forest import ForestSearch
from mutbench.survival.pairs import Pairs
from mutbench.survival.svm.kernels import Block, hessian_of, squared_hinge
from tests.twins import likelihoods as twin
from tests.twins import svm
from tests.unit.test_released import MODELS


def cohort_of(entry, time, event):
    patients = pd.Index([f"P{number:03}" for number in range(len(time))])
    outcome = pd.DataFrame({"entry": entry, "time": time, "event": event}, patients)
    return Cohort(patients, {}, outcome.astype({"entry": float, "time": float, "event": bool}), endpoint="OS")


def delayed(seed, patients=90):
    """Whole numbers, so that entries, deaths and censoring tie."""
    random = np.random.default_rng(seed)
    X = (random.random((patients, 6)) < 0.3).astype(float)
    entry = random.integers(0, 12, patients) * (random.random(patients) < 0.7)
    time = entry + np.ceil(random.exponential(10 * np.exp(X[:, 1] - X[:, 0])))
    cohort = cohort_of(entry, time, random.random(patients) < 0.7)
    return X, cohort, pd.Series(random.choice(list("aabc"), patients), cohort.patients)


@pytest.mark.parametrize("seed", range(40))
def test_pairs_are_those_of_the_twin_in_any_subset(seed):
    X, cohort, _ = delayed(seed)
    rows = np.random.default_rng(seed).integers(90, size=2 + seed**2 // 20)
    pairs, risk, (dead, survivor) = Pairs.of(cohort.y)[rows], X[rows].sum(axis=1), svm.comparable_pairs(cohort.y[rows])
    assert pairs.exist == bool(len(dead))
    assert list(pairs.balance()) == [(survivor == row).sum() - (dead == row).sum() for row in range(len(rows))]
    expected = (np.sign(risk[dead] - risk[survivor]).mean() + 1) / 2 if len(dead) else np.nan
    assert pairs.concordance(risk) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("form", [np.asarray, sparse.csc_array])
def test_the_svm_reaches_the_minimum_over_explicit_pairs_by_the_exact_hessian(form):
    X, cohort, _ = delayed(0)
    y, pairs = cohort.y, Pairs.of(cohort.y)
    ours = -SparseSurvivalSVM(C=0.05).fit(form(X), y).coef_
    theirs = svm.linear_svc(*svm.pair_rows(X, y), 0.05, tol=1e-8)
    assert svm.objective(X, y, ours, 0.05) == pytest.approx(svm.objective(X, y, theirs, 0.05), rel=1e-4)

    scores, order, (slope, degree) = 3 * X @ ours, np.arange(len(y)), np.empty((2, len(y)))
    block, levels = Block.of(form(X), np.arange(len(y)), np.arange(6)), (pairs.level, pairs.event, pairs.missed)
    squared_hinge(scores, order, *levels, slope, degree)
    dead, survivor = svm.comparable_pairs(y)
    inside = (X[survivor] - X[dead])[scores[survivor] - scores[dead] < 1]
    np.testing.assert_allclose(hessian_of(block, 6, scores, order, *levels, degree), 2 * inside.T @ inside, atol=0.1)


@pytest.mark.parametrize("patients", [2, 3, 8, 23, 90])
@pytest.mark.parametrize("spread", [1, 30])
def test_the_likelihood_is_the_twins_however_far_apart_the_risks(patients, spread):
    for seed in range(5):
        y, scores = delayed(seed, patients)[1].y, np.random.default_rng(seed).normal(0, spread, patients)
        sets = RiskSets.of(y)
        assert sets.likelihood(scores[sets.order]).value == pytest.approx(twin.cox(y, scores), abs=1e-9)


def test_ridge_and_elastic_net_cox_are_at_the_twins_optimum():
    X, cohort, _ = delayed(1)
    ridge = UnitRidgeCox(cohort.y, [], 0).fit(X, 0, 0).coefficients
    np.testing.assert_allclose(twin.cox_gradient(X, cohort.y, ridge), ridge, atol=1e-4)
    (path,) = coxnet_paths(X, cohort.y, [np.arange(len(X))], 0)
    coefficients = np.zeros(6)
    coefficients[path.columns] = path.coefficients[-1]
    slopes = twin.cox_gradient(X, cohort.y, coefficients) / (len(X) * path.scale * path.alphas[-1])
    slopes -= (1 - L1_RATIO) * coefficients * path.scale
    assert np.count_nonzero(coefficients) > 1 and np.abs(slopes).max() < L1_RATIO + 1e-3
    np.testing.assert_allclose((slopes * np.sign(coefficients))[coefficients != 0], L1_RATIO, atol=1e-3)


def test_cox_tests_and_hazard_ratios_are_the_twins():
    X, cohort, groups = delayed(2)
    others = pd.get_dummies(groups, drop_first=True).to_numpy(float)
    gain = twin.fit_cox(np.c_[X[:, :1], others], cohort.y)[1] - twin.fit_cox(X[:, :1], cohort.y)[1]
    assert groups_beyond(X[:, :1], groups, cohort.outcome).chi2 == pytest.approx(2 * gain, abs=1e-6)
    ratios = [row["hazard_ratio"] for row in hazard_ratios(cohort.outcome, groups)]
    np.testing.assert_allclose(ratios, [1, *np.exp(twin.fit_cox(others, cohort.y)[0])], rtol=1e-4)


def test_subtypes_that_are_never_at_risk_together_have_no_hazard_ratio():
    cohort = cohort_of([0, 0, 0, 5, 5], [2, 3, 4, 6, 7], [True] * 5)
    rows = hazard_ratios(cohort.outcome, pd.Series(list("aaabb"), cohort.patients))
    np.testing.assert_array_equal([row["hazard_ratio"] for row in rows], [1, np.nan])


@pytest.mark.parametrize("seed", range(5))
def test_log_rank_and_curves_match_their_oracles(seed):
    _, cohort, groups = delayed(seed)
    assert logrank(cohort.outcome, groups).chi2 == pytest.approx(twin.logrank(cohort.y, groups.to_numpy()))
    # scikit-survival has a patient at risk at the very time of entry, so its entries come a little later.
    y, curves = cohort.y, survival_curves(replace(cohort, time_in_days=False), groups, "")
    for subtype, curve in curves[curves["time"] > 0].groupby("subtype"):
        own = y[groups == subtype]
        times, survival = kaplan_meier_estimator(own["event"], own["time"], own["entry"] + 0.5)
        np.testing.assert_allclose(curve["survival"], survival[np.searchsorted(times, curve["time"], "right") - 1])
        assert list(curve["at_risk"]) == [twin.at_risk(own, time).sum() for time in curve["time"]]
    times, followed = kaplan_meier_estimator(~y["event"], y["time"], y["entry"] + 0.5)
    assert median_follow_up(cohort.outcome) == times[followed <= 0.5][0]


def test_a_group_that_only_enters_later_does_not_seem_to_live_longer():
    random, late = np.random.default_rng(0), np.arange(200) % 2
    outcome = cohort_of(late, late + random.exponential(1, 200), np.ones(200)).outcome
    assert permutation_logrank(outcome, late[None], [True], 0).p > 0.05
    assert permutation_logrank(outcome.assign(entry=0.0), late[None], [True], 0).p < 0.001


@pytest.mark.parametrize("seed", range(3))
def test_entry_before_the_first_death_changes_nothing(seed):
    X, cohort, groups = delayed(seed)
    plain, early = (replace(cohort, outcome=cohort.outcome.assign(entry=entry)) for entry in (0.0, 0.5))
    assert plain.y.dtype.names == ("event", "time")
    for result in (
        lambda each: SparseSurvivalSVM().fit(X, each.y).coef_,
        lambda each: UnitRidgeCox(each.y, [], 0).fit(X, 1, 0).coefficients,
        lambda each: coxnet_paths(X, each.y, [np.arange(len(X))], 1)[0].coefficients,
        lambda each: [*logrank(each.outcome, groups), *groups_beyond(X, groups, each.outcome)],
    ):
        np.testing.assert_allclose(result(early), result(plain), atol=1e-4)


def test_a_horizon_leaves_out_those_who_enter_after_it():
    assert list(cut_at(cohort_of([0, 400], [500, 600], [True, True]), 1).index) == ["P000"]


def test_validation_compares_only_those_who_have_entered():
    saved, cohort = load_models(MODELS), delayed(0, 40)[1]
    cohort = replace(cohort, layers={"mutations": saved.mutations[:40].set_axis(cohort.patients)})
    tables = validate(replace(saved, entries=saved.entries[:1]), "new", cohort, 0)
    risk = tables["predictions"].drop_duplicates("patient")["risk"].to_numpy()
    dead, survivor = svm.comparable_pairs(cohort.y)
    assert tables["scores"]["c_index"][0] == pytest.approx((np.sign(risk[dead] - risk[survivor]).mean() + 1) / 2)


def test_what_cannot_take_entry_refuses_it():
    X, cohort, _ = delayed(0)
    with pytest.raises(ValueError, match="structured array"):
        CoxPHSurvivalAnalysis().fit(X, cohort.y)
    with pytest.raises(NotEnoughData, match="delayed entry"):
        ForestSearch(cohort.y, [], 0).scores(X, 0)
    with pytest.raises(InputError, match="below its time"):
        SparseSurvivalSVM().fit(X[:2], cohort_of([0, 3], [1, 3], [True, True]).y)
