import pytest

from mutbench import read_cohort
from mutbench.clustering.consensus import find_consensus
from mutbench.clustering.kmeans import KMeansClusterer
from mutbench.representations.hocus import HOCUS


@pytest.fixture(scope="module")
def gbm(mirror):
    return read_cohort(mirror("Firehose/GBM.RDs"), min_mutations=1)


@pytest.mark.parametrize("seed", range(10))
def test_gbm_has_a_tp53_cluster_that_holds_the_idh1_mutants(gbm, seed):
    """Published: 65 patients, all with TP53, hold all 14 with IDH1; the other clusters have 0 and 14 TP53."""
    clusterer = KMeansClusterer(HOCUS(order=3).to_cluster(gbm))
    labels = find_consensus(clusterer, [3], 1000, seed, column_share=1)["kmeans", 3].labels
    counts = gbm.mutations[["TP53", "IDH1"]].assign(patients=1).groupby(labels).sum().sort_values("TP53")
    without, mixed, mutant = counts.itertuples()
    assert 60 <= mutant.patients == mutant.TP53 <= 72
    assert mutant.IDH1 == counts["IDH1"].sum() == 14
    assert without.TP53 == 0
    assert 8 <= mixed.TP53 <= 20
