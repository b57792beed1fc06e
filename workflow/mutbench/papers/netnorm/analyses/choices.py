"""Tables S1 and S3: what the training patients of each fold chose."""

from statistics import median_low

import pandas as pd

from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses.results import chosen_values, looked_up, results
from mutbench.results.inputs import AnalysisInputs


def best_genes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    rows = [
        (cohort, gene, folds, len(own), paper.BEST_GENE.get(cohort))
        for cohort, own in results(inputs, "coefficients").groupby("cohort", sort=False)
        for gene, folds in own.groupby("feature").size().sort_values(ascending=False, kind="stable").items()
    ]
    return {"best_genes": pd.DataFrame(rows, columns=["cohort", "gene", "folds", "of_folds", "published"])}


def chosen_parameters(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """The median is the lower one, a value of the grid, which `tuned_on_survival` also takes."""
    rows = [
        (cohort, name, parameter, median_low(values), min(values), max(values))
        for (cohort, name), own in results(inputs, "survival").groupby(["cohort", "representation"], sort=False)
        for parameter in ("k", "alpha")
        if (values := chosen_values(own, parameter))
    ]
    table = pd.DataFrame(rows, columns=["cohort", "representation", "parameter", "median", "least", "most"])
    return {"chosen_parameters": table.assign(published_median=looked_up(paper.CHOSEN, table, "representation"))}
