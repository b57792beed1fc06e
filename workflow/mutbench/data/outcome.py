"""The kinds of outcome: a time to an event, with or without delayed entry, and a yes or a no.

Each function takes `Cohort.outcome`, `Cohort.y` or some of their rows. The kind is read from the values, so that no
selection of patients can lose it.
"""

from typing import TypeAlias

import numpy as np
import pandas as pd

from mutbench.numerics.arrays import Array

Outcome: TypeAlias = pd.DataFrame | Array


def event_time_entry(outcome: Outcome) -> tuple[Array, Array, Array]:
    """Return the three as arrays, with an entry of 0 where none is given. An array's fields go by their order."""
    names = ("event", "time", "entry") if isinstance(outcome, pd.DataFrame) else outcome.dtype.names or ()
    delayed = "entry" in (outcome.columns if isinstance(outcome, pd.DataFrame) else names[2:])
    entry = np.asarray(outcome["entry"], float) if delayed else np.zeros(len(outcome))
    return np.ascontiguousarray(outcome[names[0]], bool), np.asarray(outcome[names[1]], float), entry


def has_delayed_entry(outcome: Outcome) -> bool:
    """Say whether any patient came under observation after time 0."""
    return bool(event_time_entry(outcome)[2].any())


def is_yes_or_no(outcome: Outcome) -> bool:
    """Say whether every patient has an event at time 1 or is censored at time 2, which is how a response is coded."""
    event, time, entry = event_time_entry(outcome)
    return bool(len(time) and (time == 2 - event).all() and not entry.any())


def is_right_censored(outcome: Outcome) -> bool:
    """Say whether these are times to an event, with every patient followed from time 0."""
    return not has_delayed_entry(outcome) and not is_yes_or_no(outcome)


def count_events(outcome: Outcome) -> int:
    """Return the number of events or, of a yes or a no, the size of the smaller class: that is what limits a model."""
    events = int(event_time_entry(outcome)[0].sum())
    return min(events, len(outcome) - events) if is_yes_or_no(outcome) else events
