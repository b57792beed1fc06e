from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from mutbench.clustering.consensus import (
    NO_VOTE,
    Clusterer,
    Subsamples,
    ambiguous_share,
    conclude,
    consensus_matrix,
    cut_average_linkage,
    find_consensus,
    gather_votes,
)
from mutbench.clustering.kmeans import partitions


class Noisy(Clusterer):
    """Knows the truth, errs one time in five, and never places patient 0."""

    assignments = ("noisy",)
    truth = np.repeat([2, 0, 1], [10, 30, 20])
    shape = (60, 10)

    def vote(self, subsamples, clusters):
        noise = np.array([np.random.default_rng(seed).integers(15, size=48) for seed in subsamples.seeds])
        labels = np.where(noise < 3, noise, self.truth[subsamples.rows])
        return {("noisy", 3): np.where(subsamples.rows == 0, NO_VOTE, labels)}


def test_subtypes_count_from_the_largest_whatever_the_batches():
    found = conclude(Noisy(), gather_votes(Noisy(), [3], 80, 0, (0.8, 0.8))["noisy", 3], 3, 0, compare_halves=True)
    assert found.labels.tolist() == [NO_VOTE, *Noisy.truth[1:]]
    assert (found.largest_share, found.seed_ari) == (30 / 59, 1)
    small_batches = Noisy()
    small_batches.batch = 7
    assert np.array_equal(find_consensus(small_batches, [3], 80, 0)["noisy", 3].matrix, found.matrix, equal_nan=True)


def test_methods_with_different_columns_draw_the_same_patients():
    narrow, wide = (Subsamples.draw((50, columns), (0.8, 0.8), range(5), 0) for columns in (10, 999))
    assert np.array_equal(narrow.rows, wide.rows)
    assert narrow.rows.shape == (5, 40)
    assert len({tuple(rows) for rows in narrow.rows}) == 5


def test_consensus_and_pac_equal_a_loop_over_pairs():
    votes = np.random.default_rng(0).integers(-1, 2, (4, 15))
    matrix, shares = consensus_matrix(votes), []
    for first, second in combinations(range(15), 2):
        both = [row[first] == row[second] for row in votes if NO_VOTE not in (row[first], row[second])]
        assert matrix[first, second] == pytest.approx(np.mean(both) if both else np.nan, nan_ok=True)
        shares += [np.mean(both)] if both else []
    assert ambiguous_share(matrix) == pytest.approx(np.mean([0.25 <= share <= 0.75 for share in shares]))


@pytest.mark.parametrize("clusters", [2, 5, 30])
def test_the_tree_is_cut_as_scipy_cuts_it_and_through_ties(clusters):
    distances = pdist(np.random.default_rng(1).random((30, 3)))
    expected = cut_tree(linkage(distances, "average"), clusters).ravel()
    assert adjusted_rand_score(cut_average_linkage(squareform(distances), clusters), expected) == 1
    assert len(set(cut_average_linkage(1 - np.eye(30), clusters))) == clusters
    assert len(set(cut_average_linkage(np.zeros((30, 30)), clusters))) == 1


@pytest.mark.parametrize("seed", range(3))
def test_exact_kmeans_is_never_worse_than_restarts(seed):
    values = np.random.default_rng(seed).lognormal(3, 1, 120).round()
    for clusters, labels in enumerate(partitions(values, 5), 1):
        ours = sum(values[labels == label].var() * np.sum(labels == label) for label in range(clusters))
        assert ours <= KMeans(clusters, n_init=30, random_state=0).fit(values[:, None]).inertia_ * (1 + 1e-9)
    assert len(set(partitions(np.array([3.0, 3, 8]), 4)[-1])) == 2
