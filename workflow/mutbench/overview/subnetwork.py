"""Small gene networks as tidy tables, laid out for drawing, and as GraphML for Cytoscape."""

from collections.abc import Sequence

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.network import Network

EDGE_COLUMNS = ["panel", "first", "second"]


def edges_among(network: Network, genes: Sequence[str], panel: str) -> pd.DataFrame:
    """Return the network's edges between these genes, each once, as `EDGE_COLUMNS`."""
    positions = np.flatnonzero(network.genes.isin(genes))
    edges = sparse.triu(network.adjacency[positions][:, positions], format="coo")
    names = network.genes[positions]
    return pd.DataFrame({"panel": panel, "first": names[edges.row], "second": names[edges.col]})


def laid_out(nodes: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """Add `x` and `y` to `nodes` (`panel`, `gene`), for `plotting.subnetwork`. Unconnected genes line the bottom."""
    places: dict[tuple[str, str], Sequence[float]] = {}
    for panel, own in nodes.groupby("panel", sort=False):
        graph = nx.from_pandas_edgelist(edges[edges["panel"] == panel].sort_values(EDGE_COLUMNS), "first", "second")
        # A fixed distance between components keeps them apart without squeezing each into a dot.
        steps = dict(nx.all_pairs_shortest_path_length(graph))
        apart = max((max(row.values()) for row in steps.values()), default=0) / 2 + 2
        distances = {gene: {other: steps[gene].get(other, apart) for other in graph} for gene in graph}
        layout = nx.kamada_kawai_layout(graph, dist=distances) if len(graph) else {}
        alone = [gene for gene in own["gene"] if gene not in layout]
        layout |= {gene: (number % 7 / 3 - 1, -1.3 - 0.2 * (number // 7)) for number, gene in enumerate(alone)}
        places |= {(panel, gene): place for gene, place in layout.items()}
    xy = np.array([places[key] for key in zip(nodes["panel"], nodes["gene"], strict=True)]).reshape(-1, 2)
    return nodes.assign(x=xy[:, 0].round(3), y=xy[:, 1].round(3))


def as_graphml(nodes: pd.DataFrame, edges: pd.DataFrame) -> str:
    """Write one graph with a separate copy of a gene for each panel. Every column becomes an attribute."""
    graph = nx.Graph()
    for row in nodes.to_dict("records"):
        known = {name: value for name, value in row.items() if pd.notna(value)}
        graph.add_node(f"{row['panel']}: {row['gene']}", name=row["gene"], **known)
    for row in edges.to_dict("records"):
        graph.add_edge(f"{row['panel']}: {row['first']}", f"{row['panel']}: {row['second']}", **row)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(graph), ""])
