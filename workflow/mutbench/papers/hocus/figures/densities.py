"""Differences in survival among pairs of patients, by their similarity: Figs 4 and S2."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.plotting.style import NothingToDraw, colour_of, in_order


def figs2(densities: pd.DataFrame, alignments: pd.DataFrame) -> Figure:
    return _densities(densities[densities["layer"] != "voxels"], alignments)


def fig4(volumes: pd.DataFrame, densities: pd.DataFrame, alignments: pd.DataFrame) -> Figure:
    return _densities(densities[densities["layer"] == "voxels"], alignments)


def _densities(densities: pd.DataFrame, alignments: pd.DataFrame) -> Figure:
    if densities.empty:
        raise NothingToDraw("No cohort with these data has ten deaths.")
    series, metrics = in_order(densities["panel"]), in_order(densities["metric"])
    figure = Figure(figsize=(max(2.45 * len(metrics), 5), 2.2 * len(series) + 0.5))
    grid, tests = figure.add_gridspec(len(series), len(metrics)), alignments.set_index(["panel", "metric"])
    for (panel, metric), rows in densities.groupby(["panel", "metric"], sort=False):
        axes = figure.add_subplot(grid[series.index(panel), metrics.index(metric)])
        _draw_bands(axes, rows)
        alignment, p = tests.loc[(panel, metric), ["with_survival", "p"]]
        axes.set_title(
            f"{panel}, {metric.replace('pearson', 'Pearson')}\nalignment {alignment:.3f}, p = {p:.2g}", size=8
        )
        axes.set_ylabel("Similarity" * (metric == metrics[0]))
    return figure


def _draw_bands(axes: Axes, rows: pd.DataFrame) -> None:
    scale, width = 0.92 / rows["share"].max(), 2 * rows["difference"].min()
    labels = []
    for level, (_, band) in enumerate(rows.groupby("band")):
        edges = [0, *(band["difference"] + width / 2)]
        axes.stairs(level + scale * band["share"], edges, baseline=level, fill=True, color=(colour_of("hocus"), 0.45))
        axes.stairs(level + scale * band["share_overall"], edges, baseline=None, color="black", linewidth=0.5)
        labels.append("\nto ".join(in_order(f"{band[end].iloc[0]:.2g}" for end in ("lowest", "highest"))))
    axes.set_yticks([level + 0.4 for level in range(len(labels))], labels, fontsize=6.5)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, None), ylim=(0, len(labels)), xlabel=f"Difference in survival ({rows['unit'].iloc[0]})")
