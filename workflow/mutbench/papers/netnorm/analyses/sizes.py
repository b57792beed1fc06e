"""Table 1 and Table S2: the cohorts, before any model."""

import numpy as np
import pandas as pd

from mutbench.names import NONE
from mutbench.papers.netnorm import published as paper
from mutbench.representations.shared.calls import Calls
from mutbench.results.inputs import AnalysisInputs

QUANTILES = {"least": 0, "first_quartile": 25, "median": 50, "third_quartile": 75, "most": 100}


def cohort_sizes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    published = pd.DataFrame(paper.COHORTS, ["published_patients", "published_events"]).T
    sizes = inputs.table("cohorts")[["cohort", "patients", "with_survival", "events", "genes", "median_mutations"]]
    return {"cohort_sizes": sizes.join(published, on="cohort"), "mutation_counts": _mutation_counts(inputs)}


def _mutation_counts(inputs: AnalysisInputs) -> pd.DataFrame:
    """Over the genes of the first network that all cohorts share; without one, over all genes."""
    network = next(iter(inputs.fixed_networks), NONE)
    genes = None if network == NONE else inputs.network(network).genes
    rows = []
    for name in inputs.cohorts:
        if "mutations" in (cohort := inputs.cohort(name)).layers:
            quantiles = np.percentile(Calls.of(cohort.having("mutations"), genes).counts, list(QUANTILES.values()))
            rows.append((name, network, *quantiles, paper.MEDIAN_MUTATIONS.get(name)))
    return pd.DataFrame(rows, columns=["cohort", "network", *QUANTILES, "published_median"])
