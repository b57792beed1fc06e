"""Tables 1 and S1 to S3: the cohorts, and what the training patients of each fold chose."""

from statistics import median_low

import numpy as np
import pandas as pd

from mutbench.names import NONE
from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses.runs import looked_up, results
from mutbench.representations.shared.calls import Calls
from mutbench.results.choosing import parameter_values
from mutbench.results.inputs import AnalysisInputs

QUANTILES = {"least": 0, "first_quartile": 25, "median": 50, "third_quartile": 75, "most": 100}


def cohort_sizes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Tabulate each cohort's size, and its mutation counts in the first fixed network or else in all genes."""
    published = pd.DataFrame(paper.COHORTS, ["published_patients", "published_events"]).T
    sizes = inputs.table("cohorts")[["cohort", "patients", "with_survival", "events", "genes", "median_mutations"]]
    network = next(iter(inputs.fixed_networks), NONE)
    genes = None if network == NONE else inputs.network(network).genes
    rows = []
    for name in inputs.cohorts:
        if "mutations" in (cohort := inputs.cohort(name)).layers:
            quantiles = np.percentile(Calls.of(cohort.having("mutations"), genes).counts, list(QUANTILES.values()))
            rows.append((name, network, *quantiles, paper.MEDIAN_MUTATIONS.get(name)))
    counts = pd.DataFrame(rows, columns=["cohort", "network", *QUANTILES, "published_median"])
    return {"cohort_sizes": sizes.join(published, on="cohort"), "mutation_counts": counts}


def best_genes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Count the folds that chose each gene as the best single one."""
    published = {cohort: f"{paper.BEST_GENE} ({folds})" for cohort, folds in paper.BEST_GENE_FOLDS.items()}
    rows = [
        (cohort, gene, folds, len(own), published.get(cohort))
        for cohort, own in results(inputs, "coefficients").groupby("cohort", sort=False)
        for gene, folds in own.groupby("feature").size().sort_values(ascending=False, kind="stable").items()
    ]
    return {"best_genes": pd.DataFrame(rows, columns=["cohort", "gene", "folds", "of_folds", "published"])}


def chosen_parameters(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Summarise k and alpha over folds. The median is the lower one, which `tuned_on_survival` also takes."""
    rows = [
        (cohort, name, parameter, median_low(values), min(values), max(values))
        for (cohort, name), own in results(inputs, "survival").groupby(["cohort", "representation"], sort=False)
        for parameter in ("k", "alpha")
        if (values := list(parameter_values(own, parameter).dropna()))
    ]
    table = pd.DataFrame(rows, columns=["cohort", "representation", "parameter", "median", "least", "most"])
    return {"chosen_parameters": table.assign(published_median=looked_up(paper.CHOSEN, table, "representation"))}
