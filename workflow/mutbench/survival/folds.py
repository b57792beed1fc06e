"""The folds that every method shares."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from mutbench.data.outcome import count_events
from mutbench.errors import NotEnoughData
from mutbench.numerics.arrays import Array
from mutbench.seeds import stream
from mutbench.survival.pairs import Pairs

EVENTS_PER_FOLD = 2


class Split(NamedTuple):
    """Row numbers."""

    train: Array
    test: Array


@dataclass(frozen=True)
class Fold:
    """`repeat` and `number` count from 1."""

    repeat: int
    number: int
    test: pd.Index


def deal(event: Array, folds: int, random: np.random.Generator) -> Array:
    """A fold from 0 for each patient. Events, and then the rest, go round like cards."""
    shuffled = random.permutation(len(event))
    dealt = np.empty(len(event), int)
    dealt[shuffled[np.argsort(~event[shuffled], kind="stable")]] = np.arange(len(event)) % folds
    return dealt


def too_few_events(events: int, folds: int) -> str:
    """Why survival cannot be cross-validated, or nothing if it can."""
    needed = EVENTS_PER_FOLD * folds
    return f"{events} events are too few for {folds} folds, which need {needed}." if events < needed else ""


def outer_folds(outcome: pd.DataFrame, repeats: int, folds: int, seed: int) -> list[Fold]:
    """Stratified by event. A repeat's folds do not depend on how many repeats there are."""
    event = outcome["event"].to_numpy()
    if reason := too_few_events(count_events(outcome), folds):
        raise NotEnoughData(reason)
    dealt = {repeat: deal(event, folds, stream(seed, "folds", repeat)) for repeat in range(1, repeats + 1)}
    return [
        Fold(repeat, number + 1, outcome.index[assigned == number])
        for repeat, assigned in dealt.items()
        for number in range(folds)
    ]


def inner_splits(y: Array, folds: int, fold: Fold, seed: int) -> list[Split]:
    """Splits of an outer fold's training patients, less any with no comparable pair on one side."""
    pairs = Pairs.of(y)
    dealt = deal(pairs.event, folds, stream(seed, "inner folds", fold.repeat, fold.number))
    splits = [Split(np.flatnonzero(dealt != number), np.flatnonzero(dealt == number)) for number in range(folds)]
    if usable := [split for split in splits if pairs[split.train].exist and pairs[split.test].exist]:
        return usable
    raise NotEnoughData(f"{count_events(y)} events among the training patients are too few to tune a model.")
