"""A change reruns the jobs that it affects and no others, and nothing else changes a result."""

import random
from functools import cache
from pathlib import Path

import pytest

from mutbench import digests
from mutbench.paths import PACKAGE
from mutbench.study import freshness
from mutbench.study.freshness import Freshness
from mutbench.study.plan import plan_study
from tests.workflow.project import COHORT, SMALL_STUDY, Project

TARGETS = ("survival", "clustering")


def jobs(tasks=TARGETS, cohorts="A", methods=("netnorm", "nsqn"), networks=("net",)):
    return {f"{t}/{c}/{m}/{n}" for t in tasks for c in cohorts for m in methods for n in networks}


def watched(study):
    """The key of each survival and clustering job."""
    plan = plan_study(study, files_must_exist=False)
    return dict(zip(plan.grid.jobs, map(Freshness(plan, Path, Path()).key, plan.grid.jobs), strict=True))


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
    def after(ending):
        monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + (ending if path == PACKAGE / module else b""))
        monkeypatch.setattr(digests, "_module", cache(digests._module.__wrapped__))
        monkeypatch.setattr(freshness, "code_digest", digests.code_digest.__wrapped__)
        return watched(SMALL_STUDY)

    before, read = watched(SMALL_STUDY), Path.read_bytes
    assert (PACKAGE / module).is_file()
    assert changed(before, after(b"EDITED = True\n")) == expected
    assert changed(before, after(b'# A remark.\n"""And a docstring."""\n')) == set()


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
        ({"cohorts": [COHORT | {"covariates": ["age"]}]}, jobs(["survival"]) | {"survival/A/clinical/none"}),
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
