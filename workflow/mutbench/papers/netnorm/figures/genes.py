"""Figs 4 and 5: selected genes, and their proxy mutations."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.papers.netnorm.figures.concordance import condition_boxes
from mutbench.papers.netnorm.figures.notes import remarked
from mutbench.plotting.distributions import boxes
from mutbench.plotting.style import GUIDE, NothingToDraw, colour_of, in_order, stars

MOST_GENES = 40
COLOURS = {"real": "#000000", "proxy": "#D55E00", "removed": "#56B4E9", "none": "#AAAAAA"}


def fig4(
    gene_models: pd.DataFrame, frequent_genes: pd.DataFrame, gene_coefficients: pd.DataFrame, proxy_genes: pd.DataFrame
) -> Figure:
    if frequent_genes.empty:
        raise NothingToDraw("No gene was selected in at least half of the folds.")
    width = max(6.0, 0.24 * min(gene_models["genes"].max(), MOST_GENES) + 2.2)
    heights = np.where(gene_models["genes"] > 0, 3.9, 0.5)
    figure = Figure(figsize=(width, heights.sum() + 0.9))
    parts: Any = figure.subfigures(len(gene_models), squeeze=False, height_ratios=heights)
    for part, model in zip(parts.flat, gene_models.itertuples(), strict=True):
        title = f"{model.cohort}, k = {model.k}. Frequent genes: {model.genes}; proxy genes: {model.proxy_genes}"
        title += f" (first {MOST_GENES} shown)" * (model.genes > MOST_GENES)
        part.suptitle(title + f"\nPaper: {model.published}" * bool(pd.notna(model.published)), fontsize=9)
        if model.genes:
            own = [table[table["cohort"] == model.cohort] for table in (frequent_genes, gene_coefficients, proxy_genes)]
            _selected(part, own[0].head(MOST_GENES), own[1], own[2].set_index("gene")["null_p"], model.folds)
    return remarked(figure, gene_models["cohort"])


def fig5(burden_halves: pd.DataFrame, burden_halves_tests: pd.DataFrame, neighbourhood_burden: pd.DataFrame) -> Figure:
    genes = list(neighbourhood_burden.groupby("gene", sort=False))
    figure = Figure(figsize=(4 + 3.3 * len(genes), 3.9))
    halves, *scatters = figure.subplots(1, 1 + len(genes), squeeze=False).flat
    condition_boxes(halves, burden_halves, burden_halves_tests)
    variants = list(burden_halves.drop_duplicates("condition")["variant"])
    for half in in_order(variants):
        place = variants.index(half) + (variants.count(half) - 1) / 2
        halves.annotate(
            f"{half.capitalize()} mutations", (place, 1), xycoords=("data", "axes fraction"), ha="center", va="bottom"
        )
    halves.axvline(variants.count(variants[0]) - 0.5, color="#DDDDDD", linewidth=0.6)
    halves.set_title("")
    halves.set_title(
        f"a  {burden_halves['cohort'].iloc[0]}, by halves of burden", loc="left", fontweight="bold", pad=16
    )
    for (_, patients), scatter in zip(genes, scatters, strict=True):
        _neighbourhood(scatter, patients)
    return remarked(figure, burden_halves["cohort"], "No patient has fewer than k mutations." * (not genes))


def _selected(part: Any, genes: pd.DataFrame, coefficients: pd.DataFrame, null_p: pd.Series, folds: int) -> None:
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
        spots = own.groupby(["mutations", "mutated_neighbours"]).size().reset_index(name="patients")
        axes.scatter(
            spots["mutations"],
            spots["mutated_neighbours"],
            9 * spots["patients"],
            color=COLOURS[status],
            marker=marker,
            alpha=0.7,
            linewidths=0.7,
        )
        axes.plot([], [], marker, color=COLOURS[status], markersize=4, label=f"{label} ({len(own)})")
    line = patients.sort_values("mutations")
    axes.plot(line["mutations"], line["expected"], color="black", linewidth=0.9)
    axes.set(xlabel="Mutated genes", ylabel=f"Mutated neighbours of {gene}")
    axes.locator_params(integer=True, nbins=6)
    axes.set_title(f"b  {gene}, in patients below k = {k}", loc="left", fontweight="bold", pad=16)
    axes.set_ylim(top=1.3 * patients["mutated_neighbours"].max() + 0.1)
    axes.legend(loc="upper left", handletextpad=0)
