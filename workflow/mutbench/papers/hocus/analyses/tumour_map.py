"""A two-dimensional map of a pooled cohort, or of the first cohort if the study pools none."""

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import NearestNeighbors

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array
from mutbench.overview.composition import main_stage
from mutbench.papers.hocus.analyses.solutions import HOCUS, RULE, each_solution
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import derive_seed

DIRECTIONS = 30
PERPLEXITY = 30
UPDATES = 500
NEIGHBOURS = 10
BOTH, NEITHER = "both", "neither"
STAGES = {"0": 0, "I": 1, "II": 2, "III": 3, "IV": 4, "1": 1, "2": 2, "3": 3, "4": 4}
COLUMNS = {
    "map": ["panel", "patient", "x", "y", "cohort", "subtype", "mutated"],
    "map_tests": [
        *("panel", "first", "second", "patients", "cohorts", "ami_with_cohort", "ami_with_genes"),
        *("with_both", "neighbours_with_both", "mean_stage_with_both", "mean_stage_otherwise", "stage_p"),
    ],
}


def map_patients(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return each patient's place on the map, and whether clusters follow cancer types or the two marked genes."""
    return collected(_pieces(inputs), COLUMNS)


def embedded(rows: Array, seed: int) -> Array:
    """Return patients by 2: t-SNE of the leading principal components of the rows that HOCUS clusters."""
    seed = derive_seed(seed, "map")
    reduced = PCA(min(DIRECTIONS, len(rows) - 1), svd_solver="randomized", random_state=seed).fit_transform(rows)
    perplexity = min(PERPLEXITY, (len(rows) - 1) / 3)
    return TSNE(perplexity=perplexity, max_iter=UPDATES, random_state=seed).fit_transform(reduced)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    found = list(each_solution(inputs, layer="mutations", chosen_by=RULE))
    for solution, cohort, labels in [each for each in found if _is_pooled(each[1])] or found[:1]:
        name, panel = solution["cohort"], solution["panel"]
        hocus = inputs.representation(cohort, name, HOCUS, variant=solution["variant"])
        rows = hocus.at({"order": int(solution["order"])}).to_cluster(cohort)
        if cohort.mutations.shape[1] < 2 or not np.ptp(rows, axis=0).any():
            continue
        first, second = inputs.settings.get("map_genes", cohort.mutations.sum().nlargest(2).index)
        if missing := {first, second}.difference(cohort.mutations.columns):
            raise InputError(
                f"In papers > hocus > map_genes: cohort {name} lacks {examples(missing)}. Name other genes."
            )
        kinds = np.array([NEITHER, first, second, BOTH])
        table = pd.DataFrame(embedded(rows, inputs.seed), cohort.patients, ["x", "y"]).assign(
            panel=panel,
            cohort=cohort.annotations["cohort"] if _is_pooled(cohort) else name,
            subtype=labels,
            mutated=kinds[cohort.mutations[first] + 2 * cohort.mutations[second]],
        )
        table = table.dropna(subset="subtype")
        yield "map", table.reset_index()
        tests = {"panel": panel, "first": first, "second": second, **_groupings(table), **_stages(inputs, table)}
        yield "map_tests", pd.DataFrame([tests]).reindex(columns=COLUMNS["map_tests"])


def _is_pooled(cohort: Cohort) -> bool:
    return list(cohort.annotations.columns) == ["cohort"]


def _groupings(table: pd.DataFrame) -> dict[str, float]:
    both = (table["mutated"] == BOTH).to_numpy()
    search = NearestNeighbors(n_neighbors=min(NEIGHBOURS, len(table) - 1)).fit(table[["x", "y"]].to_numpy())
    return {
        "patients": len(table),
        "cohorts": table["cohort"].nunique(),
        "ami_with_cohort": adjusted_mutual_info_score(table["cohort"], table["subtype"]),
        "ami_with_genes": adjusted_mutual_info_score(table["mutated"], table["subtype"]),
        "with_both": both.sum(),
        "neighbours_with_both": both[search.kneighbors()[1][both]].mean() if both.any() else np.nan,
    }


def _stages(inputs: AnalysisInputs, table: pd.DataFrame) -> dict[str, float]:
    """A pooled cohort has no clinical data, but its members do."""
    covariates = pd.concat([inputs.cohort(name).covariates for name in table["cohort"].unique()])
    if "stage" not in covariates:
        return {}
    stages = main_stage(covariates["stage"]).map(STAGES).reindex(table.index)
    with_both, others = (stages[(table["mutated"] == BOTH) == wanted].dropna() for wanted in (True, False))
    if with_both.empty or others.empty:
        return {}
    p = mannwhitneyu(with_both, others, alternative="greater").pvalue
    return {"mean_stage_with_both": with_both.mean(), "mean_stage_otherwise": others.mean(), "stage_p": p}
