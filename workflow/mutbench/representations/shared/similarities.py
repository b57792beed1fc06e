"""Similarities between patients: each function gives `rows` by `reference` patients, in float64.

Both arguments have the same features as columns, and are both dense, or both sparse and 0/1. A patient
without any alteration, or with a constant row, has similarity 0 wherever a formula would divide by zero.
"""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.compiling import kernel

BLOCK = 16_384
"""Columns converted at a time: a whole cohort of images would not fit in memory as floats."""
MOST_LEVELS = 32
ROWS_AT_ONCE = 256


def shared(rows: Matrix, reference: Matrix) -> Array:
    """The share of features in which both patients have the same value, other than 0."""
    return _matches(rows, reference)[0] / rows.shape[1]


def hamming(rows: Matrix, reference: Matrix) -> Array:
    """The share of features in which both patients have the same value."""
    equal, either = _matches(rows, reference)
    return (equal + rows.shape[1] - either) / rows.shape[1]


def jaccard(rows: Matrix, reference: Matrix) -> Array:
    """The share of equal values among the features in which either patient has one other than 0."""
    return _ratio(*_matches(rows, reference))


def tfidf(rows: Matrix, reference: Matrix) -> Array:
    """The cosine, with each feature weighted by 1 + log((1 + n) / (1 + altered)) among the `reference`."""

    def weighted() -> Iterator[tuple[Array, Array]]:
        for left, right in _blocks(rows, reference):
            weights = 1 + np.log((1 + len(right)) / (1 + np.count_nonzero(right, axis=0)))
            yield left * weights, right * weights

    return _cosine(weighted())


def pearson(rows: Matrix, reference: Matrix) -> Array:
    """The correlation between patients, over the features."""
    left_means, right_means = _row_means(rows), _row_means(reference)

    def centred() -> Iterator[tuple[Array, Array]]:
        for left, right in _blocks(rows, reference):
            left = left - left_means
            # BLAS halves its work when it sees one array on both sides.
            yield left, left if rows is reference else right - right_means

    return _cosine(centred())


SIMILARITIES: dict[str, Callable[[Matrix, Matrix], Array]] = {
    similarity.__name__: similarity for similarity in (shared, hamming, jaccard, tfidf, pearson)
}


def centred(kernel: Array) -> Array:
    """Without the means of its rows and columns. A constant matrix becomes exactly 0."""
    shifted = np.asarray(kernel, float) - kernel[0, 0]
    shifted -= shifted.mean(axis=0)
    shifted -= shifted.mean(axis=1, keepdims=True)
    return shifted


def kernel_alignment(first: Array, second: Array) -> float:
    """The cosine between two patients by patients matrices, each centred; 0 if one is constant."""
    first, second = centred(first), centred(second)
    lengths = np.linalg.norm(first) * np.linalg.norm(second)
    return float(np.vdot(first, second) / lengths) if lengths else 0.0


def _row_means(matrix: Matrix) -> Array:
    if not isinstance(matrix, np.ndarray):
        return np.diff(matrix.indptr)[:, None] / matrix.shape[1]
    # Rounding can leave the mean of a constant row beside its value, and the residue would correlate.
    means = matrix.mean(axis=1, dtype=np.float64)
    return means.clip(matrix.min(axis=1), matrix.max(axis=1))[:, None]


def _blocks(rows: Matrix, reference: Matrix) -> Iterator[tuple[Array, Array]]:
    for start in range(0, rows.shape[1], BLOCK):
        left, right = (np.ascontiguousarray(dense(side[:, start : start + BLOCK])) for side in (rows, reference))
        yield left, right


def _cosine(blocks: Iterator[tuple[Array, Array]]) -> Array:
    left, right = next(blocks)
    products, left_squares, right_squares = left @ right.T, np.vecdot(left, left), np.vecdot(right, right)
    for left, right in blocks:
        products += left @ right.T
        left_squares += np.vecdot(left, left)
        right_squares += np.vecdot(right, right)
    for start in range(0, len(products), ROWS_AT_ONCE):
        some = slice(start, start + ROWS_AT_ONCE)
        products[some] = _ratio(products[some], np.outer(np.sqrt(left_squares[some]), np.sqrt(right_squares)))
    return products


def _ratio(numerator: Array, denominator: Array) -> Array:
    return np.divide(numerator, denominator, out=np.zeros(numerator.shape), where=denominator > 0)


def _matches(rows: Matrix, reference: Matrix) -> tuple[Array, Array]:
    """For each pair, the numbers of features with the same value other than 0, and with any such value."""
    if not isinstance(rows, np.ndarray):
        equal = (rows @ reference.T).toarray().astype(np.float64)
        return equal, np.add.outer(rows.sum(axis=1), reference.sum(axis=1)) - equal
    equal, either = np.zeros((2, len(rows), reference.shape[0]))
    for left, right in _blocks(rows, reference):
        levels = pd.unique(right[right != 0])
        if len(levels) > MOST_LEVELS:
            raise InputError(
                f"This similarity counts equal values, but the data have over {MOST_LEVELS} different ones. "
                "Use `pearson` for continuous data."
            )
        for level in levels:
            equal += _both(_bits(left == level), _bits(right == level))
        left_bits, right_bits = _bits(left != 0), _bits(right != 0)
        altered = (np.bitwise_count(bits).sum(axis=1, dtype=np.int64) for bits in (left_bits, right_bits))
        either += np.add.outer(*altered) - _both(left_bits, right_bits)
    return equal, either


def _bits(marked: Array) -> Array:
    packed = np.packbits(marked, axis=1)
    return np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)


@kernel()
def _both(left: Array, right: Array) -> Array:
    """For each pair of rows, the number of bits set in both."""
    counts = np.empty((len(left), len(right)))
    for first in range(len(left)):
        for second in range(len(right)):
            count = np.uint64(0)
            for word in range(left.shape[1]):
                # The compiler knows this way to count bits, and emits the processor's own instruction.
                bits = left[first, word] & right[second, word]
                bits -= (bits >> np.uint64(1)) & np.uint64(0x5555555555555555)
                pairs = np.uint64(0x3333333333333333)
                bits = (bits & pairs) + ((bits >> np.uint64(2)) & pairs)
                bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
                count += (bits * np.uint64(0x0101010101010101)) >> np.uint64(56)
            counts[first, second] = count
    return counts
