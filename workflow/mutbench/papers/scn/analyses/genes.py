"""The genes that define each subtype: their effects, subnetwork, overlap, gene sets and mutations."""

import json
from typing import Any

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.gene_sets import GeneSets
from mutbench.data.network import Network
from mutbench.errors import NotEnoughData
from mutbench.names import SIGNIFICANT, SOLUTION
from mutbench.overview.oncoprint import ONCOPRINT_COLUMNS, oncoprint_table
from mutbench.overview.subnetwork import EDGE_COLUMNS, as_graphml, edges_among, laid_out
from mutbench.papers.scn.analyses.solutions import network_solutions, panel_of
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


def gene_tables(inputs: AnalysisInputs) -> dict[str, Any]:
    solutions, subtypes = rows_where(network_solutions(inputs), described=True), inputs.results("subtypes")

    def pieces() -> Pieces:
        for name, own in solutions.groupby("cohort", sort=False):
            cohort = inputs.cohort(name)
            for _, solution in own.iterrows():
                labels = inputs.labels(subtypes, solution)
                if labels.nunique() > 1:
                    for table, piece in _describe(inputs, cohort, solution, labels):
                        yield table, piece.assign(**solution[[*SOLUTION, "label", "featured"]])

    tables = collected(pieces(), COLUMNS)
    return tables | {"subnetworks.graphml": as_graphml(tables["subnetwork_genes"], tables["subnetwork_edges"])}


def _describe(inputs: AnalysisInputs, cohort: Cohort, solution: pd.Series, labels: pd.Series) -> Pieces:
    settings, panel, mutations = inputs.settings, panel_of(solution), cohort.mutations.loc[labels.index]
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
        yield from subnetwork(top, method.network, f"{panel}, subtype {subtype}")
    if not solution["featured"]:
        return
    yield "overlap", overlap(genes).assign(panel=panel)
    if inputs.gene_sets is not None and len(genes):
        lists = (
            genes.groupby(["subtype", "gene"])
            .size()
            .unstack(fill_value=0)
            .reindex(columns=profiles.columns, fill_value=0)
        )
        yield "enrichment", enriched(lists, inputs.gene_sets).assign(panel=panel)
    frequent = mutations.sum().nlargest(settings["pattern_genes"])
    yield "patterns", oncoprint_table(mutations, list(frequent.index[frequent > 0]), labels, panel)
    burdens = mutations.sum(axis=1).groupby(labels).agg(patients="size", median_mutations="median")
    yield "burdens", burdens.reset_index(names="subtype")


def defining_genes(
    profiles: pd.DataFrame, mutations: pd.DataFrame, labels: pd.Series, permutations: int, seed: int
) -> pd.DataFrame:
    """The genes that SAM finds higher in a subtype than in the rest, ranked by the difference of their means.

    A rank statistic ignores size, and so puts a driver's faint echoes in distant genes level with the driver.
    """
    genes = sam(profiles, labels, permutations, seed)
    genes = genes[(genes["q"] < SIGNIFICANT) & (genes["statistic"] > 0)]
    genes = genes.sort_values(["subtype", "difference", "gene"], ascending=[True, False, True], ignore_index=True)
    carriers = mutations.groupby(labels).sum().reindex(columns=profiles.columns, fill_value=0)
    inside = carriers.to_numpy()[
        carriers.index.get_indexer(genes["subtype"]), carriers.columns.get_indexer(genes["gene"])
    ]
    sizes = labels.value_counts()[genes["subtype"]].to_numpy()
    return genes.assign(
        rank=genes.groupby("subtype").cumcount() + 1,
        mutated_inside=inside / sizes,
        mutated_outside=(carriers.sum()[genes["gene"]].to_numpy() - inside) / (len(labels) - sizes),
    )


def subnetwork(genes: pd.DataFrame, network: Network, panel: str) -> Pieces:
    edges = edges_among(network, list(genes["gene"]), panel)
    yield "subnetwork_edges", edges
    yield "subnetwork_genes", laid_out(genes.assign(panel=panel), edges)


def overlap(genes: pd.DataFrame) -> pd.DataFrame:
    """How many genes define exactly each combination of subtypes, written as in `{1,3}`. The commonest is first."""
    members = genes.groupby("gene")["subtype"].agg(lambda own: "{" + ",".join(own) + "}")
    counts = members.groupby(members.rename("members")).size()
    return counts.sort_values(ascending=False, kind="stable").reset_index(name="genes")


def enriched(lists: pd.DataFrame, gene_sets: GeneSets) -> pd.DataFrame:
    """The sets with q < 0.05 against the network's genes. None if the sets are too few among those to be tested."""
    try:
        tests = enrichment(lists, gene_sets, max_p=SIGNIFICANT)
    except NotEnoughData:
        return pd.DataFrame()
    return tests[tests["q"] < SIGNIFICANT].rename(columns={"list": "subtype", "id": "term"})
