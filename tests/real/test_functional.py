import pytest

from mutbench import read_cohort
from mutbench.io.source import Source
from mutbench.representations.functional import Functional
from mutbench.representations.shared.coexpression import coexpression_network
from tests.twins.coexpression import spearman_edges


@pytest.fixture(scope="module")
def cohort(mirror):
    expression = Source(mirror("datasets_csv_mutsig/tcga_brca_all_clean.csv.zip"), "PORPOISE BRCA", suffix="_rnaseq")
    return read_cohort(mirror("Firehose/BRCA.RDs"), expression=expression).having("expression")


def test_in_breast_cancer_tp53_is_mostly_functional_and_ttn_hardly_ever(cohort):
    tests = Functional(ranks=True).fit(cohort).neighbourhoods(cohort).tests()
    shares = (tests[["p_counted", "p_left_out"]] < 0.01).groupby(tests["gene"]).mean()
    assert (shares.loc["TP53"] > 0.5).all()
    assert (shares.loc["TTN"] < 0.05).all()


def test_breast_cancer_coexpression_edges_equal_spearmanr(cohort):
    expression = cohort.layers["expression"]
    assert (coexpression_network(expression).adjacency.toarray() == spearman_edges(expression)[1]).all()
