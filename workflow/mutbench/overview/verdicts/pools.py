"""Which cohorts are judged together."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple, Self

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import count_events
from mutbench.names import OVERALL_SURVIVAL

POOLED, EXOMES, PANELS = "(pooled)", "(exomes)", "(panels)"
"""No cohort's name can have brackets."""
FEWEST_EVENTS = 20


class Observed(NamedTuple):
    """What the verdicts need to know of a cohort. `overlaps` names the cohorts with which it shares patients."""

    events: int
    endpoint: str = OVERALL_SURVIVAL
    yes_or_no: bool = False
    on_panel: bool = False
    overlaps: frozenset[str] = frozenset()

    @classmethod
    def of_all(cls, cohorts: Mapping[str, Cohort]) -> dict[str, Self]:
        """Read it from the cohorts."""
        pairs = [{*pair} for pair in combinations(cohorts, 2) if _share_patients(*(cohorts[name] for name in pair))]
        return {
            name: cls(
                count_events(cohort.outcome),
                cohort.endpoint,
                cohort.yes_or_no,
                bool(cohort.panel),
                frozenset(other for pair in pairs if name in pair for other in pair - {name}),
            )
            for name, cohort in cohorts.items()
        }


def is_pool(names: pd.Series) -> pd.Series:
    """Say which of a table's cohorts are pools."""
    return names.astype(str).str.startswith("(")


def pools(
    cohorts: Iterable[str], observed: Mapping[str, Observed], named: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """Return the members of each pool of two cohorts or more: all, exomes and panels apart, and the study's own."""
    cohorts = list(cohorts)
    by_assay: dict[str, list[str]] = {EXOMES: [], PANELS: []}
    for name in (everyone := _poolable(cohorts, observed)):
        by_assay[PANELS if observed[name].on_panel else EXOMES].append(name)
    found = {POOLED: everyone} | (by_assay if all(by_assay.values()) else {})
    for name, members in named.items():
        found[f"({name})"] = _poolable([cohort for cohort in cohorts if cohort in members], observed)
    return {name: members for name, members in found.items() if len(members) > 1}


def left_out(cohorts: Sequence[str], observed: Mapping[str, Observed]) -> dict[str, str]:
    """Return why each of some cohorts cannot enter their pool, for those that cannot.

    Of times and yes-or-no outcomes, the kind with more cohorts enters, and times win a tie. Of cohorts that share
    patients, the one with the most events enters.
    """
    reasons = {
        name: f"it has fewer than {FEWEST_EVENTS} events" for name in cohorts if observed[name].events < FEWEST_EVENTS
    }
    enough = sorted(set(cohorts) - reasons.keys(), key=lambda name: (-observed[name].events, name))
    yes_or_no, kept = 2 * sum(observed[name].yes_or_no for name in enough) > len(enough), set[str]()
    for name in enough:
        if observed[name].yes_or_no != yes_or_no:
            reasons[name] = "a yes-or-no outcome and a time to an event are judged apart"
        elif shared := kept & observed[name].overlaps:
            reasons[name] = f"it shares patients with {min(shared)}"
        else:
            kept.add(name)
    return reasons


def _poolable(cohorts: Sequence[str], observed: Mapping[str, Observed]) -> list[str]:
    reasons = left_out(cohorts, observed)
    return [name for name in cohorts if name not in reasons]


def _share_patients(first: Cohort, second: Cohort) -> bool:
    """Two cohorts can both number their patients from 1. So most namesakes must agree in time or in mutations."""
    if (shared := first.outcome.index.intersection(second.outcome.index)).empty:
        return False
    if not first.yes_or_no and (first.outcome["time"][shared] == second.outcome["time"][shared]).mean() > 0.5:
        return True
    if "mutations" not in first.layers.keys() & second.layers.keys():
        return True
    one, other = first.mutations.loc[shared].align(second.mutations.loc[shared], join="inner")
    fewer = pd.concat([one.sum(axis=1), other.sum(axis=1)], axis=1).min(axis=1)
    return bool(((one & other).sum(axis=1) > 0.75 * fewer)[fewer > 0].mean() > 0.5)
