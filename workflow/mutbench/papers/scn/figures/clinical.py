"""Tables 1 and 2, Fig 2 and the S1 File."""

import itertools

import pandas as pd
from matplotlib.figure import Figure

from mutbench.names import SIGNIFICANT
from mutbench.plotting import style
from mutbench.plotting.style import PUBLISHED, group_colour, in_order, minus_log10, shared_legend
from mutbench.plotting.tables import cell_text, table_figure

SIZES = {
    "patients": "Patients",
    "genes": "Mutated genes",
    "expression_samples": "Expression samples",
    "expression_genes": "Expression genes",
}
METHOD = {"cohort": "Cohort", "clusters": "Subtypes", "label": "Method", "clusterer": "Clusterer"}
CLUSTERS = {"largest_share": "Largest share", "pac": "PAC"}
TESTS = {"logrank_p": "Outcome", "published_p": "Paper's survival", "grade_p": "Grade", "stage_p": "Stage"}


def table1(sizes: pd.DataFrame) -> Figure:
    """List the sizes of each cohort's data, with the paper's in brackets."""
    table = pd.DataFrame({"Cohort": sizes["cohort"]})
    for size, heading in SIZES.items():
        published = sizes[f"published_{size}"].map(lambda value: f" ({value:,.0f})" if pd.notna(value) else "")
        table[heading] = sizes[size].map(cell_text) + published
    table["Co-expression edges"], table["Mutations inside (%)"] = sizes["edges"], (100 * sizes["share_inside"]).round()
    return table_figure(table.dropna(axis=1, how="all"))


def table2(tests: pd.DataFrame) -> Figure:
    """List the tests of each method's subtypes, with the significant ones in bold."""
    headings = METHOD | CLUSTERS | TESTS
    table = tests.loc[tests["in_table"], list(headings)].dropna(axis=1, how="all")
    bold = (table.filter(TESTS) < SIGNIFICANT).reindex(columns=table.columns, fill_value=False)
    return table_figure(table.round(dict.fromkeys(CLUSTERS, 2)).rename(columns=headings), bold=bold)


def fig2(tests: pd.DataFrame) -> Figure:
    """Draw Table 2's log-rank p-values as bars, with stars at the paper's."""
    labels, clusterers = in_order(tests["label"]), in_order(tests["clusterer"])
    figure, cohorts = _panels(tests[tests["in_table"]])
    width = 0.8 / len(labels)
    for rows, axes in cohorts:
        for label, own in rows.groupby("label", sort=False):
            number = labels.index(label)
            places = own["clusterer"].map(clusterers.index) + width * (number - (len(labels) - 1) / 2)
            axes.bar(places, minus_log10(own["logrank_p"]), 0.92 * width, color=group_colour(number), label=label)
            if own["published_p"].notna().any():
                axes.plot(places, minus_log10(own["published_p"]), label="Published", mec="white", mew=0.4, **PUBLISHED)
        axes.set_xticks(range(len(clusterers)), clusterers)
        axes.set_title(f"{rows['cohort'].iloc[0]}, {rows['clusters'].iloc[0]} subtypes")
    shared_legend(figure)
    return figure


def s1(tests: pd.DataFrame) -> Figure:
    """Draw each method's log-rank p-value against the number of subtypes."""
    labels = in_order(tests["label"])
    styles = dict(zip(in_order(tests["clusterer"]), itertools.cycle([".:", ".-"])))
    figure, cohorts = _panels(tests)
    for rows, axes in cohorts:
        for (label, clusterer), own in rows.groupby(["label", "clusterer"], sort=False):
            heights = minus_log10(own["logrank_p"].mask(own["degenerate"]))
            colour = group_colour(labels.index(label))
            axes.plot(own["clusters"], heights, styles[clusterer], color=colour, label=f"{label}, {clusterer}")
        axes.set(title=rows["cohort"].iloc[0], xlabel="Subtypes", xticks=rows["clusters"].unique())
        axes.set_ylim(bottom=0)
    shared_legend(figure, 2.6)
    return figure


def _panels(tests: pd.DataFrame) -> tuple[Figure, style.Groups]:
    """Make one for each cohort that has a test of survival."""
    tested = tests[tests.groupby("cohort")["logrank_p"].transform("count") > 0]
    if tested.empty:
        raise style.NothingToDraw("No cohort has both netNMF subtypes and events.")
    figure, cohorts = style.grouped_figure(tested, "cohort", 4, (2.9, 2.6))
    for axes in figure.axes:
        style.significance_line(axes)
        axes.set_ylabel("-log10 p")
    return figure, cohorts
