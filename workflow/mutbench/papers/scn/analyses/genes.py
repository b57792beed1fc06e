"""The genes that define each subtype: their effects, subnetwork, overlap, gene sets and mutations."""

import json
from contextlib import suppress

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.names import SIGNIFICANT, SOLUTION
from mutbench.overview.oncoprint import ONCOPRINT_COLUMNS, oncoprint_table
from mutbench.overview.subnetwork import EDGE_COLUMNS, as_graphml, edges_among, laid_out
from mutbench.papers.scn.analyses.subtypes import network_solutions
from mutbench.representations.smoothed import SCN
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.enrichment import enrichment
from mutbench.statistics.sam import sam

SMOOTHING = ("scn", "nbs", "nsqn", "simpnsqn", "ns")
"""The methods whose own features are smoothed genes. Any other is described by `scn` profiles on its network."""
GENE = ["subtype", "rank", "gene", "difference", "auc", "statistic", "q", "mutated_inside", "mutated_outside"]
COLUMNS = {
    "defining_genes": [*SOLUTION, *GENE],
    "subnetwork_genes": ["panel", *SOLUTION, "label", "featured", "patients", *GENE, "x", "y"],
    "subnetwork_edges": EDGE_COLUMNS,
    "overlap": [*SOLUTION, "panel", "members", "genes"],
    "enrichment": [*SOLUTION, "panel", "subtype", "term", "name", "overlap", "list_size", "set_size", "p", "q"],
    "patterns": [*SOLUTION, *ONCOPRINT_COLUMNS],
    "burdens": [*SOLUTION, "subtype", "patients", "median_mutations"],
}


def gene_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame | str]:
    """Tabulate each network method's defining genes and subnetworks, and the rest for the featured method alone."""
    tables = collected(_pieces(inputs), COLUMNS)
    return {**tables, "subnetworks.graphml": as_graphml(tables["subnetwork_genes"], tables["subnetwork_edges"])}


def _pieces(inputs: AnalysisInputs) -> Pieces:
    subtypes = inputs.results("subtypes")
    for name, own in rows_where(network_solutions(inputs), described=True).groupby("cohort", sort=False):
        cohort = inputs.cohort(name)
        for _, solution in own.iterrows():
            if (labels := inputs.labels(subtypes, solution)).nunique() > 1:
                for table, piece in _describe(inputs, cohort, solution, labels):
                    yield table, piece.assign(**solution[[*SOLUTION, "label", "featured"]])


def _describe(inputs: AnalysisInputs, cohort: Cohort, solution: pd.Series, labels: pd.Series) -> Pieces:
    settings, panel, mutations = inputs.settings, solution["panel"], cohort.mutations.loc[labels.index]
    if solution["representation"] in SMOOTHING:
        method = inputs.representation(cohort, *solution[["cohort", "representation", "network", "listed_variant"]])
        method.set_params(**json.loads(solution["parameters"]))
    else:
        method = SCN(inputs.network(solution["network"], cohort))
    profiles = pd.DataFrame(method.fit_transform(mutations), labels.index, method.get_feature_names_out())
    genes = defining_genes(profiles, mutations, labels, settings["permutations"], inputs.seed)
    yield "defining_genes", genes
    for subtype, own in genes.groupby("subtype"):
        top = own.head(settings["subnetwork_genes"]).assign(patients=(labels == subtype).sum())
        edges = edges_among(method.network, list(top["gene"]), title := f"{panel}, subtype {subtype}")
        yield "subnetwork_edges", edges
        yield "subnetwork_genes", laid_out(top.assign(panel=title), edges)
    if not solution["featured"]:
        return
    yield "overlap", overlap(genes).assign(panel=panel)
    if inputs.gene_sets is not None and len(genes):
        lists = pd.crosstab(genes["subtype"], genes["gene"]).reindex(columns=profiles.columns, fill_value=0)
        # The sets may be too few among the network's genes to be tested.
        with suppress(NotEnoughData):
            tests = enrichment(lists, inputs.gene_sets, max_p=SIGNIFICANT).assign(panel=panel)
            yield "enrichment", tests[tests["q"] < SIGNIFICANT].rename(columns={"list": "subtype", "id": "term"})
    frequent = mutations.sum().nlargest(settings["pattern_genes"])
    yield "patterns", oncoprint_table(mutations, list(frequent.index[frequent > 0]), labels, panel)
    burdens = mutations.sum(axis=1).groupby(labels).agg(patients="size", median_mutations="median")
    yield "burdens", burdens.reset_index(names="subtype")


def defining_genes(
    profiles: pd.DataFrame, mutations: pd.DataFrame, labels: pd.Series, permutations: int, seed: int
) -> pd.DataFrame:
    """Return the genes that SAM finds higher in a subtype than in the rest, ranked by the difference of their means.

    A rank statistic ignores size, and so puts a driver's faint echoes in distant genes level with the driver.

    Parameters
    ----------
    profiles, mutations
        Patients by genes, after and before smoothing.
    labels
        Each patient's subtype.

    Returns
    -------
    pandas.DataFrame
        The columns of `GENE`, with a row for each subtype and gene.
    """
    genes = sam(profiles, labels, permutations, seed)
    genes = genes[(genes["q"] < SIGNIFICANT) & (genes["statistic"] > 0)]
    genes = genes.sort_values(["subtype", "difference", "gene"], ascending=[True, False, True], ignore_index=True)
    carriers = mutations.groupby(labels).sum().reindex(columns=profiles.columns, fill_value=0)
    inside = carriers.stack().reindex(pd.MultiIndex.from_frame(genes[["subtype", "gene"]])).to_numpy()
    sizes = labels.value_counts()[genes["subtype"]].to_numpy()
    return genes.assign(
        rank=genes.groupby("subtype").cumcount() + 1,
        mutated_inside=inside / sizes,
        mutated_outside=(carriers.sum()[genes["gene"]].to_numpy() - inside) / (len(labels) - sizes),
    )


def overlap(genes: pd.DataFrame) -> pd.DataFrame:
    """Count the genes that define exactly each combination of subtypes, such as `{1,3}`. The commonest is first."""
    members = genes.groupby("gene")["subtype"].agg(lambda own: "{" + ",".join(own) + "}")
    counts = members.groupby(members.rename("members")).size()
    return counts.sort_values(ascending=False, kind="stable").reset_index(name="genes")
