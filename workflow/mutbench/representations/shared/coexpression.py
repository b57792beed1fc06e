"""A cohort's significant co-expression network."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import stats

from mutbench.data.network import Network
from mutbench.errors import InputError, NotEnoughData
from mutbench.numerics.arrays import Array
from mutbench.representations.shared.measurements import checked_expression
from mutbench.representations.shared.quantiles import centred_ranks

GENES_AT_ONCE = 256


@dataclass(frozen=True, eq=False, repr=False)
class CoexpressionNetwork(Network):
    """Keeps `ranks` (genes by samples, as `centred_ranks`), so that any correlation can be had later."""

    ranks: Array

    def relabelled(self, order: Array) -> Self:
        return replace(super().relabelled(order), ranks=self.ranks[order])

    def absolute_correlations(self, genes: slice) -> Array:
        """These genes by all genes."""
        return _absolute_correlations(self.ranks[genes], self.ranks)


def coexpression_network(expression: pd.DataFrame, significance: float = 0.05) -> CoexpressionNetwork:
    """Join the genes whose Spearman correlation, of either sign, passes Bonferroni's test.

    Parameters
    ----------
    expression : DataFrame of shape (n_samples, n_genes)
        Without missing values. Constant genes are dropped, and their pairs do not count as tests.
    significance : float, default 0.05
        The level over all pairs of genes.

    Returns
    -------
    Network
        Of every gene that varies, with or without an edge.
    """
    if not 0 < significance <= 1:
        raise InputError(f"significance must be above 0 and at most 1, not {significance}.")
    expression = checked_expression(expression)
    ranks = centred_ranks(expression.to_numpy()).T
    varying = ranks.any(axis=1)
    ranks = np.ascontiguousarray(ranks[varying])
    n_genes, n_samples = ranks.shape
    if n_samples < 3 or n_genes < 2:
        raise NotEnoughData(
            f"A co-expression network needs 3 samples and 2 genes that vary, not {n_samples} and {n_genes}."
        )
    critical = critical_correlation(n_samples, n_genes, significance)
    blocks = []
    for start in range(0, n_genes, GENES_AT_ONCE):
        correlations = _absolute_correlations(ranks[start : start + GENES_AT_ONCE], ranks[start:])
        blocks.append(np.array(np.nonzero(correlations >= critical), np.int32) + start)
    genes = pd.Index(expression.columns[varying], dtype=object, name="gene")
    edges = Network.from_positions(genes, *np.hstack(blocks))
    return CoexpressionNetwork(genes, edges.adjacency, ranks)


def critical_correlation(n_samples: int, n_genes: int, significance: float) -> float:
    """The absolute correlation whose two-sided t test has `significance` over the number of gene pairs."""
    t = stats.t.isf(significance / (n_genes * (n_genes - 1)), n_samples - 2)
    return float(t / np.sqrt(n_samples - 2 + t**2))


def _absolute_correlations(first: Array, second: Array) -> Array:
    # Scaling comes last: the products are exact in float64, so BLAS cannot move a pair across the threshold.
    scale = np.outer(np.vecdot(first, first), np.vecdot(second, second))
    products = first @ second.T
    return np.divide(np.abs(products, out=products), np.sqrt(scale, out=scale), out=products)
