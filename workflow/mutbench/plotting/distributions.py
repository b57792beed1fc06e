"""Boxes and violins. Importing seaborn takes a second, so only the figures that draw these import this module."""

import warnings
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from mutbench.plotting.style import GUIDE

OUTLINE = "#333333"


def boxes(
    axes: Axes,
    groups: Mapping[float, pd.Series],
    colours: Sequence[str],
    width: float = 0.6,
    whiskers: float | tuple[float, float] = (0, 100),
    outliers: bool = True,
) -> None:
    """Draw a box for each group that has values, and leave the ticks and labels to the caller.

    Parameters
    ----------
    groups
        The values at each place on the x axis.
    colours
        One for each group.
    width
        In units of the x axis.
    whiskers
        The two percentiles that they reach, or else their greatest length in interquartile ranges.
    """
    places, values = _long_form(groups)
    if not len(values):
        return
    with warnings.catch_warnings():
        # seaborn 0.13 passes an argument that matplotlib 3.10 renamed.
        warnings.filterwarnings("ignore", "vert: bool")
        sns.boxplot(
            x=places,
            y=values,
            hue=places,
            palette=dict(zip(groups, colours, strict=True)),
            native_scale=True,
            # seaborn's unit is the least distance between two boxes.
            width=width / min(np.diff(np.unique(places)), default=1),
            whis=whiskers,
            showfliers=outliers,
            showcaps=False,
            fliersize=2,
            saturation=1,
            linecolor=OUTLINE,
            linewidth=0.6,
            boxprops={"alpha": 0.45},
            medianprops={"linewidth": 1.4},
            legend=False,
            ax=axes,
        )


def fold_boxes(axes: Axes, scores: Sequence[pd.Series], labels: Sequence[str], colours: Sequence[str]) -> None:
    """Draw a box for each label, at 0, 1 and so on, with a dot for each fold and a line at chance."""
    boxes(axes, dict(enumerate(scores)), colours, whiskers=1.5, outliers=False)
    for place, (values, colour) in enumerate(zip(scores, colours, strict=True)):
        # The dots are spread evenly, since random jitter would change the file from run to run.
        axes.plot(place + np.linspace(-0.18, 0.18, len(values)), values, ".", color=colour, markersize=2.5)
    slanted = sum(map(len, labels)) > 20
    axes.set_xticks(range(len(labels)), labels, rotation=35 if slanted else 0, ha="right" if slanted else "center")
    axes.axhline(0.5, **GUIDE)
    axes.set_ylabel("Concordance")


def violins(axes: Axes, groups: Mapping[str, pd.Series], colours: Sequence[str]) -> None:
    """Draw a violin for each named group, at 0, 1 and so on, with its quartiles and median inside."""
    names, values = _long_form(groups)
    sns.violinplot(
        x=names,
        y=values,
        hue=names,
        order=list(groups),
        palette=dict(zip(groups, colours, strict=True)),
        cut=0,
        density_norm="width",
        linecolor=OUTLINE,
        linewidth=0.6,
        inner_kws={"box_width": 4},
        legend=False,
        ax=axes,
    )


def _long_form(groups: Mapping[float, pd.Series] | Mapping[str, pd.Series]) -> tuple[np.ndarray, np.ndarray]:
    values = pd.concat(groups).dropna() if groups else pd.Series()
    return values.index.get_level_values(0).to_numpy(), values.to_numpy(float)
