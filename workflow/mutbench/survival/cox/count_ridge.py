"""The model that every representation shares: ridge Cox on the mutation count and the representation together."""

from collections.abc import Sequence

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.variances import variances
from mutbench.representations.baselines import CURVE_NAMES
from mutbench.survival.cox.partial_likelihood import Subsets
from mutbench.survival.cox.ridge import KernelCox, fit_kernel_cox
from mutbench.survival.models import Linear, Search

COUNT_COLUMNS = 1 + len(CURVE_NAMES)
COUNT_VARIANCE = 0.02
"""How much variance in the log hazard the count's quantile is expected to explain, and as much its curve."""
VARIANCES = np.array([0.05, 0.15, 0.5, 1.5])
"""How much the representation may be expected to explain."""
WIDE, NEGLIGIBLE = 1000, 0.01
"""Of more dense columns than this, the least variable are left out, up to this share of the variance."""
INNER_TOLERANCE, TOLERANCE = 0.02, 1e-5
"""In log-likelihood. The inner fits only choose among variances, whose likelihoods differ by far more."""


class CountRidge(Search):
    """Takes the columns of `AfterCount`. Each block is scaled to its variance, under a penalty of 1.

    The candidates are `VARIANCES`. They are scored by the likelihood of the inner test patients, which is far less
    noisy than their concordance.
    """

    _blocks: "_Blocks | None" = None

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        blocks = self._blocks_of(X, unpenalised)
        each = np.tile(VARIANCES if blocks.scale else VARIANCES[:1], len(self.inner))
        fitted = blocks.fit(self.y, each, blocks.free, INNER_TOLERANCE, [split.train for split in self.inner])
        risks = blocks.product(fitted.dual, each) + fitted.free @ blocks.free.T
        likelihoods = Subsets(self.y, [split.test for split in self.inner]).likelihood(risks).value
        return likelihoods.reshape(len(self.inner), -1).mean(axis=0)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        return self.fit_with_covariates(X, unpenalised, candidate, np.zeros((X.shape[0], 0)))

    def fit_with_covariates(self, X: Matrix, unpenalised: int, candidate: int, covariates: Array) -> Linear:
        blocks, chosen = self._blocks_of(X, unpenalised), VARIANCES[[candidate]]
        fitted = blocks.fit(self.y, chosen, np.hstack([blocks.free, covariates]), TOLERANCE)
        dual = fitted.dual[0] - fitted.dual[0].mean()
        coefficients = np.r_[
            dual @ blocks.count * blocks.count_scales, chosen * blocks.scale * (dual @ blocks.features), fitted.free[0]
        ]
        free = np.arange(X.shape[1] - unpenalised, X.shape[1] + covariates.shape[1])
        variance, converged = float(chosen[0]) if blocks.scale else 0.0, bool(fitted.converged[0])
        columns = np.r_[:COUNT_COLUMNS, blocks.columns, free]
        return Linear(columns, coefficients, {"variance": variance, "converged": converged})

    def forget(self) -> None:
        self._blocks = None

    def _blocks_of(self, X: Matrix, unpenalised: int) -> "_Blocks":
        if self._blocks is None or self._blocks.X is not X:
            self._blocks = _Blocks(X, unpenalised)
        return self._blocks


class _Blocks:
    """One fold's training patients. `count` is scaled already, and `scale` is one over the variance of `features`."""

    def __init__(self, X: Matrix, unpenalised: int):
        patients, width = X.shape[0], X.shape[1] - unpenalised
        spreads = variances(X, np.arange(patients))
        self.X, self.free, count = X, dense(X[:, width:], float), dense(X[:, :COUNT_COLUMNS], float)
        totals = [spreads[0], *[spreads[1:COUNT_COLUMNS].sum()] * len(CURVE_NAMES)]
        self.count_scales = np.sqrt([COUNT_VARIANCE * _inverse(total) for total in totals])
        self.count = (count - count.mean(axis=0)) * self.count_scales
        own = spreads[COUNT_COLUMNS:width]
        self.scale = _inverse(own.sum())
        self.columns = COUNT_COLUMNS + _varying(own, isinstance(X, np.ndarray) and len(own) > WIDE)
        if isinstance(X, np.ndarray):
            # Smoothed profiles are nearly equal, so rounding would hide their differences if they were not centred.
            self.features: Matrix = X.take(self.columns, axis=1)
            self.features -= self.features.mean(axis=0, dtype=float).astype(X.dtype)
        else:
            self.features = X[:, self.columns].astype(float)
        self.gram = dense(self.features @ self.features.T, float) if _kernel_is_cheaper(self.features) else None

    def product(self, dual: Array, variances: Array) -> Array:
        """Multiply weights on the patients with the kernel, a row for each variance."""
        weights = dual - dual.mean(axis=1, keepdims=True)
        if self.gram is None:
            own = weights.astype(self.features.dtype) @ self.features @ self.features.T
        else:
            own = weights @ self.gram
        own = own - own.mean(axis=1, keepdims=True, dtype=float)
        return weights @ self.count @ self.count.T + (variances * self.scale)[:, None] * own

    def fit(
        self, y: Array, variances: Array, free: Array, tolerance: float, subsets: Sequence[Array] | None = None
    ) -> KernelCox:
        """Fit under each variance."""
        penalties = np.ones(len(variances))
        return fit_kernel_cox(lambda dual: self.product(dual, variances), y, penalties, free, tolerance, subsets)


def _varying(spreads: Array, sparing: bool) -> Array:
    """The columns that vary. Smoothing a panel gives thousands that hardly do, and would take nearly all the time."""
    ascending = np.sort(spreads)
    left_out = np.searchsorted(ascending.cumsum(), NEGLIGIBLE * ascending.sum()) if sparing else 0
    return np.flatnonzero((spreads > 0) & (spreads >= ascending[left_out : left_out + 1].sum()))


def _kernel_is_cheaper(features: Matrix) -> bool:
    """A search takes as long as 1,000 products with one row, and a sparse product is ten times slower an entry."""
    patients, columns = features.shape
    if isinstance(features, np.ndarray):
        return patients * (columns / 2 + 2000) < 2000 * columns
    return patients**2 < 10 * features.nnz


def _inverse(variance: float) -> float:
    """A block that does not vary, but for rounding, gets no weight."""
    return 1 / variance if variance > 1e-20 else 0
