"""A change reruns the jobs that it affects and no others, and nothing else changes a result."""

import os
import random
from contextlib import contextmanager

import pytest

from tests.workflow.project import COHORT, SMALL_STUDY, Project

TARGETS = ("survival", "clustering")


def jobs(tasks=TARGETS, cohorts="A", methods=("netnorm", "nsqn"), networks=("net",)):
    return {f"{t}/{c}/{m}/{n}" for t in tasks for c in cohorts for m in methods for n in networks}


@contextmanager
def edited(project, module):
    path = project.checkout / "workflow" / "mutbench" / module
    original, stat = path.read_bytes(), path.stat()
    path.write_bytes(original + b"# edited\n")
    yield
    path.write_bytes(original)
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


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
def test_editing_a_module(finished, module, expected):
    with edited(finished.with_study(SMALL_STUDY), module):
        assert finished.would_run(*TARGETS) == expected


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
        # A new cohort must not hide a change to an old one's jobs.
        (
            {"cohorts": [COHORT, COHORT | {"name": "B"}], "survival": {"repeats": 2, "folds": 3}},
            jobs(cohorts="B") | jobs(["survival"]),
        ),
        ({"study": "more", "extends": "base.yaml", "representations": ["raw"]}, jobs(methods=["raw"])),
    ],
)
def test_changing_a_setting(finished, change, expected):
    (finished.with_study(SMALL_STUDY).folder / "study.yaml").rename(finished.folder / "base.yaml")
    assert finished.with_study(change if "extends" in change else SMALL_STUDY | change).would_run(*TARGETS) == expected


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
