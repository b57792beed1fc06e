"""Figs 2, 3, 6 and S1 to S5: representations and their controls, compared on shared folds.

A condition names one box of a figure, such as `raw` or `raw.with_count`.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

import pandas as pd
from scipy.stats import false_discovery_control

from mutbench.data.cohort import Cohort
from mutbench.names import DEFAULT, NONE, SIGNIFICANT
from mutbench.overview.verdicts.contenders import CHANCE
from mutbench.papers.netnorm.analyses.runs import METHOD, in_cohorts_with, looked_up, results
from mutbench.papers.netnorm.published import DRAWS_BEATEN, MAIN, MEDIAN_CONCORDANCE
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.paired import signed_rank_p
from mutbench.survival.pairs import TIED, Pairs

FOLD = [*METHOD, "network", "repeat", "fold"]
FOLD_SCORES = [*FOLD, "c_index"]
SCORE_COLUMNS = [*METHOD, "network", "condition", "repeat", "fold", "c_index", "published_median"]
TEST_COLUMNS = ["cohort", "first", "second", "difference", "p"]
FAMILY = ["cohort", "representation", "randomisation"]


def as_conditions(scores: pd.DataFrame) -> pd.DataFrame:
    """Add each row's `condition`, and the paper's median for it."""
    methods = zip(scores["representation"], scores["variant"], strict=True)
    scores = scores.assign(condition=[name if variant == DEFAULT else f"{name}.{variant}" for name, variant in methods])
    return scores.assign(published_median=looked_up(MEDIAN_CONCORDANCE, scores, "condition"))


def compared(
    name: str, scores: pd.DataFrame, conditions: Sequence[str], pairs: Iterable[tuple[str, ...]]
) -> dict[str, pd.DataFrame]:
    """Return the scores of `conditions` in that order, and as `<name>_tests` the paper's test of each pair that ran.

    A `difference` is the mean over folds of the pair's first less its second.
    """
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
    """Compare the main representations with each other, the mutation count and chance."""
    conditions = ["burden", *MAIN]
    pairs = combinations([*reversed(conditions), CHANCE], 2)
    return compared("concordance", as_conditions(results(inputs, "survival")), conditions, pairs)


def silent_calls(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare each representation with and without silent calls."""
    pairs = [(f"{name}.with_silent", name) for name in MAIN]
    return compared("silent", _beside_controls(inputs), [each for pair in pairs for each in pair[::-1]], pairs)


def single_gene(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare each representation with the best single gene."""
    pairs = [(name, "raw.best_gene") for name in MAIN]
    return compared("single_gene", _beside_controls(inputs), ["raw.best_gene", *MAIN], pairs)


def count_features(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare representations with and without a feature of the mutation count."""
    pairs = [("raw.with_count", "raw"), ("raw.with_proxies", "raw"), ("netnorm.with_proxies", "netnorm")]
    conditions = ["raw", "raw.with_count", "raw.with_proxies", "nsqn", "netnorm", "netnorm.with_proxies"]
    return compared("count_features", _beside_controls(inputs), conditions, pairs)


def networks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare the representations within each network. Here a condition is `network/representation`."""
    scores = as_conditions(results(inputs, "survival"))
    scores["condition"] = scores["network"].astype(str) + "/" + scores["representation"].astype(str)
    scores["published_median"] = scores["published_median"].where(scores["network"].isin(inputs.networks[:1]))
    groups = [[f"{network}/{name}" for name in MAIN] for network in inputs.networks]
    pairs = [pair for group in groups for pair in combinations(reversed(group), 2)]
    return compared("by_network", scores, [condition for group in groups for condition in group], pairs)


def averaged(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare the clinical model with the mean of its risk and each representation's."""
    scores, predictions = results(inputs, "survival"), results(inputs, "predictions")
    scores = in_cohorts_with(scores, scores["representation"] == "clinical")
    combined = [
        fold_concordances(inputs.cohort(name), averaged_risks(predictions[predictions["cohort"] == name]))
        for name in scores["cohort"].unique()
    ]
    pairs = [("netnorm", "clinical"), *((f"{name}.averaged", "clinical") for name in MAIN)]
    conditions = [*MAIN, "clinical", *(f"{name}.averaged" for name in MAIN)]
    return compared("averaged", as_conditions(stacked([scores, *combined], FOLD_SCORES)), conditions, pairs)


def concatenated(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare one model of mutations and clinical data with the averaged risks and the clinical model."""
    scores = stacked([inputs.table("averaged"), as_conditions(results(inputs, "survival"))], SCORE_COLUMNS)
    scores = in_cohorts_with(scores, scores["variant"] == "with_clinical")
    ways = [(f"{name}.with_clinical", f"{name}.averaged") for name in MAIN]
    pairs = [*ways, *((joined, "clinical") for joined, _ in ways)]
    return compared("concatenated", scores, ["clinical", *(each for pair in ways for each in pair[::-1])], pairs)


def averaged_risks(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return, for one cohort, the mean of each representation's risk and the clinical one, in each fold.

    Both are first standardised on that fold's training patients. A model without features has the same risk for
    everyone, and adds nothing.
    """
    training = predictions["risk"].mask(predictions["held_out"]).groupby([predictions[key] for key in FOLD])
    spread = training.transform("std")
    standard = ((predictions["risk"] - training.transform("mean")) / spread.where(spread > TIED)).fillna(0)
    risks, is_clinical = predictions.assign(risk=standard), predictions["representation"] == "clinical"
    clinical = risks.loc[is_clinical, ["repeat", "fold", "patient", "risk"]].rename(columns={"risk": "clinical_risk"})
    both = risks[~is_clinical].merge(clinical)
    return both.assign(risk=(both["risk"] + both["clinical_risk"]) / 2, variant="averaged")


def fold_concordances(cohort: Cohort, predictions: pd.DataFrame) -> pd.DataFrame:
    """Score each fold's held-out patients in one cohort's `predictions`, as `FOLD_SCORES`."""
    pairs = Pairs.of(cohort.y)
    rows = [
        (*fold, pairs[cohort.outcome.index.get_indexer(own["patient"])].concordance(own["risk"].to_numpy()))
        for fold, own in predictions[predictions["held_out"]].groupby(FOLD, sort=False)
    ]
    return pd.DataFrame(rows, columns=FOLD_SCORES)


def random_networks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare the real network with each randomised one."""
    scores = as_conditions(results(inputs, "survival"))
    real = scores["randomisation"] == NONE
    scores = in_cohorts_with(scores.assign(published_median=scores["published_median"].where(real)), ~real)
    columns = [*FAMILY, "draw", "repeat", "fold", "c_index", "published_median"]
    return {"random_survival": scores[columns], "random_survival_tests": draw_tests(scores)}


def draw_tests(scores: pd.DataFrame) -> pd.DataFrame:
    """Test the real network less each draw, with Benjamini-Hochberg over the draws of one kind."""
    families = []
    for (cohort, name), own in scores.groupby(["cohort", "representation"], sort=False):
        folds = own.pivot(index=["repeat", "fold"], columns=["randomisation", "draw"], values="c_index")
        for kind in own.loc[own["randomisation"] != NONE, "randomisation"].unique():
            differences = folds[kind].rsub(folds[NONE, 0], axis=0)
            tests = pd.DataFrame({"difference": differences.mean(), "p": differences.apply(signed_rank_p)})
            tests["q"] = false_discovery_control(tests["p"])
            families.append(tests.reset_index().assign(cohort=cohort, representation=name, randomisation=kind))
    table = stacked(families, [*FAMILY, "draw", "difference", "p", "q"])
    table["beaten"] = (table["difference"] > 0) & (table["q"] <= SIGNIFICANT)
    table["published"] = looked_up(DRAWS_BEATEN, table, "representation")
    return table.assign(published=table["published"].where(table["randomisation"] == "labels"))


def _beside_controls(inputs: AnalysisInputs) -> pd.DataFrame:
    scores = as_conditions(results(inputs, "survival"))
    return in_cohorts_with(scores, scores["variant"] != DEFAULT)
