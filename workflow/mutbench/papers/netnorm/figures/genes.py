"""Figs 4, 5 and 9: the genes that NetNorM's models select, their proxy mutations, and those behind its subtypes."""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm, SymLogNorm
from matplotlib.figure import Figure, SubFigure

from mutbench.names import SIGNIFICANT
from mutbench.papers.netnorm.figures.concordance import condition_boxes, divide_boxes
from mutbench.papers.netnorm.figures.remarks import SAW_OUTCOME, paper_says, remarked
from mutbench.plotting.distributions import boxes
from mutbench.plotting.kaplan_meier import draw_kaplan_meier
from mutbench.plotting.style import GUIDE, NothingToDraw, colour_of, heading, stacked_parts, stars, subtype_colour
from mutbench.results.collecting import rows_where

MOST_GENES = 40
COLOURS = {"real": "#000000", "proxy": "#D55E00", "removed": "#56B4E9", "none": "#AAAAAA"}
LABEL_WIDTH = 0.024
"""The share of an axis of genes that a cluster's number takes up."""


def fig4(
    gene_models: pd.DataFrame, frequent_genes: pd.DataFrame, gene_coefficients: pd.DataFrame, proxy_genes: pd.DataFrame
) -> Figure:
    """Draw the mutations and coefficients of each cohort's frequently selected genes."""
    if frequent_genes.empty:
        raise NothingToDraw("No gene was selected in at least half of the folds.")
    width = max(6.0, 0.24 * min(gene_models["genes"].max(), MOST_GENES) + 2.2)
    figure, parts = stacked_parts(width, [3.9 if count else 0.5 for count in gene_models["genes"]])
    for part, model in zip(parts, gene_models.itertuples(), strict=True):
        title = f"{model.cohort}, k = {model.k}. Frequent genes: {model.genes}; proxy genes: {model.proxy_genes}"
        if model.genes > MOST_GENES:
            title += f" (first {MOST_GENES} shown)"
        part.suptitle(title if pd.isna(model.published) else f"{title}\nPaper: {model.published}", fontsize=9)
        if model.genes:
            genes = rows_where(frequent_genes, cohort=model.cohort).head(MOST_GENES)
            null_p = rows_where(proxy_genes, cohort=model.cohort).set_index("gene")["null_p"]
            _selected(part, genes, rows_where(gene_coefficients, cohort=model.cohort), null_p, model.folds)
    return remarked(figure, gene_models["cohort"])


def fig5(burden_halves: pd.DataFrame, burden_halves_tests: pd.DataFrame, neighbourhood_burden: pd.DataFrame) -> Figure:
    """Draw the concordance in each half of a cohort, and a gene's mutated neighbours against the mutation count."""
    genes, cohort = neighbourhood_burden.groupby("gene", sort=False), burden_halves["cohort"].iloc[0]
    figure = Figure(figsize=(4 + 3.3 * len(genes), 3.9))
    halves, *scatters = figure.subplots(1, 1 + len(genes), squeeze=False).flat
    condition_boxes(halves, burden_halves, burden_halves_tests)
    for half, middle in divide_boxes(halves, burden_halves, "variant").items():
        halves.text(middle, 1.01, f"{half.capitalize()} mutations", transform=halves.get_xaxis_transform(), ha="center")
    halves.set_title("")
    halves.set_title(f"a  {cohort}, by halves of burden", loc="left", fontweight="bold", pad=16)
    for (_, patients), scatter in zip(genes, scatters, strict=True):
        _neighbourhood(scatter, patients)
    return remarked(figure, [cohort], "" if scatters else "No patient has fewer than k mutations.")


def fig9(
    gene_clusters: pd.DataFrame,
    clustered_genes: pd.DataFrame,
    metapatients: pd.DataFrame,
    gene_cluster_contributions: pd.DataFrame,
    subtype_burden: pd.DataFrame,
    metapatient_curves: pd.DataFrame,
) -> Figure:
    """Draw what sets one cohort's subtypes apart: survival, mutation counts and clusters of genes."""
    figure, (top, matrix, replication, tests) = stacked_parts(9, [3.2, 2.1, 1.7, 2.1])
    survival, counts = top.subfigures(1, 2, squeeze=False).flat
    cohort, subtypes = gene_clusters["cohort"].iloc[0], sorted(subtype_burden["subtype"].unique(), key=int)
    heading(survival, "a  Outcome", metapatient_curves.empty)
    if len(metapatient_curves):
        draw_kaplan_meier(survival, metapatient_curves, 1)
    heading(matrix, f"b  Metapatients of {cohort} at k = {gene_clusters['k'].iloc[0]}, on {len(clustered_genes)} genes")
    weights = metapatients.pivot(index="subtype", columns="gene", values="weight")
    _metapatients(matrix.subplots(), weights.loc[subtypes, clustered_genes["gene"]], clustered_genes)
    _replication(replication, clustered_genes, gene_clusters)
    by_cluster = gene_cluster_contributions.pivot(index="subtype", columns="gene_cluster", values="contribution")
    _contributions(tests, by_cluster.loc[subtypes].astype(float), gene_clusters)
    _burden(counts, subtype_burden, subtypes)
    return remarked(figure, [cohort], SAW_OUTCOME)


def _selected(part: SubFigure, genes: pd.DataFrame, coefficients: pd.DataFrame, null_p: pd.Series, folds: int) -> None:
    counts, weights = part.subplots(2, sharex=True)
    places = np.arange(len(genes))
    for shift, kind in enumerate(("real", "proxy", "removed"), -1):
        counts.bar(places + 0.27 * shift, genes[kind], 0.27, color=COLOURS[kind], label=kind.capitalize())
    counts.set(ylabel="Mutations", xlim=(-0.7, len(genes) - 0.3))
    counts.legend(loc="upper left", bbox_to_anchor=(1, 1))
    by_gene = coefficients.groupby("gene")["coefficient"]
    boxes(weights, dict(enumerate(map(by_gene.get_group, genes["gene"]))), [colour_of("netnorm")] * len(genes))
    weights.axhline(0, **GUIDE)
    weights.set(ylabel="Coefficient (risk)", xlabel=f"Gene (folds that selected it, of {folds})")
    labels = [f"{row.gene}{stars(null_p.get(row.gene, 1))} ({row.folds})" for row in genes.itertuples()]
    weights.set_xticks(places, labels, rotation=60, ha="right", rotation_mode="anchor", fontsize=7)
    for label, is_proxy in zip(weights.get_xticklabels(), genes["proxy_gene"], strict=True):
        label.set_color(COLOURS["proxy" if is_proxy else "real"])


def _neighbourhood(axes: Axes, patients: pd.DataFrame) -> None:
    gene, k = patients["gene"].iloc[0], patients["k"].iloc[0]
    for status, label, marker in ("none", "Not marked", "o"), ("proxy", "Proxy", "o"), ("real", "Really mutated", "x"):
        own = patients[patients["status"] == status]
        spots = own.groupby(["mutations", "mutated_neighbours"]).size()
        x, y, count = spots.reset_index().to_numpy(float).T
        axes.scatter(x, y, 9 * count, color=COLOURS[status], marker=marker, alpha=0.7, lw=0.7)
        axes.plot([], [], marker, color=COLOURS[status], markersize=4, label=f"{label} ({len(own)})")
    line = patients.sort_values("mutations")
    axes.plot(line["mutations"], line["expected"], color="black", linewidth=0.9)
    axes.set(xlabel="Mutated genes", ylabel=f"Mutated neighbours of {gene}")
    axes.locator_params(integer=True, nbins=6)
    axes.set_title(f"b  {gene}, in patients below k = {k}", loc="left", fontweight="bold", pad=16)
    axes.set_ylim(top=1.3 * patients["mutated_neighbours"].max() + 0.1)
    axes.legend(loc="upper left", handletextpad=0)


def _burden(part: SubFigure, burden: pd.DataFrame, subtypes: list[str]) -> None:
    axes, groups = part.subplots(), burden.groupby("subtype")["mutations"]
    colours = [subtype_colour(subtype, place) for place, subtype in enumerate(subtypes)]
    boxes(axes, dict(enumerate(map(groups.get_group, subtypes))), colours)
    axes.set_xticks(range(len(subtypes)), [f"{subtype}\n({groups.size()[subtype]})" for subtype in subtypes])
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)
    axes.set_yticks([0, *(step * 10**power for power in range(5) for step in (1, 3))])
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel="Subtype (patients)", ylabel="Mutated genes, before NetNorM", xlim=(-0.6, len(subtypes) - 0.4))
    axes.set_ylim(0.8 * burden["mutations"].min(), 1.3 * burden["mutations"].max() + 1)
    heading(part, "e  Mutation counts")


def _metapatients(axes: Axes, weights: pd.DataFrame, genes: pd.DataFrame) -> None:
    # A few genes weigh far more than the rest, which a linear scale would leave blank.
    bar = {"label": "Weight", "pad": 0.01}
    sns.heatmap(weights, cmap="Purples", norm=PowerNorm(0.5), xticklabels=False, rasterized=True, cbar_kws=bar, ax=axes)
    sizes = genes.groupby("gene_cluster").size()
    axes.vlines(sizes.cumsum().iloc[:-1], 0, len(weights), color="black", linewidth=0.3)
    ticks: dict[int, float] = {}
    for number, centre in (sizes.cumsum() - sizes / 2)[sizes.nlargest(len(sizes)).index].items():
        if all(abs(centre - taken) > LABEL_WIDTH * len(genes) for taken in ticks.values()):
            ticks[number] = centre
    axes.set_xticks(list(ticks.values()), map(str, ticks), fontsize=7)
    axes.set(xlabel="Genes, by gene cluster (numbered from the left)", ylabel="Subtype")
    axes.tick_params(rotation=0)


def _replication(part: SubFigure, genes: pd.DataFrame, clusters: pd.DataFrame) -> None:
    timed = dict(list(genes.dropna(subset="replication_time").groupby("gene_cluster")["replication_time"]))
    heading(part, "c  Replication time" + ("" if timed else ": none known for these genes (`replication_times:`)"))
    if timed:
        axes = part.subplots()
        boxes(axes, timed, ["#999999"] * len(timed))
        axes.set_xticks(clusters["gene_cluster"], _starred(clusters, "late_p"))
        axes.set(xlabel="Gene cluster", ylabel="Early to late", xlim=(0.5, len(clusters) + 0.5))


def _contributions(part: SubFigure, contributions: pd.DataFrame, clusters: pd.DataFrame) -> None:
    axes, most = part.subplots(), np.nanmax(contributions.abs().to_numpy(), initial=10)
    scale = {"cmap": "RdBu_r", "norm": SymLogNorm(4, vmin=-most, vmax=most), "vmin": -most, "vmax": most, "cbar": False}
    sns.heatmap(contributions, annot=contributions.abs(), fmt=".0f", annot_kws={"size": 6.5}, ax=axes, **scale)
    axes.set_xticks(np.arange(len(clusters)) + 0.5, _starred(clusters, "chi2_p"))
    axes.set(xlabel="Gene cluster", ylabel="Subtype")
    axes.tick_params(rotation=0)
    uneven = f"{(clusters['chi2_p'] < SIGNIFICANT).sum()} of {len(clusters)} with p < 0.05"
    uneven += paper_says(clusters["published"])
    heading(part, f"d  Contributions to chi-square, red if enriched and blue if depleted: {uneven}")


def _starred(clusters: pd.DataFrame, column: str) -> list[str]:
    return [f"{number}{stars(p)}" for number, p in zip(clusters["gene_cluster"], clusters[column], strict=True)]
