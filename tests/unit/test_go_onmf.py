import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import nnls
from scipy.stats import rankdata
from sklearn.metrics import adjusted_rand_score

from mutbench.clustering.consensus import NO_VOTE, find_consensus
from mutbench.clustering.onmf import ONMFClusterer
from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError, NotEnoughData
from mutbench.prediction.search import PatientIndex
from mutbench.representations.gene_ontology import GOONMF, GOProfiles
from mutbench.representations.hocus import HOCUS
from mutbench.representations.netnorm import NetNorM
from mutbench.representations.shared import onmf
from tests.twins import ontology as twin

MUTATIONS, TRUTH = twin.simulated_subtypes()
GO = twin.simulated_ontology(MUTATIONS.columns, terms=1200)
NETWORK = Network.from_edges(*np.random.default_rng(0).choice(MUTATIONS.columns, (2, 300)))


def test_go_profiles_take_the_training_patients_quantiles():
    pushed = twin.iterate_down(GO, MUTATIONS)[:, GO.leaves].astype(np.float32)
    target = np.sort(pushed[:40]).mean(axis=0)
    expected = target[rankdata(pushed[40:], "min", axis=1).astype(int) - 1]
    np.testing.assert_allclose(GOProfiles(GO).fit(MUTATIONS[:40]).transform(MUTATIONS[40:]), expected, 1e-5)


@pytest.mark.parametrize("method", [GOProfiles(GO), GOONMF(GO, n_components=3), HOCUS()])
def test_a_network_means_netnorm_at_the_training_median(method):
    mutations = MUTATIONS.copy()
    mutations.iloc[25:, :40] = 1
    crossed = method.at({"network": NETWORK})
    profiles = crossed.profile(mutations)
    for training in (np.arange(25), np.arange(30, 60)):
        netnorm = NetNorM(NETWORK).fit(mutations.iloc[training])
        normalised = pd.DataFrame(netnorm.transform(mutations), mutations.index, NETWORK.genes)
        crossed.learn(profiles[training[::-1]][::-1])
        assert crossed.k_ == netnorm.k_
        expected = method.at({}).fit(normalised.iloc[training]).transform(normalised)
        np.testing.assert_array_equal(crossed.apply(profiles), expected)


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        (GOONMF(GO), [{"n_components": 2}, {"n_components": 5}, {"random_state": 1}]),
        (HOCUS(), [{"order": 1}, {"order": 4}, {"similarity": "jaccard"}, {"min_patients": 9}]),
    ],
)
def test_settings_that_share_work_give_what_they_give_alone(method, settings):
    profiles = method.profile(MUTATIONS)
    training, test = profiles[np.arange(40)], profiles[np.arange(40, 60)]
    for setting in settings:
        model = method.at(setting)
        model.learn(training)
        alone = pickle.loads(pickle.dumps(method.at(setting).fit(MUTATIONS[:40])))
        np.testing.assert_array_equal(model.apply(test), alone.transform(MUTATIONS[40:]))


def test_batched_updates_are_the_papers_equations():
    random = np.random.default_rng(0)
    X, W, H = random.random((20, 30)), random.random((4, 3, 20)), random.random((4, 3, 30))
    for start, (loadings, basis) in enumerate(zip(*onmf.update(X, W, H, 25), strict=True)):
        expected = twin.plain_updates(X, W[start].T, H[start], 25)
        np.testing.assert_allclose(loadings.T, expected[0], atol=1e-8)
        np.testing.assert_allclose(basis, expected[1], atol=1e-8)


@pytest.mark.parametrize("n_components", [2, 3, 6])
def test_the_sketch_costs_under_two_percent_of_error(n_components):
    X = GOProfiles(GO).fit_transform(MUTATIONS)
    solver = onmf.OrthogonalNMF(X, 0)
    assert solver.sketch.shape[1] < X.shape[1]
    found = solver.factorise(n_components, 5)
    plain = twin.plain_onmf(X, n_components, 5, onmf.SKETCH_UPDATES + onmf.FINAL_UPDATES)
    assert twin.squared_error(X, found.loadings, found.basis) < 1.02 * twin.squared_error(X, *plain)


def test_loadings_are_the_non_negative_fit_and_subtypes_are_found():
    model = GOONMF(GO, n_components=3).fit(MUTATIONS)
    expected = [nnls(model.components_.T, row)[0] for row in GOProfiles(GO).fit_transform(MUTATIONS)]
    np.testing.assert_allclose(model.transform(MUTATIONS), expected, atol=1e-4)
    assert adjusted_rand_score(TRUTH, model.labels_) == 1
    assert adjusted_rand_score(TRUTH[::-1], model.at({}).fit(MUTATIONS[::-1]).labels_) == 1


def test_top_terms_are_the_heaviest_leaves():
    model = GOONMF(GO, n_components=3).fit(MUTATIONS)
    weights = pd.DataFrame(model.components_, columns=GO.terms[GO.leaves])
    for component, rows in model.top_terms(4).groupby("component"):
        assert list(rows["term"]) == list(weights.loc[component].nlargest(4).index)
        assert list(rows["name"]) == [f"simulated {term}" for term in rows["term"]]


def test_more_components_than_distinct_patients_stay_finite():
    assert np.isfinite(GOONMF(GO, n_components=5).fit_transform(MUTATIONS.iloc[[0, 0, 0, 1, 1, 1]])).all()


@pytest.mark.parametrize("representation", [GOProfiles(GO), GOONMF(GO)])
def test_subtypes_are_those_of_the_whole_cohort(representation):
    results = find_consensus(ONMFClusterer(representation.to_cluster(MUTATIONS)), [3, 5], 12, seed=7)
    whole = GOONMF(GO, n_components=5, random_state=7).fit(MUTATIONS)
    assert adjusted_rand_score(results["onmf", 5].labels, whole.labels_) == 1
    assert results["onmf", 3].pac < results["onmf", 5].pac


def test_an_empty_row_casts_no_vote():
    matrix = GOProfiles(GO).fit_transform(MUTATIONS)
    matrix[4] = 0
    labels = find_consensus(ONMFClusterer(matrix), [3], 10, seed=0)["onmf", 3].labels
    assert list(np.flatnonzero(labels == NO_VOTE)) == [4]
    assert (find_consensus(ONMFClusterer(0 * matrix), [3], 2, seed=0)["onmf", 3].labels == NO_VOTE).all()


def test_unusable_input_is_refused():
    with pytest.raises(InputError, match="No mutated gene is annotated"):
        GOProfiles(GO).fit(MUTATIONS.add_prefix("other"))
    with pytest.raises(NotEnoughData):
        GOONMF(GO).fit(MUTATIONS[:3])
    with pytest.raises(InputError, match="n_components"):
        GOONMF(GO, n_components=0).fit(MUTATIONS)
    with pytest.raises(InputError, match="k-means"):
        ONMFClusterer(-np.ones((5, 5)))


@pytest.fixture(scope="module")
def index():
    mutations = MUTATIONS.copy()
    mutations.iloc[9] = mutations.iloc[3]
    clinical = pd.DataFrame({"subtype": TRUTH.astype(str)}, mutations.index)[:-1]
    return PatientIndex(Cohort(mutations.index, {"mutations": mutations}, annotations=clinical), GO, 3)


@pytest.mark.parametrize("k", [1, 7, 60])
def test_search_returns_what_a_scan_does(index, k):
    new, _ = twin.simulated_subtypes(10, seed=1)
    for (_, mutated), loadings in zip(new.iterrows(), index.model.transform(new), strict=True):
        found = index.query(new.columns[mutated == 1], k)
        rows, distances = twin.scan(index.loadings, loadings, k)
        assert list(found.patients) == list(found.clinical.index) == list(MUTATIONS.index[rows])
        np.testing.assert_allclose(found.distances, distances, rtol=1e-12)


def test_an_indexed_patient_finds_itself_and_its_subtype(index):
    genes = list(MUTATIONS.columns[MUTATIONS.iloc[3] == 1])
    found = index.query([*genes, genes[0], "UNHEARD"], 5)
    assert (list(found.patients[:2]), list(found.distances[:2])) == (["P00003", "P00009"], [0, 0])
    assert set(found.clinical["subtype"]) == {"0"}
    assert found.ignored_genes == ["UNHEARD"]


@pytest.mark.parametrize(("genes", "k"), [([], 1), (["UNHEARD"], 1), (["G00001"], 0), (["G00001"], 61)])
def test_unanswerable_queries_are_refused(index, genes, k):
    with pytest.raises(InputError):
        index.query(genes, k)
