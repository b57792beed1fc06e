"""The measures by which HOCUS's order and number of clusters are chosen. Nothing here sees an outcome."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial.distance import squareform
from sklearn.metrics import euclidean_distances, silhouette_score

from mutbench.clustering.consensus import NO_VOTE, Consensus
from mutbench.numerics.arrays import Array


def centred(kernel: Array) -> Array:
    """Without the means of its rows and columns. A constant matrix becomes exactly 0."""
    shifted = np.asarray(kernel, float) - kernel[0, 0]
    shifted -= shifted.mean(axis=0)
    shifted -= shifted.mean(axis=1, keepdims=True)
    return shifted


def kernel_alignment(first: Array, second: Array) -> float:
    """The cosine between two patients by patients matrices, each centred; 0 if one is constant."""
    first, second = centred(first), centred(second)
    lengths = np.linalg.norm(first) * np.linalg.norm(second)
    return float(np.vdot(first, second) / lengths) if lengths else 0.0


def cdf_area(consensus: Array) -> float:
    """The area under the distribution function of the pairs' consensus, from 0 to 1: one minus its mean."""
    pairs = squareform(consensus, checks=False)
    known = pairs[~np.isnan(pairs)]
    return float(1 - known.mean(dtype=float)) if len(known) else np.nan


def describer(representation: Any, cohort: Any) -> Callable[[Consensus], dict[str, float]]:
    """Gives the columns of the clustering table by which HOCUS chooses its order and number of clusters."""
    matrices = deque(representation.each_matrix(cohort), maxlen=2)
    alignment = kernel_alignment(*matrices) if len(matrices) > 1 else np.nan
    matrices[-1] -= matrices[-1].mean(axis=0)
    distances = euclidean_distances(matrices[-1])
    return lambda result: {
        "alignment": alignment,
        "silhouette": _silhouette(distances, result.labels),
        "cdf_area": cdf_area(result.matrix),
    }


def _silhouette(distances: Array, labels: Array) -> float:
    placed = np.flatnonzero(labels != NO_VOTE)
    if not 1 < len(np.unique(labels[placed])) < len(placed):
        return np.nan
    among_placed = distances if len(placed) == len(labels) else distances[np.ix_(placed, placed)]
    return silhouette_score(among_placed, labels[placed], metric="precomputed")
