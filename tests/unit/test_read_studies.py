"""Whole cBioPortal studies, gene panels, and the choice of patients."""

import shutil

import pytest

from mutbench import InputError, read_cohort
from mutbench.io.cohorts import CohortReader
from mutbench.io.preparing import cohort_reader
from mutbench.study.cohorts import CohortPlan
from mutbench.study.files import StudyFiles
from tests.unit.files import OUTCOMES, PROFILES, clinical, maf, noted, outcomes, profiles, text, with_column, write

SAMPLES = [
    ["PATIENT_ID", "SAMPLE_ID", "SAMPLE_TYPE", "PURITY", "CANCER_TYPE"],
    ["P1", "P1-A", "Metastasis", 10, "Lung"],
    *(
        [name, f"{name}-T", "Primary", 20 * int(name[1]), "Lung" if name < "P3" else "Skin"]
        for name in [*PROFILES, "P5"]
    ),
]
CALLS = {f"{name}-T": genes for name, genes in PROFILES.items()} | {"P1-A": {"EGFR"}}
ON_BOTH = {"P1": {"EGFR"}, "P2": {"EGFR"}, "P3": {"TP53"}, "P4": set(), "P5": set()}


def meta(kind, name):
    return f"cancer_study_identifier: x\ndatatype: {kind}\ndata_filename: {name}"


@pytest.fixture
def study(tmp_path):
    files = {
        "meta_mutations.txt": meta("MAF", "calls.txt") + "\nstable_id: mutations",
        "meta_mutations_uncalled.txt": meta("MAF", "uncalled.txt") + "\nstable_id: mutations_uncalled",
        "meta_patients.txt": meta("PATIENT_ATTRIBUTES", "patients.txt"),
        "meta_samples.txt": meta("SAMPLE_ATTRIBUTES", "samples.txt"),
        "meta_cna.txt": meta("DISCRETE", "cna.txt"),
        "meta_panels.txt": meta("GENE_PANEL_MATRIX", "panels.txt"),
        "calls.txt": maf(CALLS),
        "uncalled.txt": maf({"P4-T": {"TP53"}}),
        "patients.txt": clinical(),
        "samples.txt": SAMPLES,
        "cna.txt": [["Hugo_Symbol", "P1-A", "P2-T"], ["MYC", 2, -1]],
        "panels.txt": [
            ["SAMPLE_ID", "mutations"],
            *([row[1], "small" if row[0] == "P2" else "large"] for row in SAMPLES[1:]),
        ],
        "case_lists/all.txt": "stable_id: x_sequenced\ncase_list_ids: P1-T\tP5-T",
        "gene_panels/data_gene_panel_s.txt": "stable_id: small\ngene_list: TP53\tEGFR\tMLL2\nbase_pairs: 9",
        "gene_panels/data_gene_panel_l.txt": "stable_id: large\ngene_list:\tTP53\tEGFR\tKRAS\tKMT2D",
    }
    for name, content in files.items():
        write(tmp_path / "packed" / "study" / name, content)
    return tmp_path / "packed" / "study"


def as_planned(**settings):
    plan = CohortPlan.of({"name": "C", **settings}, None, StudyFiles({}))
    return cohort_reader({role: file.description().at(file.original) for role, file in plan.files.items()}, {}).read()


@pytest.mark.parametrize("read", [read_cohort, as_planned])
@pytest.mark.parametrize("packing", [None, "gztar", "zip"])
def test_a_study_is_read_whole_by_its_meta_files(study, tmp_path, packing, read):
    cohort = read(mutations=shutil.make_archive(tmp_path / "x", packing, study.parent) if packing else str(study))
    assert (profiles(cohort), outcomes(cohort), cohort.panel) == (ON_BOTH, OUTCOMES, ("EGFR", "KMT2D", "TP53"))
    assert cohort.layers["copy_number"]["MYC"].to_dict() == {"P1": 2, "P2": -1}
    assert cohort.annotations["SAMPLE_TYPE"].tolist()[:2] == ["Metastasis", "Primary"]


@pytest.mark.parametrize(
    ("settings", "purities"),
    [
        ({"where": {"sample_type": "primary"}}, [20, 40, 60, 80, 0]),
        ({"where": {"PURITY": ">= 20", "CANCER_TYPE": ["Lung", "Bone"]}}, [20, 40]),
        ({"where": {"event": 1, "SAMPLE_TYPE": "Primary"}}, [20, 60]),
        ({"where": {"PURITY": [">= 20", "< 50"]}}, [20, 40]),
        ({"cancer_type": "Lung"}, [10, 40]),
    ],
)
def test_where_chooses_samples_and_their_columns_follow(study, settings, purities):
    cohort = read_cohort(study, covariates=["PURITY"], **settings)
    assert cohort.covariates["PURITY"].fillna(0).tolist() == purities
    assert ("TP53" in profiles(cohort)["P1"]) == (purities[0] == 20)


@pytest.mark.parametrize(
    ("where", "message"), [({"SITE": 1}, "column called `SITE`"), ({"SAMPLE_TYPE": "Primry"}, "'Primary'")]
)
def test_a_mistyped_where_is_refused(study, where, message):
    with pytest.raises(InputError, match=message):
        read_cohort(study, where=where)


def test_where_follows_barcodes_of_any_length(tmp_path):
    calls = maf({"TCGA-AA-0001-01A-11D": {"NF1"}, "TCGA-AA-0001-06A-11D": {"BRAF"}, "TCGA-AA-0002-01A-11D": {"NF1"}})
    table = with_column(clinical({"TCGA-AA-0001": (5, True), "TCGA-AA-0002": (6, True)}), "smoker", ["Yes", "No"])
    samples = [
        ["sample", "site"],
        ["TCGA-AA-0001-01", "skin"],
        ["TCGA-AA-0001-06", "node"],
        ["TCGA-AA-0002-01", "node"],
    ]
    files = {
        role: write(tmp_path / role, rows)
        for role, rows in [("mutations", calls), ("clinical", table), ("samples", samples)]
    }
    assert profiles(read_cohort(**files, where={"smoker": True, "site": "node"})) == {"TCGA-AA-0001": {"BRAF"}}


def test_redacted_cases_are_left_out_and_counted(tmp_path):
    table = write(tmp_path / "cdr", with_column(clinical(), "Redaction", ["", "Redacted", "", ""]))
    cohort = read_cohort(write(tmp_path / "calls", maf()), table)
    assert (list(cohort.patients), noted(cohort.intake, "redacted")) == (["P1", "P3", "P4"], 1)


def test_a_column_of_sequenced_samples_overrides_the_header(tmp_path):
    calls = write(tmp_path / "calls", "#sequenced_samples: P5 P6\n" + text(maf()))
    table = write(tmp_path / "map", [["sample", "ours"], ["X1", "P1"], ["X2", "P5"], ["X3", ""]])
    assert list(read_cohort(calls, sequenced=table, columns={"sequenced": "ours"}).patients) == [*PROFILES, "P5"]
    everyone = write(tmp_path / "clinical", clinical(OUTCOMES | {"P7": (5, True)}))
    assert list(read_cohort(calls, everyone, columns={"sequenced": "patient"}).patients) == [*PROFILES, "P7"]


@pytest.mark.parametrize(
    "listed",
    [
        "TP53, KRAS\negfr, NF1",
        "TP53 KRAS EGFR/NF1 # not MET\n",
        "Genes:\nTP53, KRAS\nEGFR, NF1\n",
        "Gene,Gene\nTP53,KRAS\nEGFR,NF1\n",
        "Our panel\n\nGene;Exons\nTP53;1\nKRAS;2\nEGFR;3\nNF1;4",
    ],
)
def test_a_panel_as_people_type_it(tmp_path, listed):
    cohort = read_cohort(write(tmp_path / "calls", maf()), panel=write(tmp_path / "panel", listed))
    assert cohort.panel == ("EGFR", "KRAS", "NF1", "TP53")


def test_a_bed_file_gives_the_genes_that_its_regions_are_named_after(tmp_path):
    calls, regions = (
        write(tmp_path / "calls", maf()),
        ["TP53_exon1", "TP53_exon2", "KRAS_target_02", "EGFR.ex19", "NF1"],
    )
    bed = "track name=ours\n" + "".join(f"chr1\t100\t200\t{name}\t0\t+\n" for name in regions)
    assert read_cohort(calls, panel=write(tmp_path / "panel.bed", bed)).panel == ("EGFR", "KRAS", "NF1", "TP53")
    with pytest.raises(InputError, match="not every region has a name"):
        read_cohort(calls, panel=write(tmp_path / "bare.bed", "chr1\t100\t200\n"))


def test_usual_panels_need_no_setting_and_lost_genes_are_named_by_their_calls(tmp_path):
    calls = write(tmp_path / "calls", maf(PROFILES | {"P4": {"BRAF", "C1orf43"}}))
    table = write(
        tmp_path / "clinical", with_column(clinical(), "GENE_PANEL", ["IMPACT341", "IMPACT410", "WES", "WES"])
    )
    known = [["gene_panel", "genes_in_panel"], ["IMPACT341", "TP53 EGFR"], ["IMPACT410", "TP53 EGFR KRAS"]]
    files = {"mutations": calls, "clinical": table, "panel_catalogue": write(tmp_path / "known", known)}
    cohort = CohortReader(files).read()
    assert cohort.panel == ("EGFR", "TP53")
    assert [note.examples for note in cohort.intake if "outside the shared" in note.what] == [
        "'C1orf43 (2)', 'BRAF (1)', 'KRAS (1)'"
    ]
    assert CohortReader(files | {"panel": "IMPACT410"}).read().panel == ("EGFR", "KRAS", "TP53")


def test_one_named_panel_needs_no_list(tmp_path):
    calls = write(tmp_path / "calls", maf())
    for name, genes in ("ours", 5), ("WES", 0):
        assert len(read_cohort(calls, write(tmp_path / "table", with_column(clinical(), "panel", name))).panel) == genes


def test_every_fault_is_named_in_one_go(study):
    write(study / "calls.txt", [*maf(CALLS), ["NF1", "odd", "P2-T"]])
    shutil.rmtree(study / "gene_panels")
    with pytest.raises(InputError) as refusal:
        read_cohort(study, endpoint="PFS", covariates=["smoker"])
    for words in "'odd'", "several gene panels", "no event column", "no time column", "no covariate 'smoker'":
        assert words in str(refusal.value)


def test_a_study_without_follow_up_is_read_without_an_outcome(study):
    write(study / "patients.txt", [["PATIENT_ID", "AGE"], ["P1", 50]])
    cohort = read_cohort(study)
    assert (cohort.endpoint, len(cohort.outcome), cohort.covariates["age"]["P1"]) == ("none", 0, 50)


def test_a_column_can_say_yes_for_the_sequenced_and_a_tumour_can_mention_its_normal(tmp_path):
    table = with_column(clinical(OUTCOMES | {"P5": (5, True), "P6": (5, True)}), "done", [*["Yes"] * 5, "No"])
    samples = [["sample", "sample_type"], *([name, "Tumor/Normal pair"] for name in PROFILES)]
    files = [
        write(tmp_path / name, rows) for name, rows in (("calls", maf()), ("clinical", table), ("samples", samples))
    ]
    assert list(read_cohort(*files[:2], samples=files[2], columns={"sequenced": "done"}).patients) == [*PROFILES, "P5"]
