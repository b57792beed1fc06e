"""What sets the clusters apart: genes, mutation counts, expression, and their place on a map."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.plotting.kaplan_meier import draw_kaplan_meier, kaplan_meier_size
from mutbench.plotting.oncoprint import ROW_HEIGHT, draw_oncoprint
from mutbench.plotting.style import NothingToDraw, group_colour, panels, panels_in, subtype_colour
from mutbench.plotting.subnetwork import draw_subnetwork

COUNT_HEIGHT = 0.7


def fig3(oncoprint: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    groups = oncoprint.groupby("panel", sort=False)
    columns, height = min(len(groups), 3), ROW_HEIGHT * (groups["gene"].nunique().max() + 1)
    rows = math.ceil(len(groups) / columns)
    figure = Figure(figsize=(max(4.8 * columns, 6), rows * (height + COUNT_HEIGHT + 0.8) + 0.4))
    grid = figure.add_gridspec(2 * rows, columns, height_ratios=[COUNT_HEIGHT, height] * rows)
    for position, (panel, table) in enumerate(groups):
        row, column = divmod(position, columns)
        above, below = (figure.add_subplot(grid[2 * row + part, column]) for part in (0, 1))
        draw_oncoprint(below, table)
        patients = table.drop_duplicates("patient").sort_values("position")["patient"]
        sizes = counts[counts["panel"] == panel].set_index("patient")["size"][patients]
        above.plot(sizes.to_numpy(), color="#222222", linewidth=0.4)
        above.axhline(sizes.median(), color="#EE7733", linestyle="--", linewidth=0.8)
        above.set_yscale("symlog", linthresh=1, linscale=0.3)
        above.set(xlim=below.get_xlim(), xticks=[], yticks=10 ** np.arange(5), ylabel="Mutated\ngenes", title=panel)
        above.set_ylim(0.7 * sizes.min(), 1.3 * sizes.max())
        above.yaxis.set_major_formatter("{x:g}")
    return figure


def figs8(counts: pd.DataFrame, count_tests: pd.DataFrame, count_curves: pd.DataFrame) -> Figure:
    return size_figure(counts, count_tests, count_curves, "count", "Mutated genes")


def size_figure(sizes: pd.DataFrame, tests: pd.DataFrame, curves: pd.DataFrame, what: str, label: str) -> Figure:
    """Violins of each cluster's sizes, above the survival of thirds by size."""
    groups = sizes.groupby("panel", sort=False)
    columns = min(len(groups), 4)
    heights = [2.5 * math.ceil(len(groups) / columns), kaplan_meier_size(curves, columns)[1] if len(curves) else 0.01]
    figure = Figure(figsize=(max(3.1 * columns, 4.6), sum(heights) + 0.5))
    parts: Any = figure.subfigures(2, height_ratios=heights)
    upper, lower = parts
    for (panel, rows), axes in zip(groups, panels_in(upper, len(groups), columns), strict=True):
        _draw_violins(axes, rows)
        test = tests.set_index("panel").loc[panel]
        shown = {"log-rank p": test["p"], f"beyond {what}, p": test["p_beyond_size"]}
        survival = "; ".join(f"{name} = {p:.2g}" for name, p in shown.items() if pd.notna(p))
        axes.set_title(f"{panel}\n{survival}", size=8)
        axes.set(xlabel="Cluster", ylabel=label)
    if len(curves):
        draw_kaplan_meier(lower, curves, columns)
    return figure


def fig6(differential: pd.DataFrame, subnetwork_genes: pd.DataFrame, subnetwork_edges: pd.DataFrame) -> Figure:
    if subnetwork_genes.empty:
        raise NothingToDraw("No two differentially expressed genes are joined in the study's first network, if any.")
    groups = subnetwork_genes.groupby("panel", sort=False)
    figure, axes = panels(len(groups), 2, (5.2, 4.6))
    limit = subnetwork_genes["statistic"].abs().max()
    for (panel, rows), own in zip(groups, axes, strict=True):
        marks = {"c": rows["statistic"], "s": 15 + 90 * (rows["statistic"] / limit) ** 2, "cmap": "RdBu_r"}
        points = draw_subnetwork(
            own, rows, subnetwork_edges[subnetwork_edges["panel"] == panel], vmin=-limit, vmax=limit, **marks
        )
        q = differential["q"][differential["panel"] == panel]
        versus = "cluster {subtype} ({patients}) against the rest ({others})".format(**rows.iloc[0])
        panel += f"; log-rank p = {rows['logrank_p'].iloc[0]:.2g}"
        own.set_title(f"{panel}\n{versus}; q < 0.05 for {(q < 0.05).sum():,} of {len(q):,} genes", size=8)
    figure.colorbar(points, ax=axes, shrink=min(1, 2.5 / figure.get_figheight()), label="Wilcoxon statistic")
    return figure


def figs9(map: pd.DataFrame) -> Figure:
    groups = map.groupby("panel", sort=False)
    aspects = {"cohort": "Cohort", "subtype": "Cluster", "mutated": "Mutated"}
    figure, axes = panels(3 * len(groups), 3, (4.2, 4.5))
    for number, (panel, rows) in enumerate(groups):
        for (aspect, label), own in zip(aspects.items(), axes[3 * number :], strict=False):
            _draw_places(own, rows, aspect)
            own.set_title(panel if aspect == "subtype" else "")
            own.legend(title=label, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, markerscale=1.5, fontsize=7)
    return figure


def _draw_violins(axes: Axes, rows: pd.DataFrame) -> None:
    names = sorted(rows["subtype"].unique(), key=int)
    for position, name in enumerate(names):
        values = np.log10(1 + rows["size"][rows["subtype"] == name])
        if values.nunique() > 1:
            violin: Any = axes.violinplot(values, [position], widths=0.8, showextrema=False)
            violin["bodies"][0].set(facecolor=subtype_colour(name, position), alpha=0.7)
        axes.vlines(position, *values.quantile([0.25, 0.75]), color="black", linewidth=1.5)
        axes.plot(position, values.median(), "o", color="white", markeredgecolor="black", markersize=4)
    limits = axes.get_ylim()
    ticks = [0, *(step * 10**power for power in range(6) for step in (1, 2, 5))]
    axes.set_yticks(np.log10(np.add(ticks, 1)), [f"{tick:,}" for tick in ticks])
    axes.set_xticks(range(len(names)), names)
    axes.set_ylim(limits)


def _draw_places(axes: Axes, rows: pd.DataFrame, aspect: str) -> None:
    """Points are drawn in a shuffled order, so that no group hides the others."""
    names = sorted(rows[aspect].unique(), key=int if aspect == "subtype" else str)
    colours: dict[str, Any] = {name: subtype_colour(name, number) for number, name in enumerate(names)}
    if aspect == "mutated":
        genes = [name for name in names if name not in ("both", "neither")]
        colours = {**{gene: group_colour(number) for number, gene in enumerate(genes)}, "both": "black"}
        colours["neither"] = "#CCCCCC"
    elif aspect == "cohort" and len(names) > 10:
        colours = dict(
            zip(
                names, colormaps["tab20"](np.arange(len(names)) * 2 % 20 + np.arange(len(names)) // 10 % 2), strict=True
            )
        )
    mixed = rows.sample(frac=1, random_state=0)
    size = min(14, 14_000 / len(rows))
    axes.scatter(mixed["x"], mixed["y"], size, [colours[name] for name in mixed[aspect]], linewidths=0, rasterized=True)
    for name, colour in colours.items():
        axes.scatter([], [], 12, color=colour, label=name)
    axes.set_axis_off()
