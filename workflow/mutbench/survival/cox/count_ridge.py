"""The model that every representation shares: ridge Cox on the mutation count and the representation together."""

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.representations.baselines import CURVE_NAMES
from mutbench.representations.weighted import PRIOR_VARIANCES
from mutbench.survival.cox.partial_likelihood import RiskSets
from mutbench.survival.cox.ridge import KernelCox, centred_gram, fit_kernel_cox
from mutbench.survival.models import Linear, Search, penalised_and_free, variances

COUNT_COLUMNS = 1 + len(CURVE_NAMES)
VARIANCES = np.array([0.05, 0.15, 0.5, 1.5])
"""How much variance in the log hazard the representation may be expected to explain."""


class CountRidge(Search):
    """Takes the columns of `AfterCount`. Each block is scaled to its variance, under a penalty of 1.

    The representation's variance is the one with the highest likelihood on the inner test patients, which is far
    less noisy than their concordance.
    """

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        return np.zeros(1)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        blocks, likelihoods = _Blocks(X, unpenalised), np.zeros(len(VARIANCES))
        for train, test in self.inner if blocks.scale else ():
            sets, fitted = RiskSets.of(self.y[test]), blocks.fit(self.y, train, VARIANCES)
            risks = blocks.product(fitted.dual, train, VARIANCES) + fitted.free @ blocks.free.T
            likelihoods += sets.likelihood(risks[:, np.asarray(test)[sets.order]]).value
        chosen = VARIANCES[[np.argmax(likelihoods)]]
        fitted = blocks.fit(self.y, np.arange(len(self.y)), chosen)
        dual = fitted.dual[0] - fitted.dual[0].mean()
        coefficients = np.r_[
            dual @ blocks.count * blocks.count_scales, chosen * blocks.scale * (dual @ blocks.features), fitted.free[0]
        ]
        variance = float(chosen[0]) if blocks.scale else 0.0
        return Linear(
            np.arange(X.shape[1]), coefficients, {"variance": variance, "converged": bool(fitted.converged[0])}
        )


class _Blocks:
    """One fold's training patients. `count` is scaled already, and `scale` is one over the variance of `features`."""

    def __init__(self, X: Matrix, unpenalised: int):
        penalised, self.free = penalised_and_free(X, unpenalised)
        count, features = dense(penalised[:, :COUNT_COLUMNS], float), penalised[:, COUNT_COLUMNS:]
        spreads = count.var(axis=0)
        quantile, curve = (
            _weight(PRIOR_VARIANCES["burden"], spreads[0]),
            _weight(PRIOR_VARIANCES["burden_curve"], spreads[1:].sum()),
        )
        self.count_scales = np.sqrt([quantile, *[curve] * len(CURVE_NAMES)])
        self.count = (count - count.mean(axis=0)) * self.count_scales
        self.scale = _weight(1, variances(features, np.arange(len(count))).sum())
        # Two products with the features are cheaper than one with their kernel, if they are few or sparse.
        self.gram = centred_gram(features) if 2 * features.size > len(count) ** 2 else None
        self.features = features if self.gram is not None else features.astype(float)

    def product(self, dual: Array, rows: Array, variances: Array) -> Array:
        """Multiply weights on some patients with the kernel, a row for each variance, and give every patient's."""
        weights = np.zeros((len(dual), len(self.count)))
        weights[:, rows] = dual
        if self.gram is None:
            own = (self.features @ (self.features.T @ (weights - weights.mean(axis=1, keepdims=True)).T)).T
            own = own - own.mean(axis=1, keepdims=True)
        else:
            own = weights @ self.gram
        return weights @ self.count @ self.count.T + (variances * self.scale)[:, None] * own

    def fit(self, y: Array, rows: Array, variances: Array) -> KernelCox:
        """Fit some of the patients under each variance."""
        return fit_kernel_cox(
            lambda dual: self.product(dual, rows, variances)[:, rows], y[rows], np.ones(len(variances)), self.free[rows]
        )


def _weight(wanted: float, variance: float) -> float:
    """A block that does not vary, but for rounding, gets none."""
    return wanted / variance if variance > 1e-20 else 0
