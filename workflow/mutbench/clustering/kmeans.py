"""Consensus k-means: from the patients' Gram matrix, which all subsamples share, or exactly on one column."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mutbench.clustering.consensus import Clusterer, Subsamples
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.compiling import kernel
from mutbench.seeds import stream

STARTS = 3
"""From one start, the mean objective on real cohorts can be up to 2% above scikit-learn's."""
TRIALS = 4
"""Candidates for each centre of greedy k-means++."""
ROUNDING = 1e-10
"""Squared distances under this share of the largest squared length are noise, and move no patient."""
MOST_PASSES = 300


class KMeansClusterer(Clusterer):
    """k-means on the rows of any real matrix: the best of `starts` seedings by greedy k-means++.

    Patients then move one at a time while that lowers the objective (Hartigan's method, the family of R's
    default, which HOCUS used). Where it stops, Lloyd's would too; the reverse does not hold. It is fastest
    with `column_share=1`, as for HOCUS; otherwise each subsample needs a Gram matrix of its own.
    """

    assignments = ("kmeans",)

    def __init__(self, matrix: Matrix, starts: int = STARTS):
        if starts < 1:
            raise InputError(f"starts must be at least 1, not {starts}.")
        self.starts = starts
        values = dense(matrix, float)
        if not np.isfinite(values).all():
            raise InputError("k-means needs finite values. Drop or fill in the missing ones first.")
        # Distances come from differences of products, which lose fewer digits around the origin.
        self.matrix = values - values.mean(axis=0)
        self.shape = values.shape

    @cached_property
    def gram(self) -> Array:
        return self.matrix @ self.matrix.T

    def vote(self, subsamples: Subsamples, clusters: Sequence[int]) -> dict[tuple[str, int], Array]:
        wanted = np.isin(np.arange(1, max(clusters) + 1), clusters)
        labels = np.empty((len(subsamples), len(wanted), subsamples.rows.shape[1]), np.int16)
        gram = np.empty((subsamples.rows.shape[1],) * 2)
        for number, (rows, columns) in enumerate(zip(subsamples.rows, subsamples.columns, strict=True)):
            if len(columns) == self.shape[1]:
                _gather(self.gram, rows.astype(np.uint32), gram)
            else:
                drawn = self.matrix[rows].take(columns, axis=1)
                np.matmul(drawn, drawn.T, out=gram)
            random = stream(int(subsamples.seeds[number]), "kmeans")
            draws, explained = (
                random.random((len(wanted), self.starts, TRIALS)),
                np.full(len(wanted), -np.inf),
            )
            for start in range(self.starts):
                _cluster(gram, draws[:, start].copy(), wanted, explained, labels[number])
        return {("kmeans", count): labels[:, count - 1] for count in clusters}


@kernel()
def _gather(gram: Array, rows: Array, out: Array) -> None:
    for first in range(len(rows)):
        source = gram[rows[first]]
        for second in range(len(rows)):
            out[first, second] = source[rows[second]]


@kernel()
def _cluster(gram: Array, draws: Array, wanted: Array, explained: Array, out: Array) -> None:
    """Add centres one by one; wherever `wanted`, refine a copy of that partition.

    It replaces a row of `out` if it beats `explained`, the best sum of squares between clusters so far.
    `sums[c, i]` is the sum of the products of patient i with the members of cluster c.
    """
    patients = len(gram)
    squares, nearest = np.empty(patients), np.empty(patients)
    labels, sums = np.zeros(patients, np.int16), np.zeros((len(wanted), patients))
    for patient in range(patients):
        squares[patient] = gram[patient, patient]
        for other in range(patients):
            sums[0, other] += gram[patient, other]
    noise = ROUNDING * squares.max()
    for cluster in range(len(wanted)):
        centre = _next_centre(gram, squares, nearest, draws[cluster]) if cluster else int(draws[0, 0] * patients)
        for patient in range(patients):
            distance = max(0.0, squares[patient] + squares[centre] - 2 * gram[centre, patient])
            if cluster == 0:
                nearest[patient] = distance
            elif distance < nearest[patient] - noise:
                nearest[patient] = distance
                _move(gram, sums, labels, patient, cluster)
        if wanted[cluster]:
            refined = labels.copy()
            between = _refine(gram, squares, sums[: cluster + 1].copy(), refined, noise)
            if between > explained[cluster]:
                explained[cluster] = between
                for patient in range(patients):
                    out[cluster, patient] = refined[patient]


@kernel()
def _next_centre(gram: Array, squares: Array, nearest: Array, draws: Array) -> int:
    """Of patients drawn in proportion to `nearest`, the one that as a centre lowers its total the most."""
    total = nearest.sum()
    best, least = 0, np.inf
    for draw in draws:
        candidate, passed = 0, nearest[0]
        while passed <= draw * total and candidate < len(gram) - 1:
            candidate += 1
            passed += nearest[candidate]
        left = 0.0
        for patient in range(len(gram)):
            left += min(nearest[patient], squares[patient] + squares[candidate] - 2 * gram[candidate, patient])
        if left < least:
            best, least = candidate, left
    return best


@kernel()
def _move(gram: Array, sums: Array, labels: Array, patient: int, to: int) -> None:
    products, left, joined = gram[patient], sums[labels[patient]], sums[to]
    for other in range(len(gram)):
        left[other] -= products[other]
        joined[other] += products[other]
    labels[patient] = to


@kernel(error_model="numpy")
def _refine(gram: Array, squares: Array, sums: Array, labels: Array, noise: float) -> float:
    """Move patients until none would lower the objective. That is `squares.sum()` less the result."""
    sizes, totals = np.zeros(len(sums)), np.zeros(len(sums))
    for patient in range(len(gram)):
        sizes[labels[patient]] += 1
        totals[labels[patient]] += sums[labels[patient], patient]
    # A patient's squared distance to a mean is square - slope * sum + offset; joining adds a share of that.
    slopes, offsets, shares = np.empty(len(sums)), np.empty(len(sums)), np.empty(len(sums))
    patient, settled = 0, 0
    for _ in range(MOST_PASSES * len(gram)):
        if settled == len(gram):
            break
        if settled == 0:
            for cluster in range(len(sums)):
                size = max(sizes[cluster], 1.0)
                slopes[cluster], offsets[cluster] = 2 / size, totals[cluster] / size**2
                shares[cluster] = sizes[cluster] / (sizes[cluster] + 1)
        settled += 1
        own, square = labels[patient], squares[patient]
        if sizes[own] > 1:
            distance = square - slopes[own] * sums[own, patient] + offsets[own]
            best, least = -1, distance * sizes[own] / (sizes[own] - 1) - noise
            for cluster in range(len(sums)):
                cost = shares[cluster] * (square - slopes[cluster] * sums[cluster, patient] + offsets[cluster])
                if cost < least and cluster != own:
                    best, least = cluster, cost
            if best >= 0:
                totals[own] += square - 2 * sums[own, patient]
                totals[best] += square + 2 * sums[best, patient]
                sizes[own] -= 1
                sizes[best] += 1
                _move(gram, sums, labels, patient, best)
                settled = 0
        patient = patient + 1 if patient + 1 < len(gram) else 0
    between = 0.0
    for cluster in range(len(sums)):
        between += totals[cluster] / max(sizes[cluster], 1.0)
    return between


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


@kernel()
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
