"""Fig 10: NSQN and NetNorM beside their simpler relatives."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.netnorm.figures.concordance import condition_boxes, published_remark
from mutbench.papers.netnorm.figures.notes import remarked
from mutbench.papers.netnorm.figures.subtypes import LOGRANK, logrank_lines, over_counts, representation_legend
from mutbench.plotting.style import columns_for, heading, in_order, panels_in, title_of


def fig10(
    lever_subtypes: pd.DataFrame,
    lever_consensus: pd.DataFrame,
    levers: pd.DataFrame,
    levers_tests: pd.DataFrame,
    lever_confusion: pd.DataFrame,
) -> Figure:
    count = lever_subtypes["cohort"].nunique()
    columns = columns_for(count)
    rows = math.ceil(count / columns)
    heights = [2.1 * rows + 0.6, 2.0, 2.7 * rows + 0.2, 2.1 * math.ceil(count / max(columns, 2)) + 0.2]
    figure = Figure(figsize=(max(8.4, 3.6 * columns), sum(heights) + 0.9))
    parts: Any = figure.subfigures(4, height_ratios=heights)
    over_counts(parts[0], lever_subtypes, logrank_lines, LOGRANK)
    representation_legend(parts[0], lever_subtypes)
    heading(parts[0], "a  Association of subtypes with survival")
    heading(
        parts[1],
        "b  Consensus matrices" + (_consensus(parts[1], lever_consensus) if len(lever_consensus) else ": none"),
    )
    heading(parts[2], "c  Survival prediction" + ": none" * levers.empty)
    if len(levers):
        cohorts = in_order(levers["cohort"])
        for cohort, panel in zip(cohorts, panels_in(parts[2], len(cohorts), columns, sharey=True), strict=True):
            condition_boxes(panel, levers[levers["cohort"] == cohort], levers_tests)
    heading(parts[3], "d  Patients shared with NSQN's subtypes" + ": none" * lever_confusion.empty)
    if len(lever_confusion):
        _confusion(parts[3], lever_confusion, 2 * max(columns, 2))
    return remarked(figure, lever_subtypes["cohort"], published_remark(levers))


def _consensus(part: Any, consensus: pd.DataFrame) -> str:
    """Returns what the heading should add."""
    groups = list(consensus.groupby("representation", sort=False))
    axes = panels_in(part, len(groups), len(groups))
    for (name, cells), panel in zip(groups, axes, strict=True):
        matrix = cells.pivot(index="row", columns="column", values="consensus")
        image = panel.imshow(matrix, cmap="Blues", vmin=0, vmax=1, interpolation="none")
        panel.set(title=title_of(name), xticks=[], yticks=[])
        panel.spines[:].set_visible(True)
    part.colorbar(image, ax=axes, shrink=0.7, pad=0.01, label="Consensus")
    return f" of {consensus['cohort'].iloc[0]}, {consensus['clusters'].iloc[0]} subtypes"


def _confusion(part: Any, confusion: pd.DataFrame, columns: int) -> None:
    groups = list(confusion.groupby(["cohort", "representation"], sort=False))
    for ((cohort, name), cells), panel in zip(groups, panels_in(part, len(groups), columns), strict=True):
        counts = cells.astype({"subtype": int}).pivot(index="nsqn_subtype", columns="subtype", values="patients")
        values = counts.fillna(0).to_numpy(int)
        panel.imshow(values, cmap="Blues", vmin=0)
        for (row, column), value in np.ndenumerate(values):
            colour = "white" if value > 0.6 * values.max() else "black"
            panel.text(column, row, str(value), ha="center", va="center", fontsize=7, color=colour)
        panel.set_xticks(range(counts.shape[1]), counts.columns)
        panel.set_yticks(range(counts.shape[0]), counts.index)
        panel.set(title=f"{cohort}, ARI {cells['ari'].iloc[0]:.2f}", xlabel=title_of(name), ylabel="NSQN")
