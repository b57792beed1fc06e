"""Consensus k-means on HOCUS, and exact k-means on the mutation count, against loops over scikit-learn."""

from functools import partial

import numpy as np
from sklearn.cluster import KMeans

from mutbench.clustering.consensus import Subsamples
from mutbench.clustering.kmeans import KMeansClusterer, partitions
from mutbench.representations.hocus import HOCUS
from tests.speed.inputs import cohorts
from tests.speed.timing import Ratio, cpu_time
from tests.twins.kmeans import loop_votes, mean_objectives, objective

SUBSAMPLES = 40
CLUSTERS = range(2, 11)


def batched_votes(matrix, subsamples, clusters):
    return KMeansClusterer(matrix).vote(subsamples, clusters)


def ratios():
    for label, mutations, _ in cohorts():
        matrix = HOCUS(order=3).matrices(mutations)[-1]
        subsamples = Subsamples.draw(matrix.shape, (0.8, 1), range(SUBSAMPLES), seed=0)
        baseline, theirs = cpu_time(partial(loop_votes, matrix.astype("float32"), subsamples, CLUSTERS))
        seconds, ours = cpu_time(partial(batched_votes, matrix, subsamples, CLUSTERS), repeats=3)
        relative = mean_objectives(matrix, subsamples, ours) / mean_objectives(matrix, subsamples, theirs)
        yield Ratio(
            f"Consensus k-means, 2 to 10 clusters, {label}",
            "a loop over scikit-learn's KMeans, in float32",
            baseline,
            seconds,
            10,
            f"mean objective {relative.mean():.4f} of theirs; at most {relative.max():.4f} for one count",
            bool(relative.max() <= 1 + 1e-9),
        )
        yield one_column(label, mutations.sum(axis=1).to_numpy(float)[:, None])


def one_column(label, counts):
    baseline, theirs = cpu_time(lambda: [KMeans(count, n_init=10).fit(counts).labels_ for count in range(2, 7)])
    seconds, ours = cpu_time(lambda: partitions(counts[:, 0], 6)[1:], repeats=3)
    worst = np.max([objective(counts, own) / objective(counts, other) for own, other in zip(ours, theirs, strict=True)])
    work, agreement = f"k-means of the count, 2 to 6 clusters, {label}", f"objective at most {worst:.4f} of theirs"
    return Ratio(work, "KMeans with 10 starts", baseline, seconds, None, agreement, bool(worst <= 1 + 1e-9))
