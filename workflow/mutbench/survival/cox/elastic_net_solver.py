"""Elastic-net Cox on a few columns, by proximal Newton.

scikit-survival's solver cannot start from an earlier solution, and without a line search it goes in circles on
rare mutations. This one finds the same minimum.
"""

import numpy as np
from numba import njit

from mutbench.numerics.arrays import Array
from mutbench.survival.cox.partial_likelihood import Likelihood, RiskSets
from mutbench.survival.proximal import SHORTEST_STEP, SUFFICIENT_DECREASE, descend, worst_violation

TOLERANCE = 1e-4
"""The most that any optimality condition may be off, relative to the weight of the L1 term."""
MOST_STEPS = 100


def minimise(block: Array, sets: RiskSets, lasso: Array, ridge: Array, weights: Array) -> bool:
    """Move `weights` to the minimum of `lasso |w| + ridge w^2 / 2 - log-likelihood`, and say if it got there.

    `block` is patients, in the order of `sets`, by centred columns.
    """

    def evaluate(weights: Array) -> tuple[Likelihood, float]:
        likelihood = Likelihood(sets, block @ weights)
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
    """The sum, over the deaths, of the covariance of these columns among the patients at risk."""
    scaled, means = _moments(block, columns, at.weights, at.expected, at.totals, at.sets.last_at_risk)
    hessian = scaled.T @ scaled
    hessian -= means.T @ means
    hessian.flat[:: len(columns) + 1] += ridge
    return hessian


@njit(cache=True, error_model="numpy")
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
