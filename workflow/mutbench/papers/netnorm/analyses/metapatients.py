"""Fig 9 and Table S4: the genes that set one cohort's NetNorM subtypes apart."""

from contextlib import suppress

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.optimize import linear_sum_assignment
from scipy.stats import chi2_contingency

from mutbench.clustering.nmf.clusterer import factorise, largest_loading
from mutbench.data.network import Network
from mutbench.errors import NotEnoughData
from mutbench.names import SIGNIFICANT
from mutbench.numerics.arrays import Array
from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses.normalised import Normalised
from mutbench.papers.netnorm.analyses.replication import lateness_p, read_replication_times
from mutbench.papers.netnorm.analyses.results import chosen_values, results, shown_clustering
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream
from mutbench.statistics.enrichment import enrichment
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves

MOSTLY_PROXIES = 0.8
JOINED_TO = 0.9
NAMED_GENES = 4
NAMED_SETS = 2
COLUMNS = {
    "gene_clusters": [
        "k", "gene_cluster", "genes", "leading_genes", "density", "proxy_share", "tested_genes", "chi2", "chi2_p",
        "enriched_in", "replication_time", "late_p", "gene_sets", "published",
    ],
    "clustered_genes": ["gene", "gene_cluster", "replication_time"],
    "metapatients": ["subtype", "gene", "weight"],
    "gene_cluster_contributions": ["gene_cluster", "subtype", "observed", "expected", "contribution"],
    "gene_cluster_enrichment": ["gene_cluster", "id", "name", "overlap", "list_size", "set_size", "p", "q"],
    "subtype_burden": ["patient", "subtype", "mutations"],
    "metapatient_curves": CURVE_COLUMNS,
}  # fmt: skip


def characterise(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Of the cohorts with sound subtypes, it takes the one in which they differ most in survival."""
    clustering = results(inputs, "clustering")
    shown = [shown_clustering(inputs, rows) for _, rows in clustering.groupby("cohort")]
    sound = stacked([rows[~rows["degenerate"]] for rows in shown], list(clustering.columns))
    chosen = sound.sort_values("logrank_p", kind="stable").head(1)
    tables = _characterised(inputs, chosen) if len(chosen) else {}
    return {
        name: tables.get(name, pd.DataFrame())
        .assign(cohort=next(iter(chosen["cohort"]), None), saw_outcome=True)
        .reindex(columns=["cohort", *columns, "saw_outcome"])
        for name, columns in COLUMNS.items()
    }


def _characterised(inputs: AnalysisInputs, chosen: pd.DataFrame) -> dict[str, pd.DataFrame]:
    row, settings = chosen.iloc[0], inputs.settings
    normalised = Normalised.of_cell(inputs, row, chosen_values(chosen, "k")[0], with_survival=False)
    subtypes = inputs.labels(inputs.results("subtypes"), row).reindex(normalised.cohort.patients)
    weights = metapatients(normalised, subtypes, row["clusters"])
    clusters = gene_clusters(weights, settings["metapatient_genes"], settings["gene_clusters"])
    source = inputs.file("replication_times")
    times = read_replication_times(source) if source else pd.Series(dtype=float)
    enriched = _enriched_sets(inputs, clusters, normalised.network.genes)
    counts, summaries, contributions = normalised.by_gene(), [], []
    for number, members in clusters.groupby(clusters):
        summary, by_subtype = describe_cluster(normalised, counts.loc[members.index], subtypes)
        own, random = times.reindex(members.index), stream(inputs.seed, "replication", row["cohort"], number)
        summary |= {
            "gene_cluster": number,
            "leading_genes": ", ".join(weights[members.index].var().nlargest(NAMED_GENES).index),
            "replication_time": own.dropna().median(),
            "late_p": lateness_p(own, times, settings["permutations"], random),
            "gene_sets": "; ".join(enriched.loc[enriched["gene_cluster"] == number, "name"].head(NAMED_SETS)),
        }
        summaries.append(summary | {"k": normalised.k, "published": paper.UNEVEN_GENE_CLUSTERS.get(row["cohort"])})
        contributions.append(by_subtype.assign(gene_cluster=number))
    return {
        "gene_clusters": pd.DataFrame(summaries),
        "clustered_genes": clusters.to_frame("gene_cluster").assign(replication_time=times).reset_index(),
        "metapatients": weights[clusters.index].stack().reset_index(name="weight"),
        "gene_cluster_contributions": pd.concat(contributions),
        "gene_cluster_enrichment": enriched,
        "subtype_burden": pd.DataFrame(
            {"patient": subtypes.index, "subtype": subtypes, "mutations": normalised.counts}
        ).dropna(),
        "metapatient_curves": survival_curves(normalised.cohort, subtypes, row["cohort"]),
    }


def metapatients(normalised: Normalised, subtypes: pd.Series, components: int) -> pd.DataFrame:
    """Subtypes by genes: one NMF of all patients, its components matched one to one for the greatest overlap."""
    loadings, weights = factorise(sparse.csr_array(normalised.after, dtype=np.float32), components)
    overlap = pd.crosstab(subtypes.to_numpy(), largest_loading(loadings))
    overlap = overlap.reindex(columns=range(components), fill_value=0)
    rows, columns = linear_sum_assignment(overlap, maximize=True)
    return pd.DataFrame(weights[columns], overlap.index[rows].rename("subtype"), normalised.network.genes, dtype=float)


def gene_clusters(weights: pd.DataFrame, genes: int, clusters: int) -> pd.Series:
    """The cluster of each of the most variable genes, in the order of the tree's leaves and numbered along it."""
    variances = weights.var().nlargest(genes)
    kept = variances.index[(variances > 0) | (np.arange(len(variances)) < 2)]
    tree = linkage(weights[kept].T, "centroid")
    order = leaves_list(tree)
    return pd.Series(pd.factorize(fcluster(tree, clusters, "maxclust")[order])[0] + 1, kept[order])


def describe_cluster(
    normalised: Normalised, counts: pd.DataFrame, subtypes: pd.Series
) -> tuple[dict[str, object], pd.DataFrame]:
    """A cluster's summary and each subtype's part in its test. `counts` is its rows of `Normalised.by_gene`."""
    members, network = normalised.network.genes.get_indexer(counts.index), normalised.network
    total = counts.sum()
    proxy_share = total["proxy"] / max(total["proxy"] + total["real"] - total["removed"], 1)
    tested = dense_subgraph(network, members) if proxy_share >= MOSTLY_PROXIES else members
    inside = normalised.before[:, tested].sum(axis=1)
    table = pd.DataFrame({"inside": inside, "outside": normalised.counts - inside}, subtypes.index)
    by_subtype, p = uneven_mutations(table.groupby(subtypes).sum())
    ordered_pairs = len(members) * (len(members) - 1)
    return {
        "genes": len(members),
        "density": network.adjacency[members][:, members].nnz / ordered_pairs if ordered_pairs else np.nan,
        "proxy_share": proxy_share,
        "tested_genes": len(tested),
        "chi2": by_subtype["contribution"].abs().sum(min_count=1),
        "chi2_p": p,
        "enriched_in": by_subtype["contribution"].idxmax() if p < SIGNIFICANT else None,
    }, by_subtype.reset_index()


def dense_subgraph(network: Network, members: Array) -> Array:
    """The members, and every gene with an edge to at least 90% of them."""
    return np.union1d(
        members, np.flatnonzero(network.adjacency[members].sum(axis=0) / len(members) >= JOINED_TO - 1e-6)
    )


def uneven_mutations(table: pd.DataFrame) -> tuple[pd.DataFrame, float]:
    """Chi-square on subtypes by mutations `inside` and `outside`. A depleted subtype's contribution is negative."""
    result = pd.DataFrame({"observed": table["inside"], "expected": np.nan, "contribution": np.nan})
    table = table[table.sum(axis=1) > 0]
    if len(table) < 2 or not table.sum().all():
        return result, np.nan
    test = chi2_contingency(table, correction=False)
    excess = table - test.expected_freq
    contribution = np.sign(excess["inside"]) * (excess**2 / test.expected_freq).sum(axis=1)
    return result.assign(expected=table["inside"] - excess["inside"], contribution=contribution), float(test.pvalue)


def _enriched_sets(inputs: AnalysisInputs, clusters: pd.Series, background: pd.Index) -> pd.DataFrame:
    if inputs.gene_sets is not None:
        lists = pd.get_dummies(clusters).reindex(background, fill_value=False).T
        with suppress(NotEnoughData):
            found = enrichment(lists, inputs.gene_sets, max_p=SIGNIFICANT)
            return found[found["q"] <= SIGNIFICANT].rename(columns={"list": "gene_cluster"})
    return pd.DataFrame(columns=COLUMNS["gene_cluster_enrichment"])
