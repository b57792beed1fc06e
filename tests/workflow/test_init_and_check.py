"""`mutbench init` and `check` on a cBioPortal study, and on files with several faults."""

import shutil
from itertools import pairwise

import yaml

from tests.unit.files import write
from tests.workflow.project import Project

PATIENTS = [f"P{number:02}" for number in range(50)]
TYPES = ["Lung Cancer"] * 26 + ["Melanoma"] * 21 + ["Rare"] * 3


def cbioportal_study(folder):
    genes = [f"G{number}" for number in range(12)]
    calls = [
        [gene, f"{name}-T", "Missense_Mutation"] for at, name in enumerate(PATIENTS) for gene in genes[at % 9 :: 4]
    ]
    write(folder / "data_mutations.txt", [["Hugo_Symbol", "Tumor_Sample_Barcode", "Variant_Classification"], *calls])
    outcomes = [[name, 40 + at, 1 + at, at % 2] for at, name in enumerate(PATIENTS)]
    write(folder / "data_clinical_patient.txt", [["PATIENT_ID", "AGE", "PFS_MONTHS", "PFS_STATUS"], *outcomes])
    samples = [[name, f"{name}-T", kind] for name, kind in zip(PATIENTS, TYPES, strict=True)]
    write(folder / "data_clinical_sample.txt", [["PATIENT_ID", "SAMPLE_ID", "CANCER_TYPE"], *samples])
    write(folder / "data_cna.txt", [["Hugo_Symbol", "P00-T", "P01-T"], ["G1", 0, 2]])
    write(folder.parent / "network.sif", [[first, "pp", second] for first, second in pairwise(genes)])


def test_init_gives_an_archived_study_its_endpoint_and_a_cohort_for_each_type(tmp_path):
    cbioportal_study(tmp_path / "ours")
    shutil.make_archive(tmp_path / "ours", "gztar", tmp_path, "ours")
    project = Project(tmp_path)
    project.mutbench("init", "ours.tar.gz", "--network", "network.sif")
    project.study = yaml.safe_load(text := (tmp_path / "study.yaml").read_text())
    assert "clinical" in project.study["representations"]
    assert '# - {<<: *first, name: "Rare"' in text
    assert "The study is ready" in project.mutbench("check")
    described = project.table("cohorts")[["cohort", "patients", "endpoint", "covariates"]].to_numpy().tolist()
    assert described == [["Lung_Cancer", 26, "PFS", "age"], ["Melanoma", 21, "PFS", "age"]]


def test_check_names_every_quick_fault_before_any_job(tmp_path):
    cbioportal_study(tmp_path / "ours")
    write(tmp_path / "odd.maf", [["sample", "gene", "effect"], ["P01", "G1", "odd"]])
    write(tmp_path / "slow.rds", b"0" * 400_000)
    write(tmp_path / "features.tsv", [["patient", "x"], ["P00", 1], ["P01", 2]])
    write(tmp_path / "loops.sif", [["G1", "G1"]])
    clinical = "ours/data_clinical_patient.txt"
    cohorts = [
        {"name": "A", "mutations": "ours", "endpoint": "PFS"},
        {"name": "B", "mutations": "odd.maf", "clinical": clinical},
        {"name": "C", "mutations": "slow.rds", "clinical": clinical, "endpoint": "PFS", "covariates": ["smoker"]},
    ]
    networks, own = [{"name": "n", "edges": "loops.sif"}], {"name": "own", "features": "features.tsv"}
    project = Project(tmp_path).with_study(
        {"study": "s", "cohorts": cohorts, "networks": networks, "representations": [own]}
    )
    printed = project.mutbench("check", fails=True)
    for words in "lacks values for 'P02'", "'odd'", "no endpoint OS, only PFS", "no covariate 'smoker'", "no edge":
        assert words in printed
    assert not project.results.exists()
