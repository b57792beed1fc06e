"""The update of netNMF's `H`: non-negative least squares for many patients and few components."""

import numpy as np
from numba import njit

from mutbench.numerics.arrays import Array

MAX_COMPONENTS = 62
"""A patient's positive loadings are the bits of one integer."""
DEPENDENT = 1e-6
"""A column of `W` with less than this share of its energy outside the others' span adds only noise."""
CACHED_SUPPORTS = 257
MAX_PIVOTS = 1000


@njit(cache=True)
def solve_nonnegative(WtW: Array, WtF: Array, supports: Array, H: Array) -> None:
    """Write each patient's non-negative least-squares loadings to `H`, by Murty's principal pivoting.

    `supports` holds each patient's positive loadings as bits: a guess on entry, the answer on exit. The last
    iteration's is nearly always right, and patients share few of them, so most cost one small product.
    """
    size = len(WtW)
    solvers, cached = np.empty((CACHED_SUPPORTS, size, size)), np.full(CACHED_SUPPORTS, -1)
    solution = np.empty(size)
    for patient in range(len(supports)):
        support = supports[patient]
        # Rounding can make a loading that is zero either way flip for ever.
        for pivot in range(MAX_PIVOTS):
            slot = support % CACHED_SUPPORTS
            if cached[slot] != support:
                _sweep(WtW, support, solvers[slot])
                cached[slot] = support
            negative = -1
            for row in range(size):
                value = 0.0
                for column in range(size):
                    value += solvers[slot, row, column] * WtF[column, patient]
                solution[row] = value
                if value < 0:
                    negative = row
            if negative < 0 or pivot == MAX_PIVOTS - 1:
                break
            support ^= 1 << negative
        supports[patient] = support
        for row in range(size):
            H[row, patient] = max(solution[row], 0) if support >> row & 1 else 0


@njit(cache=True)
def _sweep(WtW: Array, support: int, solver: Array) -> None:
    """The matrix that takes a column of `W' F` to the loadings in `support` and the gradient outside it."""
    size = len(WtW)
    for row in range(size):
        for column in range(size):
            solver[row, column] = WtW[row, column]
    swept = 0
    for pivot in range(size):
        if support >> pivot & 1 and solver[pivot, pivot] > DEPENDENT * WtW[pivot, pivot]:
            swept |= 1 << pivot
            inverse = 1 / solver[pivot, pivot]
            for column in range(size):
                solver[pivot, column] *= -inverse
            solver[pivot, pivot] = inverse
            for row in range(size):
                if row != pivot:
                    factor, solver[row, pivot] = solver[row, pivot], 0
                    for column in range(size):
                        solver[row, column] += factor * solver[pivot, column]
    for column in range(size):
        if not swept >> column & 1:
            for row in range(size):
                solver[row, column] = -1 if row == column else 0
    for row in range(size):
        if (support ^ swept) >> row & 1:
            for column in range(size):
                solver[row, column] = 0
