"""Choose the run and the clustering that a method reports. Nothing here sees an outcome."""

import json
from collections.abc import Hashable

import numpy as np
import pandas as pd

from mutbench.representations.registry import METHODS
from mutbench.tasks.rows import LISTED_VARIANT

REDUNDANT_ALIGNMENT = 0.95
SOLUTION = ["variant", "clusters"]
METHOD = ["cohort", "representation", LISTED_VARIANT, "network"]
"""The columns that identify one listed method on one cohort and network."""


def main_runs(table: pd.DataFrame) -> pd.DataFrame:
    """Keep the first model or clusterer of each `METHOD`, unless its own clusterer in the registry ran.

    Parameters
    ----------
    table
        Any table of `AnalysisInputs.results`. Its order and index are kept.
    """
    column = "model" if "model" in table else "clusterer"
    own = table["representation"].map({name: method.clusterer for name, method in METHODS.items()})
    preferred = table.loc[(table[column] != own).sort_values(kind="stable").index]
    return table[table[column] == preferred.groupby(METHOD)[column].transform("first").reindex(table.index)]


def parameter_values(rows: pd.DataFrame, parameter: str) -> pd.Series:
    """Return one of the `parameters` of each row of the survival or clustering table, missing where it has none."""
    return rows["parameters"].map(lambda text: json.loads(text).get(parameter))


def against_nulls(rows: pd.DataFrame, nulls: pd.DataFrame) -> pd.DataFrame:
    """For the solutions of one method: their PAC in null cohorts, and how unusual the real one is.

    The widest gap is picked among several numbers of clusters, so each null cohort gets its own widest too.
    """
    if nulls.empty:
        return pd.DataFrame({"nulls": 0, "null_pac": np.nan, "p_stability": np.nan}, rows.index)
    table = nulls.pivot(index=SOLUTION, columns="draw", values="pac").reindex(pd.MultiIndex.from_frame(rows[SOLUTION]))
    table = table.set_axis(rows.index)
    centre = pd.concat([rows["pac"], table], axis=1).mean(axis=1)
    widest, gap = table.rsub(centre, axis=0).max().dropna().to_numpy(), centre - rows["pac"]
    p = (1 + (widest >= gap.to_numpy()[:, None] - 1e-12).sum(axis=1)) / (1 + len(widest))
    counts = table.count(axis=1)
    return pd.DataFrame({"nulls": counts, "null_pac": table.mean(axis=1), "p_stability": np.where(counts, p, np.nan)})


def reported(rows: pd.DataFrame) -> Hashable | None:
    """Return the index label of the clustering that one method reports, or None if only degenerate ones qualify.

    By default it is the one whose PAC is furthest below `null_pac` or, without null cohorts, that of most `clarity`.
    """
    method = METHODS.get(rows["representation"].iloc[0])
    if method and method.choice == "silhouette":
        chosen = by_silhouette(rows)
        return None if rows["degenerate"][chosen] else chosen
    rows = rows[~rows["degenerate"]].sort_values("clusters")
    gap = rows["null_pac"] - rows["pac"] if rows["null_pac"].notna().any() else rows["clarity"]
    return gap.round(12).idxmax() if gap.notna().any() else None


def by_silhouette(rows: pd.DataFrame) -> Hashable:
    """Return the index label of the best-separated clustering, among those of one listed method on one network.

    The value of the method's `variants_by` is the highest whose `alignment` with the one below is under 0.95, or
    else the lowest. The number of clusters has the highest `silhouette`; ties, and rows without one, go to fewer.
    """
    if parameter := METHODS[rows["representation"].iloc[0]].variants_by:
        level = parameter_values(rows, parameter)
        rows = rows[level == max(level[rows["alignment"] < REDUNDANT_ALIGNMENT], default=level.min())]
    return rows.sort_values(["silhouette", "clusters"], ascending=[False, True]).index[0]
