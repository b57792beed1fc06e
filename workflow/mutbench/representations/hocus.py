"""HOCUS (Graim et al. 2017): describe patients by their similarities to each other, to a higher order."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from mutbench.data.network import Network
from mutbench.errors import InputError, NotEnoughData, examples
from mutbench.numerics.arrays import Array, Matrix
from mutbench.representations.base import Representation
from mutbench.representations.netnorm import Crossed
from mutbench.representations.shared.calls import Data
from mutbench.representations.shared.measurements import Measurements
from mutbench.representations.shared.similarities import SIMILARITIES, kernel_alignment, pearson

ORDERS = (1, 2, 3, 4)
DEFAULT_SIMILARITY = {"mutations": "shared", "copy_number": "hamming", "voxels": "hamming"}
MIN_PATIENTS = {"mutations": 1, "voxels": 15}
"""For the layers that list only what was found, so that a feature without a column is 0."""


class Order(NamedTuple):
    """One order: patients by training patients, and what stands in for each training patient's own entry."""

    rows: Array
    stand_ins: Array


class HOCUS(Representation[Crossed[Measurements]]):
    """Patients by training patients. Each next order is the correlation between rows of the one below.

    `transform` gives features for a model. There, a training patient's similarity to itself becomes the
    mean of the rest of that column, at every order: it would dominate, and no new patient has one. Training
    patients are known by name or, if rows have no names, by their values. `matrices` gives the paper's own
    matrices, diagonal included, which are what is clustered.

    Parameters
    ----------
    network : Network, optional
        If given, NetNorM's profiles at the training patients' median k stand in for the mutations.
    layer : str, default "mutations"
        The layer of a cohort to use, or the kind of data in a table. Any other name than `mutations`,
        `copy_number` and `voxels` means a numeric matrix.
    order : int, default 3
        From 1, the similarities themselves, to 4. A higher value in the result means more similar patients.
    similarity : str, optional
        `shared`, `hamming`, `jaccard`, `tfidf` or `pearson`. The default is `shared` for mutations (the paper
        says Hamming, which only sorts patients by their number of mutations), `hamming` for copy number and
        voxels, and otherwise `pearson`. The paper's baseline is `pearson` at order 1.
    squaring : bool, default False
        Square the matrix for each next order, as the authors' script does, and scale it to at most 1.
    min_patients : int, optional
        Keep the features altered in so many training patients. The default is 1 for mutations, 15 for
        voxels, and otherwise 0.
    """

    def __init__(
        self,
        network: Network | None = None,
        layer: str = "mutations",
        order: int = 3,
        similarity: str | None = None,
        squaring: bool = False,
        min_patients: int | None = None,
    ):
        self.network = network
        self.layer = layer
        self.order = order
        self.similarity = similarity
        self.squaring = squaring
        self.min_patients = min_patients

    def profile(self, X: Data) -> Crossed[Measurements]:
        if self.network is None:
            measurements = Measurements.of(X, self.layer)
            return Crossed.without_network(measurements, len(measurements))
        if self.layer != "mutations":
            raise InputError(f"A network can only be crossed with mutations. Use none for {self.layer}.")
        return Crossed.through(self.network, X, lambda calls: Measurements.of_calls(calls, X))

    def learn(self, training: Crossed[Measurements]) -> None:
        self._learn_reference(training)
        self._orders: list[Order] = []
        for _ in range(int(self.order)):
            self._orders.append(self._order(training, self._orders))

    def apply(self, profiles: Crossed[Measurements]) -> Array:
        features = profiles.at(self.k_).features
        if self.layer not in MIN_PATIENTS and len(missing := self.kept_.difference(features)):
            raise InputError(f"The {self.layer} data lack {examples(missing)}. Give the features seen in fit.")
        orders: list[Order] = []
        for _ in self._orders:
            orders.append(self._order(profiles, orders))
        return orders[-1].rows.astype(np.float32)

    def matrices(self, X: Data) -> list[Array]:
        """The patients by patients matrices of orders 1 to `order`, to cluster. Nothing is fitted."""
        return list(self._each_matrix(X))

    def _each_matrix(self, X: Data) -> Iterator[Array]:
        model = self.at({})
        model._learn_reference(model.profile(X))
        matrix = SIMILARITIES[model.similarity_](model.reference_, model.reference_)
        for order in range(int(self.order)):
            if order:
                matrix = self._next_order(matrix, matrix)
            if not self.squaring if order else model.similarity_ == "pearson":
                # Even a constant row is perfectly correlated with itself.
                np.fill_diagonal(matrix, 1)
            yield matrix

    def to_cluster(self, X: Data) -> Array:
        """Return the matrix of the highest order, and set `alignment_`, its kernel alignment with the one below."""
        matrices = deque(self._each_matrix(X), maxlen=2)
        self.alignment_ = kernel_alignment(*matrices) if len(matrices) > 1 else np.nan
        return matrices[-1]

    def _learn_reference(self, training: Crossed[Measurements]) -> None:
        self.similarity_ = self.similarity or DEFAULT_SIMILARITY.get(self.layer, "pearson")
        if self.similarity_ not in SIMILARITIES:
            raise InputError(f"similarity must be one of {list(SIMILARITIES)}, not {self.similarity!r}.")
        if self.order not in ORDERS:
            raise InputError(f"order must be one of {ORDERS}, not {self.order!r}.")
        self.k_ = training.median_k()
        measurements = training.at(self.k_)
        least = MIN_PATIENTS.get(self.layer, 0) if self.min_patients is None else self.min_patients

        def keep() -> tuple[pd.Index, Matrix, object]:
            features = measurements.altered_in(least)
            return features, measurements.on(features), object()

        # The token names this reference, so that all orders share the similarities of any patients to it.
        self.kept_, self.reference_, self._token = training.once(("reference", least), keep)
        self.training_ = measurements
        if len(measurements) < 2 or self.kept_.empty:
            raise NotEnoughData(
                f"HOCUS needs two patients and a feature altered in at least {least}, but the {self.layer} "
                f"data have {len(measurements)} and {len(self.kept_)}. Add patients or features."
            )
        self.features_ = np.array([f"similarity_{number}" for number in range(len(measurements))])

    def _order(self, profiles: Crossed[Measurements], below: list[Order]) -> Order:
        """The order above `below` for these patients, which every higher order of a grid then shares."""
        key = self._token, self.similarity_, self.squaring, len(below)
        return profiles.once(key, partial(self._climb, profiles.at(self.k_), below))

    def _climb(self, measurements: Measurements, below: list[Order]) -> Order:
        order, learning = len(below), len(below) == len(self._orders)
        if order:
            rows = self._next_order(below[-1].rows, self._orders[order - 1].rows)
        else:
            own = self.reference_ if learning else measurements.on(self.kept_)
            rows = SIMILARITIES[self.similarity_](own, self.reference_)
        itself = measurements.same_patients(self.training_)
        if learning:
            stand_ins = rows.sum(axis=0, where=~itself) / (~itself).sum(axis=0).clip(1)
        else:
            stand_ins = self._orders[order].stand_ins
        np.copyto(rows, stand_ins, where=itself)
        return Order(rows, stand_ins)

    def _next_order(self, rows: Array, below: Array) -> Array:
        if self.squaring:
            return rows @ below.T / (np.vecdot(below, below).max() or 1)
        return pearson(rows, below)
