"""Subtypes by orthogonal NMF, as in the GO-ONMF paper, with subsamples only to measure their stability."""

from collections.abc import Sequence

import numpy as np

from mutbench.clustering.consensus import Clusterer, Subsamples
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.representations.shared.onmf import STARTS, OrthogonalNMF


class ONMFClusterer(Clusterer):
    """Each subsample votes with one start; the subtypes are the best of `starts` on the whole cohort.

    They are the `labels_` of a `GOONMF` with the same seed and starts.
    """

    assignments = ("onmf",)
    batch = 10

    def __init__(self, matrix: Matrix, starts: int = STARTS):
        self.matrix = dense(matrix)
        if not (np.isfinite(self.matrix) & (self.matrix >= 0)).all():
            raise InputError("Orthogonal NMF needs finite values of at least 0. Use k-means for signed ones.")
        self.starts = starts
        self.shape = self.matrix.shape

    def vote(self, subsamples: Subsamples, clusters: Sequence[int]) -> dict[tuple[str, int], Array]:
        votes = {("onmf", count): np.empty(subsamples.rows.shape, np.int16) for count in clusters}
        for number, seed in enumerate(subsamples.seeds):
            drawn = self.matrix[subsamples.rows[number]].take(subsamples.columns[number], axis=1)
            solver = OrthogonalNMF(drawn, int(seed))
            for count in clusters:
                votes["onmf", count][number] = solver.factorise(count, starts=1).labels
        return votes

    def subtypes(self, consensus: Array, placed: Array, n_clusters: int, seed: int) -> Array:
        return OrthogonalNMF(self.matrix, seed).factorise(n_clusters, self.starts).labels[placed]
