import numpy as np
import pandas as pd
import pytest
from sksurv.compare import compare_survival
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.nonparametric import kaplan_meier_estimator
from sksurv.util import Surv

from mutbench import Cohort
from mutbench.statistics.cox import groups_beyond, hazard_ratios
from mutbench.statistics.kaplan_meier import survival_curves
from mutbench.statistics.logrank import logrank


def sample(seed):
    random = np.random.default_rng(seed)
    groups = pd.Series(random.choice(["1", "2", "3"], 90))
    outcome = pd.DataFrame(
        {"time": np.ceil(random.exponential(8 * groups.astype(int))), "event": random.random(90) < 0.7}
    )
    return outcome, groups, Surv.from_dataframe("event", "time", outcome)


@pytest.mark.parametrize("seed", range(5))
def test_logrank_equals_scikit_survival(seed):
    outcome, groups, y = sample(seed)
    assert logrank(outcome, groups.sample(frac=1)) == pytest.approx(compare_survival(y, groups))


def test_one_group_has_no_test():
    outcome, groups, _ = sample(0)
    assert np.isnan(logrank(outcome, groups[groups == "1"]).p)


def test_curves_equal_scikit_survival_and_stop_at_the_horizon():
    outcome, groups, y = sample(1)
    cohort = Cohort(outcome.index, {}, outcome.assign(time=outcome["time"] * 365.25))
    curve = survival_curves(cohort, groups, "all").query("subtype == '2'")
    assert np.allclose(
        curve[["time", "survival"]][1:].T, kaplan_meier_estimator(y["event"][groups == "2"], y["time"][groups == "2"])
    )
    assert curve["at_risk"].tolist() == [(y["time"][groups == "2"] >= time).sum() for time in curve["time"]]
    assert survival_curves(cohort, groups, "all", years=10)["time"].max() == 10


def test_the_likelihood_ratio_equals_that_of_scikit_survivals_fits():
    outcome, groups, y = sample(2)
    age = np.random.default_rng(0).normal(size=(90, 1))

    def log_likelihood(X):
        risk = CoxPHSurvivalAnalysis().fit(X, y).predict(X)
        return sum(risk[i] - np.log(np.exp(risk[y["time"] >= y["time"][i]]).sum()) for i in np.flatnonzero(y["event"]))

    expected = 2 * (log_likelihood(np.c_[age, groups == "2", groups == "3"]) - log_likelihood(age))
    test = groups_beyond(np.c_[age, 2 * age], groups, outcome)
    assert (test.chi2, test.df) == (pytest.approx(expected, rel=1e-5), 2)


@pytest.mark.parametrize(("events", "tested"), [(0, False), (14, False), (15, True)])
def test_the_likelihood_ratio_needs_five_events_for_each_coefficient(events, tested):
    outcome, groups, _ = sample(2)
    age = np.random.default_rng(0).normal(size=(90, 1))
    test = groups_beyond(age, groups, outcome.assign(event=np.arange(90) < events))
    assert np.isfinite([test.chi2, test.p]).tolist() == [tested, tested]


def test_a_subtype_whose_events_all_come_before_or_after_the_others_has_no_finite_hazard_ratio():
    outcome = pd.DataFrame({"time": [1, 2, *range(10, 22), 50, 60], "event": True}).astype({"time": float})
    labels = pd.Series(["early"] * 2 + ["a", "b", "a"] * 4 + ["late"] * 2)
    ratios = pd.DataFrame(hazard_ratios(outcome, labels)).set_index("subtype")
    assert ratios["hazard_ratio"][["a", "early", "late"]].tolist() == [1, np.inf, 0]
    alone = CoxPHSurvivalAnalysis().fit(
        (labels[2:-2] == "b").to_frame(), Surv.from_dataframe("event", "time", outcome[2:-2])
    )
    assert ratios["hazard_ratio"]["b"] == pytest.approx(np.exp(alone.coef_[0]), rel=1e-4)
    assert ratios["high"].notna().tolist() == [False, True, False, False]
