"""The survival SVM's loss and its slopes, as functions of the patients' scores.

A pair is inside the margin if the survivor's score is less than 1 above that of the first death. Sorting the
scores turns sums over those pairs into running sums over survival levels (see `Pairs`).
"""

import numpy as np
from numba import njit

from mutbench.numerics.arrays import Array
from mutbench.survival.proximal import FAST


@njit(cache=True, fastmath=FAST)
def _resort(scores: Array, order: Array) -> None:
    """Shell sort, which is quick on the nearly sorted order of the step before, and quick to compile."""
    gap = 1
    while gap < len(order) // 9:
        gap = 3 * gap + 1
    while gap:
        for position in range(gap, len(order)):
            moving, slot = order[position], position
            while slot >= gap and scores[order[slot - gap]] > scores[moving]:
                order[slot] = order[slot - gap]
                slot -= gap
            order[slot] = moving
        gap //= 3


@njit(cache=True, fastmath=FAST)
def squared_hinge(scores: Array, order: Array, level: Array, event: Array, slope: Array, degree: Array) -> float:
    """The loss. Sorts `order`, and fills in each patient's `slope` and number of pairs inside the margin.

    Sums are kept for each level and for each run of levels. A death then takes two short vector loops, and any
    other patient constant time, which beats the unpredictable loops of a Fenwick tree.
    """
    _resort(scores, order)
    patients, shift = len(order), 0
    top = level.max() + 1
    while 1 << 2 * shift < top:
        shift += 1
    run = 1 << shift
    counts, sums = np.zeros((run + 1, run)), np.zeros((run + 1, run))
    loss, added = 0.0, 0
    for dead in order:
        slope[dead], degree[dead] = 0, 0
        if not event[dead]:
            continue
        while added < patients and scores[order[added]] - scores[dead] < 1:
            coarse, fine, score = level[order[added]] >> shift, level[order[added]] & run - 1, scores[order[added]]
            counts[coarse, fine] += 1
            sums[coarse, fine] += score
            counts[run, coarse] += 1
            sums[run, coarse] += score
            added += 1
        coarse, fine, count, total = level[dead] >> shift, level[dead] & run - 1, 0.0, 0.0
        for step in range(run):
            count += (step > fine) * counts[coarse, step] + (step > coarse) * counts[run, step]
            total += (step > fine) * sums[coarse, step] + (step > coarse) * sums[run, step]
        shortfall = count * (1 + scores[dead]) - total
        slope[dead], degree[dead] = 2 * shortfall, count
        loss += shortfall
    counts[:], sums[:], added = 0, 0, patients - 1
    for survivor in order[::-1]:
        while added >= 0 and scores[survivor] - scores[order[added]] < 1:
            dead, added = order[added], added - 1
            if event[dead]:
                coarse, fine, score = level[dead] >> shift, level[dead] & run - 1, scores[dead]
                for step in range(run):
                    counts[coarse, step] += step > fine
                    sums[coarse, step] += (step > fine) * score
                for step in range(run):
                    counts[run, step] += step > coarse
                    sums[run, step] += (step > coarse) * score
        coarse, fine = level[survivor] >> shift, level[survivor] & run - 1
        count, total = counts[coarse, fine] + counts[run, coarse], sums[coarse, fine] + sums[run, coarse]
        slope[survivor] -= 2 * (count * (1 - scores[survivor]) + total)
        degree[survivor] += count
        loss += slope[survivor] * scores[survivor] / 2
    return loss
