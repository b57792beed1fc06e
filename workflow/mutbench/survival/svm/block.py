"""The working set of the survival SVM, patients by a few columns, and the products with it."""

from typing import NamedTuple, Self

import numpy as np
from numba import njit
from scipy import sparse

from mutbench.numerics.arrays import Array
from mutbench.survival.proximal import FAST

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


@njit(cache=True)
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


@njit(cache=True)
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


@njit(cache=True, fastmath=FAST)
def scores_of(block: Block, weights: Array) -> Array:
    """`B w`, but for a shift of all scores."""
    if len(block.dense):
        return np.dot(block.dense, weights)
    scores = np.zeros(len(block.starts) - 1)
    for patient in range(len(scores)):
        for entry in range(block.starts[patient], block.starts[patient + 1]):
            scores[patient] += block.values[entry] * weights[block.columns[entry]]
    return scores


@njit(cache=True, fastmath=FAST)
def gradient_of(block: Block, slope: Array, width: int) -> Array:
    """`B' slope`."""
    if len(block.dense):
        return np.dot(slope, block.dense)
    gradient = np.zeros(width)
    for patient in range(len(slope)):
        for entry in range(block.starts[patient], block.starts[patient + 1]):
            gradient[block.columns[entry]] += block.values[entry] * slope[patient]
    return gradient


@njit(cache=True, fastmath=FAST)
def hessian_of(
    block: Block, width: int, scores: Array, order: Array, level: Array, event: Array, degree: Array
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
            row, node = order[added], top - level[order[added]]
            while node <= top:
                if is_dense:
                    for column in range(width):
                        tree[node, column] += single[row, column]
                else:
                    for entry in range(starts[row], starts[row + 1]):
                        tree[node, columns[entry]] += values[entry]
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
