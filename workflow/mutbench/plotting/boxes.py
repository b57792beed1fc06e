"""Box plots."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mutbench.plotting.style import GUIDE, stars


def fold_boxes(axes: Axes, scores: Sequence[pd.Series], labels: Sequence[str], colours: Sequence[str]) -> None:
    """A box for each label, at 0, 1 and so on, with a dot for each fold and a line at chance."""
    for position, (values, colour) in enumerate(zip(scores, colours, strict=True)):
        values = values.dropna()
        axes.boxplot(
            values,
            positions=[position],
            widths=0.6,
            showfliers=False,
            showcaps=False,
            patch_artist=True,
            boxprops={"facecolor": (colour, 0.35), "edgecolor": colour},
            whiskerprops={"color": colour},
            medianprops={"color": colour, "linewidth": 1.8},
        )
        axes.plot(position + np.linspace(-0.18, 0.18, len(values)), values, ".", color=colour, markersize=2.5)
    crowded = sum(map(len, labels)) > 20
    axes.set_xticks(range(len(labels)), labels, rotation=35 * crowded, ha="right" if crowded else "center")
    axes.axhline(0.5, **GUIDE)


def significance_brackets(axes: Axes, tests: Sequence[tuple[int, int, float]], above: float) -> None:
    """Join the boxes at two positions with stars, for each test whose p-value is below 0.05."""
    significant = sorted((test for test in tests if stars(test[2])), key=lambda test: abs(test[1] - test[0]))
    for level, (first, second, p) in enumerate(significant, 1):
        height = above + 0.025 * level
        axes.plot([first, second], [height, height], color="black", linewidth=0.6)
        axes.text((first + second) / 2, height, stars(p), ha="center", va="center_baseline", fontsize=9)
        axes.update_datalim([(first, height + 0.01)])


def light_boxes(axes: Axes, groups: Any, places: Any, colour: str, width: float) -> None:
    """Boxes whose whiskers reach the least and the greatest value."""
    axes.boxplot(
        groups,
        positions=np.asarray(places),
        widths=width,
        whis=(0, 100),
        showcaps=False,
        manage_ticks=False,
        patch_artist=True,
        boxprops={"facecolor": (colour, 0.25), "edgecolor": colour, "linewidth": 0.6},
        whiskerprops={"color": colour, "linewidth": 0.6},
        medianprops={"color": colour},
    )
