import numpy as np
import pandas as pd
import pytest
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.metrics import concordance_index_ipcw, integrated_brier_score
from sksurv.nonparametric import SurvivalFunctionEstimator
from sksurv.util import Surv

from mutbench.survival.metrics import FoldScorer, horizon_of


def tied_fold(seed):
    random = np.random.default_rng(seed)
    risk = random.normal(size=150).round(1)
    outcome = pd.DataFrame({"time": np.ceil(20 * random.exponential(np.exp(-risk))), "event": random.random(150) < 0.6})
    held_out = (np.arange(150) % 3 == 0) & (outcome["time"] < outcome["time"].max()).to_numpy()
    # scikit-survival scores no time before the first test patient's.
    outcome.loc[np.flatnonzero(held_out)[0], ["time", "event"]] = 0, False
    return outcome, held_out, risk


@pytest.mark.parametrize("seed", range(4))
def test_metrics_are_scikit_survivals(seed):
    outcome, held_out, risk = tied_fold(seed)
    scorer = FoldScorer(outcome, held_out, horizon_of(outcome))
    y = Surv.from_dataframe("event", "time", outcome)
    train, test, times, ours = y[~held_out], y[held_out], scorer.times, scorer.score(risk)
    assert ours.uno_c_index == pytest.approx(concordance_index_ipcw(train, test, risk[held_out], ours.horizon)[0])
    curves = CoxPHSurvivalAnalysis().fit(risk[~held_out, None], train).predict_survival_function(risk[held_out, None])
    survival = [np.where(times < curve.x[0], 1, curve(times)) for curve in curves]
    assert ours.brier == pytest.approx(integrated_brier_score(train, test, survival, times), abs=1e-7)
    plain = np.tile(SurvivalFunctionEstimator().fit(train).predict_proba(times), (len(test), 1))
    assert ours.brier_kaplan_meier == pytest.approx(integrated_brier_score(train, test, plain, times))
    assert ours.brier < ours.brier_kaplan_meier


def test_an_empty_model_scores_as_chance_and_kaplan_meier():
    outcome, held_out, _ = tied_fold(0)
    metrics = FoldScorer(outcome, held_out, 20).score(np.zeros(150))
    assert metrics.uno_c_index == pytest.approx(0.5)
    assert metrics.brier == pytest.approx(metrics.brier_kaplan_meier, abs=1e-3)


def test_perfect_training_risks_and_a_fold_without_patients_do_no_harm():
    outcome, held_out, _ = tied_fold(0)
    outcome["time"] = np.arange(1.0, 151)
    assert 0 <= FoldScorer(outcome, held_out, 100).score(-outcome["time"].to_numpy()).brier < 0.1
    assert np.isnan(FoldScorer(outcome, np.zeros(150, bool), 100).score(np.arange(150.0))[:3]).all()
