"""Kaplan-Meier curves with numbers at risk, from the table of `statistics.kaplan_meier.survival_curves`.

A yes-or-no outcome has each subtype's share of yes in their place.
"""

import math
import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mutbench.names import capitalised, outcome_name
from mutbench.plotting.style import Part, in_subtype_order, subtype_colour

PANEL_WIDTH = 3.0
CURVE_HEIGHT = 2.3
RISK_ROW_HEIGHT = 0.13


def kaplan_meier_figure(curves: pd.DataFrame, columns: int = 3) -> Figure:
    """Make a figure that holds only `draw_kaplan_meier`."""
    width, height = kaplan_meier_size(curves, columns)
    figure = Figure(figsize=(max(width, 4.2), height + 0.4))
    draw_kaplan_meier(figure, curves, columns)
    return figure


def kaplan_meier_size(curves: pd.DataFrame, columns: int) -> tuple[float, float]:
    """Return the width and height in inches that `draw_kaplan_meier` needs."""
    count = curves["panel"].nunique()
    return PANEL_WIDTH * min(count, columns), math.ceil(count / columns) * (CURVE_HEIGHT + _risk_height(curves))


def draw_kaplan_meier(figure: Part, curves: pd.DataFrame, columns: int) -> None:
    """Draw a plot for each `panel`, above its numbers at risk."""
    groups = curves.groupby("panel", sort=False)
    rows, columns = math.ceil(len(groups) / columns), min(columns, len(groups))
    grid = figure.add_gridspec(2 * rows, columns, height_ratios=[CURVE_HEIGHT - 0.7, _risk_height(curves)] * rows)
    for position, (_, table) in enumerate(groups):
        row, column = divmod(position, columns)
        axes, counts = (figure.add_subplot(grid[2 * row + below, column]) for below in (0, 1))
        draw, test = (_draw_shares, "chi-square") if table["yes"].notna().any() else (_draw_curves, "log-rank")
        draw(axes, counts, table)
        panel, p = table.iloc[0][["panel", "logrank_p"]]
        axes.set_title(panel.replace("; ", "\n") + "\n" + (f"{test} p = {p:.2g}" if np.isfinite(p) else "no test"))


def _draw_curves(axes: Axes, at_risk: Axes, table: pd.DataFrame) -> None:
    end, unit = table["time"].max(), table["unit"].iloc[0]
    ticks = [tick for tick in MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, end) if tick <= end]
    subtypes = in_subtype_order(table["subtype"])
    for number, subtype in enumerate(subtypes):
        curve, colour = table[table["subtype"] == subtype], subtype_colour(subtype, number)
        censored = list(curve["censored"] > 0)
        axes.step(curve["time"], curve["survival"], "|-", where="post", color=colour, markevery=censored, ms=3, mew=0.5)
        for tick, count in zip(ticks, np.r_[curve["at_risk"], 0][np.searchsorted(curve["time"], ticks)], strict=True):
            at_risk.text(tick, number, str(count), ha="center", va="center", color=colour, fontsize=7)
    axes.set(xlim=(-0.05 * end, 1.03 * end), ylim=(0, 1.03), xticks=ticks, xlabel=f"Time ({unit})")
    axes.set_ylabel(capitalised(outcome_name(table["endpoint"])))
    _label_counts(at_risk, axes, subtypes)
    at_risk.set_ylabel("At risk", fontsize=7)


def _draw_shares(axes: Axes, counts: Axes, table: pd.DataFrame) -> None:
    subtypes = in_subtype_order(table["subtype"])
    for number, numbers in enumerate(table.set_index("subtype").loc[subtypes, ["yes", "no"]].to_numpy(int)):
        colour = subtype_colour(subtypes[number], number)
        axes.bar(number, numbers[0] / numbers.sum(), 0.6, color=colour)
        for line, count in enumerate(numbers):
            counts.text(number, line, str(count), ha="center", va="center", color=colour, fontsize=7)
    axes.set_xticks(range(len(subtypes)), subtypes)
    axes.set(ylim=(0, 1.03), ylabel="Share of yes", xlabel="Subtype")
    _label_counts(counts, axes, ["Yes", "No"])
    counts.set_xlabel(textwrap.fill(str(table["endpoint"].iloc[0]), 40), fontsize=7)


def _label_counts(counts: Axes, above: Axes, rows: list[str]) -> None:
    counts.set(xlim=above.get_xlim(), ylim=(len(rows) - 0.5, -0.5), xticks=[], frame_on=False)
    counts.set_yticks(range(len(rows)), rows, fontsize=7)
    counts.tick_params(length=0, pad=6)


def _risk_height(curves: pd.DataFrame) -> float:
    return RISK_ROW_HEIGHT * max(3, curves.groupby("panel")["subtype"].nunique().max())
