"""Table 1 and Tables S1 to S4."""

import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.netnorm.figures.notes import SAW_OUTCOME, remarked
from mutbench.plotting.style import title_of
from mutbench.plotting.tables import MOST_ROWS, table_figure, under_headings

MOST_GENES = 8
HEADINGS = {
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
    """Columns without any value are left out. A long table keeps its footnote for saying that it is cut."""
    shown = table.dropna(axis=1, how="all")
    figure = table_figure(shown.rename(columns=lambda name: HEADINGS.get(name, name.replace("_", " ").capitalize())))
    return remarked(figure, table["cohort"] if len(table) <= MOST_ROWS else [])


def tables1(best_genes: pd.DataFrame) -> Figure:
    rows = [
        {
            "cohort": cohort,
            "folds": own["of_folds"].iloc[0],
            "chosen": _listed(own),
            "published": own["published"].iloc[0],
        }
        for cohort, own in best_genes.groupby("cohort", sort=False)
    ]
    return plain(pd.DataFrame(rows))


def tables3(chosen_parameters: pd.DataFrame) -> Figure:
    columns = chosen_parameters["representation"].map(title_of) + " " + chosen_parameters["parameter"]
    cells = [
        f"{row.median:g} ({row.least:g} to {row.most:g})"
        + f"; paper {row.published_median:g}" * bool(pd.notna(row.published_median))
        for row in chosen_parameters.itertuples()
    ]
    wide = chosen_parameters.assign(column=columns, cell=cells).pivot(index="cohort", columns="column", values="cell")
    wide = wide.reindex(index=chosen_parameters["cohort"].unique(), columns=columns.unique())
    return remarked(table_figure(wide.rename_axis("Cohort").reset_index()), chosen_parameters["cohort"])


def tables4(gene_clusters: pd.DataFrame) -> Figure:
    shown = under_headings(gene_clusters, GENE_CLUSTER_HEADINGS)
    first = gene_clusters.iloc[0]
    return remarked(table_figure(shown), [first["cohort"]], f"{first['cohort']}, k = {first['k']}.", SAW_OUTCOME)


def _listed(genes: pd.DataFrame) -> str:
    named = ", ".join(f"{row.gene} ({row.folds})" for row in genes.head(MOST_GENES).itertuples())
    return named + f" and {len(genes) - MOST_GENES} more" * (len(genes) > MOST_GENES)
