"""Exact k-means on one column, for the mutation count."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from mutbench.clustering.consensus import Clusterer, Subsamples
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array


class KMeans1DClusterer(Clusterer):
    """The optimum that the paper's 1,000 restarts of k-means++ look for, found by dynamic programming.

    The subtypes are those of the whole cohort; subsamples only measure their stability.
    """

    assignments = ("kmeans_1d",)

    def __init__(self, matrix: Array):
        if matrix.shape[1] != 1:
            raise InputError(f"kmeans_1d clusters one feature, not {matrix.shape[1]}. Use `clusterers: [kmeans]`.")
        self.values, self.shape = np.asarray(matrix[:, 0], float), (len(matrix), 1)

    def vote(self, subsamples: Subsamples, clusters: Sequence[int]) -> dict[tuple[str, int], Array]:
        labels = np.array([partitions(self.values[rows], max(clusters)) for rows in subsamples.rows])
        return {("kmeans_1d", n_clusters): labels[:, n_clusters - 1] for n_clusters in clusters}

    def subtypes(self, consensus: Array, placed: Array, n_clusters: int, seed: int) -> Array:
        return partitions(self.values, n_clusters)[-1, placed]


def partitions(values: Array, most_clusters: int) -> Array:
    """Labels for 1 to `most_clusters` clusters, by values. Equal values always share a cluster."""
    distinct, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    sizes, sums = (np.r_[0.0, np.cumsum(weights)] for weights in (counts, counts * (distinct - values.mean())))
    return _best_cuts(sizes, sums, most_clusters)[:, inverse]


@njit(cache=True)
def _best_cuts(sizes: Array, sums: Array, most_clusters: int) -> Array:
    # Least squares within clusters is most of sum^2 / size over them.
    points = len(sizes) - 1
    gain = np.zeros((most_clusters, points + 1))
    start = np.zeros((most_clusters, points + 1), np.int64)
    labels = np.zeros((most_clusters, points), np.int16)
    for cuts in range(most_clusters):
        for stop in range(1, points + 1):
            gain[cuts, stop] = sums[stop] ** 2 / sizes[stop]
            # The last cluster never starts earlier than it did for fewer points.
            for first in range(max(1, start[cuts, stop - 1]), stop if cuts else 0):
                last = (sums[stop] - sums[first]) ** 2 / (sizes[stop] - sizes[first])
                if gain[cuts - 1, first] + last > gain[cuts, stop]:
                    gain[cuts, stop], start[cuts, stop] = gain[cuts - 1, first] + last, first
        stop = points
        for cluster in range(cuts, -1, -1):
            for point in range(start[cluster, stop], stop):
                labels[cuts, point] = cluster
            stop = start[cluster, stop]
    return labels
