"""Where the tumours of each image cluster lie, and their volumes: Figs 5c and 5d."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.ticker import PercentFormatter

from mutbench.papers.hocus.figures.clusters import size_figure

DIRECTIONS = {
    "sagittal": ("back to front", "bottom to top"),
    "coronal": ("left to right", "bottom to top"),
    "axial": ("left to right", "back to front"),
}


def fig5c(views: pd.DataFrame) -> Figure:
    clusters = views.groupby(["panel", "subtype"], sort=False)
    figure = Figure(figsize=(8.5, 2.5 * len(clusters) + 0.4))
    parts = figure.subfigures(len(clusters), squeeze=False).flat
    for ((panel, subtype), rows), part in zip(clusters, parts, strict=True):
        axes = part.subplots(1, len(DIRECTIONS))
        for (view, (across, up)), own in zip(DIRECTIONS.items(), axes, strict=True):
            image = _draw_view(own, rows[rows["view"] == view])
            own.set(title=view.capitalize(), xlabel=f"{across} (mm)", ylabel=up)
        part.suptitle(f"{panel}: cluster {subtype}, {rows['patients'].iloc[0]} patients", x=0.01, ha="left")
        part.colorbar(image, ax=axes, shrink=0.8, format=PercentFormatter(1), label="Patients with tumour")
    return figure


def fig5d(volumes: pd.DataFrame, volume_tests: pd.DataFrame, volume_curves: pd.DataFrame) -> Figure:
    return size_figure(volumes, volume_tests, volume_curves, "volume", "Tumour volume (ml)")


def _draw_view(axes: Axes, pixels: pd.DataFrame) -> AxesImage:
    places, steps = pixels[["x", "y"]].to_numpy(), pixels[["width", "height"]].to_numpy()[0]
    columns, rows = np.rint((places - places.min(axis=0)) / steps).astype(int).T
    shares = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    shares[rows, columns] = pixels["with_tumour"] / pixels["patients"]
    (left, bottom), (right, top) = places.min(axis=0) - steps / 2, places.max(axis=0) + steps / 2
    colours = colormaps["inferno"].with_extremes(bad="#EEEEEE")
    return axes.imshow(shares, colours, vmin=0, vmax=1, origin="lower", extent=(left, right, bottom, top))
