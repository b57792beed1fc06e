"""Files as their publishers wrote them, read without settings. Each R file takes 5 to 30 seconds."""

import pandas as pd
import pytest

from mutbench import InputError, read_cohort, read_network
from mutbench.io.source import Source
from mutbench.io.text.sheets import convert
from tests.unit.files import noted


def sizes(cohort):
    return len(cohort.patients), len(cohort.outcome), cohort.outcome["event"].sum()


@pytest.fixture(scope="module")
def converted(mirror, tmp_path_factory):
    def converted(ending, **layout):
        target = tmp_path_factory.mktemp("converted") / "copy.zip"
        convert(Source.of(mirror(ending), **layout), target)
        return target

    return converted


@pytest.fixture(scope="module")
def cdr(converted):
    return converted("TCGA-CDR-SupplementalTableS1_v2.xlsx", sheet="TCGA-CDR")


def test_maftools_laml(mirror):
    cohort = read_cohort(mirror("tcga_laml.maf.gz"), mirror("tcga_laml_annot.tsv"))
    table = pd.read_table(mirror("tcga_laml_annot.tsv"), index_col=0).reindex(cohort.patients)
    usable = table[table["days_to_last_followup"].between(1, 1e5)]
    assert sizes(cohort) == (193, len(usable), usable["Overall_Survival_Status"].sum())
    assert cohort.mutations.sum().nlargest(3).to_dict() == {"FLT3": 52, "DNMT3A": 48, "NPM1": 33}


def test_gdc_style_uvm(mirror):
    cohort = read_cohort(mirror("test.mutect2.maf.gz"))
    assert len(cohort.patients) == 80
    assert set(cohort.mutations.sum().nlargest(2).index) == {"GNAQ", "GNA11"}


def test_msk_glioma(mirror):
    assert len(read_cohort(mirror("data_mutations_extended.txt")).patients) == 89


def test_granges_with_cbioportal_clinical_files(mirror):
    patients = mirror("data_clinical_patient.txt")
    cohort = read_cohort(mirror("skcm_tcga.rda"), patients, samples=mirror("data_clinical_sample.txt"))
    months = pd.read_table(patients, skiprows=4, index_col="PATIENT_ID")["OS_MONTHS"].reindex(cohort.patients)
    assert len(cohort.patients) == 264
    assert cohort.outcome["time"].to_dict() == pytest.approx((months[months > 0] * 365.25 / 12).to_dict())


@pytest.mark.parametrize(
    ("name", "patients"), [("LUAD", 530), ("HNSC", 510), ("OV", 376), ("UCEC", 248), ("BLCA", 395), ("COAD", 315)]
)
def test_pynbs_lists_and_survival_tables(mirror, name, patients):
    survival = mirror(f"{name}.clin.merged.surv.txt")
    cohort = read_cohort(mirror(f"{name}_sm_data.txt"), survival)
    table = pd.read_csv(survival, index_col=0).reindex(cohort.patients).query("overall_survival > 0")
    assert sizes(cohort) == (patients, len(table), table["vital_status"].sum())


def test_extended_sif(mirror):
    path = mirror("test_sifnx_250.txt")
    rows = [line.split("\t")[:3] for line in path.read_text().partition("\n\n")[0].splitlines()[1:]]
    pairs = {frozenset((a, b)) for a, _, b in rows if a != b and "CHEBI:" not in a + b}
    assert read_network(path).n_edges == len(pairs)


def test_mc3_keeps_the_calls_of_amplified_dna(converted, cdr):
    calls = converted("MC3/OV.RDs")
    cohort = read_cohort(calls, cdr)
    assert (sizes(cohort), noted(cohort.intake, "redacted")) == ((411 - 26, 382, 215), 26)
    assert cohort.mutations.any(axis=1).mean() > 0.99
    with pytest.raises(InputError, match=r"empties .*wga"):
        read_cohort(calls, passing_filters=["PASS"])


def test_firehose_luad(mirror, cdr):
    assert sizes(read_cohort(mirror("Firehose/LUAD.RDs"), cdr)) == (533, 468, 170)


@pytest.mark.parametrize(
    ("name", "genes", "edges"),
    [
        ("bioGridNetworkHomoSapiens34133.rda", 16_069, 221_900),
        ("STRING_network.RData", 11_302, 273_210),
        ("pathway_common_all_02022014.PPI.sif.zip", 12_184, 182_910),
        ("HumanNet90_Symbol.txt", 7_939, 47_595),
        ("HM90.txt", 7_949, 47_641),
        ("CancerSubnetwork.txt", 2_288, 204_427),  # It has three genes under two symbols.
        ("hprd_edge_list", 9_205, 36_720),
    ],
)
def test_networks(mirror, name, genes, edges):
    network = read_network(mirror(name), genes=mirror("hprd_index_genes") if "hprd" in name else ())
    assert (len(network.genes), network.n_edges) == (genes, edges)
