"""Randomised priors and cohorts: everything is kept but the thing whose worth is in question."""

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import mutation_table
from mutbench.data.network import Network
from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel

SWAPS_PER_EDGE = 10
GENES_IN_A_DEGREE_BIN = 20


def shuffled_order(network: Network, random: np.random.Generator, within_degree: bool = False) -> Array:
    """Return a random order for `Network.relabelled`.

    A panel's cancer genes are hubs, and a free shuffle would test only that. `within_degree` shuffles among
    genes of about the same degree.
    """
    shuffled = random.permutation(len(network.genes))
    if not within_degree:
        return shuffled
    by_degree = shuffled[np.argsort(network.degrees[shuffled], kind="stable")]
    order = np.empty_like(by_degree)
    for genes in np.array_split(by_degree, max(1, len(by_degree) // GENES_IN_A_DEGREE_BIN)):
        order[genes] = random.permutation(genes)
    return order


def rewired(network: Network, random: np.random.Generator) -> Network:
    """Swap the ends of random pairs of edges: every gene keeps its degree, without loops or repeats."""
    edges = sparse.triu(network.adjacency, format="coo")
    first, second = _swap(edges.row, edges.col, len(network.genes), random, undirected=True)
    return Network.from_positions(network.genes, first, second)


def unchanged_share(real: Network, drawn: Network) -> float:
    """Return the share of the real edges that a randomised network still has."""
    return float(real.adjacency.multiply(drawn.adjacency).sum(dtype=float) / max(real.adjacency.nnz, 1))


def null_mutations(mutations: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Shuffle a 0/1 table of patients by genes, so that only each patient's and each gene's count is kept."""
    patients, genes = mutations.to_numpy().nonzero()
    swapped = _swap(patients, genes, mutations.shape[1], random, undirected=False)
    return mutation_table(swapped, mutations.index, mutations.columns)


def _swap(
    first: Array, second: Array, width: int, random: np.random.Generator, undirected: bool
) -> tuple[Array, Array]:
    first, second = first.astype(np.int64), second.astype(np.int64)
    height = width if undirected else int(first.max(initial=0)) + 1
    # One bit for each possible edge: 50 MB at 20,000 genes, and far quicker than a hash set.
    present = np.zeros(height * width // 8 + 1, np.uint8)
    for ends in [(first, second), (second, first)] if undirected else [(first, second)]:
        places = ends[0] * width + ends[1]
        np.bitwise_or.at(present, places >> 3, (1 << (places & 7)).astype(np.uint8))
    for _ in range(SWAPS_PER_EDGE if len(first) else 0):
        partners = random.integers(len(first), size=len(first))
        turned = random.integers(2 if undirected else 1, size=len(first), dtype=np.uint8)
        _swap_round(first, second, partners, turned, present, width, undirected)
    return first, second


@kernel()
def _swap_round(
    first: Array, second: Array, partners: Array, turned: Array, present: Array, width: int, undirected: bool
) -> None:
    for edge in range(len(first)):
        other = partners[edge]
        a, b = first[edge], second[edge]
        c, d = (second[other], first[other]) if turned[edge] else (first[other], second[other])
        if edge == other or (undirected and (a == d or c == b)):
            continue
        ad, cb = a * width + d, c * width + b
        if present[ad >> 3] >> (ad & 7) & 1 or present[cb >> 3] >> (cb & 7) & 1:
            continue
        for row, column in ((a, b), (c, d), (a, d), (c, b)):
            place = row * width + column
            present[place >> 3] ^= 1 << (place & 7)
            if undirected:
                place = column * width + row
                present[place >> 3] ^= 1 << (place & 7)
        second[edge], first[other], second[other] = d, c, b
