"""Stacked bars of a clinical feature in each subtype, from the table of `analysis.composition`."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from mutbench.plotting.style import in_subtype_order, panels_in

MOST_LEVELS = 9
COLUMNS = 4


def composition_figure(composition: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    width, height = composition_size(composition)
    figure = Figure(figsize=(width, height + 0.6))
    draw_composition(figure, composition, tests)
    return figure


def composition_size(composition: pd.DataFrame) -> tuple[float, float]:
    """The inches that `draw_composition` needs."""
    count = composition.groupby(["panel", "feature"]).ngroups
    return max(5, 4.0 * min(count, COLUMNS)), 2.7 * math.ceil(count / COLUMNS)


def draw_composition(figure: Any, composition: pd.DataFrame, tests: pd.DataFrame) -> None:
    """A plot for each `panel` and `feature`, in a figure or subfigure. `tests` has those, with `chi2` and `p`."""
    groups = composition.groupby(["panel", "feature"], sort=False)
    axes = panels_in(figure, len(groups), COLUMNS)
    tested = tests.set_index(["panel", "feature"])
    for ((panel, feature), rows), own in zip(groups, axes, strict=True):
        _draw_bars(own, rows)
        chi2, p = tested.loc[(panel, feature), ["chi2", "p"]]
        test = f"χ² = {chi2:.1f}, p = {p:.2g}" if pd.notna(p) else "no test"
        own.set_title(f"{panel}\n{textwrap.fill(feature.replace('_', ' '), 45)}\n{test}")


def _draw_bars(axes: Axes, rows: pd.DataFrame) -> None:
    counts = rows.pivot_table("patients", ["level_rank", "level"], "subtype", "sum", 0).droplevel("level_rank")
    counts = counts[in_subtype_order(counts.columns)]
    if len(counts) > MOST_LEVELS:
        common = counts.sum(axis=1).rank(ascending=False, method="first") < MOST_LEVELS
        counts = pd.concat([counts[common], counts[~common].sum().to_frame("all others").T])
    shares, places = counts / counts.sum(), range(counts.shape[1])
    colours = colormaps["viridis_r"](np.linspace(0, 1, len(counts)))
    for (level, share), top, colour in zip(shares.iterrows(), shares.cumsum().to_numpy(), colours, strict=True):
        label = textwrap.fill(str(level), 28)
        axes.bar(places, share, bottom=top - share, color=colour, edgecolor="white", linewidth=0.4, label=label)
    axes.set_xticks(places, [f"{name}\n({size})" for name, size in counts.sum().items()], fontsize=7)
    axes.set(xlabel="Subtype (patients)", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=6.5, reverse=True)
