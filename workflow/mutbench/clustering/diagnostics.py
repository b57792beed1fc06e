"""The measures by which a number of clusters, and HOCUS's order, are chosen. Nothing here sees an outcome."""

import numpy as np
from scipy.spatial.distance import squareform
from sklearn.metrics import euclidean_distances, silhouette_score

from mutbench.clustering.consensus import NO_VOTE, Consensus
from mutbench.numerics.arrays import Array


def clarity(consensus: Array) -> float:
    """How well two subsamples agree on pairs of patients, beyond chance, with a slight reward for parting more pairs.

    The first factor is the variance of the pairs' consensus, over the most that its mean allows. PAC is not corrected
    for chance, and so falls by itself when nearly all pairs are together, or nearly all are apart. The second is
    the share of pairs that are apart, to the power of a quarter.
    """
    pairs = squareform(consensus, checks=False)
    known = pairs[~np.isnan(pairs)]
    together = known.mean(dtype=float) if len(known) else 0
    return float(known.var(dtype=float) / together / (1 - together) ** 0.75) if 0 < together < 1 else 0.0


def cdf_area(consensus: Array) -> float:
    """The area under the distribution function of the pairs' consensus, from 0 to 1: one minus its mean."""
    pairs = squareform(consensus, checks=False)
    known = pairs[~np.isnan(pairs)]
    return float(1 - known.mean(dtype=float)) if len(known) else np.nan


class Separation:
    """How well subtypes separate the rows of `matrix`, whose `alignment` with the order below is passed on."""

    def __init__(self, matrix: Array, alignment: float):
        self.distances, self.alignment = euclidean_distances(matrix - matrix.mean(axis=0)), alignment

    def of(self, result: Consensus) -> dict[str, float]:
        """Return the columns of the clustering table by which an order and a number of clusters are chosen."""
        placed, silhouette = np.flatnonzero(result.labels != NO_VOTE), np.nan
        if 1 < len(np.unique(result.labels[placed])) < len(placed):
            distances = self.distances if len(placed) == len(self.distances) else self.distances[np.ix_(placed, placed)]
            silhouette = silhouette_score(distances, result.labels[placed], metric="precomputed")
        return {"alignment": self.alignment, "silhouette": silhouette, "cdf_area": cdf_area(result.matrix)}
