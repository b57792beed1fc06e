"""Proximal Newton for the sparse survival SVM on a few columns, without a row for each pair.

The loss depends on the weights only through the scores `s = B w`. With `L` the Laplacian of the pairs inside
the margin, and `b` each patient's pairs as survivor less those as first death, it is
`pairs - 2 b.s + s.L s`. Its gradient is `2 (L s - b)` and its Hessian `2 B' L B`.
"""

# Compiled with imported code of digest f74be820ead8.

import numpy as np
from numba import njit

from mutbench.numerics.arrays import Array
from mutbench.survival.proximal import FAST, SHORTEST_STEP, SUFFICIENT_DECREASE, descend, worst_violation
from mutbench.survival.svm.block import Block, gradient_of, hessian_of, scores_of
from mutbench.survival.svm.loss import squared_hinge

MOST_STEPS = 200


@njit(cache=True, fastmath=FAST)
def minimise(
    block: Block, weights: Array, level: Array, event: Array, penalty: float, tolerance: float
) -> tuple[Array, bool]:
    """Move `weights` to the minimum of `loss + penalty |w|_1` over `block`, patients by columns.

    Returns the slope of the loss along each score, and whether no optimality condition is off by more than
    `tolerance * penalty`.
    """
    patients, width = len(level), len(weights)
    penalties = np.full(width, penalty)
    scores, order = scores_of(block, weights), np.arange(patients)
    slope, degree, trial = np.empty(patients), np.empty(patients), np.empty(patients)
    loss = squared_hinge(scores, order, level, event, slope, degree)
    hessian, last_worst, stale = np.empty((0, 0), np.float32), np.inf, True
    for _ in range(MOST_STEPS):
        gradient = gradient_of(block, slope, width)
        worst = worst_violation(weights, gradient, penalties)
        if worst <= tolerance * penalty:
            return slope, True
        # The Hessian costs more than all else, so it serves for as long as it gives good steps.
        if stale or worst > last_worst / 2:
            hessian = hessian_of(block, width, scores, order, level, event, degree)
        last_worst = worst
        target = descend(hessian, gradient, weights, penalties, max(worst / 20, tolerance * penalty / 2))
        direction, promised = np.empty(width), 0.0
        for column in range(width):
            direction[column] = target[column] - weights[column]
            promised += gradient[column] * direction[column]
            promised += penalty * (abs(target[column]) - abs(weights[column]))
        shift, length = scores_of(block, direction), 1.0
        while True:
            for patient in range(patients):
                trial[patient] = scores[patient] + length * shift[patient]
            new_loss = squared_hinge(trial, order, level, event, slope, degree)
            gain = loss - new_loss
            for column in range(width):
                gain += penalty * (abs(weights[column]) - abs(weights[column] + length * direction[column]))
            if gain >= -SUFFICIENT_DECREASE * length * promised or length < SHORTEST_STEP:
                break
            length /= 2
        for column in range(width):
            weights[column] += length * direction[column]
        scores, trial, loss, stale = trial, scores, new_loss, length < 1
    return slope, False


@njit(cache=True, fastmath=FAST)
def violators(gradient: Array, support: Array, threshold: float) -> Array:
    """The columns outside `support` whose gradient is steeper than `threshold`."""
    for column in support:
        gradient[column] = 0
    found, count = np.empty(len(gradient), np.int64), 0
    for column in range(len(gradient)):
        found[count] = column
        count += abs(gradient[column]) > threshold
    return found[:count]
