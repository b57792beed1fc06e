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
from mutbench.io.source import Source
from mutbench.io.text import column_names
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import numbers
from mutbench.names import SIGNIFICANT
from mutbench.numerics.arrays import Array
from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses.genes import Normalised
from mutbench.papers.netnorm.analyses.runs import results, shown_clustering
from mutbench.results.choosing import parameter_values
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream
from mutbench.statistics.enrichment import enrichment
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves

TIME_COLUMNS = {"gene": column_names.GENE, "replication_time": ("replication_time", "reptime")}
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
    """Describe the subtypes of one cohort: of those with sound subtypes, the one where they differ most in survival."""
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
    cohort = inputs.cohort(row["cohort"]).having("mutations")
    normalised = Normalised.of(cohort, inputs.network(row["network"], cohort), parameter_values(chosen, "k").item())
    subtypes = inputs.labels(inputs.results("subtypes"), row).reindex(cohort.patients)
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
        "subtype_burden": subtypes.rename_axis("patient").reset_index().assign(mutations=normalised.counts).dropna(),
        "metapatient_curves": survival_curves(cohort, subtypes, row["cohort"]),
    }


def metapatients(normalised: Normalised, subtypes: pd.Series, components: int) -> pd.DataFrame:
    """Return subtypes by genes: one NMF of all patients, its components matched to subtypes by greatest overlap."""
    loadings, weights = factorise(sparse.csr_array(normalised.after, dtype=np.float32), components)
    overlap = pd.crosstab(subtypes.to_numpy(), largest_loading(loadings))
    overlap = overlap.reindex(columns=range(components), fill_value=0)
    rows, columns = linear_sum_assignment(overlap, maximize=True)
    return pd.DataFrame(weights[columns], overlap.index[rows].rename("subtype"), normalised.network.genes, dtype=float)


def gene_clusters(weights: pd.DataFrame, genes: int, clusters: int) -> pd.Series:
    """Return the cluster of each of the most variable genes, ordered and numbered along the tree's leaves."""
    variances = weights.var().nlargest(genes)
    kept = variances.index[(variances > 0) | (np.arange(len(variances)) < 2)]
    tree = linkage(weights[kept].T, "centroid")
    order = leaves_list(tree)
    return pd.Series(pd.factorize(fcluster(tree, clusters, "maxclust")[order])[0] + 1, kept[order])


def describe_cluster(
    normalised: Normalised, counts: pd.DataFrame, subtypes: pd.Series
) -> tuple[dict[str, object], pd.DataFrame]:
    """Return a cluster's summary and each subtype's part in its test, from its rows of `Normalised.by_gene`."""
    members, network = normalised.network.genes.get_indexer(counts.index), normalised.network
    total = counts.sum()
    proxy_share = total["proxy"] / max(total["proxy"] + total["real"] - total["removed"], 1)
    tested = dense_subgraph(network, members) if proxy_share >= paper.MOSTLY_PROXIES else members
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
    """Return the positions of the members, and of every gene with an edge to at least `JOINED_TO` of them."""
    joined = network.adjacency[members].sum(axis=0) / len(members)
    return np.union1d(members, np.flatnonzero(joined >= paper.JOINED_TO - 1e-6))


def uneven_mutations(table: pd.DataFrame) -> tuple[pd.DataFrame, float]:
    """Test subtypes by mutations `inside` and `outside` by chi-square. A depleted subtype's part is negative."""
    result = pd.DataFrame({"observed": table["inside"], "expected": np.nan, "contribution": np.nan})
    table = table[table.sum(axis=1) > 0]
    if len(table) < 2 or not table.sum().all():
        return result, np.nan
    test = chi2_contingency(table, correction=False)
    excess = table - test.expected_freq
    contribution = np.sign(excess["inside"]) * (excess**2 / test.expected_freq).sum(axis=1)
    return result.assign(expected=table["inside"] - excess["inside"], contribution=contribution), float(test.pvalue)


def read_replication_times(source: Source) -> pd.Series:
    """Read each gene's time, sorted by gene. One without a time is left out, and one with several takes the median."""

    def read(table: Table) -> pd.Series:
        positions = table.find_all(TIME_COLUMNS)
        for role, usual in TIME_COLUMNS.items():
            if role not in positions:
                raise source.fault(f"it has no {role} column. Call one of its columns {' or '.join(usual[:2])}.")
        cells = table.read(positions)
        return numbers(source, "replication_time", cells["replication_time"]).groupby(cells["gene"]).median().dropna()

    return interpret(source, [name for usual in TIME_COLUMNS.values() for name in usual], read)


def lateness_p(own: pd.Series, everyone: pd.Series, permutations: int, random: np.random.Generator) -> float:
    """Return how often as many genes of `everyone` have a median time at least as late. NaN without times."""
    if not (size := own.count()):
        return np.nan
    times = everyone.to_numpy()
    null = np.median([random.choice(times, size, replace=False) for _ in range(permutations)], axis=1)
    return float(1 + np.sum(null >= own.median())) / (1 + permutations)


def _enriched_sets(inputs: AnalysisInputs, clusters: pd.Series, background: pd.Index) -> pd.DataFrame:
    if inputs.gene_sets is not None:
        lists = pd.get_dummies(clusters).reindex(background, fill_value=False).T
        with suppress(NotEnoughData):
            found = enrichment(lists, inputs.gene_sets, max_p=SIGNIFICANT)
            return found[found["q"] <= SIGNIFICANT].rename(columns={"list": "gene_cluster"})
    return pd.DataFrame(columns=COLUMNS["gene_cluster_enrichment"])
