"""The verdicts on subtypes, in words."""

import pandas as pd

from mutbench.names import SIGNIFICANT
from mutbench.overview.verdicts.phrases import (
    Sentences,
    counted,
    in_cohorts,
    outcome_of,
    planned_rows,
)
from mutbench.overview.verdicts.pools import POOLED

FEWEST_DRAWS = 19
"""Below this, a rank among random draws cannot reach 0.05."""


def network_in_subtypes(priors: pd.DataFrame) -> Sentences:
    """Say whether real priors give more prognostic subtypes than random ones."""
    if (tested := priors.dropna(subset="p")).empty:
        return
    tested, warning = planned_rows(tested)
    winners, first = tested[tested["shown"]], int((tested["draws_as_prognostic"] == 0).sum())
    claim = f"shown to matter in {in_cohorts(winners)}" if len(winners) else "not shown to matter"
    few = f"; a test needs at least {FEWEST_DRAWS} draws" if tested["draws"].max() < FEWEST_DRAWS else ""
    wins = f"{first} of {counted(len(tested), 'comparison')}"
    expected = f"where chance would give {(1 / (1 + tested['draws'])).sum():.1f}"
    finding = f"it separates {outcome_of(tested)} better than all of its draws in {wins}, {expected}{few}"
    yield _scope(tested), f"For subtypes, the real prior is {claim}: {finding}.{warning}"


def _scope(rows: pd.DataFrame) -> str:
    return rows["cohort"].iloc[0] if rows["cohort"].nunique() == 1 else POOLED


def subtypes_differ(tests: pd.DataFrame) -> Sentences:
    """Say whether the reported subtypes differ in outcome, and are stable."""
    # Subtypes that were tuned on survival are not tested against it, so their events are not counted.
    if (tests := tests.dropna(subset="events")).empty:
        return
    tests, warning = planned_rows(tests)
    scope, chosen = _scope(tests), tests[tests["reported"]]
    if chosen.empty:
        yield scope, "No method reports subtypes: each put nearly all patients in one cluster, or found too few."
        return
    if (tested := chosen.dropna(subset="p_permutation")).empty:
        yield scope, f"The subtypes were not tested against {outcome_of(chosen)}, for want of events."
    else:
        count, winners = tested["cohort"].nunique(), tested[tested["prognostic"]]
        if len(winners):
            caveat = f", of {count} cohorts tested one at a time" if count > 1 else ""
            found = f"{outcome_of(winners)} in {in_cohorts(winners)}"
            yield scope, f"Subtypes are shown to differ in {found}{caveat}.{warning}"
            yield from _beyond(winners, scope)
        else:
            where = f"any of {count} cohorts" if count > 1 else tested["cohort"].iloc[0]
            yield scope, f"No method's subtypes are shown to differ in {outcome_of(tested)} in {where}.{warning}"
    if len(compared := chosen.dropna(subset="p_stability")):
        below = f"{(compared['pac'] < compared['null_pac']).sum()} of {counted(len(compared), 'reported solution')}"
        stable = compared[compared["p_stability"] <= SIGNIFICANT]
        if compared["nulls"].max() < FEWEST_DRAWS:
            finding = f"a test needs at least {FEWEST_DRAWS} null cohorts"
        else:
            finding = (
                f"before adjustment, that is shown in {in_cohorts(stable)}" if len(stable) else "none is shown to be"
            )
        yield scope, f"More stable than the mean of null cohorts without subtypes: {below}; {finding}."


def subtypes_hold(tests: pd.DataFrame) -> Sentences:
    """Say whether they replicate in other patients, and agree with known subtypes."""
    if (chosen := tests[tests["reported"].astype(bool)]).empty:
        return
    chosen, warning = planned_rows(chosen)
    if len(tested := chosen.dropna(subset="p_replication")):
        winners = tested[tested["replicates"].astype(bool)]
        claim = f"are shown to add to mutation count in the other half in {in_cohorts(winners)}" if len(winners) else ""
        claim = claim or "are not shown to add to mutation count in the other half"
        yield _scope(tested), f"Subtypes that were found in half of the patients {claim}.{warning}"
    for cohort, rows in chosen.dropna(subset="known_ami").groupby("cohort", sort=False):
        best = rows.loc[rows["known_ami"].idxmax()]
        agreement = f"an adjusted mutual information of {best['known_ami']:z.2f}, where 0 is chance and 1 is the same"
        yield cohort, f"In {cohort}, {best['label']} comes closest to the known subtypes, with {agreement}."


def _beyond(prognostic: pd.DataFrame, scope: str) -> Sentences:
    for step, known in ("beyond_count", "mutation count"), ("beyond_clinical", "mutation count and clinical data"):
        if len(winners := prognostic[prognostic[step]]):
            yield scope, f"They are shown to add to {known} in {in_cohorts(winners)}."
        elif prognostic[f"p_{step}"].notna().any():
            yield scope, f"None of them is shown to add to {known}."
            return
