"""The network of genes whose functional mutations occur in the same patients."""

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.numerics.fisher import fisher_greater
from mutbench.overview.subnetwork import laid_out
from mutbench.results.collecting import Pieces

LEAST_SHARED = 2
"""Two genes that are each functional once, in the same patient, would otherwise pass in any large cohort."""
DRAWN_GENES = 40


def cooccurrence(functional: pd.DataFrame, patients: int, level: float, panel: str) -> Pieces:
    """From the `patient` and `gene` of each functional mutation. Only the genes to draw get `x` and `y`."""
    if functional.empty:
        return
    rows, (columns, genes) = pd.factorize(functional["patient"])[0], pd.factorize(functional["gene"], sort=True)
    matrix = sparse.csr_array((np.ones(len(rows), int), (rows, columns)))
    counts, pairs = matrix.sum(axis=0), sparse.triu(matrix.T @ matrix, k=1, format="coo")
    p = fisher_greater(pairs.data, counts[pairs.row], counts[pairs.col], patients)
    edges = pd.DataFrame({"first": genes[pairs.row], "second": genes[pairs.col], "shared": pairs.data, "p": p})
    edges = edges[(edges["shared"] >= LEAST_SHARED) & (p < level)].sort_values(["p", "first", "second"])
    if edges.empty:
        return
    edges = edges.assign(panel=panel)
    degrees = pd.concat([edges["first"], edges["second"]]).value_counts()
    nodes = pd.DataFrame({"panel": panel, "gene": genes, "functional": counts}).join(
        degrees.rename("degree"), "gene", "inner"
    )
    nodes = nodes.sort_values(["functional", "degree", "gene"], ascending=[False, False, True])
    drawn = nodes.head(DRAWN_GENES)
    among = edges[edges["first"].isin(drawn["gene"]) & edges["second"].isin(drawn["gene"])]
    yield "cooccurrence", edges
    yield "cooccurring_genes", nodes.merge(laid_out(drawn, among), how="left")
