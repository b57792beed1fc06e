"""Coordinate descent on 16 subsamples at once, one in each lane of a SIMD vector.

Lanes never mix: a subsample's result does not depend on its neighbours.
"""

from typing import TYPE_CHECKING

import numpy as np

from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel
from mutbench.numerics.lanes import LANES, TILE, Vectors, each, if_above, registers, vectors

if TYPE_CHECKING:
    from mutbench.clustering.nmf.matrix import Packed
    from mutbench.clustering.nmf.solver import Lanes

BLOCK = TILE
"""Columns that share each load of a row in the dense products."""
TOLERANCE = 1e-4
"""As in scikit-learn: stop at this share of the first iteration's projected gradient."""


@kernel(inline="always")
def _descend(k: int, row: Vectors, target: Vectors, gram: Vectors, steps: Vectors) -> Vectors:
    """Update one row of a factor, a component at a time. Returns the size of its projected gradient."""
    zero = violation = each(0)
    for t in range(k):
        descent = target[t]
        for r in range(k):
            # The component updated last comes last, so that the other products need not wait for it.
            other = t + r if t + r < k else t + r - k
            descent = descent - gram[t * k + other] * row[other]
        violation += if_above(descent, zero, descent, if_above(row[t], zero, zero - descent, zero))
        moved = row[t] + descent * steps[t]
        row[t] = if_above(moved, zero, moved, zero)
    return violation


@kernel()
def _add_product(matrix: Array, source: Vectors, first_source: int, out: Vectors, first_out: int, k: int) -> None:
    """`out[first_out:] += matrix @ source[first_source:]`, for rows of `k` vectors."""
    for j in range(matrix.shape[1]):
        for i in range(matrix.shape[0]):
            value = each(matrix[i, j])
            for t in range(k):
                out[(first_out + i) * k + t] += value * source[(first_source + j) * k + t]


@kernel()
def _set_steps(gram: Vectors, steps: Vectors, k: int) -> None:
    """Complete a Gram matrix from its lower triangle, and invert its diagonal."""
    for t in range(k):
        steps[t] = if_above(gram[t * k + t], each(1e-37), each(1) / gram[t * k + t], each(0))
        for r in range(t):
            gram[r * k + t] = gram[t * k + r]


@kernel()
def advance(components: tuple[int, ...], matrix: "Packed", lanes: "Lanes", limit: int) -> None:
    """Iterate until a running lane converges or has had `limit` iterations."""
    finished = False
    while not finished:
        iterate(components, matrix, lanes)
        finished = _mark_finished(lanes.violation, lanes.first_violation, lanes.age, lanes.running, limit)


@kernel()
def iterate(components: tuple[int, ...], matrix: "Packed", lanes: "Lanes") -> None:
    """Update W and then H once in every lane, and leave the size of the projected gradient in `lanes.violation`.

    The length of `components` is the rank: as part of the type, it lets the compiler unroll every short loop.
    """
    W, W0, age = vectors(lanes.W), vectors(lanes.W0), vectors(lanes.age)[0]
    _update_loadings(components, lanes)
    _update_components(components, matrix, lanes)
    for t in range(len(lanes.drawn) * len(components)):
        W[t] = if_above(age, each(0), W[t], W0[t])


@kernel()
def _update_loadings(components: tuple[int, ...], lanes: "Lanes") -> None:
    """Update W from XH' and HH', leave W'W, and clear XH'. A starting lane takes its P as W."""
    k, patients, zero = len(components), len(lanes.drawn), each(0)
    W, XH, drawn, age = vectors(lanes.W), vectors(lanes.XH), vectors(lanes.drawn), vectors(lanes.age)[0]
    WW, HH, steps = vectors(lanes.WW), vectors(lanes.HH), vectors(lanes.steps)
    row, target, violation = registers(components), registers(components), zero
    _set_steps(HH, steps, k)
    for t in range(k * k):
        WW[t] = zero
    for i in range(patients):
        for t in range(k):
            row[t], target[t] = W[i * k + t], XH[i * k + t] * drawn[i]
        violation += _descend(k, row, target, HH, steps)
        for t in range(k):
            W[i * k + t], XH[i * k + t] = if_above(age, zero, row[t], target[t]), zero
            for r in range(t + 1):
                WW[t * k + r] += row[t] * row[r]
    vectors(lanes.violation)[0] = violation


@kernel()
def _update_components(components: tuple[int, ...], matrix: "Packed", lanes: "Lanes") -> None:
    """Update H, and in the same pass gather the XH' and HH' that W needs next, so that H is read only once."""
    k, patients, rows, zero = len(components), len(lanes.drawn), len(lanes.W), each(0)
    dense, starts, indices, values = matrix.dense, matrix.starts, matrix.indices, matrix.values
    W, H, XH, first_dense = vectors(lanes.W), vectors(lanes.H), vectors(lanes.XH), rows - dense.shape[1]
    WW, HH, steps = vectors(lanes.WW), vectors(lanes.HH), vectors(lanes.steps)
    copies, block, violation = vectors(lanes.copies), vectors(lanes.block), vectors(lanes.violation)[0]
    floor, fill, age = vectors(lanes.floor)[0], vectors(lanes.fill)[0], vectors(lanes.age)[0]
    row, target, tile = registers(components), registers(components), registers(components)
    _set_steps(WW, steps, k)
    for t in range(k * k):
        HH[t] = zero
    for t in range(patients * k, rows * k):
        W[t] = XH[t] = zero
    _add_product(matrix.basis.T, W, 0, W, patients, k)
    for group in range(len(dense)):
        for t in range(BLOCK * k):
            tile[t] = zero
        for i in range(dense.shape[1]):
            for b in range(BLOCK):
                for t in range(k):
                    tile[b * k + t] += each(dense[group, i, b]) * W[(first_dense + i) * k + t]
        for t in range(BLOCK * k):
            block[t] = tile[t]
        for b in range(BLOCK):
            j = np.uint64(group * BLOCK + b)
            entries = range(starts[j], starts[j + np.uint64(1)])
            for t in range(k):
                row[t], target[t] = H[j * np.uint64(k) + np.uint64(t)], block[b * k + t]
            for entry in entries:
                value, at = each(values[entry]), indices[entry] * k
                for t in range(k):
                    target[t] += value * W[at + t]
            violation += copies[j] * _descend(k, row, target, WW, steps)
            for t in range(k):
                row[t] = if_above(age, zero, row[t], if_above(target[t], floor, target[t], fill))
                H[j * np.uint64(k) + np.uint64(t)] = row[t]
                block[b * k + t] = target[t] = row[t] * copies[j]
                for r in range(t + 1):
                    HH[t * k + r] += target[t] * row[r]
            for entry in entries:
                value, at = each(values[entry]), indices[entry] * k
                for t in range(k):
                    XH[at + t] += value * target[t]
        for t in range(BLOCK * k):
            tile[t] = block[t]
        for i in range(dense.shape[1]):
            for t in range(k):
                total = XH[(first_dense + i) * k + t]
                for b in range(BLOCK):
                    total += each(dense[group, i, b]) * tile[b * k + t]
                XH[(first_dense + i) * k + t] = total
    _add_product(matrix.basis, XH, patients, XH, 0, k)
    vectors(lanes.violation)[0] = violation


@kernel()
def _mark_finished(violation: Array, first_violation: Array, age: Array, running: Array, limit: int) -> bool:
    finished = False
    for lane in range(LANES):
        if age[lane] == 1:
            first_violation[lane] = violation[lane]
        converged = age[lane] > 0 and violation[lane] <= TOLERANCE * first_violation[lane]
        if running[lane] and (converged or age[lane] >= limit):
            running[lane], finished = False, True
        age[lane] += 1
    return finished


@kernel()
def orthonormalise(basis: Array, step: int, projections: Array) -> None:
    """Make `basis[step]` orthogonal to the vectors before it and of unit length, adding up what it loses."""
    size = basis.shape[1]
    known, removed, zero = vectors(basis), vectors(projections), each(0)
    # The last two vectors hold nearly all of a Lanczos product; the second sweep takes what rounding left.
    for first in (max(step - 2, 0), 0):
        for earlier in range(step - 1, first - 1, -1):
            overlap = zero
            for i in range(size):
                overlap += known[earlier * size + i] * known[step * size + i]
            removed[earlier] += overlap
            for i in range(size):
                known[step * size + i] = known[step * size + i] - overlap * known[earlier * size + i]
    squares = zero
    for i in range(size):
        squares += known[step * size + i] * known[step * size + i]
    removed[step] = squares
    for lane in range(LANES):
        projections[step, lane] = np.sqrt(projections[step, lane])
    scale = if_above(removed[step], zero, each(1) / removed[step], zero)
    for i in range(size):
        known[step * size + i] = known[step * size + i] * scale
