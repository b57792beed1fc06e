"""The one style of all figures."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from numpy.typing import ArrayLike

from mutbench.names import SIGNIFICANT
from mutbench.representations.registry import METHODS, USER_METHOD_COLOUR

Part: TypeAlias = Figure | SubFigure
Groups: TypeAlias = list[tuple[pd.DataFrame, Axes]]
"""The rows of each group of a table, with the panel to draw them in."""

RC: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "lines.linewidth": 1.2,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 150,
    "pdf.fonttype": 42,
    # Names come from users' files, and a `$` in one must not start a formula.
    "text.parse_math": False,
}
GROUP_COLOURS = (
    "#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#BBBBBB", "#000000", "#EE7733", "#332288",
)  # fmt: skip
"""For subtypes and other groups; distinct under the common kinds of colour blindness."""
GUIDE: dict[str, Any] = {"color": "#666666", "linewidth": 0.6, "linestyle": "--", "zorder": 0}
PUBLISHED: dict[str, Any] = {"marker": "*", "color": "#CC3311", "markersize": 8, "linestyle": "none", "zorder": 5}
"""The mark of a value that a paper's text gives."""


class NothingToDraw(Exception):
    """The tables hold nothing for this figure. The message says why, and is drawn in its place."""


def colour_of(representation: str) -> str:
    """Return a method's colour, which is the same in every figure."""
    return METHODS[representation].colour if representation in METHODS else USER_METHOD_COLOUR


def title_of(representation: str) -> str:
    """Return a method's name as figures print it."""
    return METHODS[representation].title if representation in METHODS else representation


def group_colour(number: int) -> str:
    """Return the colour of a group, counted from 0."""
    return GROUP_COLOURS[number % len(GROUP_COLOURS)]


def subtype_colour(subtype: str, number: int) -> str:
    """Return a numbered subtype's colour, the same in every figure. Any other group goes by its place, `number`."""
    return group_colour(int(subtype) - 1 if subtype.isdigit() else number)


def in_order(names: Iterable[str]) -> list[str]:
    """Return the distinct names in the order of the table, which is the study's."""
    return list(dict.fromkeys(names))


def in_subtype_order(names: Iterable[str]) -> list[str]:
    """Return the distinct names sorted, with 10 after 9."""
    return sorted(set(names), key=lambda name: (len(name), name))


def columns_for(count: int) -> int:
    """Return how many columns suit `count` small panels."""
    return min(count, 4 if count <= 16 else 6)


def panels(
    count: int, columns: int = 4, size: tuple[float, float] = (2.4, 2.1), sharex: bool = False, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    """Make a figure of `count` panels, in at most `columns` columns. `size` is a panel's width and height in inches."""
    figure = Figure(figsize=(max(size[0] * min(count, columns), 4.5), size[1] * math.ceil(count / columns) + 0.6))
    return figure, panels_in(figure, count, columns, sharex, sharey)


def panels_in(part: Part, count: int, columns: int, sharex: bool = False, sharey: bool = False) -> list[Axes]:
    """Make `count` panels within a figure or subfigure, in at most `columns` columns."""
    columns = min(count, columns)
    axes = list(part.subplots(math.ceil(count / columns), columns, squeeze=False, sharex=sharex, sharey=sharey).flat)
    for position in range(count, len(axes)):
        axes[position].remove()
        axes[position - columns].tick_params(labelbottom=True)
    return axes[:count]


def grouped_figure(
    table: pd.DataFrame, by: str | list[str], columns: int, size: tuple[float, float], sharey: bool = False
) -> tuple[Figure, Groups]:
    """Make a figure as `panels` does, with a panel for each value of `by` in the table's order."""
    groups = [rows for _, rows in table.groupby(by, sort=False)]
    figure, axes = panels(len(groups), columns, size, sharey=sharey)
    return figure, list(zip(groups, axes, strict=True))


def grouped_panels(part: Part, table: pd.DataFrame, by: str | list[str], columns: int, sharey: bool = False) -> Groups:
    """Make a panel for each value of `by` within a figure or subfigure. An empty table gets none."""
    groups = [rows for _, rows in table.groupby(by, sort=False)]
    return list(zip(groups, panels_in(part, len(groups), columns, sharey=sharey), strict=True)) if groups else []


def stacked_parts(width: float, heights: Sequence[float]) -> tuple[Figure, list[SubFigure]]:
    """Make a figure of subfigures one above the other, with room for a title and a footnote. Sizes are in inches."""
    figure = Figure(figsize=(width, sum(heights) + 0.6))
    return figure, list(figure.subfigures(len(heights), squeeze=False, height_ratios=heights).flat)


def heading(part: Part, text: str, empty: bool = False) -> None:
    """Head a lettered part of a figure, and say so if it is `empty`."""
    part.suptitle(f"{text}: none" if empty else text, x=0.01, ha="left", fontweight="bold")


def footnote(figure: Figure, text: str) -> None:
    """Put a remark under the figure, for what its fixed caption cannot know."""
    figure.supxlabel(textwrap.fill(text, int(figure.get_figwidth() * 17)), fontsize=7, color="#444444")


def stars(p: float) -> str:
    """Return two stars for p < 0.01, one for p < 0.05, and else none."""
    return "**" if p < 0.01 else "*" if p < SIGNIFICANT else ""


def minus_log10(p: ArrayLike) -> np.ndarray:
    """Return -log10 p, which is finite even for a p-value that rounded to 0."""
    return -np.log10(np.maximum(p, 1e-300))


def significance_line(axes: Axes) -> None:
    """Draw a dashed line at p = 0.05, on an axis of `minus_log10`."""
    axes.axhline(-math.log10(SIGNIFICANT), **GUIDE)


def rings(axes: Axes, x: ArrayLike, y: ArrayLike, colour: str, size: float) -> None:
    """Draw a ring of `size` points around each place."""
    axes.plot(x, y, "o", color=colour, markersize=size, fillstyle="none", markeredgewidth=0.7)


def shared_legend(figure: Part, entry_width: float = 1.7) -> None:
    """Put one legend under all panels, with each label once. `entry_width` is in inches."""
    entries = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    columns = max(1, int(figure.bbox.width / figure.dpi / entry_width))
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)
