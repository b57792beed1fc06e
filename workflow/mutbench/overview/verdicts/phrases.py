"""The parts that the verdicts' sentences share."""

from collections.abc import Iterable, Iterator

import pandas as pd

from mutbench.names import outcome_name

MOST_NAMED = 6
Sentences = Iterator[tuple[str, str]]
"""The cohort and the sentence."""


def listed(names: Iterable[str]) -> str:
    """Join distinct names as a sentence does, cutting a long list short."""
    names = list(dict.fromkeys(names))
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def counted(count: int, noun: str) -> str:
    """Return a number with its noun."""
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def are_shown(labels: Iterable[str]) -> str:
    """Return some methods as the subject of "is shown"."""
    labels = list(dict.fromkeys(labels))
    return f"{listed(labels)} {'is' if len(labels) == 1 else 'are'} shown"


def in_cohorts(rows: pd.DataFrame) -> str:
    """As in `LUAD (NetNorM and NSQN) and OV (Raw)`."""
    return listed(f"{cohort} ({listed(own['label'])})" for cohort, own in rows.groupby("cohort", sort=False))


def outcome_of(rows: pd.DataFrame) -> str:
    """Return what a sentence calls the outcome of some rows."""
    return outcome_name(rows["endpoint"])


def planned_rows(rows: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The planned rows or, where there are none, the others with a warning."""
    planned = rows[~rows["exploratory"].astype(bool)]
    return (planned, "") if len(planned) else (rows, " This comparison is exploratory.")
