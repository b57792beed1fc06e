import numpy as np
import pytest
from scipy import sparse
from sksurv.metrics import concordance_index_censored
from sksurv.util import Surv

from mutbench import InputError, SparseSurvivalSVM
from mutbench.survival.best_gene import BestGene
from mutbench.survival.folds import Fold, inner_splits
from mutbench.survival.pairs import Pairs
from mutbench.survival.svm.estimator import SVMSearch
from tests.twins.svm import comparable_pairs, linear_svc, objective, pair_rows


def problem(seed, binary, patients=60, features=80):
    """With tied times, and with constant and repeated columns."""
    random = np.random.default_rng(seed)
    X = (random.random((patients, features)) < 0.15) * 1.0 if binary else random.normal(3, 1, (patients, features))
    X[:, -1], X[:, -2], X[:, -3] = 1, 0, X[:, 0]
    time = np.ceil(8 * random.exponential(np.exp(X[:, 1] - X[:, 0])))
    return X, Surv.from_arrays(random.random(patients) < 0.7, time)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("C", [0.002, 0.03, 3])
def test_the_objective_is_that_of_linear_svc_on_explicit_pairs(seed, binary, C):
    X, y = problem(seed, binary)
    theirs = objective(X, y, linear_svc(*pair_rows(X, y), C, tol=1e-6, max_iter=3000), C)
    for form in X, X.astype(np.float32), sparse.csr_array(X):
        assert objective(X, y, -SparseSurvivalSVM(C).fit(form, y).coef_, C) <= theirs * (1 + 1e-4)


def test_risk_is_higher_for_an_earlier_death():
    X, y = problem(0, binary=False, patients=200)
    model = SparseSurvivalSVM().fit(X, y)
    assert model.coef_[0] + model.coef_[-3] > 0 > model.coef_[1]
    assert np.allclose(model.predict(X), X @ model.coef_)
    assert model.score(X, y) > 0.7


def test_the_first_feature_enters_at_the_smallest_c():
    X, y = problem(1, binary=True)
    smallest = SparseSurvivalSVM().fit(X, y).C_ / 4
    assert not SparseSurvivalSVM(0.99 * smallest).fit(X, y).coef_.any()
    assert SparseSurvivalSVM(1.02 * smallest).fit(X, y).coef_.any()


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_the_default_c_does_not_depend_on_the_scale_of_the_features(scale):
    X, y = problem(2, binary=False)
    scaled = SparseSurvivalSVM().fit(X * scale, y).predict(X * scale)
    assert np.allclose(scaled, SparseSurvivalSVM().fit(X, y).predict(X), atol=0.02)


@pytest.mark.parametrize("storage", [np.asarray, sparse.csr_array])
def test_a_feature_far_from_zero_fits_as_the_same_near_it(storage):
    X, y = problem(2, binary=False)
    shifted = SparseSurvivalSVM(0.01).fit(storage(X + 1e5), y)
    assert np.allclose(shifted.coef_ @ X.T, SparseSurvivalSVM(0.01).fit(X, y).predict(X), atol=0.02)


def test_constant_features_give_an_empty_model():
    _, y = problem(0, binary=True)
    assert not SparseSurvivalSVM().fit(np.full((60, 3), 0.1, np.float32), y).coef_.any()


def test_warm_starts_score_as_cold_fits_do():
    X, y = problem(3, binary=False, patients=100, features=30)
    splits, values = inner_splits(y, 3, Fold(1, 1, None), 0), [0.001, 0.01]
    search = SVMSearch(y, splits, C=values)
    search.scores(X[::-1].copy())
    cold = [[SparseSurvivalSVM(C).fit(X[a], y[a]).score(X[b], y[b]) for C in values] for a, b in splits]
    assert np.allclose(search.scores(X), np.mean(cold, axis=0), atol=0.003)


@pytest.mark.parametrize("seed", range(10))
def test_concordance_and_balance_equal_those_of_listed_pairs(seed):
    X, y = problem(seed, binary=True)
    risk, pairs = X[:, :4].sum(axis=1), Pairs.of(y)
    assert pairs.concordance(risk) == pytest.approx(concordance_index_censored(y["event"], y["time"], risk)[0])
    dead, survivor = comparable_pairs(y)
    assert np.array_equal(pairs.balance(), np.bincount(survivor, minlength=60) - np.bincount(dead, minlength=60))
    assert pairs[np.arange(30)].concordance(risk[:30]) == Pairs.of(y[:30]).concordance(risk[:30])


def test_the_best_gene_has_the_best_training_concordance():
    X, y = problem(4, binary=True)
    best = max(Pairs.of(y).concordance(sign * column) for column in X.T for sign in (1, -1))
    assert Pairs.of(y).concordance(BestGene(y, [], 0).fit(sparse.csr_array(X), 0, 0).risk(X)) == pytest.approx(best)


def test_bad_input_is_named():
    X, y = problem(0, binary=True)
    censored = y.copy()
    censored["event"] = False
    for C, outcome, message in [
        (1, y["time"], "structured"),
        (1, y[1:], "patients"),
        (0, y, "C must"),
        (1, censored, "outlived"),
    ]:
        with pytest.raises(InputError, match=message):
            SparseSurvivalSVM(C).fit(X, outcome)
