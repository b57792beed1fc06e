"""The clusterer for a user's own features, whose sign is not known until they exist."""

from typing import Any

from mutbench.clustering.consensus import Clusterer
from mutbench.clustering.kmeans import KMeansClusterer
from mutbench.clustering.nmf.clusterer import NMFClusterer

FEWEST_FEATURES_FOR_NMF = 20
"""A subsample cannot have more factors than columns."""


class BySign:
    """NMF like the built-in methods, or k-means for features that are signed or few."""

    @staticmethod
    def of(representation: Any, cohort: Any) -> Clusterer:
        features = representation.to_cluster(cohort)
        factorisable = features.min() >= 0 and features.shape[1] >= FEWEST_FEATURES_FOR_NMF
        return NMFClusterer(features) if factorisable else KMeansClusterer(features)
