"""`mutbench check`: read every file of a study, and run nothing heavy."""

import subprocess
import sys
from pathlib import Path

from mutbench.cli.run import snakemake_command
from mutbench.errors import problems
from mutbench.io.tidy import read_table
from mutbench.names import SKIPPED
from mutbench.study.extending import read_study
from mutbench.study.plan import plan_study
from mutbench.study.resources import estimate
from mutbench.survival.folds import too_few_events


def check(study: str) -> int:
    """Describe a study's files through the workflow's `prepare` target, so that a run need not read them again."""
    grid = plan_study(read_study(study)).grid
    prepared = subprocess.run(
        snakemake_command(study, ["prepare", "--cores", "all", "--keep-going"]), capture_output=True, text=True
    )
    settings = grid.study.settings
    folder = Path(settings.get("pathvars", {}).get("results", "results"), grid.study.name)
    if prepared.returncode:
        print(
            "\n\n".join(f"mutbench: {text}" for text in problems(folder / "logs")) or prepared.stderr, file=sys.stderr
        )
        return 1
    tables = {
        name: read_table(folder / "tables" / f"{name}.tsv") for name in ("cohorts", "networks", "coverage", "intake")
    }
    for name, table in tables.items():
        if len(table):
            print(f"{name.capitalize()}\n{table.dropna(axis=1, how='all').to_string(index=False, na_rep='')}\n")
    skipped = {(row.cohort, row.reason): None for row in grid.rows if row.status == SKIPPED}
    for cohort, events in tables["cohorts"].query("endpoint != 'none'")[["cohort", "events"]].itertuples(index=False):
        if reason := too_few_events(events, settings["survival"]["folds"]):
            skipped[cohort, reason] = None
    for cohort, reason in skipped:
        print(f"Some jobs of {cohort} will be skipped. {reason}")
    print(f"The study is ready. {estimate(grid.jobs.values(), folder)}")
    return 0
