"""What jobs ask of a cluster."""

import pytest

from mutbench.study.plan import plan_study
from mutbench.study.resources import estimate, needs_of

STUDY = {
    "cohorts": [{"name": "A", "mutations": "a.maf", "clinical": "a.tsv"}],
    "networks": [{"name": "net", "edges": "net.sif"}],
    "representations": ["nsqn", "hocus", "nbs"],
}


@pytest.fixture(scope="module")
def plan():
    return plan_study(STUDY, files_must_exist=False)


def measured(folder, patients):
    (folder / "tables").mkdir(parents=True)
    (folder / "tables/cohorts.tsv").write_text(f"cohort\tpatients\tgenes\nA\t{patients}\t20000\n")
    (folder / "tables/networks.tsv").write_text("network\tgenes\tedges\nnet\t20000\t2000000\n")
    return folder


def test_a_retry_doubles_memory_and_time(plan, tmp_path):
    for step in plan.steps.values():
        needs = needs_of(step, tmp_path, 3)
        assert [needs.memory_mb(attempt) / needs.memory_mb(1) for attempt in (2, 3)] == [2, 4]
        assert [needs.minutes(attempt) / needs.minutes(1) for attempt in (2, 3)] == [2, 4]


@pytest.mark.parametrize(
    ("folder", "peak_mb"),
    [
        ("survival/A/nsqn/net", 5400),
        ("clustering/A/hocus/none", 5300),
        ("nearest_genes/net", 3300),
    ],
)
def test_the_largest_measured_peaks_are_covered(plan, tmp_path, folder, peak_mb):
    """Those of docs/performance.md, for 10,000 patients."""
    (step,) = [step for path, step in plan.steps.items() if path.startswith(f"<work>/{folder}/")]
    assert peak_mb < needs_of(step, measured(tmp_path, 10_000)).memory_mb(1) < 4 * peak_mb


def test_an_analysis_of_pairs_of_patients_asks_for_their_memory(tmp_path):
    """It peaked at 1,700 MB on 4,500 simulated patients."""
    plan = plan_study(STUDY | {"papers": {"hocus": {}}}, files_must_exist=False)
    assert needs_of(plan.steps["<study>/tables/hocus/alignments.tsv"], measured(tmp_path, 4500)).megabytes > 1700


def test_needs_grow_with_the_cohort(plan, tmp_path):
    small, large = (measured(tmp_path / str(patients), patients) for patients in (100, 1000))
    for path in plan.grid.jobs:
        assert all(map(float.__lt__, needs_of(plan.steps[path], small), needs_of(plan.steps[path], large)))


def test_the_estimate_says_when_it_guesses_the_sizes(plan, tmp_path):
    assert "if its cohorts are typical" in estimate(plan.grid.jobs.values(), tmp_path)
    assert "typical" not in estimate(plan.grid.jobs.values(), measured(tmp_path, 100))
