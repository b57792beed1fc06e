"""Figs 4 and 5, and each subtype's subnetwork."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mutbench.names import SOLUTION
from mutbench.plotting.style import NothingToDraw, footnote, grouped_figure, minus_log10, subtype_colour
from mutbench.plotting.subnetwork import draw_subnetwork

MOST_COMBINATIONS = 12
MOST_SETS = 5


def fig4(overlap: pd.DataFrame, defining_genes: pd.DataFrame) -> Figure:
    """Draw each combination of subtypes as a bar over dots. A Venn diagram would have room for only three."""
    genes = defining_genes.merge(overlap[[*SOLUTION, "panel"]].drop_duplicates())
    figure, groups = grouped_figure(genes, "panel", 3, (3.6, 3.0))
    for rows, panel in groups:
        sizes = rows.groupby("gene")["subtype"].agg(tuple).sort_values().value_counts(sort=False)
        shown, (title, count) = sizes.nlargest(MOST_COMBINATIONS), rows.iloc[0][["panel", "clusters"]]
        tallest, places = shown.max(), np.arange(len(shown))
        depths = -0.08 * tallest * np.arange(1, count + 1)
        colours = [subtype_colour(own[0], 0) if len(own) == 1 else "#555555" for own in shown.index]
        panel.bar_label(panel.bar(places, shown, color=colours), fontsize=6.5)
        for place, own, colour in zip(places, shown.index, colours, strict=True):
            panel.plot([place] * count, depths, "o", color="#E4E4E4", markersize=4)
            panel.plot([place] * len(own), depths[np.array(own, int) - 1], "o-", color=colour, markersize=4)
        ticks = [tick for tick in MaxNLocator(4, integer=True).tick_values(0, tallest) if 0 <= tick <= tallest]
        names = [*(f"{tick:,.0f}" for tick in ticks), *(f"Subtype {number + 1}" for number in range(count))]
        panel.set_yticks([*ticks, *depths], names, fontsize=7)
        rest = f"\nthe {len(shown)} largest of {len(sizes)} combinations" if len(sizes) > len(shown) else ""
        panel.set(title=title + rest, xticks=[], ylabel="Genes", xlim=(-0.7, max(len(shown), 4) - 0.3))
        panel.spines["bottom"].set_visible(False)
    return figure


def fig5(enrichment: pd.DataFrame) -> Figure:
    """Draw the most enriched gene sets of each subtype."""
    groups = list(enrichment.groupby(["panel", "subtype"]).head(MOST_SETS).groupby("panel", sort=False))
    figure = Figure(figsize=(8.5, 0.15 * sum(len(rows) + 5 for _, rows in groups) + 0.6))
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
    """Draw each subtype's defining genes in the network, for the featured method."""
    genes = subnetwork_genes[subnetwork_genes["featured"]]
    if genes.empty:
        raise NothingToDraw("No gene defines a subtype of the featured method; the tables have the other methods'.")
    figure, groups = grouped_figure(genes, "panel", 3 if genes["panel"].nunique() <= 9 else 4, (3.4, 3.2))
    for own, panel in groups:
        edges, sizes = subnetwork_edges[subnetwork_edges["panel"].isin(own["panel"])], 10 + 65 * own["mutated_inside"]
        # Each method and network has a scale of its own, so each panel has too.
        points = draw_subnetwork(panel, own, edges, s=sizes, c=own["difference"], cmap="YlOrRd", vmin=0)
        bar = figure.colorbar(points, ax=panel, shrink=0.45, aspect=18, pad=0.04)
        bar.ax.tick_params(labelsize=6)
        bar.ax.set_title("Effect", fontsize=6.5)
        panel.set_title("{cohort}, {label}\nsubtype {subtype}, {patients} patients".format(**own.iloc[0]), fontsize=8)
    solutions = genes.groupby("cohort")
    if (solutions["subtype"].nunique() < solutions["clusters"].first()).any():
        footnote(figure, "A subtype without a panel has no gene that is higher than in the rest.")
    return figure
