import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.util import Surv

from mutbench.data.cohort import Cohort
from mutbench.loading import load
from mutbench.representations.baselines import Raw
from mutbench.representations.controls import WithClinical
from mutbench.survival import forest
from mutbench.survival.cox import elastic_net as coxnet
from mutbench.survival.cox.ridge import RidgeCoxSearch
from mutbench.survival.folds import Split, outer_folds
from mutbench.survival.nested import cross_validate
from mutbench.survival.pairs import Pairs
from mutbench.survival.registry import MODELS
from tests.twins.coxnet import full_path, on_every_column

NAMES = ["coxnet", "ridge_cox", "forest"]
HALVES = [Split(np.arange(60), np.arange(60, 120)), Split(np.arange(60, 120), np.arange(60))]


def planted(seed=0, genes=400, clinical=0):
    random = np.random.default_rng(seed)
    X = np.c_[random.random((120, genes)) < np.r_[0.5, np.full(genes - 1, 0.1)], random.normal(size=(120, clinical))]
    time = np.ceil(50 * random.exponential(np.exp(-2 * X[:, 0] - X[:, genes:].sum(axis=1) / 2)))
    return X.astype(np.float32), Surv.from_arrays(random.random(120) < 0.7, time)


@pytest.fixture(autouse=True)
def small_forest(monkeypatch):
    monkeypatch.setattr(forest, "TREES", 10)


@pytest.mark.parametrize("storage", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("clinical", [0, 2])
def test_screened_elastic_net_is_the_full_one(storage, clinical, monkeypatch):
    monkeypatch.setattr(coxnet, "COLUMNS_A_ROUND", 3)
    X, y = planted(clinical=clinical)
    _, path = coxnet.coxnet_paths(storage(X), y, [HALVES[0].train, np.arange(10, 120)], clinical)
    X, y = X[10:], y[10:]
    scales = np.r_[np.full(400, path.scale), np.ones(clinical)]
    expected = full_path(X / scales, y, path.alphas, clinical) / scales
    assert path.converged.all()
    assert 5 < np.count_nonzero(expected[-1]) <= len(path.columns) < 200
    np.testing.assert_allclose(on_every_column(path, X.shape[1]), expected, atol=5e-3)


def test_elastic_net_ignores_units():
    X, y = planted()
    small, usual = (coxnet.coxnet_paths(scaled, y, [np.arange(120)], 0)[0] for scaled in (X / 1024, X))
    np.testing.assert_allclose(small.coefficients / 1024, usual.coefficients, atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_elastic_net_is_optimal_on_mutations_seen_once(seed):
    random = np.random.default_rng(seed)
    X = (random.random((200, 3000)) < 0.004).astype(float)
    event, time = random.random(200) < 0.3, random.exponential(size=200)
    (path,) = coxnet.coxnet_paths(sparse.csr_array(X), Surv.from_arrays(event, time), [np.arange(200)], 0)
    weights, penalty = on_every_column(path, 3000)[-1] * path.scale, path.alphas[-1] / 2
    at_risk = (time >= time[event, None]) * np.exp(X @ weights / path.scale)
    slope = (event - (at_risk / at_risk.sum(axis=1, keepdims=True)).sum(axis=0)) @ X / path.scale / 200
    assert path.converged.all() and np.count_nonzero(weights) > 50
    assert np.abs(slope[weights == 0]).max() <= 1.001 * penalty
    np.testing.assert_allclose(slope[weights != 0], penalty * (np.sign(weights) + weights)[weights != 0], rtol=1e-3)


def test_an_unfinished_elastic_net_says_so(monkeypatch):
    monkeypatch.setattr(coxnet, "MOST_STEPS", 1)
    X, y = planted(clinical=1)
    assert coxnet.CoxnetSearch(y, HALVES, 0).fit(X, 1, 5).setting["converged"] is False


@pytest.mark.parametrize("storage", [np.asarray, sparse.csr_array])
def test_ridge_is_scikit_survivals_with_clinical_data_unpenalised(storage):
    X, y = planted(genes=40, clinical=2)
    model = RidgeCoxSearch(y, HALVES, 0).fit(storage(X), 2, 2)
    expected = CoxPHSurvivalAnalysis(alpha=np.r_[np.full(40, model.setting["penalty"]), 0, 0]).fit(X, y)
    np.testing.assert_allclose(model.coefficients, expected.coef_, atol=1e-4)


def test_forest_keeps_the_most_variable_columns_and_the_clinical_ones(monkeypatch):
    monkeypatch.setattr(forest, "MOST_COLUMNS", 1)
    X, y = planted(clinical=2)
    X[:, -2:] /= 100
    assert list(forest.ForestSearch(y, HALVES, 0).fit(sparse.csr_array(X), 2, 0).columns) == [0, 400, 401]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("storage", [np.asarray, sparse.csr_array])
def test_constant_features_give_equal_risks(name, storage):
    X, y = storage(np.ones((120, 3), np.float32)), planted()[1]
    search = load(MODELS[name].search)(y, HALVES, 0)
    assert np.isfinite(scores := search.scores(X, 0)).all()
    assert np.ptp(search.fit(X, 0, len(scores) - 1).risk(X)) < 1e-9


@pytest.mark.parametrize("name", NAMES)
def test_clinical_data_alone_are_fitted(name):
    X, y = planted(clinical=2)
    search = load(MODELS[name].search)(y, HALVES, 0)
    risk = search.fit(X[:, -2:], 2, int(search.scores(X[:, -2:], 2).argmax())).risk(X[:, -2:])
    assert Pairs.of(y).concordance(risk) > Pairs.of(y).concordance(X[:, -2:].sum(axis=1)) - 0.02 > 0.55


@pytest.mark.parametrize("name", NAMES)
def test_every_fold_is_scored_and_the_signal_found(name):
    X, y = planted(genes=20, clinical=1)
    table = pd.DataFrame(X).add_prefix("column")
    cohort = Cohort(table.index, {"mutations": table.iloc[:, :-1]}, pd.DataFrame(y), table.iloc[:, -1:])
    folds = outer_folds(cohort.outcome, 1, 3, 0)
    results = cross_validate(cohort, WithClinical(Raw()), None, load(MODELS[name].search), folds, 2, 0)
    assert len(results) == 3
    assert np.mean([result.c_index for result in results]) > 0.65
