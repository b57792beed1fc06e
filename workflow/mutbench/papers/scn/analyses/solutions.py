"""Which of a study's clusterings this paper's tables describe."""

from collections.abc import Hashable, Mapping
from typing import Any

import pandas as pd

from mutbench.errors import InputError, examples
from mutbench.names import COEXPRESSION, DEFAULT, NONE
from mutbench.representations.registry import METHODS
from mutbench.results.choosing import against_nulls, main_runs, reported
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

METHOD = ["representation", "listed_variant", "network"]


def network_solutions(inputs: AnalysisInputs) -> pd.DataFrame:
    """The clustering table of the methods that use a network's edges, with the columns of `chosen`."""
    clustering, settings = inputs.results("clustering"), inputs.settings
    _check("clusters", settings["clusters"], inputs.cohorts)
    _check("method", [settings["method"]], ["scn", *(job.representation for job in inputs.job.clustering_jobs)])
    genes_only = [name for name, method in METHODS.items() if method.network == "genes"]
    rows = clustering[(clustering["network"] != NONE) & ~clustering["representation"].isin(genes_only)]
    if rows.empty:
        return rows.assign(label="", described=False, featured=False)
    return pd.concat([chosen(own, settings) for _, own in rows.groupby("cohort", sort=False)], ignore_index=True)


def chosen(rows: pd.DataFrame, settings: Mapping[str, Any]) -> pd.DataFrame:
    """One cohort's real solutions. Each method has at most one that is `described`, and one of those is `featured`.

    The number of clusters is the study's for this cohort, or else the one that the method reports, which
    never depends on an outcome.
    """
    real, nulls = rows[rows["randomisation"] == NONE], rows[rows["randomisation"] != NONE]
    cohort = rows["cohort"].iloc[0]
    named = settings["clusters"].get(cohort)
    if named and named not in set(real["clusters"]):
        raise InputError(
            f"In papers > scn > clusters: no network method has {named} subtypes of {cohort}. "
            f"Choose from {examples(real['clusters'], 10)}, or add it to `clustering: clusters:`."
        )
    described = []
    for method, own in main_runs(real).groupby(METHOD, sort=False):
        own_nulls = rows_where(nulls, **dict(zip(METHOD, method, strict=True)), clusterer=own["clusterer"].iloc[0])
        asked = own.index[own["clusters"] == named]
        row = asked[0] if len(asked) else reported(own.join(against_nulls(own, own_nulls)))
        described += [row] * (row is not None)

    def remoteness(row: Hashable) -> tuple[bool, ...]:
        name, variant, network = real.loc[row, METHOD]
        return name != settings["method"], variant != DEFAULT, network != COEXPRESSION

    variants = (" " + real["variant"]).mask(real["variant"] == DEFAULT, "")
    return real.assign(
        label=real["representation"] + variants + " on " + real["network"],
        described=real.index.isin(described),
        featured=real.index.isin(sorted(described, key=remoteness)[:1]),
    )


def panel_of(solution: pd.Series) -> str:
    return f"{solution['cohort']}, {solution['label']}"


def _check(setting: str, given: Any, known: list[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        raise InputError(
            f"In papers > scn > {setting}: unknown {examples(unknown)}. Choose from {examples(known, 30)}."
        )
