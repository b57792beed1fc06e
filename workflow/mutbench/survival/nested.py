"""Nested cross-validation: tune on inner folds, refit, and score each outer fold once."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import ParameterGrid

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.numerics.arrays import Array, Matrix
from mutbench.representations.base import AnyRepresentation, Grid, Setting
from mutbench.representations.clinical import Clinical, Covariates
from mutbench.runtime.progress import with_progress
from mutbench.seeds import derive_seed
from mutbench.survival.folds import Fold, Split, inner_splits
from mutbench.survival.models import Fitted, Linear, Search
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
    with_clinical: "FoldResult | None" = None
    """The same fit with the covariates too, if it was asked for and some vary."""


def cross_validate(
    cohort: Cohort,
    representation: AnyRepresentation,
    grid: Grid | None,
    search: SearchFactory,
    folds: Sequence[Fold],
    inner_folds: int,
    seed: int,
    with_clinical: bool = False,
) -> list[FoldResult]:
    """Every patient of `cohort` needs an outcome. With `grid=None` the representation is used as it is.

    Profiles are the outer loop and folds the inner, so each set of profiles is computed once and is the only
    one in memory. Ties go to the earlier setting and the simpler model.
    """
    tuners = [_Tuner(cohort, fold, search, inner_folds, seed, representation.supervised) for fold in folds]
    covariates = Clinical().profile(cohort) if with_clinical else None
    shared = {name: values for name, values in (grid or {}).items() if name in representation.profile_parameters}
    for stage, profiles in representation.profile_grid(cohort, shared):
        for tuner in tuners:
            tuner.consider(representation, stage, profiles, grid, covariates)
            logger.info("Repeat %d, fold %d %s", tuner.fold.repeat, tuner.fold.number, stage or "")
        del profiles
    return [tuner.best for tuner in tuners if tuner.best]


class _Tuner:
    """One outer fold. Its test patients appear only in `_refit`, once the setting is chosen."""

    def __init__(
        self, cohort: Cohort, fold: Fold, search: SearchFactory, inner_folds: int, seed: int, supervised: bool
    ):
        self.fold, self.y = fold, cohort.y
        self.held_out = cohort.patients.isin(fold.test)
        self.train, self.test = np.flatnonzero(~self.held_out), np.flatnonzero(self.held_out)
        y, own_seed = self.y[self.train], derive_seed(seed, "model", fold.repeat, fold.number)
        splits = inner_splits(y, inner_folds, fold, seed)
        # A representation that has seen the outcome must not have seen that of an inner test patient.
        groups = [[split] for split in splits] if supervised else [splits]
        self.searches = [search(y, group, own_seed) for group in groups]
        self.supervised = supervised
        self.best: FoldResult | None = None

    def consider(
        self,
        representation: AnyRepresentation,
        stage: Setting,
        profiles: Any,
        grid: Grid | None,
        covariates: Covariates | None,
    ) -> None:
        training = profiles[self.train]
        own = {} if grid is None else {**representation.grid(training), **grid}
        to_beat, winner = self.best.inner_score if self.best else -np.inf, None
        settings = ParameterGrid({name: list(values) for name, values in own.items() if name not in stage})
        for setting in with_progress(settings, len(settings), "Settings tried"):
            fitted, scored = representation.at(stage | setting), []
            for search in self.searches:
                fitted.learn(training[search.inner[0].train] if self.supervised else training)
                features = fitted.apply(training)
                scored.append(search.scores(features, fitted.unpenalised_))
            # Features that are constant in one inner fold give one score, which stands for every candidate.
            scores = np.mean(np.broadcast_arrays(*scored), axis=0)
            for candidate, score in enumerate(scores):
                if score > to_beat + CLEARLY_BETTER:
                    to_beat, winner = score, _Choice(stage | setting, fitted, features, candidate, len(scores), score)
        if winner:
            self.best = self._refit(winner, training, profiles[self.test], covariates)
        for search in self.searches:
            search.forget()

    def _refit(self, choice: "_Choice", training: Any, test: Any, covariates: Covariates | None) -> FoldResult:
        fitted, features, search = choice.representation, choice.features, self.searches[0]
        if self.supervised:
            fitted.learn(training)
            features = fitted.apply(training)
        model, tested = search.fit(features, fitted.unpenalised_, choice.candidate), fitted.apply(test)
        result = self._scored(choice, model, fitted.features_, model.risk(features), model.risk(tested))
        if covariates is None:
            return result
        try:
            (clinical := Clinical()).learn(covariates[self.train])
        except NotEnoughData:
            return result
        added, size = [clinical.apply(covariates[rows]) for rows in (self.train, self.test)], len(clinical.features_)
        both = search.fit_with_covariates(features, fitted.unpenalised_, choice.candidate, added[0])
        own, slopes = Linear(both.columns[:-size], both.coefficients[:-size]), both.coefficients[-size:]
        risks = own.risk(features) + added[0] @ slopes, own.risk(tested) + added[1] @ slopes
        names = np.concatenate([fitted.features_, clinical.features_])
        return replace(result, with_clinical=self._scored(choice, both, names, *risks))

    def _scored(self, choice: "_Choice", model: Fitted, names: Array, trained: Array, tested: Array) -> FoldResult:
        risk = np.empty(len(self.y))
        risk[self.train], risk[self.test] = trained, tested
        on_edge = choice.candidates > 1 and choice.candidate in (0, choice.candidates - 1)
        c_index = Pairs.of(self.y)[self.test].concordance(tested) if len(self.test) else np.nan
        return FoldResult(self.fold, choice.setting, model, names, choice.score, on_edge, self.held_out, risk, c_index)


class _Choice(NamedTuple):
    """The best setting so far. `features` are the training patients', and `candidate` is one of the model's."""

    setting: Setting
    representation: AnyRepresentation
    features: Matrix
    candidate: int
    candidates: int
    score: float
