"""Pick, from the results of the grid, those that the paper's analyses start from."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd

from mutbench.errors import InputError
from mutbench.names import DEFAULT, NONE
from mutbench.papers.netnorm import published as paper
from mutbench.results.choosing import main_runs
from mutbench.results.inputs import AnalysisInputs

MAIN = ("raw", "nsqn", "netnorm")
CELL = ["cohort", "representation", "variant"]
SCORE_COLUMNS = [*CELL, "network", "condition", "repeat", "fold", "c_index", "published_median"]


def results(inputs: AnalysisInputs, name: str) -> pd.DataFrame:
    """`AnalysisInputs.results`, with one model or clusterer for each cell: the paper's if it ran, else the first.

    A representation that ran both with and without a network is kept with it.
    """
    table = inputs.results(name)
    if table.empty:
        return table
    with_network = table["network"] != NONE
    table = table[with_network | ~with_network.groupby([table[column] for column in CELL]).transform("any")]
    return main_runs(table)


def as_conditions(scores: pd.DataFrame) -> pd.DataFrame:
    """Adds `condition`, which names a box (`raw`, `raw.with_count`), and the paper's median for it."""
    cells = zip(scores["representation"], scores["variant"], strict=True)
    scores = scores.assign(condition=[name if variant == DEFAULT else f"{name}.{variant}" for name, variant in cells])
    return scores.assign(published_median=looked_up(paper.MEDIAN_CONCORDANCE, scores, "condition"))


def looked_up(published: Mapping[tuple[str, str], Any], table: pd.DataFrame, column: str) -> list[Any]:
    return [published.get(key) for key in zip(table["cohort"], table[column], strict=True)]


def in_cohorts_with(table: pd.DataFrame, rows: pd.Series) -> pd.DataFrame:
    """The whole of each cohort that has one of `rows`: a control is shown only where it ran."""
    return table[table["cohort"].isin(table.loc[rows, "cohort"])]


def best_cohorts(scores: pd.DataFrame, count: int) -> list[str]:
    """Those in which NetNorM has the highest median concordance, as the paper chose LUAD and SKCM."""
    medians = scores["c_index"].where(scores["representation"] == "netnorm").astype(float).groupby(scores["cohort"])
    return list(medians.median().sort_values(ascending=False, kind="stable").index[:count])


def highlighted(inputs: AnalysisInputs, scores: pd.DataFrame) -> list[str]:
    return inputs.cohorts if "cohorts" in inputs.settings else best_cohorts(scores, 2)


def chosen_values(rows: pd.DataFrame, parameter: str) -> list[Any]:
    """The value of a parameter in each row that records one."""
    return [setting[parameter] for setting in map(json.loads, rows["parameters"]) if parameter in setting]


def shown_clustering(inputs: AnalysisInputs, rows: pd.DataFrame) -> pd.DataFrame:
    """Of one cell's rows, that with the study's number of `subtypes`, or else the most stable sound one.

    It is empty if the cohort was too small for that number.
    """
    if "subtypes" not in inputs.settings:
        return rows.sort_values(["degenerate", "pac", "clusters"]).head(1)
    wanted = inputs.settings["subtypes"]
    if not any(wanted in job.clusters for job in inputs.job.clustering_jobs):
        raise InputError(f"In papers > netnorm: `subtypes: {wanted}` is not among `clustering: {{clusters: ...}}`.")
    return rows[rows["clusters"] == wanted]
