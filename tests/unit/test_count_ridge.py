"""The shared model, against scikit-survival's ridge Cox on explicitly scaled columns."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.util import Surv

from mutbench import Burden, Raw
from mutbench.representations.clinical import Clinical
from mutbench.representations.controls import AfterCount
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
    return CountRidge(y, inner, 0).fit(X, unpenalised, 0)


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
