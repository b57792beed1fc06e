import json

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.preprocessing import KernelCenterer

from mutbench.clustering.consensus import find_consensus
from mutbench.clustering.diagnostics import Separation, cdf_area
from mutbench.clustering.kmeans import KMeansClusterer
from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.representations.hocus import HOCUS, ORDERS
from mutbench.representations.shared import similarities
from mutbench.representations.shared.similarities import SIMILARITIES, kernel_alignment
from mutbench.results.choosing import by_silhouette
from tests.twins.ontology import simulated_subtypes

MUTATIONS, TRUTH = simulated_subtypes()
COPY_NUMBER = MUTATIONS * np.random.default_rng(0).choice([-2, -1, 1, 2], MUTATIONS.shape)


def tfidf(rows, reference):
    weights = TfidfTransformer().fit(reference != 0).idf_
    return 1 - cdist(rows * weights, reference * weights, "cosine")


ORACLES = {
    "shared": lambda a, b: cdist(a, b, lambda u, v: np.mean((u == v) & (u != 0))),
    "hamming": lambda a, b: 1 - cdist(a, b, "hamming"),
    "jaccard": lambda a, b: cdist(a, b, lambda u, v: np.mean((u == v)[(u != 0) | (v != 0)])),
    "tfidf": tfidf,
    "pearson": lambda a, b: 1 - cdist(a, b, "correlation"),
}


@pytest.mark.parametrize("name", SIMILARITIES)
@pytest.mark.parametrize(
    ("table", "storage"), [(MUTATIONS, sparse.csr_array), (MUTATIONS > 0, np.array), (COPY_NUMBER, np.array)]
)
def test_similarities_match_their_definitions(name, table, storage, monkeypatch):
    monkeypatch.setattr(similarities, "BLOCK", 70)
    rows, reference = table.to_numpy()[:9], table.to_numpy()[9:30]
    found = SIMILARITIES[name](storage(rows), storage(reference))
    np.testing.assert_allclose(found, ORACLES[name](1.0 * rows, 1.0 * reference), atol=1e-12)


def test_orders_are_repeated_correlations_or_squares():
    correlated = squared = ORACLES["shared"](MUTATIONS, MUTATIONS)
    plain, squaring = (HOCUS(order=4, squaring=option).matrices(MUTATIONS) for option in (False, True))
    for order in range(4):
        np.testing.assert_allclose(plain[order], correlated, atol=1e-10)
        np.testing.assert_allclose(squaring[order] / squaring[order].max(), squared / squared.max())
        correlated, squared = np.corrcoef(correlated), squared @ squared


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("named", [True, False])
def test_survival_features_hide_self_similarity(order, named):
    mutations = MUTATIONS.assign(only_in_test=(np.arange(60) >= 40).astype(int))
    training, test = (ORACLES["shared"](rows, MUTATIONS[:40]) for rows in (MUTATIONS[:40], MUTATIONS[40:]))
    for step in range(order):
        if step:
            training, test = (ORACLES["pearson"](rows, training) for rows in (training, test))
        np.fill_diagonal(training, (training.sum(axis=0) - training.diagonal()) / 39)
    X = mutations if named else mutations.to_numpy()
    model = HOCUS(order=order)
    np.testing.assert_allclose(model.fit_transform(X[:40]), training, atol=1e-6)
    np.testing.assert_allclose(model.transform(X[::-1]), np.vstack([training, test])[::-1], atol=1e-6)


def test_a_new_patient_with_a_training_patients_profile_is_not_that_patient():
    model = HOCUS(order=1, similarity="jaccard").fit(MUTATIONS)
    assert model.transform(MUTATIONS[:1].set_axis(["new"]))[0, 0] == 1
    assert model.transform(MUTATIONS[:1])[0, 0] < 0.5


@pytest.mark.parametrize("name", SIMILARITIES)
@pytest.mark.parametrize("squaring", [False, True])
def test_empty_profiles_leave_every_order_finite(name, squaring):
    mutations = MUTATIONS.copy()
    mutations.iloc[:2] = 0
    model = HOCUS(order=4, similarity=name, squaring=squaring)
    assert np.isfinite(model.matrices(mutations)).all()
    assert np.isfinite(model.fit_transform(mutations)).all()


def test_a_constant_row_correlates_with_itself_only():
    expression = np.vstack([np.full((2, 90), 0.1), COPY_NUMBER])
    first = HOCUS(layer="expression", order=1).matrices(expression)[0]
    np.testing.assert_array_equal(first[:2], np.eye(2, 62))


@pytest.mark.parametrize(("layer", "name"), [("copy_number", "hamming"), ("expression", "pearson")])
def test_layers_have_their_own_default(layer, name):
    cohort = Cohort(COPY_NUMBER.index, {layer: COPY_NUMBER})
    first = HOCUS(layer=layer, order=1).matrices(cohort)[0]
    np.testing.assert_allclose(first, ORACLES[name](COPY_NUMBER, COPY_NUMBER), atol=1e-12)


def test_voxels_are_filtered_on_training_patients():
    model = HOCUS(layer="voxels", order=1).fit(MUTATIONS[:50])
    kept = MUTATIONS.loc[:, MUTATIONS[:50].sum() >= 15]
    assert 0 < kept.shape[1] < (MUTATIONS.sum() >= 15).sum()
    np.testing.assert_allclose(model.transform(MUTATIONS[50:]), ORACLES["hamming"](kept[50:], kept[:50]), 1e-6)


@pytest.mark.parametrize(
    ("options", "X", "message"),
    [
        ({"order": 5}, MUTATIONS, "order must be"),
        ({"similarity": "cosine"}, MUTATIONS, "similarity must be"),
        ({}, COPY_NUMBER, "0 and 1"),
        ({}, MUTATIONS[:1], "two patients"),
        ({"layer": "voxels"}, MUTATIONS[:9], "altered in at least 15"),
        ({"layer": "voxels", "network": Network.from_edges("A", "B")}, MUTATIONS, "only be crossed"),
        ({"layer": "copy_number"}, COPY_NUMBER.replace(2, np.nan), "missing values"),
        ({"layer": "copy_number"}, np.random.default_rng(0).random((9, 9)), "pearson"),
    ],
)
def test_unusable_input_is_refused(options, X, message):
    with pytest.raises(InputError, match=message):
        HOCUS(**options).fit(X)


def test_a_measured_feature_cannot_go_missing():
    with pytest.raises(InputError, match="G00000"):
        HOCUS(layer="copy_number").fit(COPY_NUMBER).transform(COPY_NUMBER.iloc[:, 1:])


def test_alignment_is_the_cosine_of_centred_kernels():
    matrices = HOCUS(order=2).matrices(MUTATIONS)
    centred = [[KernelCenterer().fit_transform(matrix).ravel()] for matrix in matrices]
    assert kernel_alignment(*matrices) == pytest.approx(1 - cdist(*centred, "cosine").item())
    assert kernel_alignment(matrices[0], np.full((60, 60), 0.1)) == 0


@pytest.mark.parametrize(
    ("alignments", "silhouettes", "expected"),
    [
        ([np.nan, 0.99, 0.5, 0.99], [0.2, 0.7, 0.4], (3, 3)),
        ([np.nan, 0.95, 0.99, 0.99], [0.2, 0.7, 0.7], (1, 3)),
        ([np.nan, 0.5, 0.5, 0.94], [np.nan, np.nan, -0.1], (4, 4)),
        ([np.nan, 0.5, 0.99, 0.99], [np.nan] * 3, (2, 2)),
    ],
)
def test_the_highest_order_that_adds_something_is_reported_at_its_best_silhouette(alignments, silhouettes, expected):
    rows = (
        pd.DataFrame(
            {"parameters": f'{{"order": {order}}}', "alignment": alignment, "clusters": count, "silhouette": silhouette}
            for order, alignment in enumerate(alignments, 1)
            for count, silhouette in enumerate(silhouettes, 2)
        )
        .assign(representation="hocus")
        .sample(frac=1, random_state=0)
    )
    row = rows.loc[by_silhouette(rows)]
    assert (json.loads(row["parameters"])["order"], row["clusters"]) == expected


def test_three_simulated_subtypes_are_found_and_chosen():
    hocus = HOCUS(order=2)
    first, second = hocus.matrices(MUTATIONS)
    found = find_consensus(KMeansClusterer(hocus.to_cluster(MUTATIONS)), [2, 3, 4], 50, seed=0, column_share=1)
    assert adjusted_rand_score(TRUTH, found["kmeans", 3].labels) == 1
    describe = Separation(second, hocus.alignment_).of
    rows = pd.DataFrame({"clusters": count, **describe(each)} for (_, count), each in found.items()).assign(
        representation="hocus", parameters='{"order": 2}'
    )
    row = rows.loc[by_silhouette(rows)]
    assert row["clusters"] == 3
    assert row["alignment"] == pytest.approx(kernel_alignment(first, second))
    assert row["silhouette"] == pytest.approx(silhouette_score(second, TRUTH))
    assert row["cdf_area"] == pytest.approx(40 / 59)
    assert np.isnan(cdf_area(np.full((3, 3), np.nan)))
