"""The step of proximal Newton that does not depend on the loss, for L1 `penalties` that can differ by column."""

import numpy as np

from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel

FAST = {"reassoc", "contract", "nsz"}
MOST_SWEEPS = 300
SUFFICIENT_DECREASE = 1e-4
SHORTEST_STEP = 1e-9


@kernel(fastmath=FAST)
def _violation(weight: float, gradient: float, penalty: float) -> float:
    """How far a weight is from its optimality condition."""
    if weight == 0:
        return abs(gradient) - penalty
    return abs(gradient + (penalty if weight > 0 else -penalty))


@kernel(fastmath=FAST)
def worst_violation(weights: Array, gradient: Array, penalties: Array) -> float:
    """Return how far the weight that is furthest from its optimality condition is."""
    worst = 0.0
    for column in range(len(weights)):
        worst = max(worst, _violation(weights[column], gradient[column], penalties[column]))
    return worst


@kernel(fastmath=FAST)
def descend(hessian: Array, gradient: Array, weights: Array, penalties: Array, accuracy: float) -> Array:
    """The minimum of the quadratic model plus the L1 term, by coordinate descent."""
    width = len(weights)
    target, change = weights.copy(), np.zeros(width, np.float32)
    for _ in range(MOST_SWEEPS):
        worst = 0.0
        for column in range(width):
            slope, curvature = gradient[column] + change[column], hessian[column, column]
            penalty = penalties[column]
            violation = _violation(target[column], slope, penalty)
            if violation <= accuracy / 2 or curvature == 0:
                continue
            worst = max(worst, violation)
            free = target[column] * curvature - slope
            moved = np.sign(free) * max(abs(free) - penalty, 0.0) / curvature
            step, row = np.float32(moved - target[column]), hessian[column]
            target[column] = moved
            for other in range(width):
                change[other] += step * row[other]
        if worst <= accuracy:
            break
    return target
