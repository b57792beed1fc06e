"""Further columns beside a representation: the NetNorM paper's controls, and the count of the shared model."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from mutbench.numerics.arrays import Array, Matrix, side_by_side
from mutbench.numerics.variances import variances
from mutbench.representations.base import AnyRepresentation, Grid, Representation, Setting
from mutbench.representations.baselines import CURVE_NAMES, Burden, count_curve
from mutbench.representations.clinical import Clinical, Covariates
from mutbench.representations.netnorm import quartile_grid
from mutbench.representations.shared.alterations import Alterations, quantiles_among
from mutbench.representations.shared.calls import Calls, Data


@dataclass(frozen=True)
class Beside:
    """The same patients' profiles for a representation, and for the columns added to it."""

    main: Any
    extra: Any

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.main[patients], self.extra[patients])


class Augmented(Representation[Beside]):
    """The features of `base`, then those of a subclass. The parameters of `base` keep their own names."""

    def __init__(self, base: AnyRepresentation):
        self.base = base

    @abstractmethod
    def extra_profile(self, X: Data) -> Any: ...

    @abstractmethod
    def learn_extra(self, training: Any) -> Array:
        """Returns the names of the extra features."""

    @abstractmethod
    def apply_extra(self, profiles: Any) -> Array: ...

    @property
    def profile_parameters(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.base.profile_parameters

    @property
    def supervised(self) -> bool:  # type: ignore[override]
        return self.base.supervised

    def at(self, setting: Setting) -> Self:
        return type(self)(self.base.at(setting))

    def profile(self, X: Data) -> Beside:
        return Beside(self.base.profile(X), self.extra_profile(X))

    def profile_grid(self, X: Data, grid: Grid) -> Iterator[tuple[Setting, Beside]]:
        extra = self.extra_profile(X)
        for setting, profiles in self.base.profile_grid(X, grid):
            yield setting, Beside(profiles, extra)

    def grid(self, training: Beside) -> Grid:
        return self.base.grid(training.main)

    def learn(self, training: Beside) -> None:
        self.base_ = self.base.at({})
        self.base_.learn(training.main)
        self.features_ = np.concatenate([self.base_.features_, self.learn_extra(training.extra)])

    def apply(self, profiles: Beside) -> Matrix:
        return side_by_side(self.base_.apply(profiles.main), self.apply_extra(profiles.extra).astype(np.float32))


class AfterCount(Augmented):
    """The quantile of the count and a curve along it, then the features of `base`, so that covariates stay last.

    The count itself adds nothing to them.
    """

    def extra_profile(self, X: Data) -> Array:
        return Burden().profile(X)

    def learn_extra(self, training: Array) -> Array:
        self.burden_ = Burden()
        self.burden_.learn(training)
        return np.array([*self.burden_.features_, *CURVE_NAMES], dtype=object)

    def apply_extra(self, profiles: Array) -> Array:
        quantiles = self.burden_.apply(profiles)
        return np.hstack([quantiles, count_curve(quantiles)])

    def learn(self, training: Beside) -> None:
        self.base_ = self.base.at({})
        self.base_.learn(training.main)
        self.unpenalised_ = self.base_.unpenalised_
        own = self.base_.features_[: 0 if isinstance(self.base, Burden) else None]
        self.features_ = np.concatenate([self.learn_extra(training.extra), own])

    def apply(self, profiles: Beside) -> Matrix:
        count = self.apply_extra(profiles.extra)
        return count if isinstance(self.base, Burden) else side_by_side(count, self.base_.apply(profiles.main))


class WithCount(Augmented):
    """Adds the number of mutated genes (of the network, if `base` has one), at unit variance."""

    name = "count"

    def extra_profile(self, X: Data) -> Array:
        network = getattr(self.base, "network", None)
        return Calls.of(X, network.genes if network else None).counts

    def learn_extra(self, training: Array) -> Array:
        self.scale_ = self.feature(training).std() or 1.0
        return np.array([self.name])

    def apply_extra(self, profiles: Array) -> Array:
        return self.feature(profiles)[:, None] / self.scale_

    def feature(self, counts: Array) -> Array:
        return counts


class WithProxies(WithCount):
    """Adds the count where it is below `k`, and else 0. NetNorM shares its own k."""

    name = "proxies"

    def __init__(self, base: AnyRepresentation, k: int | None = None):
        super().__init__(base)
        self.k = k

    def at(self, setting: Setting) -> Self:
        own = {name: value for name, value in setting.items() if name in self.base.get_params()}
        return type(self)(self.base.at(own), setting.get("k", self.k))

    def grid(self, training: Beside) -> Grid:
        return {**super().grid(training), "k": quartile_grid(training.extra)}

    def learn_extra(self, training: Array) -> Array:
        self.k_ = self.k or getattr(self.base_, "k_", None) or int(np.median(training))
        return super().learn_extra(training)

    def feature(self, counts: Array) -> Array:
        return np.where(counts < self.k_, counts, 0)


class WithAlleleFraction(Augmented):
    """Adds the quantile of the tumour's highest allele fraction, which follows its purity.

    It gets a fixed share of the variance of `base`, or a ridge model would hardly see it among thousands of genes.
    """

    SHARE = 0.15

    def extra_profile(self, X: Data) -> Array:
        return Alterations.of(X).highest_fractions

    def learn(self, training: Beside) -> None:
        super().learn(training)
        spread = quantiles_among(self.known_, training.extra).var()
        total = variances(self.base_.apply(training.main), np.arange(len(training.extra))).sum()
        self.scale_ = np.sqrt(self.SHARE * total / spread) if spread else 0.0

    def learn_extra(self, training: Array) -> Array:
        self.known_ = np.sort(training[~np.isnan(training)])
        return np.array(["highest_allele_fraction"])

    def apply_extra(self, profiles: Array) -> Array:
        return quantiles_among(self.known_, profiles)[:, None] * self.scale_


class WithClinical(Augmented):
    """Adds the clinical covariates. Cox models leave them unpenalised."""

    def extra_profile(self, X: Data) -> Covariates:
        return Clinical().profile(X)

    def learn_extra(self, training: Covariates) -> Array:
        self.clinical_ = Clinical()
        self.clinical_.learn(training)
        self.unpenalised_ = self.clinical_.unpenalised_
        return self.clinical_.features_

    def apply_extra(self, profiles: Covariates) -> Array:
        return self.clinical_.apply(profiles)
