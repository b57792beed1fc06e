"""Figs 4 and 5, and each subtype's subnetwork."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mutbench.plotting.style import NothingToDraw, footnote, minus_log10, panels, subtype_colour
from mutbench.plotting.subnetwork import draw_subnetwork

MOST_COMBINATIONS = 12
MOST_SETS = 5


def fig4(overlap: pd.DataFrame) -> Figure:
    """A Venn diagram has room for three subtypes; bars over a matrix of dots serve any number."""
    groups = list(overlap.groupby("panel", sort=False))
    figure, axes = panels(len(groups), 3, (3.6, 3.0))
    for (title, rows), panel in zip(groups, axes, strict=True):
        shown, count = rows.head(MOST_COMBINATIONS), rows["clusters"].iloc[0]
        tallest, places = shown["genes"].max(), np.arange(len(shown))
        depths = -0.08 * tallest * np.arange(1, count + 1)
        members = [text.strip("{}").split(",") for text in shown["members"]]
        colours = [subtype_colour(own[0], 0) if len(own) == 1 else "#555555" for own in members]
        panel.bar_label(panel.bar(places, shown["genes"], color=colours), fontsize=6.5)
        for place, own, colour in zip(places, members, colours, strict=True):
            panel.plot([place] * count, depths, "o", color="#E4E4E4", markersize=4)
            panel.plot([place] * len(own), depths[np.array(own, int) - 1], "o-", color=colour, markersize=4)
        ticks = [tick for tick in MaxNLocator(4, integer=True).tick_values(0, tallest) if 0 <= tick <= tallest]
        names = [*(f"{tick:,.0f}" for tick in ticks), *(f"Subtype {number + 1}" for number in range(count))]
        panel.set_yticks([*ticks, *depths], names, fontsize=7)
        rest = f"\nthe {len(shown)} largest of {len(rows)} combinations" * (len(rows) > len(shown))
        panel.set(title=title + rest, xticks=[], ylabel="Genes", xlim=(-0.7, max(len(shown), 4) - 0.3))
        panel.spines["bottom"].set_visible(False)
    return figure


def fig5(enrichment: pd.DataFrame) -> Figure:
    groups = list(enrichment.groupby(["panel", "subtype"]).head(MOST_SETS).groupby("panel", sort=False))
    heights = [len(rows) + 5 for _, rows in groups]
    figure = Figure(figsize=(8.5, 0.15 * sum(heights) + 0.6))
    axes = figure.subplots(len(groups), squeeze=False, height_ratios=[len(rows) + 1 for _, rows in groups])[:, 0]
    for (title, rows), panel in zip(groups, axes, strict=True):
        places, colours = range(len(rows)), [subtype_colour(subtype, 0) for subtype in rows["subtype"]]
        bars = panel.barh(places, minus_log10(rows["q"]), color=colours)
        counts = [f"subtype {row.subtype}: {row.overlap} of {row.list_size}" for row in rows.itertuples()]
        panel.bar_label(bars, counts, padding=3, fontsize=6.5)
        panel.set_yticks(places, [textwrap.shorten(name, 70, placeholder="…") for name in rows["name"]], fontsize=7)
        panel.set(title=title, xlabel="-log10 q", ylim=(len(rows) - 0.4, -0.6))
        panel.margins(x=0.35)
    return figure


def subnetworks(subnetwork_genes: pd.DataFrame, subnetwork_edges: pd.DataFrame) -> Figure:
    groups = list(subnetwork_genes[subnetwork_genes["featured"]].groupby("panel", sort=False))
    if not groups:
        raise NothingToDraw("No gene defines a subtype of the featured method; the tables have the other methods'.")
    figure, axes = panels(len(groups), 3 if len(groups) <= 9 else 4, (3.4, 3.2))
    for (name, own), panel in zip(groups, axes, strict=True):
        first = own.iloc[0]
        # Each method and network has a scale of its own, so each panel has too.
        marks = {"c": own["difference"], "cmap": "YlOrRd", "norm": Normalize(0, own["difference"].max())}
        points = draw_subnetwork(
            panel, own, subnetwork_edges[subnetwork_edges["panel"] == name], s=10 + 65 * own["mutated_inside"], **marks
        )
        bar = figure.colorbar(points, ax=panel, shrink=0.45, aspect=18, pad=0.04)
        bar.ax.tick_params(labelsize=6)
        bar.ax.set_title("Effect", fontsize=6.5)
        title = f"{first['cohort']}, {first['label']}\nsubtype {first['subtype']}, {first['patients']} patients"
        panel.set_title(title, fontsize=8)
    solutions = subnetwork_genes[subnetwork_genes["featured"]].groupby("cohort")
    if (solutions["subtype"].nunique() < solutions["clusters"].first()).any():
        footnote(figure, "A subtype without a panel has no gene that is higher than in the rest.")
    return figure
