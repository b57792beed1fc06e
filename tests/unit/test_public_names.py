"""The names that `mutbench` offers: documented, typed, and at home in scikit-learn."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.utils.estimator_checks import check_estimator

import mutbench
from mutbench.data.gene_sets import GeneSets
from mutbench.data.ontology import Ontology
from mutbench.paths import ROOT

PUBLIC = {name: getattr(mutbench, name) for name in mutbench.__all__}
ESTIMATORS = [name for name, each in PUBLIC.items() if inspect.isclass(each) and issubclass(each, BaseEstimator)]
PRIORS = {
    "gene_sets": GeneSets.from_members({"set": "AB"}),
    "network": mutbench.Network.from_edges("AB", "BC"),
    "ontology": Ontology.from_pairs({"root": "root", "leaf": "leaf"}, [("root", "leaf")], [("A", "leaf")]),
}
NEED_OTHER_INPUT = re.compile(
    "matrix of 0 and 1|one column for each of the|y must be a structured array|need a cohort with expression"
    "|cannot use negative values"
)
"""scikit-learn's checks fit on any real numbers. These messages refuse all but 0/1 mutations, outcomes and the like."""
OTHER_WORDS = {"check_complex_data", "check_dtype_object", "check_estimators_empty_data_messages"}
"""These expect bad input to be refused in scikit-learn's own words."""


@pytest.mark.parametrize("name", PUBLIC)
def test_the_docs_and_the_docstring_cover_it(name):
    public = PUBLIC[name]
    assert f"`{name}" in (ROOT / "docs/library.md").read_text() or f"({name}" in (ROOT / "docs/library.md").read_text()
    methods = [getattr(public, each) for each in ("fit", "transform", "predict", "query") if hasattr(public, each)]
    for documented in [public, *methods] if name != "InputError" else []:
        text = inspect.getdoc(documented)
        assert re.search(r"\n(Parameters|Attributes)\n---", text)
        for parameter in inspect.signature(documented).parameters.values():
            if parameter.name != "self" and parameter.kind != parameter.VAR_KEYWORD:
                assert re.search(rf"^(\w+, )*{parameter.name}(, \w+)* : ", text, re.MULTILINE), parameter.name
                assert parameter.annotation is not parameter.empty


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ESTIMATORS)
def test_scikit_learns_checks_pass_but_for_those_that_need_other_input(name):
    needed = inspect.signature(PUBLIC[name]).parameters
    priors = {key: prior for key, prior in PRIORS.items() if key in needed and needed[key].default is not None}
    small = {"n_clusters": 2, "subsamples": 5} if name == "ConsensusNMF" else {}
    results = check_estimator(PUBLIC[name](**priors, **small), on_fail=None)
    faults = {
        result["check_name"]: f"{result['exception']} {result['exception'].__cause__} {result['exception'].__context__}"
        for result in results
        if result["status"] == "failed"
    }
    assert {check for check, said in faults.items() if not NEED_OTHER_INPUT.search(said)} <= OTHER_WORDS
    passed = {result["check_name"] for result in results if result["status"] == "passed"}
    assert passed >= {"check_estimator_cloneable", "check_get_params_invariance", "check_set_params"}


@pytest.fixture
def frame(simulated_cohort):
    return simulated_cohort.mutations.iloc[:40, ::-1]


@pytest.mark.parametrize("name", ["Raw", "HOCUS", "Burden"])
@pytest.mark.parametrize("bare", [np.asarray, sparse.csr_array])
def test_columns_without_names_are_those_of_fit(name, bare, frame):
    expected = PUBLIC[name]().fit(frame).transform(frame)
    assert expected.any()
    for trained, new in (frame, bare(frame.to_numpy())), (bare(frame.to_numpy()), frame):
        found = PUBLIC[name]().fit(trained).transform(new)
        np.testing.assert_allclose(sparse.csr_array(found).toarray(), expected, atol=1e-6)
    with pytest.raises(mutbench.InputError, match="columns of `fit`"):
        PUBLIC[name]().fit(frame).transform(bare(frame.to_numpy()[:, 1:]))


def test_columns_that_could_be_in_either_order_are_refused():
    frame = pd.DataFrame(np.eye(3, dtype=int), columns=list("CBA"))
    with pytest.raises(mutbench.InputError, match="order"):
        mutbench.NSQN(PRIORS["network"]).fit(frame).transform(frame.to_numpy())


@pytest.mark.parametrize("patients", [slice(20), slice(None)])
def test_a_score_needs_an_outcome_for_each_patient(simulated_cohort, patients):
    X, y = simulated_cohort.mutations, simulated_cohort.y
    with pytest.raises(mutbench.InputError, match="patients but y has 40"):
        mutbench.SparseSurvivalSVM().fit(X, y).score(X[patients], y[:40])
