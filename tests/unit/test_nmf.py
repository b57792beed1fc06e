from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.base import clone
from sklearn.decomposition import NMF
from sklearn.decomposition._nmf import _initialize_nmf
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Binarizer

from mutbench.clustering.consensus import NO_VOTE, Subsamples, find_consensus
from mutbench.clustering.nmf.clusterer import ConsensusNMF, NMFClusterer, factorise
from mutbench.clustering.nmf.kernels import iterate
from mutbench.clustering.nmf.matrix import Columns, checked, low_rank_plus_sparse
from mutbench.clustering.nmf.solver import Lanes
from mutbench.errors import InputError, NotEnoughData
from tests.twins.nmf import LoopedFromOurStart, LoopedNMF, one_iteration, our_start, share_kept

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

SUBTYPES = np.repeat([0, 1, 2], [50, 40, 30])


def mutations(signal=0.1, genes=601, seed=0):
    """Simulated: each subtype has 40 genes of its own. Many columns are empty or equal."""
    rng = np.random.default_rng(seed)
    rates = 0.03 * rng.random(genes) ** 3 + signal * (np.arange(genes) // 40 == SUBTYPES[:, None])
    return (rng.random(rates.shape) < rates).astype(np.float32)


def smoothed():
    """Peaks over a shared background, with a little noise everywhere. One profile is empty."""
    rng = np.random.default_rng(1)
    X = mutations()
    X = X + 0.05 * rng.random((len(X), 2)) @ rng.random((2, X.shape[1])) + 0.01 * rng.random(X.shape)
    X[7] = 0
    return X.astype(np.float32)


def unstructured():
    return (np.random.default_rng(2).random((len(SUBTYPES), 601)) + mutations(0.5)).astype(np.float32)


def weighted():
    return sparse.csr_array(mutations() * np.random.default_rng(3).integers(1, 4, 601)).astype(np.float32)


MATRICES = [mutations, weighted, smoothed, unstructured]


def draw(X, numbers):
    return Subsamples.draw(X.shape, (0.8, 0.8), numbers, 0)


def unpacked(form):
    basis, blocks, starts, indices, values = form.packed
    dense = blocks.transpose(1, 0, 2).reshape(blocks.shape[1], form.packed.width)
    whole = sparse.csc_array((values, indices, starts.astype(int)), (len(basis), form.packed.width)).toarray()
    if len(dense):
        whole += basis @ dense if basis.shape[1] else dense
    return whole[:, form.place]


@pytest.mark.parametrize("make", MATRICES)
def test_labels_are_scikit_learns_from_the_same_start(make):
    X = make()
    drawn = draw(X, range(20))
    ours = NMFClusterer(X).vote(drawn, [2, 4])
    for key, expected in LoopedFromOurStart(X).vote(drawn, [2, 4]).items():
        assert share_kept(ours[key], expected) >= 0.99


@pytest.mark.parametrize("make", MATRICES)
def test_labels_are_scikit_learns_from_its_own_start(make):
    X = make()
    drawn = draw(X, range(20))
    ours = NMFClusterer(X).vote(drawn, [2, 4])
    reseeded = LoopedNMF(X).vote(replace(drawn, seeds=drawn.seeds // 2), [2, 4])
    for key, expected in LoopedNMF(X).vote(drawn, [2, 4]).items():
        # Where a component fits pure noise, its randomised SVD does not reproduce its own labels. So the
        # 3% of labels that may differ come on top of those that it changes with its seed.
        assert share_kept(ours[key], expected) >= share_kept(reseeded[key], expected) - 0.03


@pytest.mark.parametrize("make", [mutations, smoothed])
def test_pac_moves_less_than_with_a_new_seed(make):
    def pac(clusterer, seed):
        return find_consensus(clusterer, [4], 40, seed)["nmf", 4].pac

    X = make()
    ours = np.array([pac(NMFClusterer(X), seed) for seed in range(6)])
    assert abs(ours[0] - pac(LoopedFromOurStart(X), 0)) < np.abs(np.diff(ours)).mean()


@pytest.mark.parametrize("X", [mutations(0.5), unstructured()], ids=["sparse", "dense"])
def test_start_is_nndsvda(X):
    for ours, theirs in zip(our_start(X, 3), _initialize_nmf(X, 3, "nndsvda", random_state=0), strict=True):
        assert np.isclose(ours, theirs, atol=5e-3).mean() > 0.995


@pytest.mark.parametrize("make", MATRICES)
def test_whole_matrix_has_scikit_learns_factors(make):
    X = make()
    W, H = our_start(X, 3)
    model = NMF(3, init="custom")
    loadings, components = factorise(X, 3)
    np.testing.assert_allclose(loadings, model.fit_transform(X, W=W, H=H), atol=2e-3)
    np.testing.assert_allclose(components, model.components_, atol=2e-3)


@pytest.mark.parametrize("make", MATRICES)
def test_a_vote_depends_on_neither_the_batch_nor_the_other_numbers_of_clusters(make):
    X = make()
    together = NMFClusterer(X).vote(draw(X, range(40)), [4, 7, 2])
    for k in (2, 4):
        alone = NMFClusterer(X).vote(draw(X, range(21, 26)), [k])
        np.testing.assert_array_equal(alone["nmf", k], together["nmf", k][21:26])


@pytest.mark.parametrize("make", [mutations, unstructured])
def test_a_vote_ignores_what_was_not_drawn(make):
    X = make()
    drawn = draw(X, range(1))
    altered, inside = X[::-1].copy(), np.ix_(drawn.rows[0], drawn.columns[0])
    altered[inside] = X[inside]
    np.testing.assert_array_equal(*(NMFClusterer(Z).vote(drawn, [4])["nmf", 4] for Z in (X, altered)))


@pytest.mark.parametrize("make", MATRICES)
def test_one_iteration_equals_its_twin_in_a_lane(make):
    form, random, lane = NMFClusterer(make()).form(6), np.random.default_rng(0), 5
    X, copies = unpacked(form), form.copies(np.arange(601)[None])[0]
    W, places = random.random((len(X), 3)), 0.02 * random.random((form.packed.width, 3))
    H, lanes = places[form.place].T, Lanes.empty(form.packed, 3)
    lanes.drawn[:, lane], lanes.copies[:, lane], lanes.age[:] = 1, copies, 1
    lanes.W[: len(X), :, lane], lanes.H[..., lane] = W, places
    lanes.XH[: len(X), :, lane], lanes.HH[..., lane] = X @ H.T, H @ H.T
    iterate((0, 0, 0), form.packed, lanes)
    W, H, violation = one_iteration(X, W, H)
    np.testing.assert_allclose(lanes.W[: len(X), :, lane], W, rtol=1e-3, atol=1e-3)
    np.testing.assert_allclose(lanes.H[form.place, :, lane].T, H, rtol=1e-3, atol=1e-4)
    np.testing.assert_allclose(lanes.XH[: len(X), :, lane], X @ H.T, rtol=1e-3, atol=1e-3)
    assert lanes.violation[lane] == pytest.approx(violation, rel=1e-3)
    assert not lanes.W[..., lane + 1].any()


@pytest.mark.parametrize("make", MATRICES)
def test_exact_forms_hold_the_matrix(make):
    X = make()
    np.testing.assert_array_equal(unpacked(Columns.exact(checked(X))), sparse.csr_array(X).toarray())


def test_equal_columns_are_merged_and_nearly_equal_ones_are_not():
    X = np.zeros((20, 6), np.float32)
    X[0, :3], X[1, :3] = 1e10, [1e-10, 1e-10, 2e-10]
    form = Columns.exact(checked(X))
    assert len(set(form.place[3:])) == 1
    np.testing.assert_array_equal(unpacked(form), X)


def test_shortcut_is_taken_only_where_it_is_close():
    X = smoothed()
    error = unpacked(low_rank_plus_sparse(X, 6)) - X
    assert np.linalg.norm(error, 2) < 0.12 * np.linalg.svd(X, compute_uv=False)[7]
    assert low_rank_plus_sparse(unstructured(), 6) is None


def test_a_faint_patient_is_not_lost_to_the_shortcut():
    X = smoothed()
    X[3] = 1e-4 * np.random.default_rng(0).random(X.shape[1])
    form = NMFClusterer(X).form(6)
    assert np.linalg.norm(unpacked(form)[3] - X[3]) <= 0.08 * np.linalg.norm(X[3])


@pytest.mark.parametrize("make", [mutations, smoothed, unstructured])
def test_a_profile_casts_no_vote_where_it_is_empty(make):
    X = make()
    X[:2] = 0
    X[1, 5] = 1
    drawn = draw(X, range(30))
    votes = NMFClusterer(X).vote(drawn, [3])["nmf", 3]
    empty = np.array([~X[np.ix_(*indices)].any(axis=1) for indices in zip(drawn.rows, drawn.columns, strict=True)])
    assert empty[drawn.rows == 1].any()
    assert (votes[empty] == NO_VOTE).all()
    assert (votes[~empty] != NO_VOTE).mean() > 0.95


def test_blocks_with_equal_singular_values_are_all_found():
    blocks = np.repeat(np.arange(4), 10)
    loadings, _ = factorise(np.kron(np.eye(4), np.ones((10, 20))), 4)
    assert adjusted_rand_score(blocks, loadings.argmax(axis=1)) == 1


@pytest.mark.parametrize("X", [np.ones((5, 4)), np.eye(3), np.outer([1, 2, 3, 0], [1, 0, 2]) * 1e9])
def test_tiny_and_rank_deficient_matrices_are_reconstructed(X):
    loadings, components = factorise(X, 3)
    np.testing.assert_allclose(loadings @ components, X, atol=0.02 * X.max())


def test_a_matrix_of_zeros_places_nobody():
    model = ConsensusNMF(2, 5).fit(np.zeros((10, 8)))
    assert (model.labels_ == NO_VOTE).all()
    assert np.isnan(model.pac_)


def test_subtypes_cut_the_tree_of_euclidean_distances():
    model = ConsensusNMF(4, 60).fit(unstructured())
    expected = fcluster(linkage(model.consensus_, "average"), 4, "maxclust")
    assert adjusted_rand_score(model.labels_, expected) == 1


def test_estimator_recovers_planted_subtypes_from_any_container():
    X = mutations(0.4)
    model = ConsensusNMF(3, 30).fit(X)
    np.testing.assert_array_equal(model.labels_, SUBTYPES)
    assert model.pac_ < 0.01
    for given in (pd.DataFrame(X.astype(int)), sparse.coo_matrix(X), np.asfortranarray(X, bool)):
        np.testing.assert_array_equal(clone(model).fit(given).consensus_, model.consensus_)
    np.testing.assert_array_equal(make_pipeline(Binarizer(), clone(model)).fit_predict(3 * X), SUBTYPES)


def test_seed_and_shares_set_the_subsamples():
    X = unstructured()
    assert ConsensusNMF(4, 20, random_state=1).fit(X).pac_ != ConsensusNMF(4, 20).fit(X).pac_
    assert ConsensusNMF(4, 5, patient_share=1, feature_share=1).fit(X).pac_ == 0


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (-np.eye(9), {}, "negative"),
        (sparse.csr_array(np.full((9, 9), np.nan)), {}, "missing"),
        (1e20 * np.eye(9), {}, "Rescale"),
        (np.ones(9), {}, "shape"),
        ([["TP53"]], {}, "numbers"),
        (np.eye(9), {"n_clusters": 2.5}, "n_clusters"),
        (np.eye(9), {"subsamples": 0}, "subsamples"),
        (np.eye(9), {"feature_share": 80}, "feature_share"),
    ],
)
def test_bad_input_is_named(X, options, message):
    with pytest.raises(InputError, match=message):
        ConsensusNMF(**options).fit(X)


def test_too_few_features_is_not_enough_data():
    with pytest.raises(NotEnoughData, match="2 features"):
        ConsensusNMF(3).fit(np.ones((20, 2)))
