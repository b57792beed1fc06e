"""The progress of `mutbench run`, from lines as Snakemake writes them."""

import pytest

from mutbench.cli import progress
from mutbench.cli.run import _is_plain_run

LOG = """
total                 3
localrule predict_survival:
    output: work/long.zip
    jobid: 7
localrule draw_figure:
    output: a.pdf, a.png
    jobid: 2
Finished jobid: 2 (Rule: draw_figure)
"""


def test_jobs_count_by_their_estimates_and_a_long_one_is_not_silent(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    shown = progress.Progress({"work/long.zip": 24})
    for line in LOG.splitlines():
        shown.read(line)
    for now[0] in (10, 31, 45, 90):
        shown.show()
    assert capsys.readouterr().err.splitlines() == [
        "1 of 3 jobs done after 00:31, about 7 min left",
        "1 of 3 jobs done after 01:30, about 21 min left",
    ]
    shown.read("Finished jobid: 7 (Rule: predict_survival)")
    assert shown.share == pytest.approx(28 / 30)


def test_only_a_plain_run_hides_snakemakes_log():
    assert all(_is_plain_run(each.split()) for each in ("--cores 2", "-c2 -k survival", "--profile=slurm --jobs 9"))
    assert not any(_is_plain_run(each.split()) for each in ("-n", "--cores 2 --full-log", "--report", "--unlock"))
