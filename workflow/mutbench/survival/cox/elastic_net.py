"""Elastic-net Cox regression: solved on a few columns, and checked for optimality on all."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.survival.columns import penalised_and_free, variances
from mutbench.survival.cox.elastic_net_solver import minimise
from mutbench.survival.cox.partial_likelihood import Likelihood, RiskSets
from mutbench.survival.cox.row_space import fit_kernel_cox
from mutbench.survival.models import Linear, Search
from mutbench.survival.pairs import Pairs

L1_RATIO = 0.5
SHARES = np.geomspace(0.8, 0.15, 6)
"""The penalties tried, as shares of the smallest that selects nothing."""
COLUMNS_A_ROUND = 150
NO_SLOPE = 1e-9


@dataclass(frozen=True)
class Path:
    """`coefficients` has a row for each of `alphas`, over `columns` of the matrix as given.

    `alphas` are scikit-survival's, for penalised columns divided by `scale`.
    """

    alphas: Array
    scale: float
    columns: Array
    coefficients: Array
    converged: Array


class CoxnetSearch(Search):
    def scores(self, X: Matrix, unpenalised: int) -> Array:
        pairs, concordances = Pairs.of(self.y), []
        paths = coxnet_paths(X, self.y, [split.train for split in self.inner], unpenalised)
        for path, (_, test) in zip(paths, self.inner, strict=True):
            risks = path.coefficients @ dense(X[:, path.columns][test], float).T
            concordances.append([pairs[test].concordance(risk) for risk in risks])
        return np.mean(concordances, axis=0)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        (path,) = coxnet_paths(X, self.y, [np.arange(len(self.y))], unpenalised, SHARES[: candidate + 1])
        selected = np.flatnonzero(path.coefficients[-1])
        # NSQN has an `alpha` of its own in the same record.
        setting = {"penalty": float(path.alphas[-1]), "converged": bool(path.converged[-1])}
        return Linear(path.columns[selected], path.coefficients[-1, selected], setting)


def coxnet_paths(X: Matrix, y: Array, subsets: Sequence[Array], unpenalised: int, shares: Array = SHARES) -> list[Path]:
    """A path for each subset of the patients. They move in step, so that one pass over `X` serves them all."""
    features, free = penalised_and_free(X, unpenalised)
    pending = screens = [_Screen(features, free, y, rows, shares) for rows in subsets]
    while pending:
        residuals = [screen.residuals() for screen in pending]
        slopes = np.split(np.abs(np.vstack(residuals) @ features), np.cumsum([len(each) for each in residuals[:-1]]))
        pending = [screen for screen, own in zip(pending, slopes, strict=True) if screen.widen(own)]
    return [screen.path() for screen in screens]


class _Screen:
    """Columns join a working set until no other has a slope above its penalty, which proves their zeros optimal.

    All penalised columns share one scale, that of the most variable: units then do not tip the balance between
    the two penalties, and a rare gene does not gain the weight of a frequent one.
    """

    def __init__(self, features: Matrix, free: Array, y: Array, rows: Array, shares: Array):
        self.sets = RiskSets.of(y[rows])
        self.features, self.rows, self.shares = features, rows[self.sets.order], shares
        spreads, free = np.sqrt(variances(features, rows)), free[self.rows]
        self.scale = float(spreads.max(initial=0)) or 1.0
        self.units = (spreads > 0) / (len(rows) * self.scale * L1_RATIO)
        self.free_scales = np.where(np.ptp(free, axis=0) > 0, free.std(axis=0), np.inf)
        # The unpenalised columns come first, and the working set grows after them.
        self.block, self.working = (free - free.mean(axis=0)) / self.free_scales, np.zeros(0, int)
        alone = np.zeros((1, 0))
        if free.shape[1]:
            alone = fit_kernel_cox(np.zeros((len(rows), len(rows))), y[self.rows], np.ones(1), self.block).free
        self.weights, self.scores = alone.repeat(len(shares), axis=0), alone @ self.block.T
        self.alphas, self.converged = np.zeros(0), np.ones(len(shares), bool)

    def residuals(self) -> Array:
        """Penalties by all patients, with zeros for those outside `rows`."""
        precision = np.promote_types(self.features.dtype, np.float32)
        residuals = np.zeros((len(self.scores), self.features.shape[0]), precision)
        residuals[:, self.rows] = Likelihood(self.sets, self.scores).residuals
        return residuals

    def widen(self, slopes: Array) -> bool:
        """Admit the columns that are too steep and solve again. False once there are none."""
        if first := not len(self.alphas):
            self.alphas = self.shares * (slopes * self.units).max(initial=0)
        if self.alphas[0] <= NO_SLOPE:
            return False
        excess = (slopes / self.alphas[:, None].astype(slopes.dtype)).max(axis=0) * self.units
        excess[self.working] = 0
        if not (violating := np.count_nonzero(excess > 1)):
            return False
        # The nearest misses come too, since they are the likeliest to need another round.
        most = min(max(COLUMNS_A_ROUND, len(self.working)), int(np.count_nonzero(excess)))
        count = min(2 * int(violating) + 10, most)
        steep = np.flatnonzero(excess >= np.partition(excess, -count)[-count])
        joining = steep[np.argsort(-excess[steep], kind="stable")[:count]]
        columns = dense(self.features[:, joining][self.rows], float) / self.scale
        self.working = np.r_[self.working, joining]
        self.block = np.ascontiguousarray(np.hstack([self.block, columns - columns.mean(axis=0)]))
        self.weights = np.hstack([self.weights, np.zeros((len(self.weights), count))])
        self._solve(along_the_path=first)
        return True

    def _solve(self, along_the_path: bool) -> None:
        penalised = len(self.rows) * (np.arange(self.block.shape[1]) >= len(self.free_scales))
        for number, alpha in enumerate(self.alphas):
            if number and along_the_path:
                self.weights[number] = self.weights[number - 1]
            lasso, ridge = alpha * L1_RATIO * penalised, alpha * (1 - L1_RATIO) * penalised
            self.converged[number] = minimise(self.block, self.sets, lasso, ridge, self.weights[number])
        self.scores = self.weights @ self.block.T

    def path(self) -> Path:
        width = self.features.shape[1]
        columns = np.r_[width : width + len(self.free_scales), self.working]
        coefficients = self.weights / np.r_[self.free_scales, np.full(len(self.working), self.scale)]
        return Path(self.alphas, self.scale, np.sort(columns), coefficients[:, np.argsort(columns)], self.converged)
