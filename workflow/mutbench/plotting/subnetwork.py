"""Small gene networks, from the tables of `overview.subnetwork`."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection


def draw_subnetwork(axes: Axes, nodes: pd.DataFrame, edges: pd.DataFrame, **marks: Any) -> PathCollection:
    """Draw one panel's rows of both tables, and return the genes' marks. `marks` goes to `scatter`, as in `cmap=`."""
    places = nodes.set_index("gene")[["x", "y"]]
    ends = zip(places.loc[edges["first"]].to_numpy(), places.loc[edges["second"]].to_numpy(), strict=True)
    axes.add_collection(LineCollection(list(ends), colors="#BBBBBB", linewidths=0.5, zorder=1))
    points = axes.scatter(nodes["x"], nodes["y"], zorder=2, **{"edgecolors": "#555555", "linewidths": 0.3, **marks})
    for gene, place in places.iterrows():
        axes.annotate(
            gene, tuple(place), (0, 4), textcoords="offset points", ha="center", fontsize=5.5, in_layout=False
        )
    axes.margins(0.1)
    axes.set_axis_off()
    return points
