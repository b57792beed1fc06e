"""One cancer type's patients from pan-cancer files, through the steps that the workflow takes."""

import pytest

from mutbench import InputError, read_cohort
from mutbench.io.splitting import split_by_cancer_type
from mutbench.study.cohorts import CohortPlan
from mutbench.study.files import CancerTypeFile, StudyFiles
from tests.unit.files import OUTCOMES, PROFILES, clinical, maf, profiles, text, with_column, write

TYPED = with_column(clinical(OUTCOMES | {"P5": (9, True), "P6": (9, True)}), "type", [*"AABBAB"])
OF_A = {name: PROFILES[name] for name in ("P1", "P2")}


@pytest.fixture
def read(tmp_path):
    def opened(file):
        if not isinstance(file, CancerTypeFile):
            return file.description().at(file.original)
        samples = file.samples and opened(file.samples)
        split_by_cancer_type(opened(file.whole), opened(file.types), tmp_path / f"{file.key}.zip", samples)
        return file.description().at(tmp_path / f"{file.key}.zip")

    def read(files, cancer_type="A", **settings):
        files = {"clinical": TYPED, "mutations": maf()} | files
        paths = {
            role: str(write(tmp_path / (role + ".xlsx" * isinstance(content, dict)), content))
            for role, content in files.items()
            if content
        }
        plan = CohortPlan.of({"name": "C", "cancer_type": cancer_type, **paths, **settings}, None, StudyFiles({}))
        return read_cohort(
            **{role: opened(file) for role, file in plan.files.items()}, cancer_type=cancer_type, **settings
        )

    return read


def test_a_cohort_has_only_the_patients_of_its_type(read):
    assert profiles(read({})) == OF_A


@pytest.mark.parametrize(
    "files",
    [{"sequenced": "P1\nP3\nP5\nP6\n"}, {"mutations": "#sequenced_samples: P1 P3 P5 P6\n" + text(maf())}],
    ids=["listed", "above the header"],
)
def test_only_its_own_sequenced_samples_become_empty_profiles(read, files):
    assert profiles(read(files)) == OF_A | {"P5": set()}


@pytest.mark.parametrize("table", [TYPED, with_column(clinical(), "type", "A")], ids=["two types", "one type"])
def test_a_type_that_no_patient_has_is_refused(read, table):
    with pytest.raises(InputError, match=r"no patient has this `cancer_type:`.*'A'"):
        read({"clinical": table}, "LUSC")


def test_the_types_come_from_the_chosen_sheet(read):
    book = {"old": with_column(clinical(), "type", "A"), "new": TYPED}
    assert profiles(read({"clinical": book}, sheet="new")) == OF_A


@pytest.mark.parametrize("sample", ["tube", 4])
def test_named_and_numbered_columns_hold_for_the_split(read, sample):
    calls = [["note", *maf()[0][:2], "tube"], *(["-", *row] for row in maf()[1:])]
    table = [["who", *TYPED[0][1:]], *TYPED[1:]]
    assert profiles(read({"mutations": calls, "clinical": table}, columns={"sample": sample, "patient": "who"})) == OF_A


@pytest.mark.parametrize("corner", ["gene", "sample"])
def test_a_matrix_is_split_by_its_columns(read, corner):
    cohort = read({"expression": [[corner, "P1", "P3", "P2"], ["TP53", 1, 3, 2], ["KRAS", 4, 6, 5]]})
    assert cohort.layers["expression"].to_dict("list") == {"KRAS": [4, 5], "TP53": [1, 2]}


def test_a_table_without_types_is_refused(read):
    with pytest.raises(InputError, match="needs a column called `type`"):
        read({"clinical": clinical()})


@pytest.mark.parametrize("layer", ["features", "expression"])
def test_a_matrix_with_patients_in_rows_gives_its_type_too(read, layer):
    cohort = read({"mutations": None, layer: [["patient", "x"], ["P1", 1], ["P3", 2]]})
    assert list(cohort.patients) == ["P1"]


def test_samples_find_their_type_through_the_sample_table(read):
    calls, samples = (
        maf({f"{name}-T": genes for name, genes in PROFILES.items()}),
        [[name, f"{name}-T"] for name in PROFILES],
    )
    samples = [["patient", "sample"], *samples]
    assert profiles(read({"mutations": calls, "samples": samples})) == OF_A
    typed = with_column(samples, "CANCER_TYPE", [*"AABB"])
    assert profiles(read({"mutations": calls, "samples": typed, "clinical": clinical()})) == OF_A


def test_samples_find_their_type_through_the_patients_in_the_calls(read):
    calls = maf({f"{name}-T": genes for name, genes in PROFILES.items()})
    assert profiles(read({"mutations": with_column(calls, "Patient_ID", [row[2][:2] for row in calls[1:]])})) == OF_A
