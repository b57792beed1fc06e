"""Consensus NMF (Le Morvan et al. 2017): each subsample as scikit-learn's `NMF(init="nndsvda")` fits it."""

import math
from collections.abc import Sequence
from itertools import groupby
from numbers import Integral, Real
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import euclidean_distances
from sklearn.utils import Tags
from sklearn.utils.validation import validate_data

from mutbench.clustering.consensus import NO_VOTE, Clusterer, Subsamples, cut_average_linkage, find_consensus
from mutbench.clustering.nmf.matrix import Columns, checked, low_rank_plus_sparse
from mutbench.clustering.nmf.solver import descend, nndsvda
from mutbench.errors import InputError, NotEnoughData
from mutbench.numerics.arrays import AnyMatrix, Array
from mutbench.runtime.progress import with_progress

RANKS_A_FORM = 6
"""Up to 6 clusters share one form of the matrix, 7 to 12 the next, whichever of them are asked for."""


class NMFClusterer(Clusterer):
    """Gives each patient of a subsample to the component with its largest loading.

    `features` is non-negative, patients by features, dense or sparse. A patient whose loadings are all zero,
    as those of an empty profile are, casts no vote.
    """

    assignments = ("nmf",)
    # Lanes stand idle while the last subsamples of a batch converge, so batches are large.
    batch = 500

    def __init__(self, features: AnyMatrix):
        self.features = checked(features)
        self.shape = self.features.shape
        self._forms: dict[int, Columns] = {}

    def vote(self, subsamples: Subsamples, clusters: Sequence[int]) -> dict[tuple[str, int], Array]:
        _check_rank(max(clusters), subsamples.rows.shape[1], subsamples.columns.shape[1])
        drawn = np.zeros((len(subsamples), self.shape[0]), np.float32)
        np.put_along_axis(drawn, subsamples.rows, 1, axis=1)
        votes = {}
        for most, ranks in groupby(sorted(clusters), lambda k: math.ceil(k / RANKS_A_FORM) * RANKS_A_FORM):
            form = self.form(most)
            copies = form.copies(subsamples.columns)
            for k, start in nndsvda(form.packed, drawn, copies, list(ranks)).items():
                labels = votes["nmf", k] = np.empty_like(subsamples.rows)
                fits = descend(form.packed, drawn, copies, start)
                for number, W, _ in with_progress(fits, len(subsamples), f"NMF of rank {k}, this batch"):
                    labels[number] = largest_loading(W[subsamples.rows[number]])
        return votes

    def form(self, rank: int) -> Columns:
        """The cheapest form of the features that is valid for up to `rank` components."""
        if rank not in self._forms:
            X = self.features
            shortcut = low_rank_plus_sparse(X, rank) if isinstance(X, np.ndarray) else None
            self._forms[rank] = shortcut or Columns.exact(X)
        return self._forms[rank]

    def subtypes(self, consensus: Array, placed: Array, n_clusters: int, seed: int) -> Array:
        """Average linkage on the Euclidean distances between the rows of the consensus."""
        return cut_average_linkage(euclidean_distances(consensus), n_clusters)


class ConsensusNMF(ClusterMixin, BaseEstimator):
    """Subtypes from the consensus of NMF over subsamples of a non-negative matrix.

    Parameters
    ----------
    n_clusters : int, default 4
        The number of subtypes, and the rank of each NMF.
    subsamples : int, default 1000
        How many NMFs vote.
    random_state : int, default 0
        The seed of the subsamples.
    patient_share, feature_share : float, default 0.8
        What each subsample draws.

    Attributes
    ----------
    labels_ : ndarray of shape (n_patients,)
        From 0, largest subtype first. A patient with an empty profile has -1.
    consensus_ : ndarray of shape (n_patients, n_patients)
        Times together over times both placed, or NaN if never.
    pac_ : float
        The share of pairs whose consensus is from 0.25 to 0.75. Lower is more stable.
    """

    def __init__(
        self,
        n_clusters: int = 4,
        subsamples: int = 1000,
        random_state: int = 0,
        patient_share: float = 0.8,
        feature_share: float = 0.8,
    ):
        self.n_clusters = n_clusters
        self.subsamples = subsamples
        self.random_state = random_state
        self.patient_share = patient_share
        self.feature_share = feature_share

    def fit(self, X: AnyMatrix, y: object = None) -> Self:
        """Find the subtypes.

        Parameters
        ----------
        X : matrix of shape (n_patients, n_features)
            Non-negative, dense or sparse.
        y : ignored

        Returns
        -------
        self
        """
        for name, least in (("n_clusters", 1), ("subsamples", 1), ("random_state", 0)):
            _check_whole_number(name, getattr(self, name), least)
        shares = {"patient_share": self.patient_share, "feature_share": self.feature_share}
        for name, share in shares.items():
            if not (isinstance(share, Real) and 0 < share <= 1):
                raise InputError(f"{name} must be above 0 and at most 1, but is {share!r}.")
        clusterer = NMFClusterer(X)
        validate_data(self, X, skip_check_array=True)
        (found,) = find_consensus(
            clusterer, [self.n_clusters], self.subsamples, self.random_state, self.patient_share, self.feature_share
        ).values()
        self.labels_, self.consensus_, self.pac_ = found.labels, found.matrix, found.pac
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        return tags


def factorise(features: AnyMatrix, n_components: int) -> tuple[Array, Array]:
    """One NMF of a whole matrix: loadings (patients by components) and components (those by features)."""
    X = checked(features)
    _check_whole_number("n_components", n_components, 1)
    _check_rank(n_components, *X.shape)
    columns = Columns.exact(X)
    drawn, copies = np.ones((1, X.shape[0]), np.float32), columns.copies(np.arange(X.shape[1])[None])
    start = nndsvda(columns.packed, drawn, copies, [n_components])[n_components]
    _, W, H = next(descend(columns.packed, drawn, copies, start))
    return W, H[columns.place].T


def largest_loading(loadings: Array) -> Array:
    """Each row's largest component, or `NO_VOTE` for a row of zeros."""
    return np.where(loadings.any(axis=1), loadings.argmax(axis=1), NO_VOTE)


def _check_whole_number(name: str, value: object, least: int) -> None:
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, but is {value!r}.")


def _check_rank(rank: int, patients: int, features: int) -> None:
    if rank > min(patients, features):
        raise NotEnoughData(
            f"NMF cannot find {rank} components in {patients} patients by {features} features. Ask for fewer."
        )
