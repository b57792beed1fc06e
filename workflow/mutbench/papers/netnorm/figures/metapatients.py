"""Fig 9: what sets the subtypes of one cohort apart."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import PowerNorm, SymLogNorm
from matplotlib.figure import Figure

from mutbench.papers.netnorm.figures.notes import SAW_OUTCOME, remarked
from mutbench.plotting.distributions import boxes
from mutbench.plotting.kaplan_meier import draw_kaplan_meier
from mutbench.plotting.style import heading, stars, subtype_colour

LABELLED_WIDTH = 0.012


def fig9(
    gene_clusters: pd.DataFrame,
    clustered_genes: pd.DataFrame,
    metapatients: pd.DataFrame,
    gene_cluster_contributions: pd.DataFrame,
    subtype_burden: pd.DataFrame,
    metapatient_curves: pd.DataFrame,
) -> Figure:
    figure = Figure(figsize=(9, 10))
    parts: Any = figure.subfigures(4, height_ratios=[3.3, 2.1, 1.7, 2.2])
    top, matrix, replication, tests = parts
    survival, counts = top.subfigures(1, 2)
    cohort, subtypes = gene_clusters["cohort"].iloc[0], sorted(subtype_burden["subtype"].unique(), key=int)
    if len(metapatient_curves):
        draw_kaplan_meier(survival, metapatient_curves, 1)
    heading(survival, "a  Survival" + ": no data" * metapatient_curves.empty)
    _burden(counts, subtype_burden, subtypes)
    _metapatients(
        matrix, metapatients.pivot(index="subtype", columns="gene", values="weight").loc[subtypes], clustered_genes
    )
    heading(matrix, f"b  Metapatients of {cohort} at k = {gene_clusters['k'].iloc[0]}, on {len(clustered_genes)} genes")
    _replication(replication, clustered_genes, gene_clusters)
    by_cluster = gene_cluster_contributions.pivot(index="subtype", columns="gene_cluster", values="contribution")
    _contributions(tests, by_cluster.loc[subtypes], gene_clusters)
    return remarked(figure, [cohort], SAW_OUTCOME)


def _burden(part: Any, burden: pd.DataFrame, subtypes: list[str]) -> None:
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


def _metapatients(part: Any, weights: pd.DataFrame, genes: pd.DataFrame) -> None:
    axes = part.subplots()
    # A few genes weigh far more than the rest, which a linear scale would leave blank.
    image = axes.imshow(
        weights[genes["gene"]], aspect="auto", cmap="Purples", norm=PowerNorm(0.5), interpolation="none"
    )
    sizes = genes.groupby("gene_cluster").size()
    ends = sizes.cumsum() - 0.5
    axes.vlines(ends[:-1], -0.5, len(weights) - 0.5, color="black", linewidth=0.3)
    ticks: dict[int, float] = {}
    for number, centre in (ends - sizes / 2)[sizes.sort_values(ascending=False, kind="stable").index].items():
        if all(abs(centre - taken) > 2 * LABELLED_WIDTH * len(genes) for taken in ticks.values()):
            ticks[number] = centre
    axes.set_xticks(list(ticks.values()), ticks, fontsize=7)
    axes.set_yticks(range(len(weights)), weights.index)
    axes.set(xlabel="Genes, by gene cluster (numbered from the left)", ylabel="Subtype")
    part.colorbar(image, label="Weight", pad=0.01)


def _replication(part: Any, genes: pd.DataFrame, clusters: pd.DataFrame) -> None:
    timed = genes.dropna(subset="replication_time").groupby("gene_cluster")["replication_time"]
    heading(part, "c  Replication time" + ": none known for these genes (`replication_times:`)" * (not timed.ngroups))
    if timed.ngroups:
        axes = part.subplots()
        boxes(axes, dict(list(timed)), ["#999999"] * timed.ngroups)
        axes.set_xticks(clusters["gene_cluster"], _starred(clusters, "late_p"))
        axes.set(xlabel="Gene cluster", ylabel="Early to late", xlim=(0.5, len(clusters) + 0.5))


def _contributions(part: Any, contributions: pd.DataFrame, clusters: pd.DataFrame) -> None:
    axes, values = part.subplots(), contributions.to_numpy(float)
    most = np.nanmax(np.abs(values), initial=10)
    norm = SymLogNorm(4, vmin=-most, vmax=most)
    axes.imshow(values, aspect="auto", cmap="RdBu_r", norm=norm)
    for row, column in np.argwhere(np.isfinite(values)):
        value = values[row, column]
        colour = "white" if abs(norm(value) - 0.5) > 0.3 else "black"
        axes.text(column, row, f"{abs(value):.0f}", ha="center", va="center", fontsize=6.5, color=colour)
    axes.set_xticks(range(len(clusters)), _starred(clusters, "chi2_p"))
    axes.set_yticks(range(len(values)), contributions.index)
    axes.set(xlabel="Gene cluster", ylabel="Subtype")
    published = "".join(f" (paper: {text})" for text in clusters["published"].dropna().unique())
    uneven = f"{(clusters['chi2_p'] < 0.05).sum()} of {len(clusters)} with p < 0.05{published}"
    heading(part, f"d  Contributions to chi-square, red if enriched and blue if depleted: {uneven}")


def _starred(clusters: pd.DataFrame, column: str) -> list[str]:
    return [f"{number}{stars(p)}" for number, p in zip(clusters["gene_cluster"], clusters[column], strict=True)]
