"""GO-MP and GO-ONMF (Kim et al. 2015): mutations as weights on the leaves of the Gene Ontology, and their factors."""

import numpy as np
import pandas as pd
from scipy.optimize import nnls
from sklearn.utils.validation import check_is_fitted

from mutbench.data.network import Network
from mutbench.data.ontology import Ontology
from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array, Matrix
from mutbench.representations.base import Representation
from mutbench.representations.netnorm import Crossed
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.shared.descent import descent_of
from mutbench.representations.shared.onmf import STARTS, OrthogonalNMF
from mutbench.representations.shared.quantiles import Ranked


class GOProfiles(Representation[Crossed[Ranked]]):
    """Mutations as non-negative weights on the leaves of the Gene Ontology (Kim et al. 2015).

    Mutated genes are counted for each term, pushed down to the leaves, and quantile normalised.

    Parameters
    ----------
    ontology : Ontology
        From `read_ontology`. A matrix without gene names has its `genes` as columns, or else the network's.
    network : Network, optional
        If given, NetNorM's profiles at the training patients' median k stand in for the mutations.

    Attributes
    ----------
    target_ : ndarray of shape (n_leaves,)
        The values that every patient gets, in ascending order.
    k_ : int or None
        NetNorM's k, if there is a network.
    """

    def __init__(self, ontology: Ontology, network: Network | None = None):
        self.ontology = ontology
        self.network = network

    def profile(self, X: Data) -> Crossed[Ranked]:
        ontology = self.ontology

        def rank(calls: Calls) -> Ranked:
            return Ranked.of(descent_of(ontology).of_calls(calls.on(ontology.genes).matrix))

        if self.network is not None:
            return Crossed.through(self.network, X, rank)
        calls = Calls.of(X, ontology.genes)
        return Crossed.without_network(rank(calls), len(calls.counts))

    def learn(self, training: Crossed[Ranked]) -> None:
        self.k_ = training.median_k()
        self.target_ = training.once("target", training.at(self.k_).target)
        if not self.target_.any():
            raise InputError(
                f"No mutated gene is annotated in the ontology. Name genes as it does: {examples(self.ontology.genes)}."
            )
        self.features_ = self.ontology.terms.to_numpy()[self.ontology.leaves]

    def apply(self, profiles: Crossed[Ranked]) -> Array:
        return profiles.at(self.k_).normalise(self.target_)


class GOONMF(GOProfiles):
    """A few non-negative loadings for each patient: the least-squares fit of its GO profile to `components_`.

    Training patients are fitted in the same way as new ones, so that the two can be compared.

    Parameters
    ----------
    ontology : Ontology
        From `read_ontology`. A matrix without gene names has its `genes` as columns, or else the network's.
    network : Network, optional
        If given, NetNorM's profiles at the training patients' median k stand in for the mutations.
    n_components : int, default 4
        The number of columns of the result.
    starts : int, default 10
        How many orthogonal factorisations to choose the best from.
    random_state : int, default 0
        The seed of those starts.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_leaves)
        Non-negative, in rows of unit length.
    labels_ : ndarray of shape (n_patients,)
        The subtype of each patient in `fit`, which is the number of a component, or -1 for no loading.
    """

    def __init__(
        self,
        ontology: Ontology,
        network: Network | None = None,
        n_components: int = 4,
        starts: int = STARTS,
        random_state: int = 0,
    ):
        super().__init__(ontology, network)
        self.n_components = n_components
        self.starts = starts
        self.random_state = random_state

    def learn(self, training: Crossed[Ranked]) -> None:
        super().learn(training)
        solver = training.once(
            ("solver", self.random_state),
            lambda: OrthogonalNMF(training.at(self.k_).normalise(self.target_), self.random_state),
        )
        factors = solver.factorise(self.n_components, self.starts)
        self.components_, self.labels_ = factors.basis, factors.labels
        self.features_ = np.array([f"component_{number}" for number in range(self.n_components)])
        # With R'R = HH', |q - wH| and |pinv(R') Hq - Rw| have the same minimum, and the second is tiny.
        basis = self.components_.astype(np.float64)
        energies, axes = np.linalg.eigh(basis @ basis.T)
        self._root = np.sqrt(energies.clip(0))[:, None] * axes.T
        self._whitener = np.linalg.pinv(self._root.T, rcond=1e-5)

    def apply(self, profiles: Crossed[Ranked]) -> Array:
        return self.loadings(profiles.at(self.k_))

    def to_cluster(self, X: Data) -> Matrix:
        """The GO profiles themselves: clustering them is the factorisation."""
        return GOProfiles(self.ontology, self.network).represent(X)

    def loadings(self, ranked: Ranked) -> Array:
        """From ranked leaf weights. One patient at a time, so not even rounding depends on the others."""
        loadings = np.empty((len(ranked.ranks), self.n_components), np.float32)
        for row, profile in zip(loadings, ranked.normalise(self.target_), strict=True):
            row[:] = nnls(self._root, self._whitener @ (self.components_ @ profile))[0]
        return loadings

    def top_terms(self, count: int = 10) -> pd.DataFrame:
        """The heaviest terms of each component: `component`, `rank` (from 1), `term`, `name`, `weight`."""
        check_is_fitted(self)
        top = np.argsort(-self.components_, axis=1, kind="stable")[:, :count]
        components, ranks = np.indices(top.shape).reshape(2, -1)
        terms = self.ontology.leaves[top.ravel()]
        return pd.DataFrame(
            {
                "component": components,
                "rank": ranks + 1,
                "term": self.ontology.terms[terms],
                "name": self.ontology.names[terms],
                "weight": self.components_[components, top.ravel()],
            }
        )
