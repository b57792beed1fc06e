"""Figs 4 and 5: the genes that NetNorM's models select, and what their proxy mutations stand for."""

from dataclasses import dataclass
from functools import cached_property
from statistics import median_low
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import ttest_ind

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.papers.netnorm.analyses.concordance import FOLD_SCORES, as_conditions, compared, fold_concordances
from mutbench.papers.netnorm.analyses.runs import best_cohorts, highlighted, results
from mutbench.papers.netnorm.published import FREQUENT_GENES, MAIN
from mutbench.representations.netnorm import NetNorM
from mutbench.representations.shared.calls import Calls
from mutbench.results.choosing import parameter_values
from mutbench.results.collecting import rows_where, stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream
from mutbench.statistics.logrank import logrank, logrank_statistics

MODEL_COLUMNS = ["cohort", "k", "folds", "genes", "proxy_genes", "published"]
GENE_COLUMNS = ["cohort", "gene", "folds", "degree", "real", "proxy", "removed", "proxy_gene"]
PROXY_COLUMNS = ["cohort", "gene", "burden_p", "logrank_chi2", "logrank_p", "null_median", "null_p"]
NEIGHBOUR_COLUMNS = ["cohort", "gene", "k", "patient", "mutations", "mutated_neighbours", "expected", "status"]
HALVES = ("fewer", "more")


@dataclass(frozen=True)
class Normalised:
    """A cohort's mutations `before` and `after` NetNorM, as patients by the network's genes, true where mutated."""

    cohort: Cohort
    network: Network
    k: int
    before: Array
    after: Array

    @classmethod
    def of(cls, cohort: Cohort, network: Network, k: int) -> Self:
        """Give each of the cohort's patients `k` mutations."""
        before = Calls.of(cohort, network.genes).matrix
        after = sparse.csr_array(NetNorM(network, k).represent(before))
        return cls(cohort, network, k, before.astype(bool).toarray(), after.astype(bool).toarray())

    @cached_property
    def counts(self) -> Array:
        """Each patient's number of real mutations."""
        return self.before.sum(axis=1)

    def by_gene(self) -> pd.DataFrame:
        """Count each gene's `real` mutations, the `proxy` ones that NetNorM added, and the real ones it `removed`."""
        kinds = {"real": self.before, "proxy": self.after & ~self.before, "removed": self.before & ~self.after}
        return pd.DataFrame({kind: calls.sum(axis=0) for kind, calls in kinds.items()}, self.network.genes)


def selected_genes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Tabulate the genes that most folds select, and test the proxy genes among them."""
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
        models.append((name, normalised.k, len(folds), len(frequent), len(proxy_genes), _published_genes(name)))
    return {
        "gene_models": pd.DataFrame(models, columns=MODEL_COLUMNS),
        "frequent_genes": stacked(genes, GENE_COLUMNS),
        "gene_coefficients": stacked(weights, ["cohort", "gene", "repeat", "fold", "coefficient"]),
        "proxy_genes": pd.DataFrame(proxies, columns=PROXY_COLUMNS),
    }


def burden(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Score the models within each half of one cohort, split at its median count, and count mutated neighbours."""
    scores, predictions, coefficients = (results(inputs, name) for name in ("survival", "predictions", "coefficients"))
    scores = scores[scores["representation"] == "netnorm"]
    halves, neighbours = [], []
    for name in best_cohorts(scores, 1):
        folds, own = scores[scores["cohort"] == name], predictions[predictions["cohort"] == name]
        normalised = _at_median_k(inputs, folds)
        fewer = own["patient"].isin(normalised.cohort.patients[normalised.counts <= np.median(normalised.counts)])
        for half, members in zip(HALVES, (fewer, ~fewer), strict=True):
            halves.append(fold_concordances(normalised.cohort, own[members]).assign(variant=half))
        selected = rows_where(coefficients, cohort=name, representation="netnorm")
        frequent = frequent_genes(normalised, selected, len(folds))
        leading = next(iter(frequent.loc[frequent["proxy_gene"], "gene"]), normalised.by_gene()["proxy"].idxmax())
        # In another network the named gene may get no proxies, so the one from the results is always shown.
        for gene in dict.fromkeys([inputs.settings.get("proxy_gene", leading), leading]):
            neighbours.append(neighbourhood_burden(normalised, gene).assign(cohort=name))
    conditions = [f"{name}.{half}" for half in HALVES for name in MAIN]
    pairs = [(f"netnorm.{half}", f"{name}.{half}") for half in HALVES for name in ("raw", "nsqn")]
    tables = compared("burden_halves", as_conditions(stacked(halves, FOLD_SCORES)), conditions, pairs)
    return tables | {"neighbourhood_burden": stacked(neighbours, NEIGHBOUR_COLUMNS)}


def frequent_genes(normalised: Normalised, coefficients: pd.DataFrame, folds: int) -> pd.DataFrame:
    """Return the genes with a coefficient in at least half of the folds, the most often selected first."""
    genes = normalised.by_gene().assign(degree=normalised.network.degrees)
    selected = coefficients.loc[coefficients["coefficient"] != 0, "feature"].value_counts()
    genes = genes.assign(folds=selected.reindex(genes.index, fill_value=0), proxy_gene=genes["proxy"] > genes["real"])
    return genes[2 * genes["folds"] >= folds].sort_values("folds", ascending=False, kind="stable").reset_index()


def proxy_tests(
    normalised: Normalised, gene: str, permutations: int, random: np.random.Generator
) -> tuple[float, float, float, float, float]:
    """Test whether holders of proxies have fewer mutations (Welch), and the gene's log-rank statistic against its null.

    The values are those of `PROXY_COLUMNS`, from `burden_p` on.
    """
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
    """Return draws by patients, true for `count` patients drawn without replacement in proportion to `weights`."""
    eligible = np.flatnonzero(weights)
    # The first of independent exponential clocks to ring is drawn in proportion to its rate, and so is each next.
    rings = random.exponential(size=(draws, len(eligible))) / weights[eligible]
    chosen = np.zeros((draws, len(weights)), bool)
    np.put_along_axis(chosen, eligible[np.argsort(rings, axis=1)[:, :count]], True, axis=1)
    return chosen


def neighbourhood_burden(normalised: Normalised, gene: str) -> pd.DataFrame:
    """Count a gene's mutated neighbours in each patient below k, beside what a line through their counts expects."""
    genes = normalised.network.genes
    if gene not in genes:
        raise InputError(f"In papers > netnorm: `proxy_gene: {gene}` is not in the network. Name another, or none.")
    column, below = genes.get_loc(gene), normalised.counts < normalised.k
    counts = normalised.counts[below]
    mutated = normalised.before[below][:, normalised.network.adjacency[[column]].indices].sum(axis=1)
    design = np.column_stack([np.ones(len(counts)), counts])
    status = np.select([normalised.before[below, column], normalised.after[below, column]], ["real", "proxy"], "none")
    expected = design @ np.linalg.lstsq(design, mutated, rcond=None)[0]
    table = pd.DataFrame({"mutations": counts, "mutated_neighbours": mutated, "expected": expected, "status": status})
    return table.assign(gene=gene, k=normalised.k, patient=normalised.cohort.patients[below])


def _at_median_k(inputs: AnalysisInputs, folds: pd.DataFrame) -> Normalised:
    """A model that tunes nothing records no k: it ran at the study's, or at the median count."""
    name, network = folds.iloc[0][["cohort", "network"]]
    cohort = inputs.cohort(name).having("mutations")
    followed, chosen = cohort.with_survival(), list(parameter_values(folds, "k").dropna())
    if not chosen:
        chosen = [inputs.representation(followed, name, "netnorm", network).fit(followed).k_]
    return Normalised.of(followed, inputs.network(network, cohort), int(median_low(chosen)))


def _published_genes(cohort: str) -> str | None:
    if cohort not in FREQUENT_GENES:
        return None
    genes, proxies, _ = FREQUENT_GENES[cohort]
    return f"{genes} genes, {proxies} of them {'a proxy gene' if proxies == 1 else 'proxy genes'}"
