"""Ranks in a form whose sums and products are exact."""

from scipy.stats import rankdata

from mutbench.numerics.arrays import Array


def centred_ranks(values: Array) -> Array:
    """Twice each value's average rank in its column, less their mean.

    These are whole numbers, so a matrix product of them does not depend on the order of its additions.
    """
    return 2 * rankdata(values, axis=0).astype(float) - (len(values) + 1)
