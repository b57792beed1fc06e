"""The one style of all figures."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.names import SIGNIFICANT
from mutbench.representations.registry import METHODS, USER_METHOD_COLOUR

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
PUBLISHED: dict[str, Any] = {
    "marker": "*",
    "color": "#CC3311",
    "markersize": 8,
    "linestyle": "none",
    "zorder": 5,
}
"""The mark of a value that a paper's text gives."""


class NothingToDraw(Exception):
    """The tables hold nothing for this figure. The message says why, and is drawn in its place."""


def colour_of(representation: str) -> str:
    return METHODS[representation].colour if representation in METHODS else USER_METHOD_COLOUR


def title_of(representation: str) -> str:
    return METHODS[representation].title if representation in METHODS else representation


def group_colour(number: int) -> str:
    return GROUP_COLOURS[number % len(GROUP_COLOURS)]


def subtype_colour(subtype: str, number: int) -> str:
    """Subtype 2 has the same colour in every figure. A group with any other name goes by its `number`."""
    return group_colour(int(subtype) - 1 if subtype.isdigit() else number)


def in_order(names: Iterable[str]) -> list[str]:
    """Distinct names in the order of the table, which is the study's."""
    return list(dict.fromkeys(names))


def in_subtype_order(names: Iterable[str]) -> list[str]:
    """Distinct names, with 10 after 9."""
    return sorted(set(names), key=lambda name: (len(name), name))


def columns_for(count: int) -> int:
    return min(count, 4 if count <= 16 else 6)


def panels(
    count: int, columns: int = 4, size: tuple[float, float] = (2.4, 2.1), **shared: Any
) -> tuple[Figure, list[Axes]]:
    """A figure that grows with its number of panels. `shared` goes to `subplots`, as in `sharey=True`."""
    columns = min(count, columns)
    figure = Figure(figsize=(max(size[0] * columns, 4.5), size[1] * math.ceil(count / columns) + 0.6))
    return figure, panels_in(figure, count, columns, **shared)


def panels_in(figure: Any, count: int, columns: int, **shared: Any) -> list[Axes]:
    """The same within a figure or subfigure."""
    columns = min(count, columns)
    axes = list(figure.subplots(math.ceil(count / columns), columns, squeeze=False, **shared).flat)
    for position in range(count, len(axes)):
        axes[position].remove()
        axes[position - columns].tick_params(labelbottom=True)
    return axes[:count]


def heading(part: Any, text: str) -> None:
    part.suptitle(text, x=0.01, ha="left", fontweight="bold")


def footnote(figure: Figure, text: str) -> None:
    """A remark under the figure, for what its fixed caption cannot know."""
    figure.supxlabel(textwrap.fill(text, int(figure.get_figwidth() * 17)), fontsize=7, color="#444444")


def stars(p: float) -> str:
    return "**" if p < 0.01 else "*" if p < SIGNIFICANT else ""


def minus_log10(p: Any) -> Any:
    """Finite even for a p-value that rounded to 0."""
    return -np.log10(np.maximum(p, 1e-300))


def significance_line(axes: Axes) -> None:
    """On an axis of `minus_log10`."""
    axes.axhline(minus_log10(SIGNIFICANT), **GUIDE)


def rings(axes: Axes, x: Any, y: Any, colour: str, size: float) -> None:
    axes.plot(x, y, "o", color=colour, markersize=size, fillstyle="none", markeredgewidth=0.7)


def shared_legend(figure: Figure, entry_width: float = 1.7) -> None:
    """Under the figure, with each label once. `entry_width` is in inches."""
    entries = {
        label: handle for axes in figure.axes for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    columns = max(1, int(figure.get_figwidth() / entry_width))
    figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)
