"""The clusterer for a user's own features, whose sign is not known until they exist."""

from mutbench.clustering.consensus import Clusterer
from mutbench.clustering.kmeans import KMeansClusterer
from mutbench.clustering.nmf.clusterer import NMFClusterer
from mutbench.numerics.arrays import Matrix

FEWEST_FEATURES_FOR_NMF = 20
"""A subsample cannot have more factors than columns."""


def by_sign(features: Matrix) -> Clusterer:
    """Choose NMF like the built-in methods, or k-means for features that are signed or few."""
    factorisable = features.min() >= 0 and features.shape[1] >= FEWEST_FEATURES_FOR_NMF
    return NMFClusterer(features) if factorisable else KMeansClusterer(features)
