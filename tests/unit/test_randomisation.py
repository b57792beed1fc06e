import numpy as np
import pytest

from mutbench.clustering.netnmf.nearest import nearest_genes, nearest_graph
from mutbench.data.randomisation import null_mutations, rewired, shuffled_order, unchanged_share
from mutbench.tasks.jobs import SurvivalJob
from mutbench.tasks.priors import Priors


def job(kind, cohort="A"):
    protocol = {"repeats": 1, "folds": 2, "inner_folds": 2, "model": "", "search": "", "estimator": "", "layers": {}}
    return SurvivalJob(cohort=cohort, representation="netnorm", network="net", randomisation=kind, seed=0, **protocol)


@pytest.mark.parametrize("seed", range(3))
def test_rewiring_keeps_every_degree_without_loops_or_repeats(simulated_network, seed):
    drawn = rewired(simulated_network, np.random.default_rng(seed))
    matrix = drawn.adjacency.toarray()
    assert np.array_equal(drawn.degrees, simulated_network.degrees)
    assert np.array_equal(matrix, matrix.T)
    assert (matrix.max(), matrix.trace()) == (1, 0)
    assert unchanged_share(simulated_network, drawn) < 0.2


def test_shuffled_labels_keep_the_graph_and_carry_its_nearest_genes(simulated_network):
    real = Priors(simulated_network, nearest=nearest_genes(simulated_network, 3))
    drawn = real.drawn(job("labels"), 1)
    spectra = [np.linalg.eigvalsh(each.network.adjacency.toarray().astype(float)) for each in (real, drawn)]
    assert np.allclose(*spectra)
    assert drawn.edges_unchanged < 0.2
    carried, afresh = (nearest_graph(drawn.network, each) for each in (drawn.nearest, nearest_genes(drawn.network, 3)))
    assert unchanged_share(afresh, carried) > 0.99


def test_a_draw_is_the_same_for_every_cohort_and_differs_from_the_next(simulated_network):
    real = Priors(simulated_network)
    first, other_cohort, second = (real.drawn(job("labels", name), draw).network for name, draw in ("A1", "B1", "A2"))
    assert unchanged_share(first, other_cohort) == 1
    assert unchanged_share(first, second) < 0.2


def test_a_panels_shuffle_keeps_hubs_as_hubs(simulated_network):
    order = shuffled_order(simulated_network, np.random.default_rng(0), within_degree=True)
    degrees = simulated_network.degrees
    assert sorted(order) == list(range(len(degrees)))
    assert np.mean(order != np.arange(len(degrees))) > 0.8
    assert simulated_network.relabelled(order).degrees[degrees.argmax()] >= np.sort(degrees)[-20]


def test_a_null_cohort_keeps_both_margins(simulated_cohort):
    real = simulated_cohort.mutations
    null = null_mutations(real, np.random.default_rng(0))
    assert null.sum().equals(real.sum())
    assert null.sum(axis=1).equals(real.sum(axis=1))
    assert (null * real).to_numpy().sum() < 0.3 * real.to_numpy().sum()
