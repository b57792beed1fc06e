"""The jobs' rows, gathered into the study's main tables."""

from contextlib import suppress
from dataclasses import fields

import pandas as pd

from mutbench.errors import NotEnoughData
from mutbench.names import FAILED, RUN, SKIPPED, TASKS
from mutbench.results.inputs import AnalysisInputs
from mutbench.results.jobs import GridRow
from mutbench.survival.folds import outer_folds
from mutbench.tasks.rows import LISTED_VARIANT

COMBINATION = ["cohort", "representation", LISTED_VARIANT, "network", "randomisation"]


def clustering_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Gather the tables `clustering` and `subtypes`."""
    return {name: inputs.results(name).drop(columns=LISTED_VARIANT) for name in ("clustering", "subtypes")}


def grid_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Correct the plan by what the jobs found: too little data, or a method that failed. Also gather their costs."""
    grid = pd.DataFrame(inputs.job.grid, columns=[field.name for field in fields(GridRow)])
    planned = grid.rename(columns={"variant": LISTED_VARIANT})
    for task in TASKS:
        finished = set(
            _combinations(inputs.results("subtypes" if task == "clustering" else task).drop_duplicates(COMBINATION))
        )
        skipped, rows = inputs.results("skipped", task), planned[grid["task"] == task]
        reasons = dict(zip(_combinations(skipped), skipped[["failed", "reason"]].to_numpy(), strict=True))
        for row, combination in zip(rows.index, _combinations(rows), strict=True):
            if combination in reasons:
                failed, reason = reasons[combination]
                grid.loc[row, ["status", "reason"]] = (
                    FAILED if failed else RUN if combination in finished else SKIPPED,
                    reason,
                )
    costs = [inputs.results("costs", task).assign(task=task) for task in grid["task"].unique()]
    return {"grid": grid, "costs": pd.concat(costs).drop(columns=LISTED_VARIANT) if costs else pd.DataFrame()}


def _combinations(table: pd.DataFrame) -> list[tuple[str, ...]]:
    return list(table[COMBINATION].itertuples(index=False, name=None))


def folds_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """A patient is a test patient of one fold in each repeat, and a training patient of the others."""
    protocol, rows = inputs.settings["survival"], []
    for name in inputs.cohorts:
        # A cohort with too few events has no folds; `grid.tsv` says so.
        with suppress(NotEnoughData):
            folds = outer_folds(inputs.cohort(name).outcome, protocol["repeats"], protocol["folds"], inputs.seed)
            rows += [(name, fold.repeat, fold.number, patient) for fold in folds for patient in fold.test]
    return {"folds": pd.DataFrame(rows, columns=["cohort", "repeat", "fold", "patient"])}
