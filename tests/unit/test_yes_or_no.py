"""A yes-or-no outcome: concordance is the AUC, and the Cox models are logistic."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import chi2_contingency
from scipy.stats.contingency import odds_ratio
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score

from mutbench import load_models, score_patients
from mutbench.data.outcome import count_events
from mutbench.errors import NotEnoughData
from mutbench.plotting.kaplan_meier import kaplan_meier_figure
from mutbench.prediction.saved import save_models
from mutbench.statistics.cox import groups_beyond, hazard_ratios
from mutbench.statistics.kaplan_meier import survival_curves
from mutbench.statistics.logrank import logrank
from mutbench.survival.cox.elastic_net import L1_RATIO, coxnet_paths
from mutbench.survival.cox.ridge import fit_kernel_cox
from mutbench.survival.folds import outer_folds
from mutbench.survival.forest import ForestSearch
from mutbench.survival.pairs import Pairs
from tests.unit.test_delayed_entry import cohort_of
from tests.unit.test_released import MODELS


def answered(yes):
    yes = np.asarray(yes, bool)
    return replace(cohort_of(0, 2 - yes, yes), endpoint="BENEFIT", time_in_days=False, yes_or_no=True)


@pytest.fixture(scope="module")
def data():
    random = np.random.default_rng(0)
    X = (random.random((150, 8)) < 0.3).astype(float)
    yes = random.random(150) < expit(1 + 2 * X[:, 0] - 1.5 * X[:, 1])
    cohort = answered(yes)
    return X, yes, cohort, pd.Series(random.choice(list("aabc"), 150), cohort.patients)


def logistic(X, yes, **settings):
    return LogisticRegression(tol=1e-10, max_iter=10_000, **settings).fit(X, yes)


def test_concordance_is_the_auc_and_the_forest_scores_a_yes_higher(data):
    X, yes, cohort, _ = data
    assert Pairs.of(cohort.y).concordance(X[:, 0] - X[:, 1]) == pytest.approx(roc_auc_score(yes, X[:, 0] - X[:, 1]))
    assert roc_auc_score(yes[100:], ForestSearch(cohort.y[:100], [], 0).fit(X[:100], 0, 0).risk(X[100:])) > 0.6


def test_ridge_and_elastic_net_are_scikit_learns_logistic_models(data):
    X, yes, cohort, _ = data
    penalties = np.array([0.01, 1, 30])
    expected = [logistic(X, yes, C=1 / penalty).coef_[0] for penalty in penalties]
    np.testing.assert_allclose(fit_kernel_cox(X @ X.T, cohort.y, penalties).dual @ X, expected, atol=1e-4)
    (path,) = coxnet_paths(X, cohort.y, [np.arange(len(X))], 0)
    for alpha, ours in zip(path.alphas, path.coefficients, strict=True):
        theirs = logistic(X / path.scale, yes, C=1 / (len(X) * alpha), l1_ratio=L1_RATIO, solver="saga").coef_[0]
        np.testing.assert_allclose(ours, theirs[path.columns] / path.scale, atol=1e-3)


def test_the_tests_are_logistic_and_chi_square(data):
    X, yes, cohort, groups = data
    known, whole = X[:, :2], np.c_[X[:, :2], pd.get_dummies(groups, drop_first=True)]
    losses = [log_loss(yes, logistic(Z, yes, C=np.inf).predict_proba(Z), normalize=False) for Z in (known, whole)]
    assert groups_beyond(known, groups, cohort.outcome)[:2] == pytest.approx((2 * (losses[0] - losses[1]), 2), abs=1e-6)
    table = pd.crosstab(groups.to_numpy(), yes)
    assert logrank(cohort.outcome, groups).chi2 == pytest.approx(chi2_contingency(table).statistic * 149 / 150)
    ours, theirs = list(hazard_ratios(cohort.outcome, groups))[1], odds_ratio(table[:2], kind="sample")
    expected = theirs.statistic, *theirs.confidence_interval()
    assert [ours[name] for name in ("hazard_ratio", "low", "high")] == pytest.approx(expected)


def test_subtypes_of_one_class_have_no_finite_odds_but_can_be_tested():
    cohort = answered([1, 0] * 10 + [1] * 15 + [0] * 15)
    groups = pd.Series(np.repeat(list("abc"), [20, 15, 15]), cohort.patients)
    assert [row["hazard_ratio"] for row in hazard_ratios(cohort.outcome, groups)] == [1, np.inf, 0]
    assert groups_beyond(np.zeros((50, 0)), groups, cohort.outcome).chi2 == pytest.approx(2 * 30 * np.log(2))


def test_events_are_the_smaller_class():
    outcome = answered([1] * 40 + [0] * 9).outcome
    assert (count_events(outcome), count_events(outcome[:40])) == (9, 0)
    with pytest.raises(NotEnoughData, match=r"^9 events are too few"):
        outer_folds(outcome, 1, 5, 0)


def test_each_subtypes_share_of_yes_replaces_its_curve(data):
    _, yes, cohort, groups = data
    axes, counts = kaplan_meier_figure(survival_curves(cohort, groups, "A")).axes
    assert [bar.get_height() for bar in axes.patches] == [yes[groups == name].mean() for name in "abc"]
    assert "chi-square" in axes.get_title() and counts.get_xlabel() == "BENEFIT"


def test_saved_models_say_what_their_score_means(tmp_path):
    saved = load_models(MODELS)
    save_models(replace(saved, entries=saved.entries[:1], endpoint="BENEFIT", yes_or_no=True), tmp_path / "a.npz")
    scored = score_patients(load_models(tmp_path / "a.npz"), saved.mutations[:1])
    assert scored["use"][0].endswith("a higher risk means yes for BENEFIT")
