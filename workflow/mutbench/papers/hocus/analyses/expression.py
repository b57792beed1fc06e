"""The connected genes whose expression sets the cluster with the poorest survival apart."""

import pandas as pd

from mutbench.data.network import Network
from mutbench.overview.subnetwork import EDGE_COLUMNS, as_graphml, edges_among, laid_out
from mutbench.overview.subtype_survival import SMALLEST_SUBTYPE
from mutbench.papers.hocus.analyses.series import each_solution
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.sam import sam

MOST_GENES_DRAWN = 45
GENE_COLUMNS = ["panel", "logrank_p", "subtype", "patients", "others", "gene", "statistic", "auc", "q"]
COLUMNS = {
    "differential": [*GENE_COLUMNS, "selected"],
    "subnetwork_genes": [*GENE_COLUMNS, "x", "y"],
    "subnetwork_edges": EDGE_COLUMNS,
}


def poor_cluster_subnetworks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame | str]:
    tables = collected(_pieces(inputs), COLUMNS)
    return {**tables, "subnetworks.graphml": as_graphml(tables["subnetwork_genes"], tables["subnetwork_edges"])}


def strongest_edges(network: Network, strengths: pd.Series, panel: str, most: int = MOST_GENES_DRAWN) -> pd.DataFrame:
    """The edges among at most `most` of the genes of `strengths`, taken in the order of their weaker end."""
    edges = edges_among(network, list(strengths.index), panel)
    weaker = pd.concat([edges[end].map(strengths) for end in ("first", "second")], axis=1).min(axis=1)
    genes: set[str] = set()
    for ends in edges.loc[weaker.sort_values(ascending=False, kind="stable").index, ["first", "second"]].to_numpy():
        if len(genes.union(ends)) <= most:
            genes.update(ends)
    return edges_among(network, list(genes), panel)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    network = next(map(inputs.network, inputs.fixed_networks), None)
    prognosis = inputs.table("prognosis")
    for solution, cohort, labels in each_solution(inputs):
        panel, expression = solution["panel"], cohort.layers["expression"]
        if (ranked := rows_where(prognosis, panel=panel)).empty:
            continue
        poorest = ranked["subtype"].iloc[-1]
        inside = labels[labels.index.isin(expression.index)] == poorest
        if min(inside.sum(), (~inside).sum()) < SMALLEST_SUBTYPE:
            continue
        genes = sam(expression.loc[inside.index].dropna(axis=1), inside, seed=inputs.seed)
        genes = genes[genes["subtype"]].assign(
            panel=panel, logrank_p=solution["p"], subtype=poorest, patients=inside.sum(), others=(~inside).sum()
        )
        strengths = genes.set_index("gene")["statistic"].abs()
        selected = strengths[strengths > strengths.mean() + strengths.std()]
        yield "differential", genes.assign(selected=genes["gene"].isin(selected.index))
        if network is not None and len(edges := strongest_edges(network, selected, panel)):
            yield "subnetwork_edges", edges
            yield "subnetwork_genes", laid_out(genes[genes["gene"].isin([*edges["first"], *edges["second"]])], edges)
