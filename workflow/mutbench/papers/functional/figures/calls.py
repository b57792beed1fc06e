"""The counts of calls, and Figs 1, 3, 4 and 7."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mutbench.papers.functional.published import TOP_GENES
from mutbench.plotting.style import (
    PUBLISHED,
    NothingToDraw,
    colour_of,
    footnote,
    group_colour,
    in_order,
    minus_log10,
    panels,
    shared_legend,
)
from mutbench.plotting.subnetwork import draw_subnetwork
from mutbench.plotting.tables import table_figure, under_headings
from mutbench.results.collecting import rows_where

MOST_MUTATED = 19
HEADINGS = {
    "cohort": "Cohort",
    "patients": "Patients",
    "published_patients": "Paper's patients",
    "expression_genes": "Expression genes",
    "genes_used": "Genes used",
    "mutations": "Mutations",
    "functional": "Paper's test",
    "shuffled": "Shuffled",
    "functional_left_out": "Patient left out",
    "shuffled_left_out": "Left out, shuffled",
    "skipped": "Skipped",
}
STRENGTH = LinearSegmentedColormap.from_list("strength", ["#F0C8B4", "#CC3311", "#550000"])
FUNCTIONAL, OTHER = colour_of("functional"), "#CCCCCC"


def counts(counts: pd.DataFrame) -> Figure:
    """Draw the table of calls with real and with shuffled expression."""
    return table_figure(under_headings(counts, HEADINGS))


def fig1(genes: pd.DataFrame, tree: pd.DataFrame, tree_patients: pd.DataFrame, tree_groups: pd.DataFrame) -> Figure:
    """Draw each cohort's tree of expression beside its most mutated genes."""
    cohorts = genes.groupby("cohort", sort=False)
    figure = Figure(figsize=(10, 2.9 * len(cohorts) + 0.7))
    rows = figure.subplots(len(cohorts), 2, squeeze=False, width_ratios=[2.3, 1])
    for (cohort, own), (left, right) in zip(cohorts, rows, strict=True):
        _tree(left, *(table[table["cohort"] == cohort] for table in (tree, tree_patients, tree_groups)))
        top = own.nlargest(MOST_MUTATED, "mutated")
        right.barh(top["gene"], top["mutated"], color=OTHER, label="All mutations")
        _functional_bars(right, top)
        if top["published_share"].notna().any():
            right.plot(top["published_share"] * top["mutated"], top["gene"], label="Published share", **PUBLISHED)
    shared_legend(figure)
    return figure


def _tree(axes: Axes, tree: pd.DataFrame, patients: pd.DataFrame, groups: pd.DataFrame) -> None:
    corners = ["left", "left_height", "left", "height", "right", "height", "right", "right_height"]
    axes.add_collection(LineCollection(list(tree[corners].to_numpy().reshape(-1, 4, 2)), color="#555555", lw=0.4))
    unit = (tree["height"].max() or 1) / 12
    axes.vlines(patients.loc[patients["mutated"], "position"], -2.6 * unit, -1.2 * unit, color="black", linewidth=0.6)
    for row in groups.itertuples():
        places = patients.loc[patients["group"] == row.group, "position"]
        axes.bar(places.mean(), 0.7 * unit, len(places), -0.9 * unit, color=group_colour(row.group - 1))
        # Neighbouring labels take turns on two lines, since a group can be narrower than its label.
        depth, label = -3 if row.group % 2 else -5, f"{row.mutated}/{row.patients}\np = {row.p:.2g}"
        axes.text(places.mean(), depth * unit, label, ha="center", va="top", fontsize=7)
    axes.set(xlim=(-1, len(patients)), ylim=(-7 * unit, 12.3 * unit))
    axes.set_title(f"{groups['cohort'].iloc[0]}: carriers of {groups['gene'].iloc[0]}")
    axes.set_axis_off()


def _functional_bars(axes: Axes, genes: pd.DataFrame) -> None:
    axes.barh(genes["gene"], genes["functional"], color=FUNCTIONAL, label="Functional")
    shuffled_marks(axes, genes["shuffled"])
    axes.set_xlabel("Patients")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.tick_params(axis="y", labelsize=7, length=0)


def fig3(variant_classes: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    """Draw the variant classes of one gene's functional and other mutations, in each cohort."""
    groups = list(variant_classes[variant_classes["shown"]].groupby(["cohort", "gene"], sort=False))
    if not groups:
        raise NothingToDraw("The chosen genes' mutations have no variant classes.")
    most = max(len(rows) for _, rows in groups)
    figure, axes = panels(len(groups), 1 if len(groups) <= 4 else 2, (max(4.5, 0.95 * most + 0.6), 2.5))
    for ((cohort, gene), rows), panel in zip(groups, axes, strict=True):
        contrast_bars(panel, rows, [name.removesuffix("_Mutation").replace("_", " ") for name in rows["variant_class"]])
        panel.set(title=f"{null_count(counts, cohort)}\nCarriers of {gene}", xlim=(-0.6, most - 0.4))
    shared_legend(figure)
    return figure


def fig4(genes: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    """Draw the genes with the most functional mutations in each cohort."""
    top = genes[genes["functional"] > 0].groupby("cohort").head(TOP_GENES)
    if top.empty:
        raise NothingToDraw("No mutation is functional.")
    shared, cohorts = set(top.loc[top["gene"].duplicated(), "gene"]), top.groupby("cohort", sort=False)
    figure, axes = panels(len(cohorts), 4, (3.0, 2.5))
    for (cohort, own), panel in zip(cohorts, axes, strict=True):
        _functional_bars(panel, own)
        left_out = own["functional_left_out"]
        panel.plot(left_out, own["gene"], "ko", ms=3.5, mfc="none", clip_on=False, label="With the patient left out")
        panel.set_title(null_count(counts, cohort))
        for gene, label in zip(own["gene"], panel.get_yticklabels(), strict=True):
            label.set_fontweight("bold" if gene in shared else "normal")
    shared_legend(figure)
    return figure


def fig7(cooccurring_genes: pd.DataFrame, cooccurrence: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    """Draw each cohort's network of functional mutations that occur together."""
    cohorts = in_order(cooccurring_genes["panel"])
    figure, axes = panels(len(cohorts), 3, (4.6, 4.4))
    cooccurrence = cooccurrence.assign(strength=minus_log10(cooccurrence["p"]))
    scale = ScalarMappable(Normalize(0, cooccurrence["strength"].max()), STRENGTH)
    for cohort, panel in zip(cohorts, axes, strict=True):
        joined, own = rows_where(cooccurring_genes, panel=cohort), rows_where(cooccurrence, panel=cohort)
        drawn = joined.dropna(subset="x")
        among = own[own["first"].isin(drawn["gene"]) & own["second"].isin(drawn["gene"])]
        sizes = 10 + 70 * drawn["functional"] / cooccurring_genes["functional"].max()
        draw_subnetwork(panel, drawn, among, s=sizes, color=FUNCTIONAL)
        panel.collections[0].set(color=scale.to_rgba(among["strength"].to_numpy()), linewidth=1)
        panel.set_title(f"{null_count(counts, cohort)}\n{len(joined):,} genes, {len(own):,} edges")
    figure.colorbar(scale, ax=axes, label="-log10 p", shrink=0.5, aspect=30)
    if missing := [cohort for cohort in counts["cohort"] if cohort not in cohorts]:
        footnote(figure, f"No edge in {', '.join(missing)}.")
    return figure


def shuffled_marks(axes: Axes, values: pd.Series) -> None:
    """Mark each horizontal bar's value with shuffled expression, and put the first bar at the top."""
    axes.plot(values, range(len(values)), "k|", ms=8, mew=1.3, clip_on=False, label="With shuffled expression")
    axes.set_ylim(len(values) - 0.4, -0.6)


def null_count(counts: pd.DataFrame, cohort: str) -> str:
    """Return a title with a cohort's number of calls, and that with shuffled expression."""
    row = counts.set_index("cohort").loc[cohort]
    return f"{cohort}: {row['functional']:,.0f} calls, {row['shuffled']:,.0f} if shuffled"


def contrast_bars(axes: Axes, rows: pd.DataFrame, labels: list[str]) -> None:
    """Draw a pair of bars for each row of `analyses.calls.contrast`, with its counts and p-value."""
    places = np.arange(len(rows))
    for shift, kind, colour in (-0.2, "functional", FUNCTIONAL), (0.2, "other", OTHER):
        axes.bar(places + shift, 100 * rows[f"{kind}_with"] / rows[kind], 0.38, color=colour, label=kind.capitalize())
        if rows[f"published_{kind}"].notna().any():
            axes.plot(places + shift, 100 * rows[f"published_{kind}"], label="Published", **PUBLISHED)
    ticks = [
        f"{label}\n{row.functional_with}/{row.functional}, {row.other_with}/{row.other}\n"
        + ("no test" if np.isnan(row.p) else f"p = {row.p:.2g}")
        for label, row in zip(labels, rows.itertuples(), strict=True)
    ]
    axes.set_xticks(places, ticks, fontsize=7)
    axes.set(ylabel="Carriers (%)", xlim=(-0.6, len(rows) - 0.4), ylim=(0, max(axes.get_ylim()[1] * 1.08, 1)))
