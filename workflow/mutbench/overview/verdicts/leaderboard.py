"""The tables that judge survival prediction: the comparisons and the leaderboard."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from mutbench.names import DEFAULT, NONE
from mutbench.overview.verdicts.comparisons import compare
from mutbench.overview.verdicts.contenders import (
    ADDED_TO_CLINICAL,
    CHANCE,
    CLINICAL,
    COMPARATOR,
    COUNT,
    ENTRY,
    REFITTED,
    Planned,
)
from mutbench.overview.verdicts.pools import Observed, left_out, pools
from mutbench.results.inputs import AnalysisInputs

METRICS = ["uno_c_index", "brier", "brier_kaplan_meier"]
TEST = ["difference", "low", "high", "p", "p_holm", "shown", "detectable"]
COLUMNS = [
    *("cohort", *ENTRY, "label", "rank", "cohorts", "events", "in_pool", "c_index", "c_index_low", "c_index_high"),
    *("beats_chance", "against", *TEST, "exploratory", *METRICS, "endpoint", "not_pooled"),
]


def survival_verdict_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Judge the study's `survival` table."""
    survival, plan = inputs.table("survival"), Planned.of(inputs)
    observed = Observed.of_all({name: inputs.cohort(name) for name in inputs.cohorts})
    return judge_survival(survival, observed, plan)


def judge_survival(survival: pd.DataFrame, observed: Mapping[str, Observed], plan: Planned) -> dict[str, pd.DataFrame]:
    """Return the tables `comparisons` and `leaderboard`, from the folds' scores and each cohort's outcome."""
    comparisons = compare(survival, observed, plan)
    comparisons.insert(len(ENTRY) + len(COMPARATOR) + 1, "label", plan.labels(comparisons))
    return {"comparisons": comparisons, "leaderboard": leaderboard(survival, comparisons, observed, plan)}


def leaderboard(
    survival: pd.DataFrame, comparisons: pd.DataFrame, observed: Mapping[str, Observed], plan: Planned
) -> pd.DataFrame:
    """Return a row for each entry, best first, set against mutation count or, in a study without it, against chance.

    An entry that holds the clinical data too is set against those alone.
    Each model has its own ranking, of the plain representations of mutations that ran on all patients and cohorts.
    """
    if comparisons.empty:
        return pd.DataFrame(columns=COLUMNS)
    key, cohorts = ["cohort", *ENTRY], list(survival["cohort"].unique())
    chance = comparisons[comparisons["comparator"] == CHANCE]
    paired = set(comparisons["representation"][comparisons["variant"] == DEFAULT])
    chance = chance[~chance["variant"].isin(REFITTED.values()) | ~chance["representation"].isin(paired)]
    board = chance[[*key, "label", "cohorts", "events", "c_index", "exploratory", "endpoint"]].assign(
        c_index_low=chance["low"] + 0.5, c_index_high=chance["high"] + 0.5, beats_chance=chance["shown"]
    )
    against = (
        COUNT if (survival["representation"] == COUNT).any() and len(survival[ENTRY].drop_duplicates()) > 1 else CHANCE
    )
    rivalry = comparisons[
        (comparisons["comparator"] == against) & comparisons["comparator_variant"].isin([DEFAULT, NONE])
    ]
    rivalry = pd.concat([rivalry[~rivalry["variant"].isin(ADDED_TO_CLINICAL)], added_to_clinical(comparisons)])
    board = board.merge(rivalry[[*key, *TEST]], "left", key)
    board["against"] = np.where(board["variant"].isin(ADDED_TO_CLINICAL), CLINICAL, against)
    board["shown"] = board["shown"].eq(True)

    real = survival[survival["randomisation"] == NONE]
    real = real.assign(patients=real["train_patients"] + real["test_patients"])
    means = real.reindex(columns=[*key, "patients", *METRICS]).groupby(key, as_index=False).mean()
    events = means["cohort"].map({name: each.events for name, each in observed.items()})
    pooled = [
        _weighted_means(means[means["cohort"].isin(members)], events).assign(cohort=name)
        for name, members in pools(cohorts, observed, plan.pools).items()
    ]
    board = board.merge(pd.concat([means, *pooled]), "left", key)
    board["not_pooled"] = board["cohort"].map(left_out(cohorts, observed))
    board["in_pool"] = board["not_pooled"].isna()

    plain = (board["variant"] == DEFAULT) & board["network"].isin([NONE, plan.network])
    rankings = [board["cohort"], board["model"]]
    size = (board["patients"] * board["cohorts"]).where(plain & (board["representation"] != CLINICAL))
    comparable = np.isclose(size, size.groupby(rankings).transform("max"))
    board["rank"] = board["c_index"].where(comparable).groupby(rankings).rank(method="min", ascending=False)
    board["place"], board["run"] = (
        pd.factorize(board["cohort"])[0],
        board["model"].mask(board["model"] == plan.model, ""),
    )
    return board.sort_values(["place", "run", "exploratory", "c_index"], ascending=[True, True, True, False])[COLUMNS]


def _weighted_means(means: pd.DataFrame, events: pd.Series) -> pd.DataFrame:
    """Each entry's means over the cohorts that have them, weighted by their events."""
    values, entries = means[["patients", *METRICS]].astype(float), [means[name] for name in ENTRY]
    weights = values.notna().mul(events[means.index], axis=0)
    return ((values * weights).groupby(entries).sum() / weights.groupby(entries).sum()).reset_index()


def added_to_clinical(comparisons: pd.DataFrame) -> pd.DataFrame:
    """Return each entry that holds the clinical data too, against those alone."""
    rows = comparisons[comparisons["variant"].isin(ADDED_TO_CLINICAL) & (comparisons["comparator"] == CLINICAL)]
    return rows[rows["comparator_variant"] == DEFAULT]
