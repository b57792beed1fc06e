import numpy as np
import pandas as pd
import pytest
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.util import Surv

from mutbench.survival.cox.ridge import fit_kernel_cox
from mutbench.survival.cox.unpenalised import fit_cox


def tied_cohort(seed, patients=70, columns=90):
    random = np.random.default_rng(seed)
    X = random.normal(size=(patients, columns)) + 2
    time = np.ceil(8 * random.exponential(np.exp(-0.7 * (X[:, 0] - X[:, -1]))))
    return X, Surv.from_arrays(random.random(patients) < 0.7, time)


@pytest.mark.parametrize("columns", [6, 90])
@pytest.mark.parametrize("free", [0, 3])
def test_dual_solution_is_scikit_survivals_ridge(columns, free):
    X, y = tied_cohort(columns + free, columns=columns)
    genes, clinical, penalties = X[:, : columns - free], X[:, columns - free :], np.array([1e4, 100, 1])
    fit = fit_kernel_cox(genes @ genes.T, y, penalties, clinical if free else None)
    assert fit.converged.all()
    for row, penalty in enumerate(penalties):
        alpha = np.r_[np.full(columns - free, penalty), np.zeros(free)]
        expected = CoxPHSurvivalAnalysis(alpha=alpha, tol=1e-13).fit(X, y).coef_
        np.testing.assert_allclose(np.r_[fit.dual[row] @ genes, fit.free[row]], expected, atol=1e-3)
        np.testing.assert_allclose(fit.risk(genes @ genes.T, clinical)[row], X @ expected, atol=1e-2)


def test_awkward_columns_leave_the_fit_finite():
    X, y = tied_cohort(0)
    never_dies = ~y["event"] & (np.arange(len(y)) < 20)
    clinical = np.column_stack([np.ones(len(y)), X[:, 0], X[:, 0], never_dies])
    fit = fit_kernel_cox(np.zeros((len(y), len(y))), y, np.array([1.0]), clinical)
    assert fit.converged.all()
    assert fit.free[0, 0] == 0
    assert fit.free[0, 1] == pytest.approx(fit.free[0, 2])
    assert -30 < fit.free[0, 3] < -5


def test_unpenalised_fit_is_scikit_survivals():
    X, y = tied_cohort(1, columns=4)
    expected = CoxPHSurvivalAnalysis(tol=1e-13).fit(X, y).coef_
    np.testing.assert_allclose(fit_cox(X, pd.DataFrame(y)).coefficients, expected, atol=1e-6)
