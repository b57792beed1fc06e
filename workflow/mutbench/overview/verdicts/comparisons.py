"""Each survival entry against chance, the others with its model, and its own randomised priors, on shared folds."""

from collections.abc import Iterator, Mapping
from itertools import permutations

import numpy as np
import pandas as pd

from mutbench.names import DEFAULT, NONE, joint_endpoint
from mutbench.overview.verdicts.contenders import (
    ADDED_TO_CLINICAL,
    CHANCE,
    CLINICAL,
    COMPARATOR,
    ENTRY,
    PRIORS,
    REFITTED,
    Planned,
    asks_about_network,
)
from mutbench.overview.verdicts.pools import Observed, pools
from mutbench.representations.registry import CONTROLS, METHODS, Method
from mutbench.statistics.paired import LEVEL, fold_moments, holm, pooled_moments, tested

Entry = tuple[str, ...]
PAIR = [*ENTRY, *COMPARATOR]
COLUMNS = [
    *("cohort", *PAIR, "patients", "cohorts", "folds", "c_index", "comparator_c_index", "difference", "low", "high"),
    *("standard_error", "df", "p", "p_holm", "exploratory", "shown", "detectable", "draws", "best_draw"),
    *("beats_chance", "endpoint", "events"),
]
KEY = [*PAIR, "patients"]
EVERYONE = "all"


def compare(survival: pd.DataFrame, observed: Mapping[str, Observed], plan: Planned) -> pd.DataFrame:
    """Return `COLUMNS` for each cohort, after the rows of any pools."""
    pieces = [_within(rows).assign(cohort=cohort) for cohort, rows in survival.groupby("cohort", sort=False)]
    if not pieces:
        return pd.DataFrame(columns=COLUMNS)
    events = {name: each.events for name, each in observed.items()}
    table, draws = (
        each.assign(events=each["cohort"].map(events))
        for each in (pd.concat(pieces, ignore_index=True), _draw_means(survival))
    )
    parts, pooled = [], pools(survival["cohort"].unique(), observed, plan.pools)
    for name, members in pooled.items():
        rows = table[table["cohort"].isin(members) & (table["folds"] > 1)]
        moments = pooled_moments(rows, KEY, ["c_index", "comparator_c_index"]).reset_index()
        parts.append(_with_draws(moments, _pooled_draws(draws[draws["cohort"].isin(members)]), []).assign(cohort=name))
    table = tested(pd.concat([*parts, _with_draws(table.assign(cohorts=1), draws, ["cohort"])], ignore_index=True))
    table["exploratory"] = [not _planned(pair, plan) for pair in table[PAIR].itertuples(index=False, name=None)]
    # Each question has its own family, so that asking one costs the others no power.
    families = table[["cohort", *COMPARATOR, "exploratory"]].assign(
        is_clinical=table["representation"] == CLINICAL,
        with_clinical=table["variant"].isin(ADDED_TO_CLINICAL) & ~table["exploratory"],
        of_network=asks_about_network(table),
    )
    table["p_holm"] = holm(table["p"], families)
    table["shown"] = (table["p_holm"] < LEVEL) & ~(table["best_draw"] >= table["c_index"])
    chance = table[table["comparator"] == CHANCE].set_index(["cohort", *ENTRY])["shown"].rename("beats_chance")
    table = table.join(chance, on=["cohort", *ENTRY])
    endpoints = {name: each.endpoint for name, each in observed.items()}
    endpoints |= {name: joint_endpoint(endpoints[each] for each in members) for name, members in pooled.items()}
    table["endpoint"] = table["cohort"].map(endpoints)
    return table.assign(shown=table["shown"] & is_no_win_over_noise(table))[COLUMNS]


def is_no_win_over_noise(comparisons: pd.DataFrame) -> pd.Series:
    """Say, for each row, whether the entry beats chance, or need not because its rival is its own random prior.

    A rival that knows nothing learns a sign that runs against each test fold. It then scores under a half, and
    anything beats it.
    """
    return comparisons["beats_chance"].eq(True) | comparisons["comparator"].isin(PRIORS)


def _within(survival: pd.DataFrame) -> pd.DataFrame:
    """The moments of every comparison in one cohort."""
    scores, sizes, ratios = {}, {}, {}
    folds = pd.MultiIndex.from_frame(survival[["repeat", "fold"]]).factorize(sort=True)[0]
    c_index, test, train = (survival[name].to_numpy(float) for name in ("c_index", "test_patients", "train_patients"))
    for (*entry, kind), rows in survival.groupby([*ENTRY, "randomisation"], sort=False).indices.items():
        known, key = rows[~np.isnan(c_index[rows])], (*entry, kind)
        sums, counts = (np.bincount(folds[known], weights, folds.max() + 1) for weights in (c_index[known], None))
        scores[key] = sums / np.where(counts, counts, np.nan)
        sizes[key], ratios[key] = np.bincount(folds[rows], test[rows]).tobytes(), test[rows].sum() / train[rows].sum()
    order = survival[survival["randomisation"] == NONE][ENTRY].drop_duplicates()
    entries = list(order.itertuples(index=False, name=None))
    found = []
    for entry in entries:
        own = (*entry, NONE)
        found.append(((*entry, CHANCE, NONE, NONE, NONE, EVERYONE), own, np.full(len(scores[own]), 0.5)))
        drawn = [kind for kind in PRIORS if (*entry, kind) in scores]
        found += [((*entry, kind, NONE, NONE, NONE, EVERYONE), own, scores[*entry, kind]) for kind in drawn]
    for listed, first, second in _pairs(entries):
        if sizes[*first, NONE] == sizes[*second, NONE]:
            found.append((listed, (*first, NONE), scores[*second, NONE]))
    if not found:
        return pd.DataFrame(columns=KEY)
    keys, owners, others = zip(*found, strict=True)
    ours, theirs = np.array([scores[owner] for owner in owners]), np.array(others)
    moments = pd.DataFrame(fold_moments(ours - theirs, np.array([ratios[owner] for owner in owners])))
    moments["c_index"] = pd.DataFrame(np.where(np.isnan(theirs), np.nan, ours)).mean(axis=1)
    moments["comparator_c_index"] = moments["c_index"] - moments["difference"]
    return pd.concat([pd.DataFrame(list(keys), columns=KEY), moments], axis=1)


def _pairs(entries: list[Entry]) -> Iterator[tuple[Entry, Entry, Entry]]:
    """Yield the row's key and the two entries to score, which always have the same model.

    Against a method that has only some of the patients, an entry's refit on those patients stands in for it.
    """

    def refit(entry: Entry, variant: str | None) -> Entry:
        refitted = (entry[0], variant or DEFAULT, *entry[2:])
        return refitted if entry[1] == DEFAULT and refitted in entries else entry

    refits = {refitted for entry in entries for each in REFITTED.values() if (refitted := refit(entry, each)) != entry}
    for first, second in permutations([entry for entry in entries if entry not in refits], 2):
        if first[3] != second[3]:
            continue
        ours, theirs = REFITTED.get(first[0]), REFITTED.get(second[0])
        if ours == theirs:
            yield (*first, *second, EVERYONE), first, second
        else:
            yield (*first, *second, ours or theirs or EVERYONE), refit(first, theirs), refit(second, ours)


def _planned(pair: Entry, plan: Planned) -> bool:
    (_, variant, network, model), comparator = pair[:4], pair[4:]
    # Whether a method adds to a baseline is the planned question of the control that joins the two.
    if (
        variant in CONTROLS
        and (adds := CONTROLS[variant].adds_baseline)
        and METHODS.get(comparator[0], Method).baseline == adds
    ):
        variant = DEFAULT
    return plan.covers(variant, network, model) and (comparator[1] == NONE or plan.covers(*comparator[1:]))


def _draw_means(survival: pd.DataFrame) -> pd.DataFrame:
    drawn = survival[survival["randomisation"] != NONE].rename(columns={"randomisation": "comparator"})
    return drawn.groupby(["cohort", *ENTRY, "comparator", "draw"], as_index=False)["c_index"].mean()


def _pooled_draws(draws: pd.DataFrame) -> pd.DataFrame:
    """A draw is the same prior in every cohort, so its mean over them is a rival for the real prior's mean."""
    by = [*ENTRY, "comparator"]
    everywhere = draws.groupby([*by, "draw"])["cohort"].transform("size") == draws.groupby(by)["cohort"].transform(
        "nunique"
    )
    sums = draws.assign(c_index=draws["c_index"] * draws["events"])[everywhere].groupby([*by, "draw"])
    return (sums["c_index"].sum() / sums["events"].sum()).rename("c_index").reset_index()


def _with_draws(table: pd.DataFrame, draws: pd.DataFrame, within: list[str]) -> pd.DataFrame:
    by = [*within, *ENTRY, "comparator"]
    return table.join(draws.groupby(by)["c_index"].agg(draws="size", best_draw="max"), on=by)
