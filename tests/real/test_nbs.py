"""`nbs` against stored labels, on the inputs behind them. `pytest -s` prints the adjusted Rand indices."""

import numpy as np
import pandas as pd
import pytest
from scipy.io import loadmat
from sklearn.metrics import adjusted_rand_score

from mutbench.clustering.consensus import find_consensus
from mutbench.clustering.netnmf.clusterer import NetNMFClusterer
from mutbench.data.network import Network
from mutbench.representations.smoothed import NBS
from tests.real.as_written import mutations_in, network_in


class SymmetricNBS(NBS):
    """pyNBS's run on Hofree's UCEC data departs from its default, and smooths symmetrically."""

    normalisation = "symmetric"


def subtypes(mutations, network, clusters, method=NBS):
    clusterer = NetNMFClusterer(method(network), mutations, min_drawn_mutations=11)
    return pd.Series(find_consensus(clusterer, [clusters], 100, seed=0)["netnmf", clusters].labels, mutations.index)


def agreement(labels, path):
    """Only Hofree's own files have a header."""
    stored = pd.read_csv(path, header=0 if "NBS_Results" in path.name else None, index_col=0).iloc[:, 0]
    index = adjusted_rand_score(stored, labels[stored.index])
    print(f"\n{path.name}: {len(stored)} patients, {stored.nunique()} subtypes, ARI {index:.2f}")
    return index


def hofree_mutations(path):
    """Patients by Entrez ids."""
    saved = loadmat(path, simplify_cells=True)
    patients = [barcode[:12] for barcode in saved["sample_id"]]
    mutations = pd.DataFrame(saved["gene_indiv_mat"], patients, saved["gene_id_all"].astype(int).astype(str))
    return mutations.T.groupby(level=0).max().T.sort_index()


@pytest.mark.parametrize(("cancer", "clusters"), [("BLCA", 4), ("COAD", 3), ("HNSC", 4), ("UCEC", 4)])
def test_subtypes_on_the_cancer_subnetwork_agree_with_those_of_pynbs(mirror, cancer, clusters):
    mutations = mutations_in(mirror(f"{cancer}_sm_data.txt"))
    labels = subtypes(mutations, network_in(mirror("CancerSubnetwork.txt")), clusters)
    assert agreement(labels, mirror(f"CancerSubnetwork_{cancer}_cluster_assignments.csv")) >= 0.7


def test_ovarian_subtypes_on_humannet_agree_with_those_of_pynbs_and_hofree(mirror):
    labels = subtypes(hofree_mutations(mirror("somatic_data_OV.mat")), network_in(mirror("HM90.txt")), 4)
    stored = ["Hofree_OV_cluster_assignments.csv", "Hofree_OV_NBS_Results.csv"]
    assert min([agreement(labels, mirror(name)) for name in stored]) >= 0.7


def test_uterine_subtypes_on_string_agree_with_those_of_pynbs_and_hofree(mirror):
    first, second = loadmat(mirror("PPI_STRING_v9.mat"))["adj_mat"].nonzero()
    ids = loadmat(mirror("entrez_to_idmat.mat"), simplify_cells=True)
    pairs = zip(ids["entrezid"], ids["keymat"], strict=True)
    genes = np.array([ensembl if pd.isna(entrez) else str(int(entrez)) for entrez, ensembl in pairs])
    network = Network.from_edges(genes[first], genes[second])
    labels = subtypes(hofree_mutations(mirror("somatic_data_UCEC.mat")), network, 3, SymmetricNBS)
    stored = ["Hofree_UCEC_cluster_assignments.csv", "Hofree_UCEC_2_cluster_assignments.csv"]
    assert min([agreement(labels, mirror(name)) for name in [*stored, "Hofree_UCEC_NBS_Results.csv"]]) >= 0.7
