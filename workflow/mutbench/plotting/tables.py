"""A paper's table as a figure."""

import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mutbench.plotting.style import footnote

CHARACTER_WIDTH = 0.068
LINE_HEIGHT = 0.15
MOST_ROWS = 60


def table_figure(table: pd.DataFrame, wrap: int = 45, bold: pd.DataFrame | None = None) -> Figure:
    """Draw a table under its column names, with text wrapped at `wrap` characters. `bold` is shaped as `table`."""
    shown = table.head(MOST_ROWS)
    columns = [_wrapped(str(name), [cell_text(value) for value in values], wrap) for name, values in shown.items()]
    widths = np.array([max(len(line) for cell in column for line in cell.split("\n")) + 3 for column in columns])
    heights = np.array([max(cell.count("\n") for cell in row) + 1.35 for row in zip(*columns, strict=True)])
    lefts, tops = np.r_[0, widths.cumsum()], np.r_[0, heights.cumsum()]
    figure = Figure(figsize=(max(5, lefts[-1] * CHARACTER_WIDTH + 0.3), tops[-1] * LINE_HEIGHT + 0.9))
    axes = figure.subplots()
    axes.set(xlim=(0, lefts[-1]), ylim=(tops[-1] + 0.1, -0.1))
    axes.set_axis_off()
    axes.hlines(tops[[0, 1, -1]], 0, lefts[-1], color="black", linewidth=0.7)
    for position, column in enumerate(columns):
        numeric = pd.api.types.is_numeric_dtype(shown.iloc[:, position])
        x, side = (lefts[position + 1] - 1, "right") if numeric else (lefts[position] + 1, "left")
        for row, cell in enumerate(column):
            weight = "bold" if row == 0 or (bold is not None and bold.iloc[row - 1, position]) else "normal"
            axes.text(x, tops[row] + 0.25, cell, ha=side, va="top", fontweight=weight, in_layout=False)
    if len(table) > MOST_ROWS:
        footnote(figure, f"The first {MOST_ROWS} of {len(table)} rows; the table beside this figure has them all.")
    return figure


def under_headings(table: pd.DataFrame, headings: Mapping[str, str]) -> pd.DataFrame:
    """Return the columns that `headings` names, renamed, less any without a value."""
    return table[list(headings)].dropna(axis=1, how="all").rename(columns=headings)


def cell_text(value: object) -> str:
    """Format a value of any type: nothing if missing, yes or no, or a number that is whole or has three digits."""
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | float | np.integer | np.floating):
        return f"{value:,.0f}" if abs(float(value)) >= 100 or float(value).is_integer() else f"{value:.3g}"
    return str(value)


def _wrapped(name: str, cells: list[str], wrap: int) -> list[str]:
    """Wrap a column's cells, under a heading that is no wider than they are."""
    width = min(wrap, max(map(len, cells), default=0))
    return [textwrap.fill(name, max(12, width)), *(textwrap.fill(cell, wrap) for cell in cells)]
