"""A change reruns the jobs that it affects and no others, and nothing else changes a result."""

import random

import pytest

from mutbench.paths import PACKAGE
from mutbench.study import fingerprints
from mutbench.study.plan import plan_study
from tests.workflow.project import COHORT, SMALL_STUDY, Project

TARGETS = ("survival", "clustering")


def jobs(tasks=TARGETS, cohorts="A", methods=("netnorm", "nsqn"), networks=("net",)):
    return {f"{t}/{c}/{m}/{n}" for t in tasks for c in cohorts for m in methods for n in networks}


def watched(study):
    """What Snakemake is given to watch for each job, and for all that its inputs come from."""
    steps = plan_study(study, files_must_exist=False).steps

    def lineage(path):
        if path not in steps:
            return path
        return fingerprints.step_params(steps[path]), [lineage(each) for each in steps[path].inputs.values()]

    return {path: lineage(path) for path in steps if path.startswith(tuple(f"<work>/{task}/" for task in TARGETS))}


def changed(before, after):
    return {"/".join(path.split("/")[1:-1]) for path in after if after[path] != before.get(path)}


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("representations/netnorm.py", jobs(methods=["netnorm"])),
        ("representations/shared/smoothing.py", jobs(methods=["nsqn"])),
        ("survival/svm/kernels.py", jobs(["survival"])),
        ("clustering/nmf/kernels.py", jobs(["clustering"])),
        ("representations/registry.py", set()),
        ("overview/inputs.py", set()),
    ],
)
def test_editing_a_module(module, expected, monkeypatch):
    before, digest = watched(SMALL_STUDY), fingerprints._digest
    assert (PACKAGE / module).is_file()
    monkeypatch.setattr(fingerprints, "_digest", lambda path: b"edited" if path == PACKAGE / module else digest(path))
    monkeypatch.setattr(fingerprints, "code_hash", fingerprints.code_hash.__wrapped__)
    assert changed(before, watched(SMALL_STUDY)) == expected


def test_snakemake_sees_an_edited_module(finished):
    path = finished.with_study(SMALL_STUDY).checkout / "workflow/mutbench/representations/netnorm.py"
    original = path.read_bytes()
    path.write_bytes(original + b"EDITED = True\n")
    found = finished.would_run(*TARGETS)
    path.write_bytes(original)
    assert found == jobs(methods=["netnorm"])


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"seed": 1}, jobs()),
        ({"clustering": {"subsamples": 11, "clusters": [2, 3]}}, jobs(["clustering"])),
        ({"cohorts": [COHORT | {"covariates": ["age"]}]}, jobs(["survival"])),
        ({"representations": ["netnorm", {"name": "nsqn", "alpha": [0.2, 0.4]}]}, jobs(["survival"], methods=["nsqn"])),
        ({"representations": ["raw", "nsqn", "netnorm"]}, jobs(methods=["raw"])),
        (
            {"networks": [{"name": "new", "edges": "data/network.sif"}, *SMALL_STUDY["networks"]]},
            jobs(networks=["new"]),
        ),
        ({"cohorts": [COHORT | {"name": "B"}, COHORT]}, jobs(cohorts="B")),
    ],
)
def test_changing_a_setting(change, expected):
    assert changed(watched(SMALL_STUDY), watched(SMALL_STUDY | change)) == expected


def test_a_new_cohort_does_not_hide_a_change_to_an_old_ones_jobs(finished):
    change = {"cohorts": [COHORT, COHORT | {"name": "B"}], "survival": {"repeats": 2, "folds": 3}}
    assert finished.with_study(SMALL_STUDY | change).would_run(*TARGETS) == jobs(cohorts="B") | jobs(["survival"])


def test_a_study_that_adds_to_another_runs_only_what_it_adds(finished):
    (finished.with_study(SMALL_STUDY).folder / "study.yaml").rename(finished.folder / "base.yaml")
    finished.with_study({"study": "more", "extends": "base.yaml", "representations": ["raw"]})
    assert finished.would_run(*TARGETS) == jobs(methods=["raw"])


def test_one_core_and_shuffled_rows_and_lists_give_the_same_tables(finished, tmp_path):
    other = Project(tmp_path).with_data().with_study(SMALL_STUDY | {"representations": ["nsqn", "netnorm"]})
    for path in (tmp_path / "data").iterdir():
        first, *rows = path.read_text().splitlines(keepends=True)
        random.Random(0).shuffle(rows)
        path.write_text(first + "".join(rows))
    other.run(*TARGETS, cores=1)
    ours, theirs = other.tables(), finished.with_study(SMALL_STUDY).tables()
    assert {name: sorted(text.splitlines()) for name, text in ours.items()} == {
        name: sorted(text.splitlines()) for name, text in theirs.items()
    }
