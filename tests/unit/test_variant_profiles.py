"""The project's own method, and the baselines that use lists of genes."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mutbench import Cohort, Drivers, InputError, Pathways, Raw, VariantProfiles, read_gene_sets
from mutbench.representations.controls import WithAlleleFraction
from mutbench.representations.registry import METHODS
from mutbench.representations.shared.alterations import Alterations
from mutbench.representations.variant_profiles import OPTIONAL_PARTS, VARIANCES
from tests.unit.files import with_variants

CALLS = [
    ("P1", "TP53", "Missense_Mutation", 10, "p.R175H", 0.2),
    ("P1", "TP53", "Nonsense_Mutation", 20, "p.Arg213Ter", 0.3),
    ("P1", "KRAS", "Unknown", 30, None, 0.6),
    ("P2", "TP53", "Missense_Mutation", 11, "p.R175C", np.nan),
    ("P2", "EGFR", "Missense_Mutation", 40, None, 0.9),  # Not in the matrix.
    ("P9", "TP53", "Missense_Mutation", 10, None, 0.9),  # Not in the cohort.
]
MUTATIONS = pd.DataFrame({"EGFR": 0, "KRAS": [1, 0, 0], "TP53": [1, 1, 0]}, ["P1", "P2", "P3"])


def test_alterations_by_hand():
    columns = ["patient", "gene", "variant_class", "position", "protein_change", "allele_fraction"]
    found = Alterations.of(
        Cohort(MUTATIONS.index, {"mutations": MUTATIONS}, variants=pd.DataFrame(CALLS, columns=columns))
    )
    np.testing.assert_allclose(found.fractions.toarray(), [[0, 0.6, 0.3], [0, 0, 0], [0, 0, 0]])
    np.testing.assert_allclose(found.highest_fractions, [0.6, np.nan, 0])
    assert found.second_hits.toarray().tolist() == [[0, 1, 1], [0, 0, 0], [0, 0, 0]]
    assert found.truncating.toarray().tolist() == [[0, 0, 1], [0, 0, 0], [0, 0, 0]]
    assert found.classified.toarray().tolist() == [[0, 0, 1], [0, 0, 1], [0, 0, 0]]
    carriers = dict(zip(found.sites.genes, found.sites.matrix.sum(axis=0), strict=True))
    assert carriers == {"KRAS at 30": 1, "TP53 residue 175": 2, "TP53 residue 213": 1}


@pytest.fixture(scope="module")
def cohort(simulated_cohort):
    return with_variants(simulated_cohort)


def test_each_block_has_its_variance_and_can_be_left_out(cohort, simulated_network):
    def spread(without):
        return VariantProfiles(simulated_network, without).fit_transform(cohort).var(axis=0, dtype=float).sum()

    assert set(OPTIONAL_PARTS) == set(METHODS["mutbench"].parameters["without"]["enum"])
    for name, variance in VARIANCES.items():
        assert spread(name) == pytest.approx(sum(VARIANCES.values()) - variance, rel=1e-4)
    with pytest.raises(InputError, match="without must be"):
        spread("luck")


def test_without_variants_it_is_what_the_matrix_alone_gives(cohort, simulated_network):
    blind = VariantProfiles(simulated_network, "variants").fit_transform(cohort)
    model = VariantProfiles(simulated_network).fit(cohort.mutations)
    np.testing.assert_array_equal(blind, model.transform(cohort))
    assert set(model.scales_) == {"burden", "burden_curve", "genes", "load", "neighbourhoods"}


def test_a_patient_without_fractions_gets_average_ones(cohort, simulated_network):
    model = VariantProfiles(simulated_network).fit(cohort)
    features = pd.DataFrame(model.transform(cohort.mutations), columns=model.get_feature_names_out())
    features = features[cohort.mutations.any(axis=1).to_numpy()]
    assert not features.filter(like="allele fraction").any(axis=None) and features["purity"].nunique() == 1
    known = model.transform(cohort)[:, features.columns.get_loc("purity")]
    assert features["purity"].iloc[0] == pytest.approx(known.mean())


def test_no_row_depends_on_other_patients_or_on_the_order_of_calls(cohort, simulated_network):
    model, few = VariantProfiles(simulated_network).fit(cohort), cohort.select(cohort.patients[:7])
    few = replace(few, variants=few.variants.sample(frac=1, random_state=0))
    np.testing.assert_array_equal(model.transform(few), model.transform(cohort)[:7])


def test_the_control_for_purity_adds_one_column_with_its_share(cohort):
    features = WithAlleleFraction(Raw()).fit_transform(cohort)
    highest = cohort.variants.groupby("patient")["allele_fraction"].max().reindex(cohort.patients, fill_value=0)
    assert np.corrcoef(features[:, -1], highest.rank())[0, 1] == pytest.approx(1)
    assert features[:, -1].var() == pytest.approx(0.15 * features[:, :-1].var(axis=0).sum(), rel=1e-3)


def test_drivers_and_pathways_from_a_table_and_a_gmt_file(tmp_path):
    (tmp_path / "table.tsv").write_text("Pathway\tGene\tRole\nRAS\tKRAS\tOG\nRAS\tNF1\tTSG\n")
    (tmp_path / "sets.gmt").write_text("p53\tabout\tTP53\tMLL2\nRAS\tabout\tTP53\n")
    sets = read_gene_sets([tmp_path / "table.tsv", tmp_path / "sets.gmt"])
    assert sets.members == {"RAS": ["KRAS", "NF1", "TP53"], "p53": ["KMT2D", "TP53"]}
    assert Drivers(sets).fit_transform(MUTATIONS).tolist() == [[0, 1, 0, 1], [0, 0, 0, 1], [0, 0, 0, 0]]
    assert Pathways(sets).fit_transform(MUTATIONS).tolist() == [[1, 1], [1, 1], [0, 0]]
