"""Figs 6 and S5: mutations with clinical data, averaged and concatenated."""

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.papers.netnorm.analyses.comparisons import compared
from mutbench.papers.netnorm.analyses.results import CELL, MAIN, SCORE_COLUMNS, as_conditions, in_cohorts_with, results
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.survival.pairs import TIED, Pairs

FOLD = [*CELL, "network", "repeat", "fold"]
FOLD_SCORES = [*FOLD, "c_index"]


def averaged(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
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
    scores = stacked([inputs.table("averaged"), as_conditions(results(inputs, "survival"))], SCORE_COLUMNS)
    scores = in_cohorts_with(scores, scores["variant"] == "with_clinical")
    ways = [(f"{name}.with_clinical", f"{name}.averaged") for name in MAIN]
    pairs = [*ways, *((joined, "clinical") for joined, _ in ways)]
    return compared("concatenated", scores, ["clinical", *(each for pair in ways for each in pair[::-1])], pairs)


def averaged_risks(predictions: pd.DataFrame) -> pd.DataFrame:
    """For one cohort, the mean of each representation's risk and the clinical one, in each fold.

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
    """`FOLD_SCORES`, among the held-out patients of `predictions`."""
    pairs = Pairs.of(cohort.y)
    rows = [
        (*fold, pairs[cohort.outcome.index.get_indexer(own["patient"])].concordance(own["risk"].to_numpy()))
        for fold, own in predictions[predictions["held_out"]].groupby(FOLD, sort=False)
    ]
    return pd.DataFrame(rows, columns=FOLD_SCORES)
