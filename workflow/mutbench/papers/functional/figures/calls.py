"""The counts of calls, and Figs 1, 3 and 4."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mutbench.papers.functional.figures.marks import FUNCTIONAL, OTHER, SHUFFLED, contrast_bars, null_count
from mutbench.plotting.style import PUBLISHED, NothingToDraw, group_colour, in_order, panels, shared_legend
from mutbench.plotting.tables import table_figure, under_headings

MOST_MUTATED = 19
MOST_FUNCTIONAL = 10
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


def counts(counts: pd.DataFrame) -> Figure:
    return table_figure(under_headings(counts, HEADINGS))


def fig1(genes: pd.DataFrame, tree: pd.DataFrame, tree_patients: pd.DataFrame, tree_groups: pd.DataFrame) -> Figure:
    cohorts = in_order(genes["cohort"])
    figure = Figure(figsize=(10, 2.9 * len(cohorts) + 0.7))
    rows = figure.subplots(len(cohorts), 2, squeeze=False, width_ratios=[2.3, 1])
    for cohort, (left, right) in zip(cohorts, rows, strict=True):
        _tree(left, *(table[table["cohort"] == cohort] for table in (tree, tree_patients, tree_groups)))
        top = genes[genes["cohort"] == cohort].nlargest(MOST_MUTATED, "mutated")
        right.barh(top["gene"], top["mutated"], color=OTHER, label="All mutations")
        _functional_bars(right, top)
        if top["published_share"].notna().any():
            right.plot(top["published_share"] * top["mutated"], top["gene"], label="Published share", **PUBLISHED)
    shared_legend(figure)
    return figure


def _tree(axes: Axes, tree: pd.DataFrame, patients: pd.DataFrame, groups: pd.DataFrame) -> None:
    corners = ["left", "left_height", "left", "height", "right", "height", "right", "right_height"]
    axes.add_collection(
        LineCollection(list(tree[corners].to_numpy().reshape(-1, 4, 2)), colors="#555555", linewidths=0.4)
    )
    unit = (tree["height"].max() or 1) / 12
    axes.vlines(patients.loc[patients["mutated"], "position"], -2.6 * unit, -1.2 * unit, color="black", linewidth=0.6)
    for row in groups.itertuples():
        places = patients.loc[patients["group"] == row.group, "position"]
        axes.broken_barh(
            [(places.min() - 0.5, len(places))], (-0.9 * unit, 0.7 * unit), color=group_colour(row.group - 1)
        )
        # Neighbouring labels take turns on two lines, since a group can be narrower than its label.
        depth = -(3 + 2 * (row.group % 2 == 0)) * unit
        axes.text(
            places.mean(), depth, f"{row.mutated}/{row.patients}\np = {row.p:.2g}", ha="center", va="top", fontsize=7
        )
    axes.set(xlim=(-1, len(patients)), ylim=(-7 * unit, 12.3 * unit))
    axes.set_title(f"{groups['cohort'].iloc[0]}: carriers of {groups['gene'].iloc[0]}")
    axes.set_axis_off()


def _functional_bars(axes: Axes, genes: pd.DataFrame) -> None:
    axes.barh(genes["gene"], genes["functional"], color=FUNCTIONAL, label="Functional")
    axes.plot(genes["shuffled"], genes["gene"], **SHUFFLED)
    axes.set(xlabel="Patients", ylim=(len(genes) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.tick_params(axis="y", labelsize=7, length=0)


def fig3(variant_classes: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    groups = list(variant_classes[variant_classes["shown"]].groupby(["cohort", "gene"], sort=False))
    if not groups:
        raise NothingToDraw("The chosen genes' mutations have no variant classes.")
    most = max(len(rows) for _, rows in groups)
    figure, axes = panels(len(groups), 1 if len(groups) <= 4 else 2, (max(4.5, 0.95 * most + 0.6), 2.5))
    for ((cohort, gene), rows), panel in zip(groups, axes, strict=True):
        contrast_bars(panel, rows, [name.removesuffix("_Mutation").replace("_", " ") for name in rows["variant_class"]])
        panel.set(title=f"{null_count(counts, cohort)}\nCarriers of {gene}")
        panel.set_xlim(-0.6, most - 0.4)
    shared_legend(figure)
    return figure


def fig4(genes: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    top = genes[genes["functional"] > 0].groupby("cohort").head(MOST_FUNCTIONAL)
    if top.empty:
        raise NothingToDraw("No mutation is functional.")
    shared, cohorts = set(top.loc[top["gene"].duplicated(), "gene"]), in_order(top["cohort"])
    figure, axes = panels(len(cohorts), 4, (3.0, 2.5))
    for cohort, panel in zip(cohorts, axes, strict=True):
        own = top[top["cohort"] == cohort]
        _functional_bars(panel, own)
        panel.plot(
            own["functional_left_out"],
            own["gene"],
            "o",
            color="black",
            markersize=3.5,
            fillstyle="none",
            clip_on=False,
            label="With the patient left out",
        )
        panel.set_title(null_count(counts, cohort))
        for gene, label in zip(own["gene"], panel.get_yticklabels(), strict=True):
            label.set_fontweight("bold" if gene in shared else "normal")
    shared_legend(figure)
    return figure
