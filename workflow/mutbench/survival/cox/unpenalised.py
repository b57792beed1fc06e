"""Cox regression on a few columns, with the likelihood and the standard errors that tests need."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mutbench.numerics.arrays import Array
from mutbench.survival.cox.partial_likelihood import RiskSets

MOST_STEPS = 50
CONVERGED = 1e-9


@dataclass(frozen=True)
class CoxFit:
    """Where a group has no event its coefficient runs away, and its standard error says so."""

    coefficients: Array
    standard_errors: Array
    log_likelihood: float
    rank: int


def fit_cox(X: Array, outcome: pd.DataFrame) -> CoxFit:
    """Newton's method with Breslow's ties, as scikit-survival's default. Collinear columns do no harm.

    For a yes or a no, the model is logistic.
    """
    sets = RiskSets.of(outcome)
    X = np.asarray(X, float)[sets.order]
    X = X - X.mean(axis=0)

    def evaluate(coefficients: Array) -> tuple[float, Array, Array]:
        at = sets.likelihood(X @ coefficients)
        return float(at.value), at.residuals @ X, at.curvature(X.T) @ X

    coefficients = np.zeros(X.shape[1])
    likelihood, gradient, information = evaluate(coefficients)
    rank = int(np.linalg.matrix_rank(information, rtol=1e-10, hermitian=True)) if X.shape[1] else 0
    for _ in range(MOST_STEPS * bool(rank)):
        step = np.linalg.pinv(information, rcond=1e-12, hermitian=True) @ gradient
        while (trial := evaluate(coefficients + step))[0] < likelihood - CONVERGED:
            step /= 2
        coefficients, gain = coefficients + step, trial[0] - likelihood
        likelihood, gradient, information = trial
        if gain < CONVERGED:
            break
    variances = np.diag(np.linalg.pinv(information, rcond=1e-14, hermitian=True)) if X.shape[1] else np.zeros(0)
    return CoxFit(coefficients, np.sqrt(np.abs(variances)), likelihood, rank)
