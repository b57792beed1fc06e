"""Uno's concordance and the integrated Brier score of a fold, with everything learned from its training patients."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from sksurv.nonparametric import kaplan_meier_estimator
from sksurv.util import Surv

from mutbench.numerics.arrays import Array
from mutbench.survival.cox.partial_likelihood import PartialLikelihood, RiskSets
from mutbench.survival.cox.unpenalised import fit_cox
from mutbench.survival.pairs import TIED, Pairs

HORIZON_QUANTILE = 0.8
TIMES = 50
HIGHEST_EXPONENT = 50


class Metrics(NamedTuple):
    """One fold's scores up to `horizon`. A higher concordance is better, and a lower Brier score.

    `brier_kaplan_meier` is the Brier score of giving every test patient the training patients' curve.
    """

    uno_c_index: float
    brier: float
    brier_kaplan_meier: float
    horizon: float


def horizon_of(outcome: pd.DataFrame) -> float:
    """Return the time to which a fifth of the cohort was followed. Later, a few patients would carry all the weight."""
    return float(outcome["time"].quantile(HORIZON_QUANTILE))


class FoldScorer:
    """Score methods on one fold, sharing the censoring weights and the Kaplan-Meier curve to beat.

    Parameters
    ----------
    outcome
        `time` and `event` of all patients. It must be `is_right_censored`, as the censoring weights assume.
    held_out
        For each of them, whether it is a test patient.
    horizon
        The time up to which to score.
    """

    def __init__(self, outcome: pd.DataFrame, held_out: Array, horizon: float):
        self.held_out, self.horizon, self.training = held_out, horizon, outcome[~held_out]
        self.times = np.linspace(0, horizon, TIMES + 1)
        event, time = outcome["event"].to_numpy(bool), outcome["time"].to_numpy(float)
        trained = event[~held_out], time[~held_out]
        event, time = event[held_out], time[held_out]
        self.sets = RiskSets(self.training)
        self.deaths_by = trained[1][self.sets.order][self.sets.event, None] <= self.times

        uncensored = _step(kaplan_meier_estimator(*trained, reverse=True), np.r_[time, self.times])
        weights = np.divide(1, uncensored, out=np.zeros_like(uncensored), where=uncensored > 0)
        own, at_times = weights[: len(time)], weights[len(time) :]
        self.alive = time[:, None] > self.times
        self.brier_weights = np.where(self.alive, at_times, (event * own)[:, None])
        self.pairs, self.pair_weights = Pairs.of(Surv.from_arrays(event, time)), (time < horizon) * own**2
        self.kaplan_meier = self._brier(_step(kaplan_meier_estimator(*trained), self.times))

    def score(self, risk: Array) -> Metrics:
        """Score a risk for every patient, in the order of the outcome. A higher risk means an earlier event."""
        uno = self.pairs.concordance(risk[self.held_out], self.pair_weights) if self.held_out.any() else np.nan
        return Metrics(uno, self._brier(self._survival(risk)), self.kaplan_meier, self.horizon)

    def _survival(self, risk: Array) -> Array:
        """Test patients by times, from a Cox model of the training patients' risks with Breslow's baseline."""
        trained = risk[~self.held_out]
        risk = (risk - trained.mean()) / (trained.std() if np.ptp(trained) > TIED else np.inf)
        scores = risk * fit_cox(risk[~self.held_out, None], self.training).coefficients
        scores -= scores[~self.held_out].max()
        baseline = (1 / PartialLikelihood(self.sets, scores[~self.held_out][self.sets.order]).totals) @ self.deaths_by
        return np.exp(-np.outer(np.exp(np.minimum(scores[self.held_out], HIGHEST_EXPONENT)), baseline))

    def _brier(self, survival: Array) -> float:
        if not len(self.alive):
            return np.nan
        by_time = np.mean(self.brier_weights * (self.alive - survival) ** 2, axis=0)
        return float(np.trapezoid(by_time, self.times) / self.horizon)


def _step(curve: tuple[Array, Array], at: Array) -> Array:
    times, values = curve
    return np.r_[1, values][np.searchsorted(times, at, side="right")]
