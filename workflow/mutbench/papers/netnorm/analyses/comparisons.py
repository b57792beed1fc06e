"""Figs 2 and S1 to S4: representations and their controls, compared on shared folds."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import pandas as pd

from mutbench.names import DEFAULT
from mutbench.overview.verdicts.contenders import CHANCE
from mutbench.papers.netnorm.analyses.results import MAIN, SCORE_COLUMNS, as_conditions, in_cohorts_with, results
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.paired import signed_rank_p

TEST_COLUMNS = ["cohort", "first", "second", "difference", "p"]


def compared(
    name: str, scores: pd.DataFrame, conditions: Sequence[str], pairs: Iterable[tuple[str, ...]]
) -> dict[str, pd.DataFrame]:
    """The scores of `conditions` in that order, and as `<name>_tests` the paper's test of each pair that ran."""
    shown, tests, pairs = [], [], list(pairs)
    for cohort, own in scores.groupby("cohort", sort=False):
        shown += [own[own["condition"] == condition] for condition in conditions]
        folds = own.pivot(index=["repeat", "fold"], columns="condition", values="c_index").assign(**{CHANCE: 0.5})
        for first, second in pairs:
            if first in folds and second in folds:
                differences = folds[first] - folds[second]
                tests.append((cohort, first, second, differences.mean(), signed_rank_p(differences)))
    return {name: stacked(shown, SCORE_COLUMNS), f"{name}_tests": pd.DataFrame(tests, columns=TEST_COLUMNS)}


def concordance(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    conditions = ["burden", *MAIN]
    pairs = combinations([*reversed(conditions), CHANCE], 2)
    return compared("concordance", as_conditions(results(inputs, "survival")), conditions, pairs)


def silent_calls(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    pairs = [(f"{name}.with_silent", name) for name in MAIN]
    return compared("silent", _beside_controls(inputs), [each for pair in pairs for each in pair[::-1]], pairs)


def single_gene(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    pairs = [(name, "raw.best_gene") for name in MAIN]
    return compared("single_gene", _beside_controls(inputs), ["raw.best_gene", *MAIN], pairs)


def count_features(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    pairs = [("raw.with_count", "raw"), ("raw.with_proxies", "raw"), ("netnorm.with_proxies", "netnorm")]
    conditions = ["raw", "raw.with_count", "raw.with_proxies", "nsqn", "netnorm", "netnorm.with_proxies"]
    return compared("count_features", _beside_controls(inputs), conditions, pairs)


def networks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """A condition is `network/representation`. Representations are compared within a network."""
    scores = as_conditions(results(inputs, "survival"))
    scores["condition"] = scores["network"].astype(str) + "/" + scores["representation"].astype(str)
    scores["published_median"] = scores["published_median"].where(scores["network"].isin(inputs.networks[:1]))
    groups = [[f"{network}/{name}" for name in MAIN] for network in inputs.networks]
    pairs = [pair for group in groups for pair in combinations(reversed(group), 2)]
    return compared("by_network", scores, [condition for group in groups for condition in group], pairs)


def _beside_controls(inputs: AnalysisInputs) -> pd.DataFrame:
    scores = as_conditions(results(inputs, "survival"))
    return in_cohorts_with(scores, scores["variant"] != DEFAULT)
