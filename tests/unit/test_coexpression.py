import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from mutbench.clustering.netnmf.nearest import nearest_genes
from mutbench.errors import InputError, NotEnoughData
from mutbench.representations.shared.coexpression import coexpression_network
from tests.twins.coexpression import spearman_edges


def simulated(samples, genes, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(samples, 2)) @ rng.normal(size=(2, genes)) + rng.normal(size=(samples, genes))
    values[:, ::3] = values[:, ::3].round()
    values[:, ::7] = np.maximum(values[:, ::7], 1)
    values[:, 1], values[:, 2] = 4, -values[:, 5]
    return pd.DataFrame(values, columns=[f"G{gene}" for gene in range(genes)])


@pytest.mark.parametrize(("samples", "genes", "significance"), [(12, 20, 0.05), (60, 600, 0.05), (500, 90, 1e-6)])
def test_edges_equal_spearmanr_with_ties_and_constant_genes(samples, genes, significance):
    expression = simulated(samples, genes)
    network = coexpression_network(expression, significance)
    names, joined = spearman_edges(expression, significance)
    assert list(network.genes) == list(names) and "G1" not in network.genes
    assert 0 < joined.mean() < 0.9
    np.testing.assert_array_equal(network.adjacency.toarray(), joined)


@pytest.mark.parametrize(("factor", "edges"), [(1 + 1e-9, 1), (1 - 1e-9, 0)])
def test_a_pair_at_the_threshold_falls_on_the_right_side(factor, edges):
    pair = simulated(700, 10)[["G3", "G4"]]
    assert coexpression_network(pair, spearmanr(pair).pvalue * factor).n_edges == edges


def test_the_order_of_samples_and_genes_is_irrelevant():
    expression = simulated(40, 50)
    first, second = coexpression_network(expression), coexpression_network(expression.iloc[::-1, ::-1])
    np.testing.assert_array_equal(first.adjacency.toarray(), second.adjacency.toarray())
    np.testing.assert_array_equal(nearest_genes(first), nearest_genes(second))


def test_nearest_genes_have_the_highest_absolute_correlation():
    expression = simulated(50, 300)
    network = coexpression_network(expression)
    closeness = np.abs(spearmanr(expression[network.genes]).statistic)
    np.fill_diagonal(closeness, 0)
    found = np.take_along_axis(closeness, nearest_genes(network, 5), axis=1)
    np.testing.assert_allclose(found, -np.sort(-closeness)[:, :5], atol=1e-9)


def test_unusable_expression_is_refused():
    expression = simulated(10, 8)
    with pytest.raises(NotEnoughData, match="3 samples"):
        coexpression_network(expression[:2])
    with pytest.raises(NotEnoughData, match="2 genes"):
        coexpression_network(expression * 0)
    with pytest.raises(InputError, match=r"missing.*G4"):
        coexpression_network(expression.assign(G4=np.nan))
    with pytest.raises(InputError, match="more than one column"):
        coexpression_network(expression.rename(columns={"G4": "G3"}))
