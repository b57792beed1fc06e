"""Fig 3: survival prediction with the real network, and with randomised ones."""

import pandas as pd
from scipy.stats import false_discovery_control

from mutbench.names import NONE, SIGNIFICANT
from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses.results import as_conditions, in_cohorts_with, looked_up, results
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.paired import signed_rank_p

FAMILY = ["cohort", "representation", "randomisation"]


def random_networks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    scores = as_conditions(results(inputs, "survival"))
    real = scores["randomisation"] == NONE
    scores = in_cohorts_with(scores.assign(published_median=scores["published_median"].where(real)), ~real)
    return {
        "random_survival": scores[[*FAMILY, "draw", "repeat", "fold", "c_index", "published_median"]],
        "random_survival_tests": draw_tests(scores),
    }


def draw_tests(scores: pd.DataFrame) -> pd.DataFrame:
    """The real network less each draw, with Benjamini-Hochberg over the draws of one kind."""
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
    table["published"] = looked_up(paper.DRAWS_BEATEN, table, "representation")
    return table.assign(published=table["published"].where(table["randomisation"] == "labels"))
