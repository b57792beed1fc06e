"""Ranks, and quantile normalisation split into what belongs to a patient and what is learned from a cohort."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from scipy.stats import rankdata

from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel


@dataclass(frozen=True)
class Ranked:
    """Patients by columns: each value's rank in its row (from 0), and each row in ascending order.

    Folds share the second, whose `rows` are these patients'.
    """

    ranks: Array
    ascending: Array
    rows: Array

    @classmethod
    def of(cls, values: Array, ties: Literal["lowest", "average"] = "lowest") -> Self:
        """Rank non-negative values, sorting them in place. Ties take their lowest rank, or their mean rounded down."""
        ranks = np.empty(values.shape, np.uint16 if values.shape[1] <= 2**16 else np.uint32)
        ascending, keys = np.ascontiguousarray(values, np.float32), np.empty(values.shape[1], np.uint64)
        for row_ranks, row_bits in zip(ranks, ascending.view(np.uint32), strict=True):
            _pack(row_bits, keys)
            keys.sort()
            _unpack(keys, ties == "average", row_ranks, row_bits)
        return cls(ranks, ascending, np.arange(len(ranks)))

    def target(self) -> Array:
        """The mean of these patients' sorted rows."""
        return (_sum_rows(self.ascending, self.rows) / len(self.rows)).astype(np.float32)

    def normalise(self, target: Array) -> Array:
        """Each value becomes the target at its rank."""
        return _look_up(target, self.ranks, np.empty(self.ranks.shape, np.float32))

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.ranks[patients], self.ascending, self.rows[patients])


@kernel()
def _pack(value_bits: Array, keys: Array) -> None:
    """Non-negative floats sort as their bits do, once a negative zero has lost its sign.

    With the column in the low half of a key, a plain sort does the work of the much slower argsort.
    """
    for column in range(len(keys)):
        keys[column] = np.uint64(value_bits[column] & 0x7FFFFFFF) << np.uint64(32) | np.uint64(column)


@kernel()
def _unpack(keys: Array, average: bool, ranks: Array, value_bits: Array) -> None:
    # Ties come at random, so their ends are found by arithmetic, not by branches.
    size = len(keys)
    for position in range(size):
        value_bits[position] = keys[position] >> np.uint64(32)
    lowest, first = np.zeros(size, np.int32), 0
    for position in range(1, size):
        lowest[position] = first = max(first, position * (value_bits[position] != value_bits[position - 1]))
    if average:
        last = size - 1
        for position in range(size - 1, 0, -1):
            opens = lowest[position] == position
            lowest[position] = (lowest[position] + last) >> 1
            last -= opens * (last - position + 1)
        lowest[:1] = last >> 1
    for position in range(size):
        ranks[np.uint32(keys[position])] = lowest[position]


@kernel()
def _sum_rows(values: Array, rows: Array) -> Array:
    total = np.zeros(values.shape[1])
    for row in rows:
        for column in range(len(total)):
            total[column] += values[row, column]
    return total


@kernel()
def _look_up(target: Array, ranks: Array, out: Array) -> Array:
    # NumPy's own indexing would first widen every rank to 64 bits.
    for patient in range(ranks.shape[0]):
        for column in range(ranks.shape[1]):
            out[patient, column] = target[ranks[patient, column]]
    return out


def centred_ranks(values: Array) -> Array:
    """Twice each value's average rank in its column, less their mean.

    These are whole numbers, so a matrix product of them does not depend on the order of its additions.
    """
    return 2 * rankdata(values, axis=0).astype(float) - (len(values) + 1)
