"""Elastic-net Cox regression: solved on a few columns by proximal Newton, and checked for optimality on all.

scikit-survival's solver cannot start from an earlier solution, and without a line search it goes in circles on
rare mutations. This one finds the same minimum.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.compiling import kernel
from mutbench.numerics.variances import variances
from mutbench.survival.cox.partial_likelihood import Likelihood, PartialLikelihood, RiskSets
from mutbench.survival.cox.ridge import fit_kernel_cox
from mutbench.survival.models import Linear, Search, penalised_and_free
from mutbench.survival.pairs import Pairs
from mutbench.survival.proximal import SHORTEST_STEP, SUFFICIENT_DECREASE, descend, worst_violation

L1_RATIO = 0.5
SHARES = np.geomspace(0.8, 0.15, 6)
"""The penalties tried, as shares of the smallest that selects nothing."""
COLUMNS_A_ROUND = 150
NO_SLOPE = 1e-9
TOLERANCE = 1e-4
"""The most that any optimality condition may be off, relative to the weight of the L1 term."""
MOST_STEPS = 100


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
    """Tries the penalties of `SHARES`."""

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
        setting: dict[str, object] = {"penalty": float(path.alphas[-1]), "converged": bool(path.converged[-1])}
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
        residuals[:, self.rows] = self.sets.likelihood(self.scores).residuals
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


def minimise(block: Array, sets: RiskSets, lasso: Array, ridge: Array, weights: Array) -> bool:
    """Move `weights` to the minimum of `lasso |w| + ridge w^2 / 2 - log-likelihood`, and say if it got there.

    `block` is patients, in the order of `sets`, by centred columns.
    """

    def evaluate(weights: Array) -> tuple[Likelihood, float]:
        likelihood = sets.likelihood(block @ weights)
        return likelihood, lasso @ np.abs(weights) + ridge @ weights**2 / 2 - likelihood.value

    accuracy = TOLERANCE * lasso.max()
    likelihood, objective = evaluate(weights)
    moving, hessian, last_worst = np.zeros(len(weights), bool), np.zeros((0, 0), np.float32), 0.0
    for _ in range(MOST_STEPS):
        gradient = ridge * weights - likelihood.residuals @ block
        if (worst := worst_violation(weights, gradient, lasso)) <= accuracy:
            return True
        wanted = (weights != 0) | (np.abs(gradient) > lasso)
        # The Hessian costs more than all else, so it serves for as long as it gives good steps.
        if worst > last_worst / 4 or (wanted > moving).any():
            moving = wanted
            hessian = _hessian(block, np.flatnonzero(moving), likelihood, ridge[moving])
        last_worst, target = worst, weights.copy()
        target[moving] = descend(
            hessian, gradient[moving], weights[moving], lasso[moving], max(worst / 50, accuracy / 2)
        )
        step, length = target - weights, 1.0
        promised = gradient @ step + lasso @ (np.abs(target) - np.abs(weights))
        while True:
            likelihood, reached = evaluate(weights + length * step)
            if reached <= objective + SUFFICIENT_DECREASE * length * promised or length < SHORTEST_STEP:
                break
            length /= 2
        weights += length * step
        objective = reached
    return False


def _hessian(block: Array, columns: Array, at: Likelihood, ridge: Array) -> Array:
    """For Cox, the sum over the deaths of the covariance of these columns among the patients at risk."""
    # One pass of running sums serves only where patients leave the risk set and none join it.
    if isinstance(at, PartialLikelihood) and type(at.sets) is RiskSets:
        scaled, means = _moments(block, columns, at.weights, at.expected, at.totals, at.sets.last_at_risk)
        hessian = scaled.T @ scaled
        hessian -= means.T @ means
    else:
        hessian = (at.curvature(block[:, columns].T) @ block[:, columns]).astype(np.float32)
    hessian.flat[:: len(columns) + 1] += ridge
    return hessian


@kernel(error_model="numpy")
def _moments(
    block: Array, columns: Array, risks: Array, expected: Array, totals: Array, last_at_risk: Array
) -> tuple[Array, Array]:
    """Each patient's row times the root of its expected deaths, and the mean row of those at risk at each death."""
    width, death = len(columns), 0
    scaled, means = np.empty((len(block), width), np.float32), np.empty((len(totals), width), np.float32)
    row, sums = np.empty(width), np.zeros(width)
    for patient in range(len(block)):
        root, risk = np.sqrt(expected[patient]), risks[patient]
        for column in range(width):
            row[column] = block[patient, np.uint32(columns[column])]
        for column in range(width):
            scaled[patient, column] = root * row[column]
            sums[column] += risk * row[column]
        while death < len(totals) and last_at_risk[death] == patient:
            share = 1 / totals[death]
            for column in range(width):
                means[death, column] = share * sums[column]
            death += 1
    return scaled, means
