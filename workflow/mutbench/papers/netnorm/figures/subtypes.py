"""Subtypes against survival: Figs 7, 8 and S6."""

import json
import math
from collections.abc import Callable
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mutbench.names import NONE
from mutbench.papers.netnorm.figures.notes import KINDS, SAW_OUTCOME, remarked
from mutbench.plotting.distributions import boxes
from mutbench.plotting.kaplan_meier import draw_kaplan_meier, kaplan_meier_size
from mutbench.plotting.style import (
    GUIDE,
    NothingToDraw,
    colour_of,
    columns_for,
    heading,
    in_order,
    panels_in,
    rings,
    title_of,
)

Draw = Callable[[Axes, pd.DataFrame, str], None]
LOGRANK = "Log-rank statistic"


def fig7(stratification: pd.DataFrame, stratification_curves: pd.DataFrame) -> Figure:
    figure, parts = _above_curves(stratification["cohort"].nunique(), 2, 1.7, stratification_curves)
    over_counts(parts[0], stratification, logrank_lines, LOGRANK)
    over_counts(parts[1], stratification, _stability, "PAC")
    representation_legend(parts[1], stratification)
    heading(parts[0], "a  Association with survival")
    heading(parts[1], "b  Stability (lower is better)")
    heading(parts[2], "c  NetNorM subtypes with p ≤ 0.05" + ": none" * stratification_curves.empty)
    return remarked(figure, stratification["cohort"])


def fig8(random_subtypes: pd.DataFrame) -> Figure:
    figure, parts = _above_curves(_panel_count(random_subtypes), 1, 2.6, pd.DataFrame())
    _beside_draws(parts[0], random_subtypes)
    return remarked(figure, random_subtypes["cohort"], subsample_remark(random_subtypes))


def figs6(tuned_subtypes: pd.DataFrame, tuned_curves: pd.DataFrame) -> Figure:
    figure, parts = _above_curves(_panel_count(tuned_subtypes), 1, 2.8, tuned_curves)
    _beside_draws(parts[0], tuned_subtypes)
    heading(parts[0], "a  Association with survival")
    heading(parts[1], "b  NetNorM subtypes" + ": none" * tuned_curves.empty)
    return remarked(figure, tuned_subtypes["cohort"], SAW_OUTCOME, subsample_remark(tuned_subtypes))


def subsample_remark(clustering: pd.DataFrame) -> str:
    """Says so if any draw had fewer subsamples than the real run of its cell."""
    real = clustering["randomisation"] == NONE
    cell = [clustering["cohort"], clustering["representation"]]
    full = clustering["subsamples"].where(real).groupby(cell).transform("max")
    if not (fewer := clustering["subsamples"] < full).any():
        return ""
    drawn, whole = (
        " or ".join(f"{count:,.0f}" for count in sorted(counts[fewer].unique()))
        for counts in (clustering["subsamples"], full)
    )
    return f"The random draws used {drawn} subsamples, fewer than the real network's {whole}, so they are noisier."


def over_counts(part: Any, clustering: pd.DataFrame, draw: Draw, label: str) -> None:
    """A panel for each cohort, in which `draw` shows each representation over the number of subtypes."""
    cohorts = in_order(clustering["cohort"])
    columns = columns_for(len(cohorts))
    axes = panels_in(part, len(cohorts), columns)
    for number, (cohort, panel) in enumerate(zip(cohorts, axes, strict=True)):
        own = clustering[clustering["cohort"] == cohort]
        for name, rows in own.groupby("representation", sort=False):
            draw(panel, rows, colour_of(name))
        counts = sorted(own["clusters"].unique())
        panel.set(title=cohort, xticks=counts, xlim=(counts[0] - 0.4, counts[-1] + 0.4))
        panel.set(ylabel=label * (number % columns == 0), xlabel="Subtypes" * (number >= len(cohorts) - columns))


def representation_legend(part: Any, clustering: pd.DataFrame) -> None:
    names = in_order(clustering["representation"])
    handles = [Line2D([], [], color=colour_of(name), label=title_of(name)) for name in names]
    part.legend(handles=handles, loc="outside lower center", ncols=len(names))


def logrank_lines(axes: Axes, rows: pd.DataFrame, colour: str) -> None:
    """One ring marks p ≤ 0.05 and two mark p ≤ 0.01. Degenerate results leave a gap."""
    statistic = rows["logrank_chi2"].mask(rows["degenerate"])
    axes.plot(rows["clusters"], statistic, ".-", color=colour)
    for level, size in (0.05, 7), (0.01, 11):
        rings(axes, rows["clusters"], statistic.where(rows["logrank_p"] <= level), colour, size)
    axes.update_datalim([(rows["clusters"].iloc[0], 0)])
    axes.margins(y=0.12)


def _above_curves(count: int, blocks: int, row_height: float, curves: pd.DataFrame) -> tuple[Figure, Any]:
    """`blocks` subfigures for `count` panels each, and a last one with the curves drawn."""
    columns = columns_for(count)
    width, curve_height = kaplan_meier_size(curves, max(columns, 2)) if len(curves) else (0, 0)
    heights = [*[row_height * math.ceil(count / columns) + 0.6] * blocks, curve_height + 0.3]
    figure = Figure(figsize=(max(2.6 * columns, width, 6), sum(heights) + 0.9))
    parts: Any = figure.subfigures(blocks + 1, height_ratios=heights)
    if len(curves):
        draw_kaplan_meier(parts[-1], curves, max(columns, 2))
    return figure, parts


def _kinds(rows: pd.DataFrame) -> list[str]:
    return [kind for kind in in_order(rows["randomisation"]) if kind != NONE] or [NONE]


def _panel_count(clustering: pd.DataFrame) -> int:
    return sum(len(_kinds(rows)) for _, rows in clustering.groupby("cohort"))


def _beside_draws(part: Any, clustering: pd.DataFrame) -> None:
    """A panel for each cohort and kind of randomisation."""
    if clustering["logrank_chi2"].isna().all():
        raise NothingToDraw("No cohort has both subtypes and survival data.")
    titled = pd.concat(
        rows[rows["randomisation"].isin([NONE, kind])].assign(cohort=_title(cohort, kind, rows))
        for cohort, rows in clustering.groupby("cohort", sort=False)
        for kind in _kinds(rows)
    )
    names = in_order(clustering["representation"])

    def draw(axes: Axes, rows: pd.DataFrame, colour: str) -> None:
        real, shift = rows["randomisation"] == NONE, names.index(rows["representation"].iloc[0]) - (len(names) - 1) / 2
        rows = rows.assign(clusters=rows["clusters"] + 0.3 * shift)
        draws = dict(list(rows[~real & ~rows["degenerate"]].groupby("clusters")["logrank_chi2"]))
        boxes(axes, draws, [colour] * len(draws), 0.25)
        logrank_lines(axes, rows[real], colour)

    over_counts(part, titled, draw, LOGRANK)
    representation_legend(part, clustering)


def _title(cohort: str, kind: str, rows: pd.DataFrame) -> str:
    tuned = rows.loc[rows["saw_outcome"], "parameters"].unique()
    values = ", ".join(f"{name} = {value}" for setting in tuned for name, value in json.loads(setting).items())
    return cohort + (f", {KINDS[kind]}" if kind != NONE else "") + f"\n{values}" * bool(values)


def _stability(axes: Axes, rows: pd.DataFrame, colour: str) -> None:
    balanced = 1 / rows["clusters"]
    opacity = ((rows["largest_share"] - balanced) / (1 - balanced)).fillna(1).clip(0, 1)
    axes.plot(rows["clusters"], rows["pac"], color=colour, linewidth=0.7)
    faces = [(colour, alpha) for alpha in opacity]
    axes.scatter(rows["clusters"], rows["pac"], 30, marker="^", facecolors=faces, edgecolors=colour, linewidths=0.7)
    axes.axhline(0.3, **GUIDE)
    axes.set_ylim(-0.06, 1.04)
