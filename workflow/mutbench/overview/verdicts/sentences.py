"""The few plain sentences that open the report. Each restates rows of a table, and adds no test of its own."""

import pandas as pd

from mutbench.names import DEFAULT, NONE
from mutbench.overview.verdicts.contenders import (
    ADDED_TO_CLINICAL,
    CHANCE,
    CLINICAL,
    COUNT,
    PRIORS,
    asks_about_network,
    main_rival,
    unusual_endpoint,
)
from mutbench.overview.verdicts.leaderboard import added_to_clinical
from mutbench.overview.verdicts.phrases import (
    Sentences,
    are_shown,
    counted,
    in_cohorts,
    listed,
    outcome_of,
    planned_rows,
)
from mutbench.overview.verdicts.pools import FEWEST_EVENTS, POOLED, is_pool
from mutbench.overview.verdicts.subtype_sentences import network_in_subtypes, subtypes_differ, subtypes_hold
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.paired import LEVEL
from mutbench.survival.registry import MODELS

RIVALS = {COUNT: "mutation count", CHANCE: "chance"}
WITH_COUNT = [name for name, model in MODELS.items() if model.with_count]


def verdict_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Put the study's tests into words."""
    return {"verdicts": verdicts(**{name: inputs.table(name) for name in inputs.job.tables})}


def verdicts(
    leaderboard: pd.DataFrame, comparisons: pd.DataFrame, subtype_tests: pd.DataFrame, subtype_priors: pd.DataFrame
) -> pd.DataFrame:
    """Return the sentences by topic, the headline first. One about several cohorts has the cohort `(pooled)`."""
    headline = _headline_cohort(leaderboard) if len(leaderboard) else POOLED
    has_count = main_rival(leaderboard) == COUNT if len(leaderboard) else False
    questions = {
        (
            "survival",
            "Do mutations say more than their count?" if has_count else "Do mutations beat chance?",
        ): _survival(headline, leaderboard),
        ("survival", "Do they add to clinical data?"): _clinical(headline, leaderboard, comparisons),
        ("network", "Does the network add to the same genes without it?"): _beyond_genes(headline, comparisons),
        ("network", "Does the real network beat random ones?"): [
            *_network(comparisons, leaderboard),
            *network_in_subtypes(subtype_priors),
        ],
        ("subtypes", "Do mutations define subtypes?"): [*subtypes_differ(subtype_tests), *subtypes_hold(subtype_tests)],
    }
    rows = [(topic, *found, question) for (topic, question), answers in questions.items() for found in answers]
    nothing = "survival", POOLED, "No job has results.", "Do mutations beat chance?"
    return pd.DataFrame(rows or [nothing], columns=["topic", "cohort", "sentence", "question"])


def _estimate(row: pd.Series) -> str:
    interval = "no variation between folds" if pd.isna(row["low"]) else "95% interval {low:+z.3f} to {high:+z.3f}"
    return f"{row['difference']:+z.3f} ({interval.format(**row)})"


def _headline_cohort(board: pd.DataFrame) -> str:
    return board.sort_values(["in_pool", "events"], ascending=False, kind="stable")["cohort"].iloc[0]


def _opening(cohort: str, rows: pd.DataFrame) -> str:
    size = counted(rows["cohorts"].max(), "cohort") if is_pool(rows["cohort"]).all() else ""
    if size == "1 cohort":
        return "In the one pooled cohort that allows it" + unusual_endpoint(rows)
    where = (
        f"Pooled over {size}"
        if cohort == POOLED
        else f"In the pool `{cohort[1:-1]}` of {size}"
        if size
        else f"In {cohort}"
    )
    return where + unusual_endpoint(rows)


def _leader(rows: pd.DataFrame) -> tuple[pd.Series, int]:
    """The best of the planned winners or, without any, of all that ran everywhere; and how many those are."""
    rows = planned_rows(rows)[0]
    field = rows[rows["shown"]] if rows["shown"].any() else rows[rows["cohorts"] == rows["cohorts"].max()]
    return field.loc[field["difference"].idxmax()], len(field)


def _contest(cohort: str, rows: pd.DataFrame, feat: str, nobody: str = "no representation") -> str:
    (rows, warning), (best, field) = planned_rows(rows), _leader(rows)
    claim = are_shown(rows["label"][rows["shown"]]) if best["shown"] else f"{nobody} is shown"
    partial = best["cohorts"] < rows["cohorts"].max()
    where = f", in the {counted(best['cohorts'], 'cohort')} that it ran on" if partial else ""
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


def _ruled_out(cohort: str, rows: pd.DataFrame, rival: str) -> Sentences:
    """The largest upper limit. It is a claim about all of them at once, and so needs no adjustment."""
    rows = planned_rows(rows)[0]
    limit = max(rows["high"].fillna(rows["difference"]).max(), 0)
    who = "None of them is" if len(rows) > 1 else f"{rows['label'].iloc[0]} is not"
    if rows["high"].notna().any():
        yield cohort, f"{who} more than {limit:.3f} better than {rival}."


def _with_bound(cohort: str, rows: pd.DataFrame, feat: str, rival: str) -> Sentences:
    yield cohort, _contest(cohort, rows, f"{feat} {rival}")
    yield from _ruled_out(cohort, rows, rival)


def _beyond_genes(cohort: str, comparisons: pd.DataFrame) -> Sentences:
    rows = comparisons[(comparisons["cohort"] == cohort) & asks_about_network(comparisons)]
    if len(rows := rows.dropna(subset="difference")):
        yield cohort, _contest(cohort, rows, "beat the same genes without it", "no method that uses the network")
        yield from _ruled_out(cohort, rows, "those genes")


def _clinical(cohort: str, board: pd.DataFrame, comparisons: pd.DataFrame) -> Sentences:
    rows = comparisons[comparisons["cohort"] == cohort].dropna(subset="difference")
    if len(added := added_to_clinical(rows)):
        yield from _with_bound(cohort, added, "add to", _clinical_rival(added))
    elif (board["against"] == CLINICAL).any():
        yield cohort, f"Whether mutations add to clinical data was not tested: run `{CLINICAL}` with the same model."
    alone = rows[(rows["representation"] != CLINICAL) & ~rows["variant"].isin(ADDED_TO_CLINICAL)]
    # Under a model with the count, the clinical entry has the count too, and the answer above is the whole one.
    if len(alone := alone[(alone["comparator"] == CLINICAL) & ~alone["model"].isin(WITH_COUNT)]):
        yield cohort, _contest(cohort, alone, f"beat {_clinical_rival(alone)} alone")


def _clinical_rival(rows: pd.DataFrame) -> str:
    with_count = _leader(rows)[0]["model"] in WITH_COUNT
    return "mutation count and clinical data" if with_count else "clinical data"


def _survival(cohort: str, board: pd.DataFrame) -> Sentences:
    if board.empty:
        return
    against = main_rival(board)
    rivals = board[~board["representation"].isin([CLINICAL, against]) & (board["against"] == against)]
    rivals = rivals.dropna(subset="difference")
    own, everyone = rivals[rivals["cohort"] == cohort], board[board["cohort"] == cohort]
    if len(own):
        yield from _with_bound(cohort, own, "beat", RIVALS[against])
        # An interval that excludes 0 has told the difference, so power is only said of one that does not.
        if (best := _leader(own)[0])["low"] <= 0 <= best["high"]:
            size = f"a true difference of {best['detectable']:.3f} for {best['label']}"
            events = counted(best["events"], "event")
            yield cohort, f"With {events}, {size} would be found four times in five, before adjustment."
    if against == COUNT or own.empty:
        planned = planned_rows(everyone)[0]
        most = everyone["cohorts"].max()
        above = [
            f"{row.label} (run on {row.cohorts:.0f} of them)" if row.cohorts < most else row.label
            for row in planned[planned["beats_chance"]].itertuples()
        ]
        claim = are_shown(above) if above else "nothing is shown"
        yield cohort, f"{_opening(cohort, everyone)}, {claim} to beat chance."
    elif COUNT not in set(board["representation"]):
        yield cohort, f"Mutation count, the simplest rival, was not run: add `{COUNT}` to the representations."
    alone = everyone[
        (everyone["variant"] == DEFAULT)
        & ~everyone["model"].isin(everyone["model"][everyone["representation"] == COUNT])
    ]
    if against == COUNT and len(alone):
        yield cohort, f"To set {listed(alone['label'])} against mutation count, run `{COUNT}` with the same model."
    for pool, rows in rivals[is_pool(rivals["cohort"]) & (rivals["cohort"] != cohort)].groupby("cohort", sort=False):
        yield pool, _contest(pool, rows, f"beat {RIVALS[against]}")
    single = rivals[~is_pool(rivals["cohort"]) & ~rivals["exploratory"]]
    if (count := single["cohort"].nunique()) > 1:
        winners = single[single["shown"]]
        found = f"is shown to be beaten in {in_cohorts(winners)}" if len(winners) else "is not shown to be beaten"
        caveat = "; this is not adjusted for the number of cohorts" if len(winners) else ""
        yield POOLED, f"Taking the {count} cohorts one at a time, {RIVALS[against]} {found}{caveat}."
    enough = board["events"] >= FEWEST_EVENTS
    for apart in board["cohort"][enough & ~board["in_pool"]].unique():
        yield apart, f"{apart} is not pooled: {board['not_pooled'][board['cohort'] == apart].iloc[0]}."
        if len(rows := rivals[rivals["cohort"] == apart]):
            yield apart, _contest(apart, rows, f"beat {RIVALS[against]}")
    if len(small := board["cohort"][~enough].unique()):
        consequence = "left out of the pool" if cohort == POOLED else "too small for a firm verdict"
        yield POOLED, f"With fewer than {FEWEST_EVENTS} events, and so {consequence}: {', '.join(small)}."


def _network(comparisons: pd.DataFrame, board: pd.DataFrame) -> Sentences:
    drawn = comparisons[comparisons["comparator"].isin(PRIORS)].dropna(subset="difference")
    if drawn.empty:
        if len(board) and (board["network"] != NONE).any():
            untested = f"Whether the network matters for {outcome_of(board)} was not tested"
            yield _headline_cohort(board), untested + ": set `randomisation: {draws: 10}`."
        return
    for kind, rows in drawn.groupby("comparator", sort=False):
        cohort = _headline_cohort(board[board["cohort"].isin(rows["cohort"])])
        own, warning = planned_rows(rows[rows["cohort"] == cohort])
        winners, prior = own[own["shown"]], "ontology" if kind == "annotations" else "network"
        best = (winners if len(winners) else own).sort_values("difference").iloc[-1]
        claim = f"shown to matter for {listed(winners['label'])}" if len(winners) else "not shown to matter"
        every = "beats every one" if best["c_index"] > best["best_draw"] else "does not beat every one"
        finding = f"{_opening(cohort, own)}, the real {prior} is {claim} in predicting {outcome_of(own)}"
        against = f"against {counted(best['draws'], 'draw')} with {PRIORS[kind]}"
        yield (
            cohort,
            f"{finding}: {against}, {best['label']} differs by {_estimate(best)}, and {every} of them.{warning}",
        )
