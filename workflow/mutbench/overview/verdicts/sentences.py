"""The few plain sentences that open the report. Each restates rows of a table, and adds no test of its own."""

from collections.abc import Iterable, Iterator

import pandas as pd

from mutbench.names import NONE, SIGNIFICANT, outcome_name
from mutbench.overview.verdicts.contenders import (
    ADDED_TO_CLINICAL,
    CHANCE,
    CLINICAL,
    COUNT,
    FEWEST_EVENTS,
    POOLED,
    PRIORS,
    main_rival,
    unusual_endpoint,
)
from mutbench.overview.verdicts.leaderboard import added_to_clinical
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.paired import LEVEL
from mutbench.survival.registry import MODELS

MOST_NAMED = 6
FEWEST_DRAWS = 19
"""Below this, a rank among random draws cannot reach 0.05."""
RIVALS = {COUNT: "mutation count", CHANCE: "chance"}
Sentences = Iterator[tuple[str, str]]
"""The cohort and the sentence."""


def verdict_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Put the study's tests into words."""
    return {"verdicts": verdicts(**{name: inputs.table(name) for name in inputs.job.tables})}


def verdicts(
    leaderboard: pd.DataFrame, comparisons: pd.DataFrame, subtype_tests: pd.DataFrame, subtype_priors: pd.DataFrame
) -> pd.DataFrame:
    """Return the sentences by topic, the headline first. One about several cohorts has the cohort `(pooled)`."""
    topics = {
        "survival": _survival(leaderboard, comparisons),
        "network": [*_network(comparisons, leaderboard), *_network_in_subtypes(subtype_priors)],
        "subtypes": _subtypes(subtype_tests),
    }
    rows = [(topic, cohort, text) for topic, found in topics.items() for cohort, text in found]
    return pd.DataFrame(rows or [("survival", POOLED, "No job has results.")], columns=["topic", "cohort", "sentence"])


def listed(names: Iterable[str]) -> str:
    """Join distinct names as a sentence does, cutting a long list short."""
    names = list(dict.fromkeys(names))
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _counted(count: int, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def _are_shown(labels: Iterable[str]) -> str:
    labels = list(dict.fromkeys(labels))
    return f"{listed(labels)} {'is' if len(labels) == 1 else 'are'} shown"


def _estimate(row: pd.Series) -> str:
    interval = "no variation between folds" if pd.isna(row["low"]) else "95% interval {low:+.3f} to {high:+.3f}"
    return f"{row['difference']:+.3f} ({interval.format(**row)})"


def _in_cohorts(rows: pd.DataFrame) -> str:
    """As in `LUAD (NetNorM and NSQN) and OV (Raw)`."""
    return listed(f"{cohort} ({listed(own['label'])})" for cohort, own in rows.groupby("cohort", sort=False))


def _headline_cohort(board: pd.DataFrame) -> str:
    return board.sort_values(["in_pool", "events"], ascending=False, kind="stable")["cohort"].iloc[0]


def _opening(cohort: str, rows: pd.DataFrame) -> str:
    where = f"Pooled over {_counted(rows['cohorts'].max(), 'cohort')}" if cohort == POOLED else f"In {cohort}"
    return where + unusual_endpoint(rows)


def _outcome(rows: pd.DataFrame) -> str:
    return outcome_name(rows["endpoint"])


def _planned(rows: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The planned rows or, where there are none, the others with a warning."""
    planned = rows[~rows["exploratory"].astype(bool)]
    return (planned, "") if len(planned) else (rows, " This comparison is exploratory.")


def _leader(rows: pd.DataFrame) -> tuple[pd.Series, int]:
    """The best of the planned winners or, without any, of all that ran everywhere; and how many those are."""
    rows = _planned(rows)[0]
    field = rows[rows["shown"]] if rows["shown"].any() else rows[rows["cohorts"] == rows["cohorts"].max()]
    return field.loc[field["difference"].idxmax()], len(field)


def _contest(cohort: str, rows: pd.DataFrame, feat: str) -> str:
    (rows, warning), (best, field) = _planned(rows), _leader(rows)
    claim = _are_shown(rows["label"][rows["shown"]]) if best["shown"] else "no representation is shown"
    partial = best["cohorts"] < rows["cohorts"].max()
    where = f", in the {_counted(best['cohorts'], 'cohort')} that it ran on" if partial else ""
    leader = f"the best, {best['label']}," if field > 1 else best["label"]
    if not best["shown"] and best["low"] > 0:
        if best["p_holm"] < LEVEL:
            warning = f" It is not shown to beat chance, so that difference is no win.{warning}"
        else:
            warning = f" That interval does not allow for trying several methods.{warning}"
    return (
        f"{_opening(cohort, rows)}, {claim} to {feat}: {leader} has a concordance of "
        f"{best['c_index']:.3f}, a difference of {_estimate(best)}{where}.{warning}"
    )


def _clinical(cohort: str, board: pd.DataFrame, comparisons: pd.DataFrame) -> Sentences:
    rows = comparisons[comparisons["cohort"] == cohort].dropna(subset="difference")
    if len(added := added_to_clinical(rows)):
        yield cohort, _contest(cohort, added, f"add to {_clinical_rival(added)}")
    elif (board["against"] == CLINICAL).any():
        yield cohort, f"Whether mutations add to clinical data was not tested: add `{CLINICAL}` to the representations."
    alone = rows[(rows["representation"] != CLINICAL) & ~rows["variant"].isin(ADDED_TO_CLINICAL)]
    if len(alone := alone[alone["comparator"] == CLINICAL]):
        yield cohort, _contest(cohort, alone, f"beat {_clinical_rival(alone)} alone")


def _clinical_rival(rows: pd.DataFrame) -> str:
    with_count = MODELS[_leader(rows)[0]["comparator_model"]].with_count
    return "mutation count and clinical data" if with_count else "clinical data"


def _survival(board: pd.DataFrame, comparisons: pd.DataFrame) -> Sentences:
    if board.empty:
        return
    cohort, against = _headline_cohort(board), main_rival(board)
    rivals = board[~board["representation"].isin([CLINICAL, against]) & (board["against"] == against)]
    rivals = rivals.dropna(subset="difference")
    own, everyone = rivals[rivals["cohort"] == cohort], board[board["cohort"] == cohort]
    if len(own):
        yield cohort, _contest(cohort, own, f"beat {RIVALS[against]}")
        # An interval that excludes 0 has told the difference, so power is only said of one that does not.
        if (best := _leader(own)[0])["low"] <= 0 <= best["high"]:
            size = f"a true difference of {best['detectable']:.3f} for {best['label']}"
            events = _counted(best["events"], "event")
            yield cohort, f"With {events}, {size} would be found four times in five, before adjustment."
    if against == COUNT or own.empty:
        planned = _planned(everyone)[0]
        most = everyone["cohorts"].max()
        above = [
            f"{row.label} (run on {row.cohorts:.0f} of them)" if row.cohorts < most else row.label
            for row in planned[planned["beats_chance"]].itertuples()
        ]
        claim = _are_shown(above) if above else "nothing is shown"
        yield cohort, f"{_opening(cohort, everyone)}, {claim} to beat chance."
    elif COUNT not in set(board["representation"]):
        yield cohort, f"Mutation count, the simplest rival, was not run: add `{COUNT}` to the representations."
    yield from _clinical(cohort, board, comparisons)
    single = rivals[(rivals["cohort"] != POOLED) & ~rivals["exploratory"]]
    if (count := single["cohort"].nunique()) > 1:
        winners = single[single["shown"]]
        found = f"is shown to be beaten in {_in_cohorts(winners)}" if len(winners) else "is not shown to be beaten"
        caveat = "; this is not adjusted for the number of cohorts" if len(winners) else ""
        yield POOLED, f"Taking the {count} cohorts one at a time, {RIVALS[against]} {found}{caveat}."
    enough = board["events"] >= FEWEST_EVENTS
    for apart in board["cohort"][enough & ~board["in_pool"]].unique():
        yield apart, f"{apart} is not pooled: a yes-or-no outcome and a time to an event are judged apart."
        if len(rows := rivals[rivals["cohort"] == apart]):
            yield apart, _contest(apart, rows, f"beat {RIVALS[against]}")
    if len(small := board["cohort"][~enough].unique()):
        consequence = "left out of the pool" if cohort == POOLED else "too small for a firm verdict"
        yield POOLED, f"With fewer than {FEWEST_EVENTS} events, and so {consequence}: {', '.join(small)}."


def _network(comparisons: pd.DataFrame, board: pd.DataFrame) -> Sentences:
    drawn = comparisons[comparisons["comparator"].isin(PRIORS)].dropna(subset="difference")
    if drawn.empty:
        if len(board) and (board["network"] != NONE).any():
            untested = f"Whether the network matters for {_outcome(board)} was not tested"
            yield _headline_cohort(board), untested + ": set `randomisation: {draws: 10}`."
        return
    for kind, rows in drawn.groupby("comparator", sort=False):
        cohort = _headline_cohort(board[board["cohort"].isin(rows["cohort"])])
        own, warning = _planned(rows[rows["cohort"] == cohort])
        winners, prior = own[own["shown"]], "ontology" if kind == "annotations" else "network"
        best = (winners if len(winners) else own).sort_values("difference").iloc[-1]
        claim = f"shown to matter for {listed(winners['label'])}" if len(winners) else "not shown to matter"
        every = "beats every one" if best["c_index"] > best["best_draw"] else "does not beat every one"
        finding = f"{_opening(cohort, own)}, the real {prior} is {claim} in predicting {_outcome(own)}"
        against = f"against {_counted(best['draws'], 'draw')} with {PRIORS[kind]}"
        yield (
            cohort,
            f"{finding}: {against}, {best['label']} differs by {_estimate(best)}, and {every} of them.{warning}",
        )


def _network_in_subtypes(priors: pd.DataFrame) -> Sentences:
    if (tested := priors.dropna(subset="p")).empty:
        return
    tested, warning = _planned(tested)
    winners, first = tested[tested["shown"]], int((tested["draws_as_prognostic"] == 0).sum())
    claim = f"shown to matter in {_in_cohorts(winners)}" if len(winners) else "not shown to matter"
    few = f"; a test needs at least {FEWEST_DRAWS} draws" if tested["draws"].max() < FEWEST_DRAWS else ""
    wins = f"{first} of {_counted(len(tested), 'comparison')}"
    expected = f"where chance would give {(1 / (1 + tested['draws'])).sum():.1f}"
    finding = f"it separates {_outcome(tested)} better than all of its draws in {wins}, {expected}{few}"
    yield _scope(tested), f"For subtypes, the real prior is {claim}: {finding}.{warning}"


def _scope(rows: pd.DataFrame) -> str:
    return rows["cohort"].iloc[0] if rows["cohort"].nunique() == 1 else POOLED


def _subtypes(tests: pd.DataFrame) -> Sentences:
    # Subtypes that were tuned on survival are not tested against it, so their events are not counted.
    if (tests := tests.dropna(subset="events")).empty:
        return
    tests, warning = _planned(tests)
    scope, chosen = _scope(tests), tests[tests["reported"]]
    if chosen.empty:
        yield scope, "No method reports subtypes: each put nearly all patients in one cluster, or found too few."
        return
    if (tested := chosen.dropna(subset="p_permutation")).empty:
        yield scope, f"The subtypes were not tested against {_outcome(chosen)}, for want of events."
    else:
        count, winners = tested["cohort"].nunique(), tested[tested["prognostic"]]
        if len(winners):
            caveat = f", of {count} cohorts tested one at a time" if count > 1 else ""
            found = f"{_outcome(winners)} in {_in_cohorts(winners)}"
            yield scope, f"Subtypes are shown to differ in {found}{caveat}.{warning}"
            yield from _beyond(winners, scope)
        else:
            where = f"any of {count} cohorts" if count > 1 else tested["cohort"].iloc[0]
            yield scope, f"No method's subtypes are shown to differ in {_outcome(tested)} in {where}.{warning}"
    if len(compared := chosen.dropna(subset="p_stability")):
        below = f"{(compared['pac'] < compared['null_pac']).sum()} of {_counted(len(compared), 'reported solution')}"
        stable = compared[compared["p_stability"] <= SIGNIFICANT]
        if compared["nulls"].max() < FEWEST_DRAWS:
            finding = f"a test needs at least {FEWEST_DRAWS} null cohorts"
        else:
            finding = (
                f"before adjustment, that is shown in {_in_cohorts(stable)}" if len(stable) else "none is shown to be"
            )
        yield scope, f"More stable than the mean of null cohorts without subtypes: {below}; {finding}."


def _beyond(prognostic: pd.DataFrame, scope: str) -> Sentences:
    for step, known in ("beyond_count", "mutation count"), ("beyond_clinical", "mutation count and clinical data"):
        if len(winners := prognostic[prognostic[step]]):
            yield scope, f"They are shown to add to {known} in {_in_cohorts(winners)}."
        elif prognostic[f"p_{step}"].notna().any():
            yield scope, f"None of them is shown to add to {known}."
            return
