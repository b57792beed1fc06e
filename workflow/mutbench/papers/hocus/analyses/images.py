"""Where the tumours of each image cluster lie, and how large they are."""

import numpy as np
import pandas as pd

from mutbench.papers.hocus.analyses.series import each_solution
from mutbench.papers.hocus.analyses.sizes import size_columns, size_pieces
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs

VIEWS = {"sagittal": [1, 2], "coronal": [0, 2], "axial": [0, 1]}
"""The axes across and up each view. NIfTI's atlas axes run to the right, the front and the top."""
VIEW_COLUMNS = ["subtype", "patients", "view", "x", "y", "width", "height", "with_tumour"]
CUBIC_MM_IN_A_ML = 1000


def describe_images(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    return collected(_pieces(inputs), {"views": ["panel", *VIEW_COLUMNS], **size_columns("volume")})


def three_views(masks: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """`VIEW_COLUMNS`: along each line of sight, the most patients of a cluster with tumour in one voxel.

    `x` and `y` are a pixel's centre in the atlas, in mm, whichever way the files store their axes.
    """
    affine = np.array(masks.attrs["affine"])
    places = (affine[:3, :3] @ np.unravel_index(masks.columns, masks.attrs["shape"])).T + affine[:3, 3]
    corner, steps = places.min(axis=0), np.abs(affine[:3, :3]).max(axis=1)
    cells = np.rint((places - corner) / steps).astype(int)
    values = masks.to_numpy()
    counts = pd.DataFrame(
        {
            name: values[masks.index.get_indexer(own.index)].sum(axis=0, dtype=int)
            for name, own in labels.groupby(labels)
        }
    )
    views = []
    for view, axes in VIEWS.items():
        most = counts.groupby(list(cells[:, axes].T)).max()
        most[["x", "y"]] = corner[axes] + np.array(most.index.tolist()) * steps[axes]
        pixels = most.melt(["x", "y"], var_name="subtype", value_name="with_tumour")
        views.append(pixels.assign(view=view, width=steps[axes[0]], height=steps[axes[1]]))
    table = pd.concat(views, ignore_index=True)
    return table.assign(patients=table["subtype"].map(labels.value_counts()))[VIEW_COLUMNS]


def _pieces(inputs: AnalysisInputs) -> Pieces:
    for solution, cohort, labels in each_solution(inputs, layer="voxels"):
        masks = cohort.layers["voxels"]
        yield "views", three_views(masks, labels).assign(panel=solution["panel"])
        yield from size_pieces("volume", solution, cohort, labels, pd.Series(masks.attrs["volumes"]) / CUBIC_MM_IN_A_ML)
