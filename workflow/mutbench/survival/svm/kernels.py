"""Proximal Newton for the sparse survival SVM on a few columns, without a row for each pair.

The loss depends on the weights only through the scores `s = B w`. With `L` the Laplacian of the pairs inside
the margin, and `b` each patient's pairs as survivor less those as first death, it is
`pairs - 2 b.s + s.L s`. Its gradient is `2 (L s - b)` and its Hessian `2 B' L B`.

A pair is inside the margin if the survivor's score is less than 1 above that of the first death. Sorting the
scores turns sums over those pairs into running sums over survival levels (see `Pairs`).
"""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel
from mutbench.survival.proximal import FAST, SHORTEST_STEP, SUFFICIENT_DECREASE, descend, worst_violation

MOST_STEPS = 200
RIDGE = 1e-5
"""Added to the Hessian, relative to its diagonal, so that float32 rounding leaves it positive definite."""
_NO_ROWS = np.zeros((0, 0))
_NO_ENTRIES = np.zeros(0, np.uint32), np.zeros(0, np.uint32), np.zeros(0)


class Block(NamedTuple):
    """Either `dense` has rows, or the other three are a CSR matrix. As one type, both share a compiled solver."""

    dense: Array
    starts: Array
    columns: Array
    values: Array

    @classmethod
    def of(cls, X: Array | sparse.csc_array, rows: Array, columns: Array) -> Self:
        if isinstance(X, np.ndarray):
            return cls(_gather_dense(X, rows, columns), *_NO_ENTRIES)
        return cls(_NO_ROWS, *_gather_sparse(X.data, X.indices, X.indptr, X.shape[0], rows, columns))


@kernel(fastmath=FAST)
def minimise(
    block: Block, weights: Array, level: Array, event: Array, missed: Array, penalty: float, tolerance: float
) -> tuple[Array, bool]:
    """Move `weights` to the minimum of `loss + penalty |w|_1` over `block`, patients by columns.

    Returns the slope of the loss along each score, and whether no optimality condition is off by more than
    `tolerance * penalty`.
    """
    patients, width = len(level), len(weights)
    penalties = np.full(width, penalty)
    scores, order = scores_of(block, weights), np.arange(patients)
    slope, degree, trial = np.empty(patients), np.empty(patients), np.empty(patients)
    loss = squared_hinge(scores, order, level, event, missed, slope, degree)
    hessian, last_worst, stale = np.empty((0, 0), np.float32), np.inf, True
    for _ in range(MOST_STEPS):
        gradient = gradient_of(block, slope, width)
        worst = worst_violation(weights, gradient, penalties)
        if worst <= tolerance * penalty:
            return slope, True
        # The Hessian costs more than all else, so it serves for as long as it gives good steps.
        if stale or worst > last_worst / 2:
            hessian = hessian_of(block, width, scores, order, level, event, missed, degree)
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
            new_loss = squared_hinge(trial, order, level, event, missed, slope, degree)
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


@kernel(fastmath=FAST)
def violators(gradient: Array, support: Array, threshold: float) -> Array:
    """The columns outside `support` whose gradient is steeper than `threshold`."""
    for column in support:
        gradient[column] = 0
    found, count = np.empty(len(gradient), np.int64), 0
    for column in range(len(gradient)):
        found[count] = column
        count += abs(gradient[column]) > threshold
    return found[:count]


@kernel()
def _gather_dense(X: Array, rows: Array, columns: Array) -> Array:
    block = np.empty((len(rows), len(columns)))
    for row in range(len(rows)):
        values = X[rows[row]]
        for column in range(len(columns)):
            block[row, column] = values[columns[column]]
    # The loss ignores a shift of all scores, and float32 copes with centred columns better.
    means = np.zeros(len(columns))
    for row in range(len(rows)):
        for column in range(len(columns)):
            means[column] += block[row, column]
    means /= len(rows)
    for row in range(len(rows)):
        for column in range(len(columns)):
            block[row, column] -= means[column]
    return block


@kernel()
def _gather_sparse(
    data: Array, indices: Array, indptr: Array, patients: int, rows: Array, columns: Array
) -> tuple[Array, Array, Array]:
    # Patients outside `rows` land in one spare row, which spares the loops a branch.
    place = np.full(patients, len(rows))
    for row in range(len(rows)):
        place[rows[row]] = row
    starts = np.zeros(len(rows) + 3, np.uint32)
    for column in columns:
        for entry in range(indptr[column], indptr[column + 1]):
            starts[place[indices[entry]] + 2] += 1
    for row in range(len(rows) + 2):
        starts[row + 1] += starts[row]
    positions, values = np.empty(starts[-1], np.uint32), np.empty(starts[-1])
    for position, column in enumerate(columns):
        # Only a column without zeros can lie far from 0 for its spread, and it can be shifted for free.
        offset = data[indptr[column]] if indptr[column + 1] - indptr[column] == patients else 0.0
        for entry in range(indptr[column], indptr[column + 1]):
            row = place[indices[entry]] + 1
            positions[starts[row]], values[starts[row]] = position, data[entry] - offset
            starts[row] += 1
    return starts[: len(rows) + 1], positions, values


@kernel(fastmath=FAST)
def scores_of(block: Block, weights: Array) -> Array:
    """`B w`, but for a shift of all scores."""
    if len(block.dense):
        return np.dot(block.dense, weights)
    scores = np.zeros(len(block.starts) - 1)
    for patient in range(len(scores)):
        for entry in range(block.starts[patient], block.starts[patient + 1]):
            scores[patient] += block.values[entry] * weights[block.columns[entry]]
    return scores


@kernel(fastmath=FAST)
def gradient_of(block: Block, slope: Array, width: int) -> Array:
    """`B' slope`."""
    if len(block.dense):
        return np.dot(slope, block.dense)
    gradient = np.zeros(width)
    for patient in range(len(slope)):
        for entry in range(block.starts[patient], block.starts[patient + 1]):
            gradient[block.columns[entry]] += block.values[entry] * slope[patient]
    return gradient


@kernel(fastmath=FAST)
def hessian_of(
    block: Block, width: int, scores: Array, order: Array, level: Array, event: Array, missed: Array, degree: Array
) -> Array:
    """`2 B' L B` as `M + M'`, where `M = B' (D - 2 A) B` needs each pair only from the side of its death.

    A Fenwick tree over survival levels holds the sums of the rows that have come inside the margin.
    """
    dense, starts, columns, values = block
    patients, top, is_dense = len(order), level.max() + 1, len(dense) > 0
    tree, pairs = np.zeros((top + 1, width), np.float32), np.empty(width, np.float32)
    single, product = dense.astype(np.float32), np.empty(dense.shape, np.float32)
    half = np.zeros((width, width), np.float32)
    added = 0
    for patient in order:
        while event[patient] and added < patients and scores[order[added]] - scores[patient] < 1:
            row = order[added]
            # No death asks for the last node, which is that of level 0.
            for node, sign in (top - level[row], np.float32(1)), (top - missed[row], np.float32(-1)):
                while node < top:
                    if is_dense:
                        for column in range(width):
                            tree[node, column] += sign * single[row, column]
                    else:
                        for entry in range(starts[row], starts[row + 1]):
                            tree[node, columns[entry]] += sign * values[entry]
                    node += node & -node
            added += 1
        for column in range(width):
            pairs[column] = 0
        node, own = (top - level[patient] - 1) * event[patient], np.float32(degree[patient])
        while node > 0:
            for column in range(width):
                pairs[column] -= np.float32(2) * tree[node, column]
            node -= node & -node
        if is_dense:
            for column in range(width):
                product[patient, column] = pairs[column] + own * single[patient, column]
            continue
        entries = range(starts[patient], starts[patient + 1])
        for entry in entries:
            pairs[columns[entry]] += own * values[entry]
        for entry in entries:
            value, out = np.float32(values[entry]), columns[entry]
            for column in range(width):
                half[out, column] += value * pairs[column]
    if is_dense:
        half = np.dot(single.T, product)
    for first in range(width):
        for second in range(first):
            half[first, second] = half[second, first] = half[first, second] + half[second, first]
        half[first, first] = max(2 * (1 + RIDGE) * half[first, first], 0)
    return half


@kernel(fastmath=FAST)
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


@kernel(fastmath=FAST)
def squared_hinge(
    scores: Array, order: Array, level: Array, event: Array, missed: Array, slope: Array, degree: Array
) -> float:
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
            if missed[order[added]]:
                coarse, fine = missed[order[added]] >> shift, missed[order[added]] & run - 1
                counts[coarse, fine] -= 1
                sums[coarse, fine] -= score
                counts[run, coarse] -= 1
                sums[run, coarse] -= score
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
        if missed[survivor]:
            coarse, fine = missed[survivor] >> shift, missed[survivor] & run - 1
            count -= counts[coarse, fine] + counts[run, coarse]
            total -= sums[coarse, fine] + sums[run, coarse]
        slope[survivor] -= 2 * (count * (1 - scores[survivor]) + total)
        degree[survivor] += count
        loss += slope[survivor] * scores[survivor] / 2
    return loss
