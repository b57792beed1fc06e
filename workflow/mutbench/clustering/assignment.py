"""Assign further patients to subtypes that were found without them."""

from typing import NamedTuple, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.isotonic import IsotonicRegression

from mutbench.names import UNASSIGNED
from mutbench.numerics.arrays import Array, dense
from mutbench.representations.base import AnyRepresentation
from mutbench.representations.shared.calls import Data


class Spaces(NamedTuple):
    """The features of the training patients and of the new ones, and the rows by which both are assigned."""

    known: Array
    new: Array
    known_rows: Array
    new_rows: Array

    @classmethod
    def of(cls, representation: AnyRepresentation, training: Data, new: Data) -> Self:
        """Fit the representation to the training patients."""
        features = dense(representation.represent(training)), dense(representation.apply(representation.profile(new)))
        rows = [representation.to_assign(patients) for patients in (training, new)]
        return cls(
            *features, *(own if other is None else dense(other) for own, other in zip(features, rows, strict=True))
        )

    def assign(self, labels: Array) -> tuple[Array, Array]:
        """Return each new patient's subtype and its confidence. An empty profile gets none, unless it is a count."""
        placed = labels != UNASSIGNED
        subtype, confidence = nearest_subtype(self.known_rows[placed], labels[placed], self.new_rows)
        blank = ~self.new_rows.any(axis=1) & (self.new_rows.shape[1] > 1)
        return np.where(blank, UNASSIGNED, subtype), np.where(blank, np.nan, confidence)


def nearest_subtype(known: Array, labels: Array, new: Array) -> tuple[Array, Array]:
    """Assign each new patient to the subtype with the nearest mean.

    Parameters
    ----------
    known : ndarray of shape (n_training, n_features)
    labels : ndarray of shape (n_training,)
    new : ndarray of shape (n_new, n_features)

    Returns
    -------
    subtype, confidence : ndarray of shape (n_new,)
        The second is how often the rule is right for training patients with as clear a margin, each left out of
        its own subtype's mean.
    """
    names, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    means = np.array([known[codes == code].mean(axis=0, dtype=float) for code in range(len(names))])
    left_out = cdist(known, means)
    own = np.arange(len(codes)), codes
    left_out[own] = np.where(
        sizes[codes] > 1, left_out[own] * sizes[codes] / np.maximum(sizes[codes] - 1, 1), left_out.max() + 1
    )

    def margin(distances: Array) -> Array:
        return np.diff(np.sort(distances, axis=1)[:, :2]).ravel()

    calibration = IsotonicRegression(out_of_bounds="clip").fit(margin(left_out), left_out.argmin(axis=1) == codes)
    distances = cdist(new, means)
    return names[distances.argmin(axis=1)], calibration.predict(margin(distances))
