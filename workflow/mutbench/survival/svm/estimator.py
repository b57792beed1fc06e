"""The sparse survival SVM of the NetNorM paper: a scikit-learn estimator, and a study's inner search over C."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from mutbench.errors import InputError, NotEnoughData
from mutbench.numerics.arrays import AnyMatrix, Array, Matrix
from mutbench.survival.folds import Split
from mutbench.survival.models import Linear, Search
from mutbench.survival.pairs import Pairs
from mutbench.survival.svm.kernels import scores_of
from mutbench.survival.svm.solver import Design, Problem, solve

DEFAULT_MULTIPLE = 4.0
MULTIPLES = (1.5, 2.5, 4.0, 7.0, 12.0)


class SparseSurvivalSVM(BaseEstimator):
    """Minimise `|w|_1 + C * sum(max(0, 1 - w.(x_j - x_i))^2)` over the pairs where i died while j was at risk.

    The hinge is squared, as in the authors' code, and there is no intercept.

    Parameters
    ----------
    C : float, optional
        A larger one selects more features. The default is 4 times the smallest C that selects any, which suits
        every size of cohort and scale of features.

    Attributes
    ----------
    coef_ : ndarray of shape (n_features,)
        `-w`, one for each feature: positive means a higher risk, as in scikit-survival.
    C_ : float
        The value of C used.
    """

    def __init__(self, C: float | None = None):
        self.C = C

    def fit(self, X: AnyMatrix, y: Array) -> Self:
        """Fit the model.

        Parameters
        ----------
        X : matrix of shape (n_patients, n_features)
            Dense or sparse.
        y : structured array of shape (n_patients,)
            Whether the event was observed, then the time, and then any `entry`, as `Cohort.y` gives them.

        Returns
        -------
        self
        """
        features = self._validated(X, reset=True)
        pairs = _pairs_for(features.shape[0], y)
        if self.C is not None and not 0 < self.C < np.inf:
            raise InputError(f"C must be a positive number, not {self.C}.")
        if not pairs.exist:
            raise NotEnoughData("No patient is known to have outlived another, so there is nothing to fit.")
        design, problem = Design(features), Problem(np.arange(len(y)), pairs)
        self.C_ = problem.C = float(self.C or DEFAULT_MULTIPLE * design.smallest_C([problem])[0])
        solve(design, [problem])
        self.coef_ = np.zeros(features.shape[1])
        self.coef_[problem.columns] = -problem.weights
        return self

    def predict(self, X: AnyMatrix) -> Array:
        """Predict each patient's risk.

        Parameters
        ----------
        X : matrix of shape (n_patients, n_features)
            Dense or sparse.

        Returns
        -------
        ndarray of shape (n_patients,)
            A higher risk means an earlier event.
        """
        check_is_fitted(self)
        selected = np.flatnonzero(self.coef_)
        return np.asarray(self._validated(X, reset=False)[:, selected] @ self.coef_[selected])

    def score(self, X: AnyMatrix, y: Array) -> float:
        """Measure Harrell's concordance. Tied risks count a half.

        Parameters
        ----------
        X : matrix of shape (n_patients, n_features)
            Dense or sparse.
        y : structured array of shape (n_patients,)
            Whether the event was observed, then the time, and then any `entry`, as `Cohort.y` gives them.

        Returns
        -------
        float
            From 0 to 1. Chance is 0.5, and higher is better.
        """
        risk = self.predict(X)
        return _pairs_for(len(risk), y).concordance(risk)

    def _validated(self, X: AnyMatrix, reset: bool) -> Matrix:
        return validate_data(self, X, reset=reset, accept_sparse=["csr", "csc"], dtype=[np.float64, np.float32])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        return tags


def _pairs_for(patients: int, y: Array) -> Pairs:
    pairs = Pairs.of(y)
    if patients != len(y):
        raise InputError(f"X has {patients} patients but y has {len(y)}. See `Cohort.with_survival`.")
    return pairs


class SVMSearch(Search):
    """Tries the values `C`, or else `MULTIPLES` of the smallest C that selects a feature.

    Each inner model starts from its solution for the matrix before, which for NetNorM differs in two entries
    for each patient.
    """

    def __init__(self, y: Array, inner: Sequence[Split], seed: int = 0, C: Sequence[float] | None = None):
        super().__init__(y, inner, seed)
        self.pairs = Pairs.of(y)
        self.relative, self.values = C is None, MULTIPLES if C is None else sorted(C)
        self.problems = [[Problem(split.train, self.pairs[split.train]) for _ in self.values] for split in inner]
        self._width = 0

    def scores(self, X: Matrix, unpenalised: int = 0) -> Array:
        design = Design(X)
        scales = self._scales(design, [path[0] for path in self.problems])
        for path, scale in zip(self.problems, scales, strict=True):
            for problem, value in zip(path, self.values, strict=True):
                problem.C = value * scale
                if X.shape[1] != self._width:
                    problem.columns, problem.weights = problem.columns[:0], problem.weights[:0]
        self._width = X.shape[1]
        solve(design, [problem for path in self.problems for problem in path])
        concordances = []
        for split, path in zip(self.inner, self.problems, strict=True):
            held_out = self.pairs[split.test]
            risks = (-scores_of(design.block(split.test, problem.columns), problem.weights) for problem in path)
            concordances.append([held_out.concordance(risk) for risk in risks])
        return np.mean(concordances, axis=0)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        design, problem = Design(X), Problem(np.arange(len(self.y)), self.pairs)
        problem.C = self.values[candidate] * self._scales(design, [problem])[0]
        solve(design, [problem])
        order = np.argsort(problem.columns)
        return Linear(problem.columns[order], -problem.weights[order], {"C": float(problem.C)})

    def _scales(self, design: Design, problems: Sequence[Problem]) -> Array:
        return design.smallest_C(problems) if self.relative else np.ones(len(problems))
