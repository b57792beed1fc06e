"""Nested cross-validation: tune on inner folds, refit, and score each outer fold once."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import ParameterGrid

from mutbench.data.cohort import Cohort
from mutbench.numerics.arrays import Array
from mutbench.representations.base import AnyRepresentation, Grid, Setting
from mutbench.runtime.progress import with_progress
from mutbench.seeds import derive_seed
from mutbench.survival.folds import Fold, Split, inner_splits
from mutbench.survival.models import Fitted, Search
from mutbench.survival.pairs import Pairs

SearchFactory = Callable[[Array, Sequence[Split], int], Search]
CLEARLY_BETTER = 1e-9

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class FoldResult:
    """`risk` and `held_out` have an entry for every patient; `features` names the model's columns."""

    fold: Fold
    setting: Setting
    model: Fitted
    features: Array
    inner_score: float
    on_edge: bool
    """Whether the model's parameter is the first or last of several tried."""
    held_out: Array
    risk: Array
    c_index: float


def cross_validate(
    cohort: Cohort,
    representation: AnyRepresentation,
    grid: Grid | None,
    search: SearchFactory,
    folds: Sequence[Fold],
    inner_folds: int,
    seed: int,
) -> list[FoldResult]:
    """Every patient of `cohort` needs an outcome. With `grid=None` the representation is used as it is.

    Profiles are the outer loop and folds the inner, so each set of profiles is computed once and is the only
    one in memory. Ties go to the earlier setting and the simpler model.
    """
    tuners = [_Tuner(cohort, fold, search, inner_folds, seed, representation.supervised) for fold in folds]
    shared = {name: values for name, values in (grid or {}).items() if name in representation.profile_parameters}
    for stage, profiles in representation.profile_grid(cohort, shared):
        for tuner in tuners:
            tuner.consider(representation, stage, profiles, grid)
            logger.info("Repeat %d, fold %d %s", tuner.fold.repeat, tuner.fold.number, stage or "")
        del profiles
    return [tuner.best for tuner in tuners if tuner.best]


class _Tuner:
    """One outer fold. Its test patients appear only in the last lines of `consider`."""

    def __init__(
        self, cohort: Cohort, fold: Fold, search: SearchFactory, inner_folds: int, seed: int, supervised: bool
    ):
        self.fold, self.y = fold, cohort.y
        self.held_out = cohort.patients.isin(fold.test)
        self.train = np.flatnonzero(~self.held_out)
        y, own_seed = self.y[self.train], derive_seed(seed, "model", fold.repeat, fold.number)
        splits = inner_splits(y, inner_folds, fold, seed)
        # A representation that has seen the outcome must not have seen that of an inner test patient.
        groups = [[split] for split in splits] if supervised else [splits]
        self.searches = [search(y, group, own_seed) for group in groups]
        self.supervised = supervised
        self.best: FoldResult | None = None

    def consider(self, representation: AnyRepresentation, stage: Setting, profiles: Any, grid: Grid | None) -> None:
        training = profiles[self.train]
        own = {} if grid is None else {**representation.grid(training), **grid}
        to_beat, winner = self.best.inner_score if self.best else -np.inf, None
        settings = ParameterGrid({name: list(values) for name, values in own.items() if name not in stage})
        for setting in with_progress(settings, len(settings), "Settings tried"):
            fitted = representation.at(stage | setting)
            scores = np.mean([self._scores(fitted, training, search) for search in self.searches], axis=0)
            for candidate, score in enumerate(scores):
                if score > to_beat + CLEARLY_BETTER:
                    to_beat, winner = score, (stage | setting, fitted, candidate, len(scores))
        if winner is None:
            return
        setting, fitted, candidate, candidates = winner
        if self.supervised:
            fitted.learn(training)
        features = fitted.apply(training)
        model = self.searches[0].fit(features, fitted.unpenalised_, candidate)
        risk, test = np.empty(len(self.y)), np.flatnonzero(self.held_out)
        risk[self.train], risk[test] = model.risk(features), model.risk(fitted.apply(profiles[test]))
        on_edge = candidates > 1 and candidate in (0, candidates - 1)
        c_index = Pairs.of(self.y)[test].concordance(risk[test]) if len(test) else np.nan
        self.best = FoldResult(
            self.fold, setting, model, fitted.features_, to_beat, on_edge, self.held_out, risk, c_index
        )

    def _scores(self, representation: AnyRepresentation, training: Any, search: Search) -> Array:
        representation.learn(training[search.inner[0].train] if self.supervised else training)
        return search.scores(representation.apply(training), representation.unpenalised_)
