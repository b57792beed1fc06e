"""Ridge Cox regression on every feature, tuned in the row space of the training patients."""

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.survival.columns import penalised_and_free
from mutbench.survival.cox.row_space import fit_kernel_cox
from mutbench.survival.models import Linear, Search
from mutbench.survival.pairs import Pairs

FREEDOMS = np.array([1.0, 4.0, 16.0, 64.0, 256.0])
"""A penalty is events times total variance over one of these, which about bounds the degrees of freedom."""


class RidgeCoxSearch(Search):
    """Columns keep their own scales: standardising would give a gene mutated once the weight of TP53."""

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        features, free = penalised_and_free(X, unpenalised)
        gram, pairs, concordances = _centred_gram(features), Pairs.of(self.y), []
        for train, test in self.inner:
            own = gram[np.ix_(train, train)]
            fit = fit_kernel_cox(own, self.y[train], _penalties(own, self.y[train]), free[train])
            risks = fit.risk(gram[np.ix_(test, train)], free[test])
            concordances.append([pairs[test].concordance(risk) for risk in risks])
        return np.mean(concordances, axis=0)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        features, free = penalised_and_free(X, unpenalised)
        gram = _centred_gram(features)
        penalty = _penalties(gram, self.y)[[candidate]]
        fit = fit_kernel_cox(gram, self.y, penalty, free)
        coefficients = np.r_[(fit.dual[0] - fit.dual[0].mean()) @ features, fit.free[0]]
        return Linear(
            np.arange(X.shape[1]), coefficients, {"penalty": float(penalty[0]), "converged": bool(fit.converged[0])}
        )


def _centred_gram(features: Matrix) -> Array:
    # Smoothed profiles are nearly equal, so dense ones are centred first, or rounding would hide their differences.
    rows = features - features.mean(axis=0, dtype=float) if isinstance(features, np.ndarray) else features.astype(float)
    gram = dense(rows @ rows.T, float)
    gram -= gram.mean(axis=0)
    return gram - gram.mean(axis=1, keepdims=True)


def _penalties(gram: Array, y: Array) -> Array:
    variance = gram.diagonal().mean() - gram.mean()
    return Pairs.of(y).event.sum() * (variance if variance > 0 else 1) / FREEDOMS


class UnitRidgeCox(Search):
    """The features' scale is their prior. With effects this small, an inner search adds more noise than it removes."""

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        return np.zeros(1)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        penalised, free = penalised_and_free(X, unpenalised)
        fitted = fit_kernel_cox(dense(penalised @ penalised.T, float), self.y, np.ones(1), free)
        coefficients = np.r_[fitted.dual[0].astype(penalised.dtype) @ penalised, fitted.free[0]]
        return Linear(np.arange(X.shape[1]), coefficients, {"converged": bool(fitted.converged[0])})
