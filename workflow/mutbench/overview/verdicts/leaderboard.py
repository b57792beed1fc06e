"""The tables that judge survival prediction: the comparisons and the leaderboard."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from mutbench.names import DEFAULT, NONE
from mutbench.overview.verdicts.comparisons import compare, pooled_cohorts
from mutbench.overview.verdicts.contenders import (
    ADDED_TO_CLINICAL,
    CHANCE,
    CLINICAL,
    COMPARATOR,
    COUNT,
    ENTRY,
    POOLED,
    REFITTED,
    Observed,
    Planned,
)
from mutbench.results.inputs import AnalysisInputs

METRICS = ["uno_c_index", "brier", "brier_kaplan_meier"]
TEST = ["difference", "low", "high", "p", "p_holm", "shown", "detectable"]
COLUMNS = [
    *("cohort", *ENTRY, "label", "rank", "cohorts", "events", "in_pool", "c_index", "c_index_low", "c_index_high"),
    *("beats_chance", "against", *TEST, "exploratory", *METRICS, "endpoint"),
]


def survival_verdict_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Judge the study's `survival` table."""
    survival, plan = inputs.table("survival"), Planned.of(inputs)
    observed = {name: Observed.of(inputs.cohort(name)) for name in inputs.cohorts}
    return judge_survival(survival, observed, plan)


def judge_survival(survival: pd.DataFrame, observed: Mapping[str, Observed], plan: Planned) -> dict[str, pd.DataFrame]:
    """Return the tables `comparisons` and `leaderboard`, from the folds' scores and each cohort's outcome."""
    comparisons = compare(survival, observed, plan)
    comparisons.insert(len(ENTRY) + len(COMPARATOR) + 1, "label", plan.labels(comparisons))
    return {"comparisons": comparisons, "leaderboard": leaderboard(survival, comparisons, observed)}


def leaderboard(survival: pd.DataFrame, comparisons: pd.DataFrame, observed: Mapping[str, Observed]) -> pd.DataFrame:
    """Return a row for each entry, best first, set against mutation count or, in a study without it, against chance.

    An entry that holds the clinical data too is set against those alone.
    Only planned entries scored on all of the patients and cohorts have a rank, since no others are comparable.
    """
    if comparisons.empty:
        return pd.DataFrame(columns=COLUMNS)
    key, pool = ["cohort", *ENTRY], pooled_cohorts(survival, observed)
    chance = comparisons[comparisons["comparator"] == CHANCE]
    paired = set(comparisons["representation"][comparisons["variant"] == DEFAULT])
    chance = chance[~chance["variant"].isin(REFITTED.values()) | ~chance["representation"].isin(paired)]
    board = chance[[*key, "label", "cohorts", "c_index", "exploratory", "endpoint"]].assign(
        c_index_low=chance["low"] + 0.5, c_index_high=chance["high"] + 0.5, beats_chance=chance["shown"]
    )
    against, rivalry = _rivalry(comparisons)
    rivalry = pd.concat([rivalry[~rivalry["variant"].isin(ADDED_TO_CLINICAL)], added_to_clinical(comparisons)])
    board = board.merge(rivalry[[*key, *TEST]], "left", key)
    board["against"] = np.where(board["variant"].isin(ADDED_TO_CLINICAL), CLINICAL, against)
    board["shown"] = board["shown"].eq(True)

    real = survival[survival["randomisation"] == NONE]
    real = real.assign(patients=real["train_patients"] + real["test_patients"])
    means = real.reindex(columns=[*key, "patients", *METRICS]).groupby(key, as_index=False).mean()
    pooled = means[means["cohort"].isin(pool)].drop(columns="cohort").groupby(ENTRY, as_index=False).mean()
    board = board.merge(pd.concat([means, pooled.assign(cohort=POOLED)]), "left", key)
    events = {name: each.events for name, each in observed.items()}
    board["events"] = board["cohort"].map(events | {POOLED: sum(events[name] for name in pool)})
    board["in_pool"] = board["cohort"].isin([*pool, POOLED])

    size = board["patients"] * board["cohorts"]
    comparable = ~board["exploratory"] & (size == size.groupby(board["cohort"]).transform("max"))
    board["rank"] = board["c_index"].where(comparable).groupby(board["cohort"]).rank(method="min", ascending=False)
    board["place"] = pd.factorize(board["cohort"])[0]
    return board.sort_values(["place", "exploratory", "c_index"], ascending=[True, True, False])[COLUMNS]


def added_to_clinical(comparisons: pd.DataFrame) -> pd.DataFrame:
    """Return each entry that holds the clinical data too, against those alone, under the same model if it ran."""
    rows = comparisons[comparisons["variant"].isin(ADDED_TO_CLINICAL) & (comparisons["comparator"] == CLINICAL)]
    rows = rows.assign(other_model=rows["model"] != rows["comparator_model"])
    nearest = rows.sort_values(["other_model", "exploratory"], kind="stable").drop_duplicates(["cohort", *ENTRY])
    return nearest.sort_index().drop(columns="other_model")


def _rivalry(comparisons: pd.DataFrame) -> tuple[str, pd.DataFrame]:
    counts = comparisons[(comparisons["comparator"] == COUNT) & (comparisons["comparator_variant"] == DEFAULT)]
    if counts.empty:
        return CHANCE, comparisons[comparisons["comparator"] == CHANCE]
    model = counts.sort_values("exploratory", kind="stable")["comparator_model"].iloc[0]
    return COUNT, counts[counts["comparator_model"] == model]
