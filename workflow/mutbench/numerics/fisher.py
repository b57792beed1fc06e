"""The one-sided Fisher exact test, which is the upper tail of the hypergeometric distribution."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammaln

from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel


def fisher_greater(hits: ArrayLike, drawn: ArrayLike, marked: ArrayLike, total: ArrayLike) -> Array:
    """The chance of `hits` or more marked items among `drawn` of `total`. The arguments broadcast.

    This is `scipy.stats.hypergeom.sf(hits - 1, total, marked, drawn)` to 9 digits, for millions of tables.
    """
    hits, drawn, marked, total = np.broadcast_arrays(hits, drawn, marked, total)
    if (np.minimum(drawn, marked) < 0).any() or (np.maximum(drawn, marked) > total).any():
        raise ValueError("`drawn` and `marked` must be from 0 to `total`.")
    tables = np.stack([hits, drawn, marked, total], axis=-1).reshape(-1, 4).astype(np.int64, copy=False)
    log_factorials = gammaln(np.arange(total.max(initial=0) + 1) + 1)
    return _upper_tails(tables, log_factorials).reshape(hits.shape)


@kernel()
def _upper_tails(tables: Array, log_factorials: Array) -> Array:
    p = np.empty(len(tables))
    for table in range(len(tables)):
        hits, drawn, marked, total = tables[table]
        if hits * total > drawn * marked:
            p[table] = _falling_tail(hits, drawn, marked, total, log_factorials)
        elif hits <= 0:
            p[table] = 1
        else:
            # Too few hits are too many misses, and that tail is the one whose terms fall.
            p[table] = 1 - _falling_tail(drawn - hits + 1, drawn, total - marked, total, log_factorials)
    return p


@kernel()
def _falling_tail(hits: int, drawn: int, marked: int, total: int, log_factorials: Array) -> float:
    if hits > min(drawn, marked):
        return 0.0
    neither = total - drawn - marked
    f = log_factorials
    margins = f[drawn] + f[total - drawn] + f[marked] + f[total - marked] - f[total]
    term = tail = np.exp(margins - f[hits] - f[drawn - hits] - f[marked - hits] - f[neither + hits])
    while term > 1e-16 * tail:
        term *= (drawn - hits) * (marked - hits) / ((hits + 1) * (neither + hits + 1))
        tail += term
        hits += 1
    return tail
