"""Oncoprints, from the table of `overview.oncoprint.oncoprint_table`."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from mutbench.plotting.style import in_order, subtype_colour

ROW_HEIGHT = 0.12
COLUMNS = 2
MUTATED = "#222222"


def oncoprint_figure(table: pd.DataFrame) -> Figure:
    """Draw an oncoprint for each `panel`."""
    groups = list(table.groupby("panel", sort=False))
    columns = min(COLUMNS, len(groups))
    genes = [rows["gene"].nunique() + 6 for _, rows in groups]
    heights = [max(genes[start : start + columns]) for start in range(0, len(genes), columns)]
    figure = Figure(figsize=(5.5 * columns, ROW_HEIGHT * sum(heights) + 0.8))
    grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    for position, (panel, rows) in enumerate(groups):
        draw_oncoprint(figure.add_subplot(grid[divmod(position, columns)], title=panel), rows)
    return figure


def draw_oncoprint(axes: Axes, table: pd.DataFrame) -> None:
    """Draw genes by patients, under a bar of their subtypes. Each gene is labelled with its share of patients."""
    patients, mutations = table.drop_duplicates("patient"), table.dropna(subset="gene")
    genes = pd.Index(in_order(mutations["gene"]))
    image = np.full((len(genes) + 1, len(patients), 3), 0.94)
    subtypes = patients.groupby("subtype")["position"]
    for number, (subtype, positions) in enumerate(subtypes):
        image[0, positions] = to_rgb(subtype_colour(subtype, number))
        axes.axvline(positions.max() + 0.5, color="white", linewidth=1.2)
    image[genes.get_indexer(mutations["gene"]) + 1, mutations["position"]] = to_rgb(MUTATED)
    axes.imshow(image, aspect="auto", interpolation="nearest")
    axes.hlines(np.arange(len(genes)) + 0.5, -0.5, len(patients) - 0.5, color="white", linewidth=0.8)
    shares = mutations["gene"].value_counts()[genes] / len(patients)
    axes.set_yticks(range(1, len(genes) + 1), [f"{gene} {share:.0%}" for gene, share in shares.items()], fontsize=6.5)
    axes.set_xticks(subtypes.mean(), [f"{name}\n({size})" for name, size in subtypes.size().items()], fontsize=7)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
