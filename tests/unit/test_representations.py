import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.stats import rankdata
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from mutbench import NS, NSQN, Burden, InputError, NetNorM, Network, Raw, SimpNSQN, SparseSurvivalSVM, WeightedProfiles
from mutbench.representations.clinical import Clinical
from mutbench.representations.controls import WithClinical, WithCount, WithProxies
from mutbench.representations.shared import smoothing
from mutbench.representations.shared.quantiles import Ranked
from mutbench.representations.weighted import PRIOR_VARIANCES
from tests.twins import representations as twin


def random_case(seed, density=0.05):
    """It has isolated genes, several components and an empty profile."""
    random = np.random.default_rng(seed)
    genes = np.array([f"G{number:02d}" for number in range(50)])
    first, second = np.nonzero(np.triu(random.random((45, 45)) < density, 1))
    X = (random.random((30, 50)) < random.uniform(0, 0.3, (30, 1))).astype(int)
    X[0] = 0
    return pd.DataFrame(X, columns=genes), Network.from_edges(genes[first], genes[second], genes)


def test_netnorm_by_hand():
    network = Network.from_edges("AAAB", "BCDC")
    X = pd.DataFrame([[0, 0, 0, 1], [1, 1, 1, 1], [0, 0, 0, 0]], columns=list("ABCD"))
    # D gains its neighbour; of B and C, tied in degree, the later stays; an empty profile gets the last genes.
    assert NetNorM(network, k=2).fit_transform(X).tolist() == [[1, 0, 0, 1], [1, 0, 1, 0], [0, 0, 1, 1]]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("k", [1, 7, 50])
def test_netnorm_equals_its_definition(seed, k):
    X, network = random_case(seed)
    assert (NetNorM(network, k).fit_transform(X) == twin.netnorm(X.to_numpy(), network.adjacency.toarray(), k)).all()


def test_netnorm_takes_its_k_and_grid_from_counts_inside_the_network():
    network = Network.from_edges("ABCDEFGH", "BCDEFGHI")
    X = pd.DataFrame(np.tri(9, dtype=int), columns=list("ABCDEFGHI")).assign(OUTSIDE=1)
    model = NetNorM(network).fit(X)
    assert model.k_ == 5
    assert list(model.grid(model.profile(X))["k"]) == [3, 5, 7]


@pytest.mark.parametrize("density", [0.05, 0.4], ids=["sparse kernel", "dense products"])
@pytest.mark.parametrize("normalisation", ["symmetric", "random_walk"])
def test_smoothing_reaches_the_fixed_point(density, normalisation):
    X, network = random_case(1, density)
    W = twin.operator(network.adjacency, normalisation == "random_walk")
    alphas = [0, 0.1, 0.5, 0.9]
    smoothed = smoothing.Smoother(network, normalisation).smooth(sparse.csr_array(X.to_numpy()), alphas)
    for alpha, found in zip(alphas, smoothed, strict=True):
        assert np.allclose(found, twin.fixed_point(X, W, alpha), rtol=0, atol=1e-5)


def test_an_alpha_gives_the_same_alone_as_among_others(monkeypatch):
    X, network = random_case(2)
    together = [found for _, found in NS(network).profile_grid(X, {"alpha": [0.2, 0.9]})]
    monkeypatch.setattr(smoothing, "VALUES_HELD", 1)
    assert np.array_equal(together, [found for _, found in NS(network).profile_grid(X, {"alpha": [0.2, 0.9]})])


def test_nsqn_learns_its_target_in_fit():
    X, network = random_case(3)
    smoothed = NS(network).fit_transform(X)
    expected = twin.quantile_normalised(smoothed[20:], training=smoothed[:20])
    assert np.allclose(NSQN(network).fit(X[:20]).transform(X[20:]), expected, atol=1e-6)


def test_simpnsqn_takes_one_step():
    X, network = random_case(4)
    step = (0.3 * X.to_numpy() @ twin.operator(network.adjacency) + 0.7 * X.to_numpy()).round(6)
    found, target = SimpNSQN(network, 0.3).fit_transform(X), np.sort(step, axis=1).mean(axis=0)
    # Rounding can break a tie, so a value may take any of its tied ranks.
    lowest, highest = (target[rankdata(step, method, axis=1) - 1] for method in ("min", "max"))
    assert ((lowest - 1e-5 < found) & (found < highest + 1e-5)).all()


def test_tied_values_take_the_lowest_or_the_average_rank():
    values = np.array([[2, -0.0, 2, 0, 2, 5]])
    assert Ranked.of(values.copy()).ranks.tolist() == [[2, 0, 2, 0, 2, 5]]
    assert Ranked.of(values, "average").ranks.tolist() == [[3, 0, 3, 0, 3, 5]]


@pytest.mark.parametrize("method", [Raw, NetNorM, NS, NSQN, SimpNSQN])
def test_any_form_of_the_same_mutations_gives_the_same_features(method):
    X, network = random_case(5)
    X["G07"] = 0
    model = method(network).fit(X)
    expected = model.transform(X)
    assert list(model.get_feature_names_out()) == list(network.genes)
    assert np.array_equal(clone(model).fit_transform(X.to_numpy()), expected)
    assert np.array_equal(sparse.csr_array(model.transform(sparse.csc_matrix(X))).toarray(), expected)
    assert np.array_equal(model.transform(X.iloc[:, ::-1].drop(columns="G07").assign(OUTSIDE=1)), expected)
    assert np.array_equal(model.transform(X[4:5]), expected[4:5])


def test_bad_input_is_named():
    X, network = random_case(0)
    for model, data, message in [
        (NetNorM(network), X * 2, "0 and 1"),
        (NetNorM(network), X.to_numpy()[:, 1:], "one column for each"),
        (NetNorM(network, 51), X, "k must be"),
        (NSQN(network, 1), X, "alpha must be"),
    ]:
        with pytest.raises(InputError, match=message):
            model.fit(data)


def test_a_pipeline_can_be_tuned(simulated_cohort, simulated_network):
    pipeline = make_pipeline(NetNorM(simulated_network), SparseSurvivalSVM())
    grid = {"netnorm__k": [8, 12], "sparsesurvivalsvm__C": [1e-6, 0.03]}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(simulated_cohort.mutations, simulated_cohort.y)
    assert search.best_params_["sparsesurvivalsvm__C"] == 0.03
    assert set(search.cv_results_["mean_test_score"][::2]) == {0.5}  # the empty models


def test_burden_keeps_the_order_of_unseen_counts_and_is_clustered_as_a_count():
    X = np.tri(12, dtype=int)
    assert (np.diff(Burden().fit(X[3:8:2]).transform(X).ravel()) > 0).all()
    assert Burden().to_cluster(X).ravel().tolist() == list(range(1, 13))


def test_the_count_and_proxies_columns():
    X, network = random_case(6)
    counts = X.sum(axis=1).to_numpy()
    assert np.allclose(WithCount(Raw(network)).fit_transform(X)[:, -1], counts / counts.std())
    features = WithProxies(NetNorM(network)).at({"k": 6}).fit_transform(X)
    proxies = np.where(counts < 6, counts, 0)
    assert np.allclose(features[:, -1], proxies / proxies.std())
    assert (features[:, :-1].sum(axis=1) == 6).all()


def test_clinical_features_are_scaled_on_training_patients_and_skip_constants(simulated_cohort):
    table = pd.DataFrame({"age": [50, 60, np.nan, 70, 60, 60, 90], "sex": "F", "stage": [*"AAABBB", "C"]})
    model = Clinical().fit(table[:6])
    assert list(model.get_feature_names_out()) == ["age", "stage=A", "stage=B"]
    assert np.allclose(model.transform(table)[[2, 6]], [[0, 1, -1], [30 / 40**0.5, -1, -1]])
    both = WithClinical(Raw()).fit(simulated_cohort)
    assert both.features_[-both.unpenalised_] == "age"


def test_each_block_of_the_own_method_has_its_prior_variance(simulated_cohort, simulated_network):
    model = WeightedProfiles(simulated_network)
    features = pd.DataFrame(model.fit_transform(simulated_cohort), columns=model.get_feature_names_out())
    blocks = {"burden": "burden$", "burden_curve": "burden_near", "genes": "SIMG", "neighbourhoods": "near_"}
    for block, prefix in blocks.items():
        assert features.filter(regex=f"^{prefix}").var(ddof=0).sum() == pytest.approx(PRIOR_VARIANCES[block], rel=1e-3)
    assert features.filter(regex="^near_").corrwith(features["burden"]).abs().max() < 1e-3
    assert not any(
        name.startswith("near_") for name in model.at({"without": "neighbourhoods"}).fit(simulated_cohort).features_
    )


@pytest.mark.parametrize("normalisation", ["symmetric", "random_walk"])
def test_many_patients_on_a_panel_are_smoothed_as_each_would_be_alone(simulated_network, normalisation):
    X = np.zeros((smoothing.MANY_PATIENTS, len(simulated_network.genes)), np.float32)
    X[:, ::9] = np.random.default_rng(0).random(X[:, ::9].shape) < 0.1
    smoother, calls = smoothing.Smoother(simulated_network, normalisation), sparse.csr_array(X)
    together, few = smoother.smooth(calls, [0.3, 0.9]), smoother.smooth(calls[:20], [0.3, 0.9])
    np.testing.assert_allclose(together[:, :20], few, atol=1e-6)
