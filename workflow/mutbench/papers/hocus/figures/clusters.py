"""What sets the clusters apart: genes, tumours' places and sizes, expression, and their place on a map."""

import math

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import PercentFormatter

from mutbench.plotting.kaplan_meier import draw_kaplan_meier, kaplan_meier_size
from mutbench.plotting.oncoprint import ROW_HEIGHT, draw_oncoprint
from mutbench.plotting.style import NothingToDraw, group_colour, in_subtype_order, panels, panels_in, subtype_colour
from mutbench.plotting.subnetwork import draw_subnetwork
from mutbench.results.collecting import rows_where

DIRECTIONS = {
    "sagittal": ("back to front", "bottom to top"),
    "coronal": ("left to right", "bottom to top"),
    "axial": ("left to right", "back to front"),
}
COUNT_HEIGHT = 0.7
CARRIER_COLOURS = {"both": "black", "neither": "#CCCCCC"}


def fig3(oncoprint: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    """Draw each solution's oncoprint, under its patients' mutation counts."""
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


def fig5c(views: pd.DataFrame) -> Figure:
    """Draw three views of where the tumours of each image cluster lie."""
    clusters = views.groupby(["panel", "subtype"], sort=False)
    figure = Figure(figsize=(8.5, 2.5 * len(clusters) + 0.4))
    parts = figure.subfigures(len(clusters), squeeze=False).flat
    for ((panel, subtype), rows), part in zip(clusters, parts, strict=True):
        axes = part.subplots(1, len(DIRECTIONS))
        for (view, (across, up)), own in zip(DIRECTIONS.items(), axes, strict=True):
            image = _draw_view(own, rows[rows["view"] == view])
            own.set(title=view.capitalize(), xlabel=f"{across} (mm)", ylabel=up)
        part.suptitle(f"{panel}: cluster {subtype}, {rows['patients'].iloc[0]} patients", x=0.01, ha="left")
        part.colorbar(image, ax=axes, shrink=0.8, format=PercentFormatter(1), label="Patients with tumour")
    return figure


def fig5d(volumes: pd.DataFrame, volume_tests: pd.DataFrame, volume_curves: pd.DataFrame) -> Figure:
    """Draw the tumour volumes of each image cluster, and survival by volume alone."""
    return _size_figure(volumes, volume_tests, volume_curves, "volume", "Tumour volume (ml)")


def figs8(counts: pd.DataFrame, count_tests: pd.DataFrame, count_curves: pd.DataFrame) -> Figure:
    """Draw the mutation counts of each cluster, and survival by count alone."""
    return _size_figure(counts, count_tests, count_curves, "count", "Mutated genes")


def _size_figure(sizes: pd.DataFrame, tests: pd.DataFrame, curves: pd.DataFrame, what: str, label: str) -> Figure:
    """Draw violins of each cluster's sizes, above the survival of thirds by size."""
    groups = sizes.groupby("panel", sort=False)
    columns = min(len(groups), 4)
    heights = [2.5 * math.ceil(len(groups) / columns), kaplan_meier_size(curves, columns)[1] if len(curves) else 0.01]
    figure = Figure(figsize=(max(3.1 * columns, 4.6), sum(heights) + 0.5))
    upper, lower = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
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
    """Draw the subnetwork of genes whose expression marks the cluster with the poorest survival."""
    if subnetwork_genes.empty:
        raise NothingToDraw("No two differentially expressed genes are joined in the study's first network, if any.")
    groups = subnetwork_genes.groupby("panel", sort=False)
    figure, axes = panels(len(groups), 2, (5.2, 4.6))
    limit = subnetwork_genes["statistic"].abs().max()
    for (panel, rows), own in zip(groups, axes, strict=True):
        edges, statistic = rows_where(subnetwork_edges, panel=panel), rows["statistic"]
        sizes = 15 + 90 * (statistic / limit) ** 2
        points = draw_subnetwork(own, rows, edges, c=statistic, s=sizes, cmap="RdBu_r", vmin=-limit, vmax=limit)
        q = differential["q"][differential["panel"] == panel]
        versus = "cluster {subtype} ({patients}) against the rest ({others})".format(**rows.iloc[0])
        panel += f"; log-rank p = {rows['logrank_p'].iloc[0]:.2g}"
        own.set_title(f"{panel}\n{versus}; q < 0.05 for {(q < 0.05).sum():,} of {len(q):,} genes", size=8)
    figure.colorbar(points, ax=axes, shrink=min(1, 2.5 / figure.get_figheight()), label="Wilcoxon statistic")
    return figure


def figs9(map: pd.DataFrame) -> Figure:
    """Draw each map three times: coloured by cohort, by cluster and by two genes."""
    groups = map.groupby("panel", sort=False)
    aspects = {"cohort": "Cohort", "subtype": "Cluster", "mutated": "Mutated"}
    figure, axes = panels(3 * len(groups), 3, (4.2, 4.5))
    for number, (panel, rows) in enumerate(groups):
        for (aspect, label), own in zip(aspects.items(), axes[3 * number :], strict=False):
            _draw_places(own, rows, aspect)
            own.set_title(panel if aspect == "subtype" else "")
            own.legend(title=label, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, markerscale=1.5, fontsize=7)
    return figure


def _draw_view(axes: Axes, pixels: pd.DataFrame) -> AxesImage:
    places, steps = pixels[["x", "y"]].to_numpy(), pixels[["width", "height"]].to_numpy()[0]
    columns, rows = np.rint((places - places.min(axis=0)) / steps).astype(int).T
    shares = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    shares[rows, columns] = pixels["with_tumour"] / pixels["patients"]
    (left, bottom), (right, top) = places.min(axis=0) - steps / 2, places.max(axis=0) + steps / 2
    colours = colormaps["inferno"].with_extremes(bad="#EEEEEE")
    return axes.imshow(shares, colours, vmin=0, vmax=1, origin="lower", extent=(left, right, bottom, top))


def _draw_violins(axes: Axes, rows: pd.DataFrame) -> None:
    # Importing seaborn takes a second, which the other figures need not wait.
    from mutbench.plotting.distributions import violins

    names = in_subtype_order(rows["subtype"])
    sizes = {name: np.log10(1 + rows_where(rows, subtype=name)["size"]) for name in names}
    violins(axes, sizes, [subtype_colour(name, position) for position, name in enumerate(names)])
    limits = axes.get_ylim()
    ticks = [0, *(step * 10**power for power in range(6) for step in (1, 2, 5))]
    axes.set_yticks(np.log10(np.add(ticks, 1)), [f"{tick:,}" for tick in ticks])
    axes.set_ylim(limits)


def _draw_places(axes: Axes, rows: pd.DataFrame, aspect: str) -> None:
    """Points are drawn in a shuffled order, so that no group hides the others."""
    names = sorted(rows[aspect].unique(), key=int if aspect == "subtype" else str)
    colours = {name: subtype_colour(name, number) for number, name in enumerate(names)}
    if aspect == "mutated":
        genes = [name for name in names if name not in CARRIER_COLOURS]
        colours = {gene: group_colour(number) for number, gene in enumerate(genes)} | CARRIER_COLOURS
    elif aspect == "cohort" and len(names) > 10:
        # The ten dark colours come first, and then their light twins.
        colours = {name: to_hex(colormaps["tab20"](2 * n % 20 + n // 10 % 2)) for n, name in enumerate(names)}
    mixed = rows.sample(frac=1, random_state=0)
    size = min(14, 14_000 / len(rows))
    axes.scatter(mixed["x"], mixed["y"], size, [colours[name] for name in mixed[aspect]], linewidths=0, rasterized=True)
    for name, colour in colours.items():
        axes.scatter([], [], 12, color=colour, label=name)
    axes.set_axis_off()
