import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.metrics import adjusted_rand_score

from mutbench import read_cohort
from mutbench.representations.gene_ontology import GOONMF, GOProfiles
from mutbench.representations.shared import onmf
from mutbench.representations.shared.calls import Calls
from mutbench.representations.shared.descent import Descent
from tests.twins.ontology import plain_onmf, real_ontology, squared_error


@pytest.fixture(scope="module")
def ontology():
    return real_ontology() or pytest.skip("needs MUTBENCH_ONTOLOGY, a folder of Gene Ontology files")


@pytest.fixture(scope="module")
def ucec(mirror, ontology):
    return read_cohort(mirror("Firehose/UCEC.RDs"), mirror("TCGA-CDR*.xlsx"), min_mutations=10)


def test_pushing_down_keeps_each_patients_total(ontology, ucec):
    calls = Calls.of(ucec, ontology.genes).matrix
    totals = Descent(ontology).of_calls(calls).sum(axis=1)
    np.testing.assert_allclose(totals, (calls @ ontology.annotations).sum(axis=1), rtol=1e-5)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("subtypes", [3, 4])
def test_ucec_subtypes_follow_histology_by_grade(ontology, ucec, subtypes, seed):
    """Published: a chi-square of 170 with three subtypes, and 177 with four."""
    labels = GOONMF(ontology, n_components=subtypes, random_state=seed).fit(ucec).labels_
    kinds = ucec.annotations["histological_type"] + ucec.annotations["histological_grade"]
    assert chi2_contingency(pd.crosstab(labels, kinds)).statistic == pytest.approx(170, abs=15)


@pytest.mark.parametrize("subtypes", [3, 4])
def test_the_sketch_finds_the_subtypes_of_plain_updates(ontology, ucec, subtypes):
    X = GOProfiles(ontology).fit_transform(ucec)
    found = onmf.OrthogonalNMF(X, 0).factorise(subtypes)
    plain = plain_onmf(X, subtypes, onmf.STARTS, onmf.SKETCH_UPDATES + onmf.FINAL_UPDATES)
    assert squared_error(X, found.loadings, found.basis) < 1.02 * squared_error(X, *plain)
    assert adjusted_rand_score(found.labels, onmf.Factors(*plain).labels) > 0.9
