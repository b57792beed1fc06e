"""Representations that smooth mutations over a gene network: NS, NSQN, SimpNSQN, NBS and SCN."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from scipy import sparse

from mutbench.data.network import Network
from mutbench.numerics.arrays import Array
from mutbench.representations.base import Grid, Representation, Setting
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.shared.quantiles import Ranked
from mutbench.representations.shared.smoothing import Smoother


class NS(Representation[Array]):
    """The fixed point of `F = alpha F W + (1 - alpha) X`, with `W = D^-1/2 A D^-1/2`."""

    profile_parameters = ("alpha",)

    def __init__(self, network: Network, alpha: float = 0.5):
        self.network = network
        self.alpha = alpha

    def profile(self, X: Data) -> Array:
        return next(self.profile_grid(X, {}))[1]

    def profile_grid(self, X: Data, grid: Grid) -> Iterator[tuple[Setting, Array]]:
        calls = Calls.of(X, self.network.genes).matrix
        for alpha, smoothed in Smoother(self.network).each(calls, grid.get("alpha", [self.alpha])):
            yield {"alpha": alpha}, smoothed
            del smoothed  # Or it would stay in memory beside the next alpha's.

    def learn(self, training: Array) -> None:
        self.features_ = self.network.genes.to_numpy()

    def apply(self, profiles: Array) -> Array:
        return profiles


class NSQN(Representation[Ranked]):
    """Smooth mutations over `network`, then give every patient the same distribution of values.

    `alpha` is the share of a gene's value that comes from its neighbours. The distribution, `target_`, is
    the mean sorted row of the patients in `fit`; the authors' code learns a second one on test patients.
    """

    profile_parameters = ("alpha",)
    normalisation: ClassVar[Literal["symmetric", "random_walk"]] = "symmetric"
    ties: ClassVar[Literal["lowest", "average"]] = "lowest"

    def __init__(self, network: Network, alpha: float = 0.5):
        self.network = network
        self.alpha = alpha

    def profile(self, X: Data) -> Ranked:
        return next(self.profile_grid(X, {}))[1]

    def profile_grid(self, X: Data, grid: Grid) -> Iterator[tuple[Setting, Ranked]]:
        calls = Calls.of(X, self.network.genes).matrix
        for alpha, smoothed in self.smoothed(calls, grid.get("alpha", [self.alpha])):
            yield {"alpha": alpha}, Ranked.of(smoothed, self.ties)
            del smoothed  # Or it would stay in memory beside the next alpha's.

    def smoothed(self, calls: sparse.csr_array, alphas: Sequence[float]) -> Iterator[tuple[float, Array]]:
        return Smoother(self.network, self.normalisation).each(calls, alphas)

    def learn(self, training: Ranked) -> None:
        self.target_ = training.target()
        self.features_ = self.network.genes.to_numpy()

    def apply(self, profiles: Ranked) -> Array:
        return profiles.normalise(self.target_)


class SimpNSQN(NSQN):
    """`alpha X W + (1 - alpha) X`, then quantile normalisation."""

    def smoothed(self, calls: sparse.csr_array, alphas: Sequence[float]) -> Iterator[tuple[float, Array]]:
        neighbours, mutated = Smoother(self.network).step(calls), calls.nonzero()
        for alpha in alphas:
            smoothed = alpha * neighbours
            smoothed[mutated] += 1 - alpha
            yield alpha, smoothed


class NBS(NSQN):
    """`NSQN` that smooths by the random walk `W = D^-1 A`, and gives tied values their average rank."""

    normalisation = "random_walk"
    ties = "average"

    def __init__(self, network: Network, alpha: float = 0.7):
        super().__init__(network, alpha)


class SCN(NSQN):
    """`NSQN` at the paper's alpha. Its `network` is a `coexpression_network`, but any other will do."""

    def __init__(self, network: Network, alpha: float = 0.7):
        super().__init__(network, alpha)
