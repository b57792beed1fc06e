import numpy as np
import pandas as pd
import pytest
from scipy.optimize import nnls
from scipy.stats import rankdata
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score

from mutbench import NSQN, SimpNSQN
from mutbench.clustering.consensus import NO_VOTE, Subsamples, find_consensus
from mutbench.clustering.netnmf import clusterer as netnmf
from mutbench.clustering.netnmf.clusterer import NetNMFClusterer, assign, random_start
from mutbench.clustering.netnmf.nearest import NO_GENE, nearest_genes, nearest_graph
from mutbench.clustering.netnmf.solver import factorise, solve_nonnegative
from mutbench.data.network import Network
from mutbench.errors import InputError, NotEnoughData
from mutbench.representations.shared.calls import Calls
from mutbench.representations.smoothed import NBS, SCN
from tests.twins.netnmf import plain_netnmf

GENES = pd.Index([f"G{gene:03}" for gene in range(170)])
SUBTYPES = np.arange(61) % 3


@pytest.fixture(scope="module")
def network():
    """Three modules of 50 genes, a lone pair and a lone gene. The other genes are not in the network."""
    module = np.arange(150) // 50
    joined = np.random.default_rng(0).random((150, 150)) < np.where(module[:, None] == module, 0.1, 0.002)
    first, second = np.nonzero(joined)
    return Network.from_edges(GENES[[*first, 150]], GENES[[*second, 151]], GENES[:153])


@pytest.fixture(scope="module")
def mutations():
    rates = np.where(SUBTYPES[:, None] == np.arange(170) // 50, 0.25, 0.02)
    rates[0] = 0
    return pd.DataFrame(np.random.default_rng(1).random(rates.shape) < rates, columns=GENES).astype(int)


def test_nearest_genes_have_the_most_influence(network):
    influence = np.linalg.inv(np.diag(network.degrees + 0.01) - network.adjacency.toarray())
    np.fill_diagonal(influence, 0)
    nearest = nearest_genes(network)
    found = np.where(nearest == NO_GENE, 0, np.take_along_axis(influence, nearest, axis=1))
    np.testing.assert_allclose(found, -np.sort(-influence)[:, :11], atol=1e-9)
    assert list(nearest_graph(network, nearest).degrees[150:]) == [1, 1, 0]


def test_the_earlier_of_equivalent_genes_is_nearer():
    star = Network.from_edges("aaaaa", "bcdef")
    assert nearest_genes(star, 2).tolist() == [[1, 2], [0, 2], [0, 1], [0, 1], [0, 1], [0, 1]]
    assert nearest_genes(star, 7)[0].tolist() == [1, 2, 3, 4, 5, NO_GENE, NO_GENE]


@pytest.mark.parametrize("size", [1, 2, 5, 12])
@pytest.mark.parametrize("repeated", [False, True])
def test_loadings_fit_as_well_as_scipys_from_any_guess(size, repeated):
    rng = np.random.default_rng(size)
    W, F = rng.random((30, size)), rng.normal(0.2, 1, (30, 200))
    if repeated:
        W[:, -1] = W[:, 0]
    H = np.empty((size, 200))
    solve_nonnegative(W.T @ W, W.T @ F, rng.integers(2**size, size=200), H)
    assert H.min() >= 0
    np.testing.assert_allclose(np.linalg.norm(F - W @ H, axis=0), [nnls(W, f)[1] for f in F.T], rtol=1e-9)


@pytest.mark.parametrize("penalty", [0, 200])
def test_factorisations_equal_the_plain_twin_alone_or_side_by_side(network, mutations, penalty):
    F, graph = SCN(network).fit_transform(mutations[1:]).T, nearest_graph(network, nearest_genes(network))
    starts = [random_start(0, size, F.shape[1]) for size in (2, 3, 6)]
    for start, H in zip(starts, factorise(F, graph, starts, penalty, 100), strict=True):
        expected = plain_netnmf(F, graph.adjacency, start, penalty, 100)
        for found in (H, *factorise(F, graph, [start], penalty, 100)):
            np.testing.assert_allclose(found, expected, atol=1e-3 * expected.max())
            np.testing.assert_array_equal(assign(found), assign(expected))


@pytest.mark.parametrize("spread_genes", [0, 5000])
@pytest.mark.parametrize(("method", "left", "ties"), [(NBS, 1, "average"), (SCN, 0.5, "min")])
def test_a_round_draws_before_it_smooths(network, mutations, monkeypatch, spread_genes, method, left, ties):
    monkeypatch.setattr(netnmf, "SPREAD_GENES", spread_genes)
    clusterer = NetNMFClusterer(method(network), mutations, min_drawn_mutations=11)
    drawn = Subsamples.draw(clusterer.shape, (0.8, 0.8), range(1), 0)
    kept, calls = clusterer.draw(drawn.rows[0], drawn.columns[0])

    X = mutations.iloc[drawn.rows[0], drawn.columns[0]]
    assert list(kept) == list(np.flatnonzero(X.sum(axis=1) > 10)) and len(kept) < len(X)
    X = X.iloc[kept].reindex(columns=network.genes, fill_value=0).to_numpy()
    degrees = np.maximum(network.degrees, 1.0)
    W = network.adjacency.toarray() / degrees[:, None] ** left / degrees ** (1 - left)
    smoothed = 0.3 * X @ np.linalg.inv(np.eye(len(W)) - 0.7 * W)
    expected = np.sort(smoothed).mean(axis=0)[rankdata(smoothed.round(12), ties, axis=1).astype(int) - 1]
    assert np.isclose(clusterer.profiles(calls), expected, atol=1e-5).mean() > 0.995


@pytest.mark.parametrize("method", [NSQN, SimpNSQN])
def test_a_round_has_its_methods_own_profiles(network, mutations, method):
    calls = Calls.of(mutations, network.genes).matrix
    profiles = NetNMFClusterer(method(network), mutations).profiles(calls)
    assert np.isclose(profiles, method(network).fit_transform(mutations), atol=1e-5).mean() > 0.99


@pytest.mark.parametrize("method", [NBS, SCN])
def test_both_assignments_find_planted_subtypes(network, mutations, method):
    clusterer = NetNMFClusterer(method(network), mutations, min_drawn_mutations=1)
    results = find_consensus(clusterer, [2, 3], 12, seed=0)
    for assignment in ("netnmf", "netnmf_hc"):
        labels = results[assignment, 3].labels
        assert labels[0] == NO_VOTE
        assert adjusted_rand_score(SUBTYPES[1:], labels[1:]) > 0.9


def test_votes_depend_neither_on_the_batch_nor_on_storing_the_neighbours(network, mutations):
    first = NetNMFClusterer(SCN(network), mutations, iterations=20)
    second = NetNMFClusterer(SCN(network), mutations, iterations=20, nearest=nearest_genes(network))
    second.batch = 1
    results = [find_consensus(clusterer, [5], 4, seed=3)["netnmf_hc", 5] for clusterer in (first, second)]
    np.testing.assert_array_equal(results[0].matrix, results[1].matrix)


def test_ward_labels_equal_scikit_learns_and_empty_loadings_cast_no_vote():
    H = np.random.default_rng(0).random((4, 50))
    H[:, 0] = 0
    largest, by_tree = assign(H)
    assert largest[0] == by_tree[0] == NO_VOTE
    assert adjusted_rand_score(by_tree[1:], AgglomerativeClustering(4).fit_predict(H.T[1:])) == 1


def test_degenerate_rounds_run(network, mutations):
    graph, starts = nearest_graph(network, nearest_genes(network)), [random_start(0, 3, 5)]
    (empty,) = factorise(np.zeros((153, 5)), graph, starts, 200, 50)
    assert (np.array(assign(empty)) == NO_VOTE).all()
    (same,) = factorise(np.ones((153, 5)), graph, starts, 200, 50)
    np.testing.assert_allclose(same.sum(axis=0), 153, rtol=1e-3)
    nobody = NetNMFClusterer(NBS(network), mutations, min_drawn_mutations=100)
    assert (find_consensus(nobody, [2], 2, seed=0)["netnmf", 2].labels == NO_VOTE).all()


def test_bad_options_are_refused(network, mutations):
    with pytest.raises(InputError, match="penalty"):
        NetNMFClusterer(NBS(network), mutations, penalty=-1)
    with pytest.raises(InputError, match="nearest_genes"):
        NetNMFClusterer(NBS(network), mutations, nearest=nearest_genes(network, 3))
    with pytest.raises(NotEnoughData, match="same gene names"):
        NetNMFClusterer(NBS(network), mutations.rename(columns=str.lower))
