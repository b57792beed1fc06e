"""Pick, from a study's results, those that the paper's analyses start from."""

from collections.abc import Mapping

import pandas as pd

from mutbench.errors import InputError
from mutbench.names import NONE, WITH_CLINICAL
from mutbench.results.choosing import main_runs
from mutbench.results.inputs import AnalysisInputs
from mutbench.tasks.rows import LISTED_VARIANT

METHOD = ["cohort", "representation", "variant"]


def results(inputs: AnalysisInputs, name: str) -> pd.DataFrame:
    """Return the main runs in a table of results. A method that ran with and without a network is kept with it."""
    table = inputs.results(name)
    # A model with the count fits each method again with the covariates, which the paper's analyses did not ask for.
    table = table[(table["variant"] != WITH_CLINICAL) | (table[LISTED_VARIANT] == WITH_CLINICAL)]
    with_network = table["network"] != NONE
    kept = with_network | ~with_network.groupby([table[key] for key in METHOD]).transform("any")
    return main_runs(table[kept]).drop(columns=LISTED_VARIANT)


def looked_up(published: Mapping[str, Mapping[str, object]], table: pd.DataFrame, column: str) -> list[object]:
    """Return the paper's value or None for each row, by its `column` and then its cohort."""
    return [published.get(name, {}).get(cohort) for name, cohort in zip(table[column], table["cohort"], strict=True)]


def in_cohorts_with(table: pd.DataFrame, rows: pd.Series) -> pd.DataFrame:
    """Return the whole of each cohort that has one of `rows`, so that a control is shown only where it ran."""
    return table[table["cohort"].isin(table.loc[rows, "cohort"])]


def best_cohorts(scores: pd.DataFrame, count: int) -> list[str]:
    """Return the cohorts in which NetNorM has the highest median concordance, as the paper chose its two."""
    medians = scores["c_index"].where(scores["representation"] == "netnorm").astype(float).groupby(scores["cohort"])
    return list(medians.median().sort_values(ascending=False, kind="stable").index[:count])


def highlighted(inputs: AnalysisInputs, scores: pd.DataFrame) -> list[str]:
    """Return the cohorts that the study names, or else NetNorM's best two."""
    return inputs.cohorts if "cohorts" in inputs.settings else best_cohorts(scores, 2)


def shown_clustering(inputs: AnalysisInputs, rows: pd.DataFrame) -> pd.DataFrame:
    """Return, of one method's rows, that with the study's number of `subtypes`, or else the most stable sound one.

    It is empty if the cohort was too small for that number.
    """
    if "subtypes" not in inputs.settings:
        return rows.sort_values(["degenerate", "pac", "clusters"]).head(1)
    wanted = inputs.settings["subtypes"]
    if not any(wanted in job.clusters for job in inputs.job.clustering_jobs):
        raise InputError(f"In papers > netnorm: `subtypes: {wanted}` is not among `clustering: {{clusters: ...}}`.")
    return rows[rows["clusters"] == wanted]
