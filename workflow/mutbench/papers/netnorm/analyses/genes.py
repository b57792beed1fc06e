"""Figs 4 and 5: the genes that NetNorM's models select, and what their proxy mutations stand for."""

from statistics import median_low

import numpy as np
import pandas as pd
from scipy.stats import ttest_ind

from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses.clinical import FOLD_SCORES, fold_concordances
from mutbench.papers.netnorm.analyses.comparisons import compared
from mutbench.papers.netnorm.analyses.normalised import Normalised
from mutbench.papers.netnorm.analyses.results import (
    MAIN,
    as_conditions,
    best_cohorts,
    chosen_values,
    highlighted,
    results,
)
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream
from mutbench.statistics.logrank import logrank, logrank_statistics

MODEL_COLUMNS = ["cohort", "k", "folds", "genes", "proxy_genes", "published"]
GENE_COLUMNS = ["cohort", "gene", "folds", "degree", "real", "proxy", "removed", "proxy_gene"]
PROXY_COLUMNS = ["cohort", "gene", "burden_p", "logrank_chi2", "logrank_p", "null_median", "null_p"]
NEIGHBOUR_COLUMNS = ["cohort", "gene", "k", "patient", "mutations", "mutated_neighbours", "expected", "status"]
HALVES = ("fewer", "more")


def selected_genes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    scores, coefficients = results(inputs, "survival"), results(inputs, "coefficients")
    models, genes, weights, proxies = [], [], [], []
    for name in highlighted(inputs, scores):
        folds, own = scores[scores["cohort"] == name], coefficients[coefficients["cohort"] == name]
        if folds.empty:
            continue
        normalised = _at_median_k(inputs, folds)
        frequent = frequent_genes(normalised, own, len(folds)).assign(cohort=name)
        genes.append(frequent)
        weights.append(own[own["feature"].isin(frequent["gene"])].rename(columns={"feature": "gene"}))
        proxy_genes = frequent.loc[frequent["proxy_gene"], "gene"]
        for gene in proxy_genes:
            random = stream(inputs.seed, "proxies", name, gene)
            proxies.append((name, gene, *proxy_tests(normalised, gene, inputs.settings["permutations"], random)))
        models.append((name, normalised.k, len(folds), len(frequent), len(proxy_genes), paper.FREQUENT_GENES.get(name)))
    return {
        "gene_models": pd.DataFrame(models, columns=MODEL_COLUMNS),
        "frequent_genes": stacked(genes, GENE_COLUMNS),
        "gene_coefficients": stacked(weights, ["cohort", "gene", "repeat", "fold", "coefficient"]),
        "proxy_genes": pd.DataFrame(proxies, columns=PROXY_COLUMNS),
    }


def burden(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """The halves are split at the cohort's median count, and scored with the models of all training patients."""
    scores, predictions, coefficients = (results(inputs, name) for name in ("survival", "predictions", "coefficients"))
    scores = scores[scores["representation"] == "netnorm"]
    halves, neighbours = [], []
    for name in best_cohorts(scores, 1):
        folds, own = scores[scores["cohort"] == name], predictions[predictions["cohort"] == name]
        normalised = _at_median_k(inputs, folds)
        fewer = own["patient"].isin(normalised.cohort.patients[normalised.counts <= np.median(normalised.counts)])
        for half, members in zip(HALVES, (fewer, ~fewer), strict=True):
            halves.append(fold_concordances(normalised.cohort, own[members]).assign(variant=half))
        selected = coefficients[(coefficients["cohort"] == name) & (coefficients["representation"] == "netnorm")]
        leading = _leading_proxy_gene(normalised, selected, len(folds))
        # In another network the named gene may get no proxies, so the one from the results is always shown.
        for gene in dict.fromkeys([inputs.settings.get("proxy_gene", leading), leading]):
            neighbours.append(neighbourhood_burden(normalised, gene).assign(cohort=name))
    conditions = [f"{name}.{half}" for half in HALVES for name in MAIN]
    pairs = [(f"netnorm.{half}", f"{name}.{half}") for half in HALVES for name in ("raw", "nsqn")]
    tables = compared("burden_halves", as_conditions(stacked(halves, FOLD_SCORES)), conditions, pairs)
    return tables | {"neighbourhood_burden": stacked(neighbours, NEIGHBOUR_COLUMNS)}


def frequent_genes(normalised: Normalised, coefficients: pd.DataFrame, folds: int) -> pd.DataFrame:
    """Those with a coefficient in at least half of the folds, the most often selected first."""
    genes = normalised.by_gene().assign(degree=normalised.network.degrees)
    selected = coefficients.loc[coefficients["coefficient"] != 0, "feature"].value_counts()
    genes = genes.assign(folds=selected.reindex(genes.index, fill_value=0), proxy_gene=genes["proxy"] > genes["real"])
    return genes[2 * genes["folds"] >= folds].sort_values("folds", ascending=False, kind="stable").reset_index()


def proxy_tests(
    normalised: Normalised, gene: str, permutations: int, random: np.random.Generator
) -> tuple[float, float, float, float, float]:
    """Whether holders of proxies have fewer mutations (Welch), and the gene's log-rank test beside its null."""
    column, cohort, counts = normalised.network.genes.get_loc(gene), normalised.cohort, normalised.counts
    real, marked = normalised.before[:, column], normalised.after[:, column]
    proxy = marked & ~real
    burden_p = ttest_ind(counts[proxy], counts[~proxy], equal_var=False, alternative="less").pvalue
    observed = logrank(cohort.outcome, pd.Series(marked, cohort.patients))
    if np.isnan(observed.chi2):
        return burden_p, np.nan, np.nan, np.nan, np.nan
    weights = np.where(real, 0, np.maximum(normalised.k - counts, 0))
    null = logrank_statistics(cohort.outcome, dealt(weights, proxy.sum(), permutations, random) | (marked & real))
    as_large = np.sum((null > observed.chi2) | np.isclose(null, observed.chi2))
    return burden_p, *observed, float(np.median(null)), (1 + as_large) / (1 + permutations)


def dealt(weights: Array, count: int, draws: int, random: np.random.Generator) -> Array:
    """Draws by patients, true for `count` patients drawn without replacement in proportion to `weights`."""
    eligible = np.flatnonzero(weights)
    # The first of independent exponential clocks to ring is drawn in proportion to its rate, and so is each next.
    rings = random.exponential(size=(draws, len(eligible))) / weights[eligible]
    chosen = np.zeros((draws, len(weights)), bool)
    np.put_along_axis(chosen, eligible[np.argsort(rings, axis=1)[:, :count]], True, axis=1)
    return chosen


def neighbourhood_burden(normalised: Normalised, gene: str) -> pd.DataFrame:
    """Patients with fewer than k mutations, and the mutated neighbours that a line through their counts expects."""
    genes = normalised.network.genes
    if gene not in genes:
        raise InputError(f"In papers > netnorm: `proxy_gene: {gene}` is not in the network. Name another, or none.")
    column, below = genes.get_loc(gene), normalised.counts < normalised.k
    counts = normalised.counts[below]
    mutated = normalised.before[below][:, normalised.network.adjacency[[column]].indices].sum(axis=1)
    design = np.column_stack([np.ones(len(counts)), counts])
    status = np.select([normalised.before[below, column], normalised.after[below, column]], ["real", "proxy"], "none")
    return pd.DataFrame(
        {
            "gene": gene,
            "k": normalised.k,
            "patient": normalised.cohort.patients[below],
            "mutations": counts,
            "mutated_neighbours": mutated,
            "expected": design @ np.linalg.lstsq(design, mutated, rcond=None)[0],
            "status": status,
        }
    )


def _at_median_k(inputs: AnalysisInputs, folds: pd.DataFrame) -> Normalised:
    """A model that tunes nothing records no k: it ran at the study's, or at the median count."""
    first = folds.iloc[0]
    if not (chosen := chosen_values(folds, "k")):
        cohort = inputs.cohort(first["cohort"]).having("mutations").with_survival()
        chosen = [inputs.representation(cohort, first["cohort"], "netnorm", first["network"]).fit(cohort).k_]
    return Normalised.of_cell(inputs, first, median_low(chosen), with_survival=True)


def _leading_proxy_gene(normalised: Normalised, coefficients: pd.DataFrame, folds: int) -> str:
    """The most often selected one; without any, the gene with the most proxies."""
    frequent = frequent_genes(normalised, coefficients, folds)
    return next(iter(frequent.loc[frequent["proxy_gene"], "gene"]), normalised.by_gene()["proxy"].idxmax())
