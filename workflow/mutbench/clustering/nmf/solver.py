"""scikit-learn's `NMF(init="nndsvda")` on many subsamples of one matrix: the start, then the descent."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np

from mutbench.clustering.nmf.kernels import BLOCK, advance, orthonormalise
from mutbench.clustering.nmf.matrix import Packed
from mutbench.numerics.arrays import Array
from mutbench.numerics.lanes import LANES, lane_array
from mutbench.seeds import stream

ITERATIONS = 200
FLOOR = 1e-6
"""NNDSVDA replaces smaller entries of its start by the mean of the matrix."""


class Lanes(NamedTuple):
    """What the kernel holds of the subsamples in progress. The last axis of each array is the lane.

    `drawn` marks a lane's patients and `copies` counts its columns. A lane of `age` 0 is starting: the kernel
    reads a matrix P from `XH`, sets H to X'P with `fill` wherever that is not above `floor`, and W to `W0`.
    """

    drawn: Array
    copies: Array
    W: Array
    W0: Array
    H: Array
    XH: Array
    WW: Array
    HH: Array
    steps: Array
    block: Array
    floor: Array
    fill: Array
    age: Array
    violation: Array
    first_violation: Array
    running: Array

    @classmethod
    def empty(cls, matrix: Packed, k: int) -> Self:
        patients, width = len(matrix.basis), matrix.width
        rows = patients + matrix.basis.shape[1]
        factors = [(patients,), (width,), (rows, k), (patients, k), (width, k), (rows, k)]
        small = [(k, k), (k, k), (k,), (BLOCK * k,), (), (), (), (), ()]
        return cls._make([*(lane_array(*shape) for shape in factors + small), np.zeros(LANES, bool)])

    def advance(self, matrix: Packed, limit: int) -> None:
        advance((0,) * len(self.steps), matrix, self, limit)

    def project(self, matrix: Packed, P: Array, floor: float) -> None:
        """Leave XH and H'H in `XH` and `HH`, where H is X'P with zeros wherever it is not above `floor`."""
        self.XH[: len(P)], self.floor[:], self.age[:], self.running[:] = P, floor, 0, True
        self.advance(matrix, 0)


class Start(NamedTuple):
    """For each subsample: W (patients by components), and `P` and `mean`, from which H follows.

    H is X'P, with `mean` in place of entries below `FLOOR`. That is as cheap to compute as to copy.
    """

    W: Array
    P: Array
    mean: Array


def nndsvda(matrix: Packed, drawn: Array, copies: Array, ranks: Sequence[int]) -> dict[int, Start]:
    """Starts for each rank, from subsamples by patients `drawn` (0 or 1) and subsamples by places `copies`.

    Singular vectors come from Lanczos iteration, not a randomised SVD. Each rank reads its own number of
    steps from one shared sequence, so it does not depend on the other ranks.
    """
    subsamples, patients = drawn.shape
    noise = stream(0, "lanczos").standard_normal((_lanczos_steps(max(ranks)) + 1, patients), np.float32)
    starts = {
        k: Start._make(np.empty((subsamples, *shape), np.float32) for shape in [(patients, k)] * 2 + [()])
        for k in ranks
    }
    workspaces = {k: Lanes.empty(matrix, k) for k in {1, *ranks}}
    single = workspaces[1]
    for first in range(0, subsamples, LANES):
        group, used = slice(first, first + LANES), min(LANES, subsamples - first)
        single.drawn[:, :used], single.copies[:, :used] = drawn[group].T, copies[group].T
        single.project(matrix, single.drawn[:, None], -np.inf)
        totals = np.einsum("pl,pl->l", single.H[:, 0], single.copies, dtype=float)[:used]
        mean = totals / (drawn[group].sum(axis=1) * copies[group].sum(axis=1))
        basis, projected = _lanczos(matrix, single, noise)
        for k, start in starts.items():
            steps = _lanczos_steps(k)
            squares, mixtures = np.linalg.eigh(projected[:, :steps, :steps])
            U = basis[:, :, :steps] @ mixtures[:, :, : -k - 1 : -1].astype(np.float32)
            lanes = workspaces[k]._replace(drawn=single.drawn, copies=single.copies)
            lanes.project(matrix, U.transpose(1, 2, 0), 0)
            W, P = _larger_parts(U, squares[:, : -k - 1 : -1], np.diagonal(lanes.HH))
            start.W[group] = np.where(W[:used] < FLOOR, mean[:, None, None], W[:used]) * drawn[group, :, None]
            start.P[group], start.mean[group] = P[:used], mean
    return starts


def _lanczos_steps(rank: int) -> int:
    return 12 + 4 * rank


def _lanczos(matrix: Packed, lanes: Lanes, noise: Array) -> tuple[Array, Array]:
    """For each lane, an orthonormal basis (patients by steps) and the lower triangle of XX' in that basis."""
    steps, patients = len(noise) - 1, noise.shape[1]
    basis, projected = lane_array(steps + 1, patients), lane_array(steps + 1, steps + 1)
    basis[0] = noise[0, :, None] * lanes.drawn
    orthonormalise(basis, 0, projected[0])
    for step in range(1, steps + 1):
        lanes.project(matrix, basis[step - 1, :, None], -np.inf)
        if step == 1:
            # Dividing by a typical eigenvalue keeps squared lengths within float32.
            scale = np.where(lanes.HH[0, 0] > 0, lanes.HH[0, 0], 1)
        # A trace of noise carries the sequence on when it runs out, as it does with repeated eigenvalues.
        basis[step] = (lanes.XH[:patients, 0] / scale + 1e-7 * noise[step, :, None]) * lanes.drawn
        orthonormalise(basis, step, projected[step])
    return basis.transpose(2, 1, 0).copy(), (projected[1:, :-1] * scale).transpose(2, 0, 1).astype(float)


def _larger_parts(U: Array, squares: Array, positive_squares: Array) -> tuple[Array, Array]:
    """NNDSVD: of each singular pair, keep the positive or the negative parts, whichever are larger.

    `squares` and `positive_squares` are the squared lengths of X'u and of its positive part. Returns W and P.
    """
    left = np.sqrt([np.square(np.maximum(side, 0)).sum(axis=1) for side in (U, -U)])
    right = np.sqrt(np.maximum([positive_squares, squares - positive_squares], 0))
    positive = left[0] * right[0] > left[1] * right[1]
    u, v = np.where(positive, left[0], left[1]), np.where(positive, right[0], right[1])
    # Beyond the rank of the subsample a pair is rounding error, and its component starts at the mean.
    real = (u * v > 0) & (squares > 1e-7 * squares[:, :1])
    balance = np.sqrt(np.divide(v, u, out=np.ones_like(v), where=real)).astype(np.float32)[:, None]
    signed = U * (np.where(positive, 1, -1) * real).astype(np.float32)[:, None]
    return np.maximum(signed, 0) * balance, signed / balance


def descend(matrix: Packed, drawn: Array, copies: Array, start: Start) -> Iterator[tuple[int, Array, Array]]:
    """Yield each subsample's number, W and H' (places by components) as it converges, and refill its lane.

    H' is a view that the next step overwrites.
    """
    subsamples, patients, k = start.W.shape
    lanes = Lanes.empty(matrix, k)
    lanes.floor[:] = FLOOR
    waiting = iter(range(subsamples))
    occupants: dict[int, int] = {}
    free = list(range(LANES))
    while True:
        for lane, number in zip(free, waiting, strict=False):
            occupants[lane] = number
            lanes.drawn[:, lane], lanes.copies[:, lane] = drawn[number], copies[number]
            lanes.W0[..., lane], lanes.XH[:patients, :, lane] = start.W[number], start.P[number]
            lanes.fill[lane], lanes.age[lane], lanes.running[lane] = start.mean[number], 0, True
        if not occupants:
            return
        lanes.advance(matrix, ITERATIONS)
        free = [lane for lane in occupants if not lanes.running[lane]]
        for lane in free:
            # A patient who shares nothing with any component has loadings of zero but for rounding.
            W = lanes.W[:patients, :, lane] * lanes.XH[:patients, :, lane].any(axis=1, keepdims=True)
            yield occupants.pop(lane), W, lanes.H[..., lane]
