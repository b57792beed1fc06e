"""The shared model, against scikit-survival's ridge Cox on explicitly scaled columns."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.util import Surv

from mutbench import NSQN, Burden, Raw
from mutbench.representations.clinical import Clinical
from mutbench.representations.controls import AfterCount, WithClinical
from mutbench.survival.cox import count_ridge
from mutbench.survival.cox.count_ridge import COUNT_COLUMNS, VARIANCES, CountRidge
from mutbench.survival.folds import Split, outer_folds
from mutbench.survival.nested import cross_validate


def cohort_with(effect, patients, genes, seed=0):
    random = np.random.default_rng(seed)
    mutations = (random.random((patients, genes)) < 0.2).astype(np.float32)
    death = random.exponential(np.exp(-effect * mutations[:, :5] @ [1, -1, 1, -1, 1]))
    return AfterCount(Raw()).fit_transform(mutations), Surv.from_arrays(death < 2, np.minimum(death, 2))


def fitted(X, y, unpenalised=0):
    everyone = np.arange(len(y))
    inner = [Split(everyone[everyone % 3 != fold], everyone[fold::3]) for fold in range(3)]
    search = CountRidge(y, inner, 0)
    return search.fit(X, unpenalised, int(search.scores(X, unpenalised).argmax()))


@pytest.mark.parametrize("storage", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(("patients", "genes", "free"), [(120, 10, 0), (40, 150, 0), (120, 12, 2)])
def test_it_is_ridge_cox_on_blocks_of_fixed_variance(storage, patients, genes, free):
    X, y = cohort_with(1, patients, genes)
    model = fitted(storage(X), y, free)
    *blocks, covariates = np.split(X.astype(float), [1, COUNT_COLUMNS, X.shape[1] - free], axis=1)
    wanted = 0.02, 0.02, model.setting["variance"]
    scaled = [
        block * np.sqrt(variance / block.var(axis=0).sum()) for block, variance in zip(blocks, wanted, strict=True)
    ]
    columns = np.hstack([*scaled, covariates])
    penalties = np.r_[np.ones(X.shape[1] - free), np.zeros(free)]
    expected = CoxPHSurvivalAnalysis(alpha=penalties).fit(columns, y).predict(columns)
    assert np.ptp(model.risk(X) - expected) < 1e-3


def test_a_stronger_signal_gets_a_wider_prior():
    chosen = [fitted(*cohort_with(effect, 600, 20)).setting["variance"] for effect in (0, 1.5)]
    assert chosen == [VARIANCES[0], VARIANCES[-1]]


def test_the_count_is_the_first_block_alone_and_covariates_stay_free(simulated_cohort):
    cohort = simulated_cohort.with_survival()
    assert AfterCount(Burden()).fit_transform(cohort).shape[1] == COUNT_COLUMNS
    clinical = AfterCount(Clinical()).fit(cohort)
    assert clinical.unpenalised_ == len(clinical.features_) - COUNT_COLUMNS > 0


def test_it_takes_a_yes_or_a_no(simulated_cohort):
    cohort = simulated_cohort.with_survival()
    yes = cohort.mutations[(cohort.mutations.mean() - 0.5).abs().idxmin()] == 1
    cohort = replace(cohort, outcome=cohort.outcome.assign(event=yes, time=2.0 - yes), yes_or_no=True)
    results = cross_validate(cohort, AfterCount(Raw()), None, CountRidge, outer_folds(cohort.outcome, 1, 2, 0), 2, 0)
    assert min(result.c_index for result in results) > 0.8


def test_the_inner_scores_are_the_likelihoods_of_separate_fits():
    X, y = cohort_with(1, 150, 10)
    inner = [Split(np.flatnonzero(np.arange(150) % 3 != fold), np.arange(fold, 150, 3)) for fold in range(3)]
    blocks = np.split(X.astype(float), [1, COUNT_COLUMNS], axis=1)
    for variance, score in zip(VARIANCES, CountRidge(y, inner, 0).scores(X, 0), strict=True):
        wanted = zip(blocks, (0.02, 0.02, variance), strict=True)
        columns, expected = np.hstack([block * np.sqrt(each / block.var(axis=0).sum()) for block, each in wanted]), []
        for train, test in inner:
            risk = CoxPHSurvivalAnalysis(alpha=1).fit(columns[train], y[train]).predict(columns[test])
            at_risk = y["time"][test] >= y["time"][test, None]
            expected.append((risk - np.log(at_risk @ np.exp(risk)))[y["event"][test]].sum())
        assert score == pytest.approx(np.mean(expected), abs=0.03)


def test_the_second_fit_is_that_of_the_representation_with_the_covariates(simulated_cohort, monkeypatch):
    monkeypatch.setattr(count_ridge, "VARIANCES", VARIANCES[1:2])
    cohort = simulated_cohort.with_survival()
    protocol = None, CountRidge, outer_folds(cohort.outcome, 1, 2, 0), 2, 0
    together = cross_validate(cohort, AfterCount(Raw()), *protocol, with_clinical=True)
    for result, apart in zip(together, cross_validate(cohort, AfterCount(WithClinical(Raw())), *protocol), strict=True):
        np.testing.assert_allclose(result.with_clinical.risk, apart.risk, atol=1e-4)
        assert list(result.with_clinical.features) == list(apart.features)
    bare = replace(cohort, covariates=cohort.covariates[[]])
    assert cross_validate(bare, AfterCount(Raw()), *protocol, with_clinical=True)[0].with_clinical is None


def test_leaving_out_the_least_variable_columns_hardly_moves_a_risk(simulated_cohort, simulated_network, monkeypatch):
    cohort = simulated_cohort.with_survival()
    X = AfterCount(NSQN(simulated_network)).fit_transform(cohort.mutations.iloc[:, :60])
    whole = fitted(X, cohort.y)
    monkeypatch.setattr(count_ridge, "WIDE", 10)
    spared = fitted(X, cohort.y)
    assert len(spared.columns) < 0.8 * len(whole.columns)
    assert np.corrcoef(spared.risk(X), whole.risk(X))[0, 1] > 0.999


def test_constant_features_score_what_the_count_alone_does():
    X, y = cohort_with(1.5, 300, 10)
    search = CountRidge(y, [Split(np.arange(200), np.arange(200, 300))], 0)
    constant = np.hstack([X[:, :COUNT_COLUMNS], np.ones((300, 3), np.float32)])
    assert search.scores(constant, 0) == pytest.approx(search.scores(X[:, :COUNT_COLUMNS], 0))
    assert search.scores(constant, 0).max() < search.scores(X, 0).max()
