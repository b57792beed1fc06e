from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, NotEnoughData
from mutbench.representations.functional import Functional
from tests.twins.functional import looped_tests


@pytest.fixture(scope="module")
def cohort():
    """A quarter of the patients share an expression programme and, mostly, a mutation of G0."""
    rng = np.random.default_rng(0)
    patients, driven = pd.Index([f"P{number:02}" for number in range(60)]), np.arange(60) % 4 == 1
    mutations = rng.random((60, 8)) < 0.2
    mutations[:, 0], mutations[:, 7], mutations[0] = rng.random(60) < np.where(driven, 0.9, 0.05), 0, 0
    expression = rng.normal(size=(60, 40)) + 2 * np.outer(driven, rng.normal(size=40))
    expression[:, 3], expression[:, 4] = 1, expression[:, 4].round()
    layers = {
        "mutations": pd.DataFrame(mutations.astype(int), patients).add_prefix("G"),
        "expression": pd.DataFrame(expression, patients).add_prefix("E"),
    }
    return Cohort(patients, layers)


def assert_same_tests(found, expected):
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_dtype=False, rtol=1e-9, atol=0)


@pytest.mark.parametrize("ranks", [False, True])
@pytest.mark.parametrize("min_correlation", [None, 0.4])
def test_p_values_equal_a_loop_over_fisher_exact(cohort, ranks, min_correlation):
    expression = cohort.layer("expression")
    expression = expression[expression.var().nlargest(25).index]
    expression = expression.rank() if ranks else expression
    everyone = cohort.patients
    expected = looped_tests(cohort.mutations, expression, everyone, everyone, 10, min_correlation or -1)
    functional = Functional(10, 25, min_correlation, ranks).fit(cohort)
    assert_same_tests(functional.neighbourhoods(cohort).tests(), expected)


def test_new_patients_get_training_patients_as_neighbours(cohort):
    training, test = cohort.patients[:45], cohort.patients[45:]
    expected = looped_tests(cohort.mutations, cohort.layer("expression"), test, training, 10)
    functional = Functional(10).fit(cohort.select(training))
    assert_same_tests(functional.neighbourhoods(cohort.select(test)).tests(), expected)
    features = pd.DataFrame(functional.transform(cohort.select(test)), test, functional.features_).stack()
    called = expected[expected["p_left_out"] < 0.01]
    assert list(features.index[features == 1]) == list(zip(called["patient"], called["gene"], strict=True))
    assert set(called["gene"]) == {"G0"}


def test_a_training_patient_is_tested_as_a_new_one(cohort):
    one = cohort.select(["P05"])
    inside = Functional(10).fit(cohort).neighbourhoods(one).tests()
    assert len(inside)
    assert_same_tests(
        inside, Functional(10).fit(cohort.select(cohort.patients.drop("P05"))).neighbourhoods(one).tests()
    )


def test_patients_outside_training_change_nobody_elses_features(cohort):
    expression = cohort.layer("expression").copy()
    expression.iloc[50:, :20] *= 100
    altered = replace(cohort, layers={**cohort.layers, "expression": expression})
    results = []
    for version in (cohort, altered):
        functional = Functional(10, 15, ranks=True, significance=0.3)
        profiles = functional.profile(version)
        functional.learn(profiles[np.arange(40)])
        results.append(functional.apply(profiles[np.arange(50)]).toarray())
    assert results[0].any()
    np.testing.assert_array_equal(*results)


def test_a_neighbourhoods_genes_include_the_patients_own(cohort):
    nearest = cohort.layer("expression").T.corr()["P07"].nlargest(3).index
    genes = Functional(3).fit(cohort).neighbourhoods(cohort).mutated_genes()
    assert list(genes.loc["P07"]) == list(cohort.mutations.loc[nearest].any())


def test_empty_profiles_and_constant_expression_give_no_calls(cohort):
    assert not Functional(10).fit(cohort).transform(cohort.select(["P00"])).any()
    constant = replace(cohort, layers={**cohort.layers, "expression": cohort.layer("expression") * 0 + 0.1})
    assert not Functional(10, min_correlation=0.1).fit_transform(constant).any()


def test_unusable_cohorts_are_refused(cohort):
    with pytest.raises(InputError, match="with expression"):
        Functional().fit(cohort.mutations)
    with pytest.raises(InputError, match="P00"):
        Functional().fit(replace(cohort, layers={**cohort.layers, "expression": cohort.layer("expression")[1:]}))
    with pytest.raises(NotEnoughData, match="too few"):
        Functional(60).fit(cohort)
