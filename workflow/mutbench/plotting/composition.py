"""Stacked bars of a clinical feature in each subtype, from the table of `overview.composition`."""

import math
import textwrap

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from mutbench.plotting.style import Part, grouped_panels, in_subtype_order

MOST_LEVELS = 9
COLUMNS = 4


def composition_figure(composition: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    """Make a figure that holds only `draw_composition`."""
    width, height = composition_size(composition)
    figure = Figure(figsize=(width, height + 0.6))
    draw_composition(figure, composition, tests)
    return figure


def composition_size(composition: pd.DataFrame) -> tuple[float, float]:
    """Return the width and height in inches that `draw_composition` needs."""
    count = composition.groupby(["panel", "feature"]).ngroups
    return max(5, 4.0 * min(count, COLUMNS)), 2.7 * math.ceil(count / COLUMNS)


def draw_composition(figure: Part, composition: pd.DataFrame, tests: pd.DataFrame) -> None:
    """Draw a plot for each `panel` and `feature`. `tests` has those columns, with `chi2` and `p`."""
    for rows, axes in grouped_panels(figure, composition, ["panel", "feature"], COLUMNS):
        _draw_bars(axes, rows)
        panel, feature = rows.iloc[0][["panel", "feature"]]
        chi2, p = tests.set_index(["panel", "feature"]).loc[(panel, feature), ["chi2", "p"]]
        test = f"χ² = {chi2:.1f}, p = {p:.2g}" if pd.notna(p) else "no test"
        axes.set_title(f"{panel}\n{textwrap.fill(feature.replace('_', ' '), 45)}\n{test}")


def _draw_bars(axes: Axes, rows: pd.DataFrame) -> None:
    counts = rows.pivot_table("patients", ["level_rank", "level"], "subtype", "sum", 0).droplevel("level_rank")
    counts = counts[in_subtype_order(counts.columns)]
    if len(counts) > MOST_LEVELS:
        common = counts.sum(axis=1).rank(ascending=False, method="first") < MOST_LEVELS
        counts = pd.concat([counts[common], counts[~common].sum().to_frame("all others").T])
    shares = (counts / counts.sum()).rename(index=lambda level: textwrap.fill(str(level), 28))
    shares.T.plot.bar(ax=axes, stacked=True, width=0.8, rot=0, colormap="viridis_r", edgecolor="white", linewidth=0.4)
    axes.set_xticklabels([f"{name}\n({size})" for name, size in counts.sum().items()], fontsize=7)
    axes.set(xlabel="Subtype (patients)", ylim=(0, 1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), fontsize=6.5, reverse=True)
