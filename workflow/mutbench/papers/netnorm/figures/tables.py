"""Table 1 and Tables S1 to S4."""

import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.netnorm.figures.remarks import SAW_OUTCOME, remarked
from mutbench.plotting.style import title_of
from mutbench.plotting.tables import MOST_ROWS, table_figure, under_headings

MOST_GENES = 8
HEADINGS = {
    "with_survival": "With outcome",
    "genes": "Mutated genes",
    "published_patients": "Paper's patients",
    "published_events": "Paper's deaths",
    "published_median": "Paper's median",
    "published": "Paper",
}
GENE_CLUSTER_HEADINGS = {
    "gene_cluster": "Cluster",
    "genes": "Size",
    "leading_genes": "Most variable genes",
    "density": "Density",
    "proxy_share": "Proxy share",
    "tested_genes": "Genes tested",
    "chi2_p": "Chi-square p",
    "enriched_in": "Enriched in subtype",
    "late_p": "Late replication p",
    "gene_sets": "Enriched gene sets",
}


def plain(table: pd.DataFrame) -> Figure:
    """Draw a table's columns that have any value. A long table keeps its footnote for saying that it is cut."""
    shown = table.dropna(axis=1, how="all")
    figure = table_figure(shown.rename(columns=lambda name: HEADINGS.get(name, name.replace("_", " ").capitalize())))
    return remarked(figure, table["cohort"] if len(table) <= MOST_ROWS else [])


def tables1(best_genes: pd.DataFrame) -> Figure:
    """List each cohort's best single genes."""
    counted = best_genes.assign(gene=[f"{row.gene} ({row.folds})" for row in best_genes.itertuples()])
    cohorts = counted.groupby("cohort", sort=False)
    table = cohorts.agg(folds=("of_folds", "first"), chosen=("gene", _listed), published=("published", "first"))
    return plain(table.reset_index())


def tables3(chosen_parameters: pd.DataFrame) -> Figure:
    """Give each method's parameter a column, with the median, the range and the paper's median in each cell."""
    cells: dict[str, dict[str, str]] = {cohort: {} for cohort in chosen_parameters["cohort"]}
    for row in chosen_parameters.itertuples():
        paper = f"; paper {row.published_median:g}" if pd.notna(row.published_median) else ""
        column = f"{title_of(row.representation)} {row.parameter}"
        cells[row.cohort][column] = f"{row.median:g} ({row.least:g} to {row.most:g}){paper}"
    return remarked(table_figure(pd.DataFrame(cells).T.reset_index(names="Cohort")), cells)


def tables4(gene_clusters: pd.DataFrame) -> Figure:
    """List the gene clusters of Fig 9."""
    shown = under_headings(gene_clusters, GENE_CLUSTER_HEADINGS)
    first = gene_clusters.iloc[0]
    return remarked(table_figure(shown), [first["cohort"]], f"{first['cohort']}, k = {first['k']}.", SAW_OUTCOME)


def _listed(genes: pd.Series) -> str:
    named = ", ".join(genes.head(MOST_GENES))
    return f"{named} and {len(genes) - MOST_GENES} more" if len(genes) > MOST_GENES else named
