"""Kaplan-Meier curves with numbers at risk, from the table of `analysis.kaplan_meier.survival_curves`."""

import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mutbench.plotting.style import in_subtype_order, subtype_colour

PANEL_WIDTH = 3.0
CURVE_HEIGHT = 2.3
RISK_ROW_HEIGHT = 0.13


def kaplan_meier_figure(curves: pd.DataFrame, columns: int = 3) -> Figure:
    width, height = kaplan_meier_size(curves, columns)
    figure = Figure(figsize=(max(width, 4.2), height + 0.4))
    draw_kaplan_meier(figure, curves, columns)
    return figure


def kaplan_meier_size(curves: pd.DataFrame, columns: int) -> tuple[float, float]:
    """The inches that `draw_kaplan_meier` needs."""
    count = curves["panel"].nunique()
    return PANEL_WIDTH * min(count, columns), math.ceil(count / columns) * (CURVE_HEIGHT + _risk_height(curves))


def draw_kaplan_meier(figure: Any, curves: pd.DataFrame, columns: int) -> None:
    """One plot for each `panel`, in a figure or subfigure."""
    groups = list(curves.groupby("panel", sort=False))
    columns = min(columns, len(groups))
    rows = math.ceil(len(groups) / columns)
    grid = figure.add_gridspec(2 * rows, columns, height_ratios=[CURVE_HEIGHT - 0.7, _risk_height(curves)] * rows)
    for position, (panel, table) in enumerate(groups):
        row, column = divmod(position, columns)
        axes, at_risk = (
            figure.add_subplot(grid[2 * row, column]),
            figure.add_subplot(grid[2 * row + 1, column]),
        )
        end, p = table["time"].max(), table["logrank_p"].iloc[0]
        ticks = [tick for tick in MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, end) if tick <= end]
        subtypes = in_subtype_order(table["subtype"])
        for number, subtype in enumerate(subtypes):
            curve = table[table["subtype"] == subtype]
            colour = subtype_colour(subtype, number)
            axes.step(curve["time"], curve["survival"], where="post", color=colour)
            censored = curve[curve["censored"] > 0]
            axes.plot(censored["time"], censored["survival"], "|", color=colour, markersize=3, markeredgewidth=0.5)
            counts = np.r_[curve["at_risk"], 0][np.searchsorted(curve["time"], ticks)]
            for tick, count in zip(ticks, counts, strict=True):
                at_risk.text(tick, number, str(count), ha="center", va="center", color=colour, fontsize=7)
        limits = (-0.05 * end, 1.03 * end)
        axes.set(
            xlim=limits,
            ylim=(0, 1.03),
            xticks=ticks,
            ylabel="Survival",
            xlabel=f"Time ({table['unit'].iloc[0]})",
        )
        axes.set_title(f"{panel}\n" + (f"log-rank p = {p:.2g}" if np.isfinite(p) else "no test"))
        at_risk.set(xlim=limits, ylim=(len(subtypes) - 0.5, -0.5), xticks=[])
        at_risk.set_yticks(range(len(subtypes)), subtypes, fontsize=7)
        at_risk.set_ylabel("At risk", fontsize=7)
        at_risk.tick_params(length=0, pad=6)
        at_risk.spines[:].set_visible(False)


def _risk_height(curves: pd.DataFrame) -> float:
    return RISK_ROW_HEIGHT * max(3, curves.groupby("panel")["subtype"].nunique().max())
