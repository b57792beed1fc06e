"""Representations that smooth mutations over a gene network: NS, NSQN, SimpNSQN, NBS and SCN."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from scipy import sparse

from mutbench.data.network import Network
from mutbench.numerics.arrays import Array
from mutbench.representations.base import Grid, Profiles, Representation, Setting
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.shared.quantiles import Ranked
from mutbench.representations.shared.smoothing import Smoother


class Smoothed(Representation[Profiles]):
    """Profiles that start from mutations smoothed over a network. A grid's alphas share one pass over it."""

    profile_parameters = ("alpha",)
    normalisation: ClassVar[Literal["symmetric", "random_walk"]] = "symmetric"

    def __init__(self, network: Network, alpha: float = 0.5):
        self.network = network
        self.alpha = alpha

    def profile(self, X: Data) -> Profiles:
        return next(self.profile_grid(X, {}))[1]

    def profile_grid(self, X: Data, grid: Grid) -> Iterator[tuple[Setting, Profiles]]:
        calls = Calls.of(X, self.network.genes).matrix
        for alpha, smoothed in self.smoothed(calls, grid.get("alpha", [self.alpha])):
            yield {"alpha": alpha}, self.finished(smoothed)
            del smoothed  # Or it would stay in memory beside the next alpha's.

    def smoothed(self, calls: sparse.csr_array, alphas: Sequence[float]) -> Iterator[tuple[float, Array]]:
        """Yield each alpha with its patients by genes result."""
        return Smoother(self.network, self.normalisation).each(calls, alphas)

    @abstractmethod
    def finished(self, smoothed: Array) -> Profiles:
        """Turn smoothed values into profiles."""

    def learn(self, training: Profiles) -> None:
        self.features_ = self.network.genes.to_numpy()


class NS(Smoothed[Array]):
    """Smooth mutations over a gene network.

    The result is the fixed point of `F = alpha F W + (1 - alpha) X`, with `W = D^-1/2 A D^-1/2`.

    Parameters
    ----------
    network : Network
        From `read_network`. Its genes are the columns of the result.
    alpha : float, default 0.5
        The share of a gene's value that comes from its neighbours, from 0 to below 1.
    """

    def finished(self, smoothed: Array) -> Array:
        return smoothed

    def apply(self, profiles: Array) -> Array:
        return profiles


class NSQN(Smoothed[Ranked]):
    """Smooth mutations as `NS` does, then give every patient the same distribution of values.

    Tied values take their lowest rank. The authors' code learns a second distribution on test patients; this does not.

    Parameters
    ----------
    network : Network
        From `read_network`. Its genes are the columns of the result.
    alpha : float, default 0.5
        The share of a gene's value that comes from its neighbours, from 0 to below 1.

    Attributes
    ----------
    target_ : ndarray of shape (n_genes,)
        The values that every patient gets, in ascending order: the mean sorted row of the patients in `fit`.
    """

    ties: ClassVar[Literal["lowest", "average"]] = "lowest"

    def finished(self, smoothed: Array) -> Ranked:
        return Ranked.of(smoothed, self.ties)

    def learn(self, training: Ranked) -> None:
        super().learn(training)
        self.target_ = training.target()

    def apply(self, profiles: Ranked) -> Array:
        return profiles.normalise(self.target_)


class SimpNSQN(NSQN):
    """`NSQN` with one step of smoothing, `alpha X W + (1 - alpha) X`.

    Parameters
    ----------
    network : Network
        From `read_network`. Its genes are the columns of the result.
    alpha : float, default 0.5
        The share of a gene's value that comes from its neighbours, from 0 to below 1.

    Attributes
    ----------
    target_ : ndarray of shape (n_genes,)
        The values that every patient gets, in ascending order: the mean sorted row of the patients in `fit`.
    """

    def smoothed(self, calls: sparse.csr_array, alphas: Sequence[float]) -> Iterator[tuple[float, Array]]:
        neighbours, mutated = Smoother(self.network).step(calls), calls.nonzero()
        for alpha in alphas:
            smoothed = alpha * neighbours
            smoothed[mutated] += 1 - alpha
            yield alpha, smoothed


class NBS(NSQN):
    """`NSQN` that smooths by the random walk `W = D^-1 A`, and gives tied values their average rank.

    Parameters
    ----------
    network : Network
        From `read_network`. Its genes are the columns of the result.
    alpha : float, default 0.7
        The share of a gene's value that comes from its neighbours, from 0 to below 1.

    Attributes
    ----------
    target_ : ndarray of shape (n_genes,)
        The values that every patient gets, in ascending order: the mean sorted row of the patients in `fit`.
    """

    normalisation = "random_walk"
    ties = "average"

    def __init__(self, network: Network, alpha: float = 0.7):
        super().__init__(network, alpha)


class SCN(NSQN):
    """`NSQN` at the alpha of the paper on significant co-expression networks.

    Parameters
    ----------
    network : Network
        From `coexpression_network`, though any other will do. Its genes are the columns of the result.
    alpha : float, default 0.7
        The share of a gene's value that comes from its neighbours, from 0 to below 1.

    Attributes
    ----------
    target_ : ndarray of shape (n_genes,)
        The values that every patient gets, in ascending order: the mean sorted row of the patients in `fit`.
    """

    def __init__(self, network: Network, alpha: float = 0.7):
        super().__init__(network, alpha)
