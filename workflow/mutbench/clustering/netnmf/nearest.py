"""The nearest-gene graph, whose Laplacian regularises netNMF."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import linalg

from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.io.stored import load_network
from mutbench.names import Files
from mutbench.numerics.arrays import Array
from mutbench.representations.shared.coexpression import GENES_AT_ONCE, CoexpressionNetwork

NO_GENE = -1
INFLUENCE_LEAK = 0.01
DECIMALS = 10
"""Closeness is rounded, so that genes in equivalent places tie whatever the rounding errors of LAPACK."""

logger = logging.getLogger(__name__)


def nearest_genes(network: Network, neighbours: int = 11) -> Array:
    """Genes by `neighbours`, int32: the positions of each gene's nearest other genes, nearest first.

    Closeness is absolute correlation in a co-expression network, and otherwise influence,
    `(D - A + 0.01 I)^-1`, which takes cubic time and 8 bytes for each pair of genes. Among ties the earlier
    gene wins. Where too few genes have any closeness, as in a small component, `NO_GENE` fills the row.
    pyNBS counts a gene among its own 11 nearest, so its graph is that of `neighbours=10`.
    """
    if neighbours < 1:
        raise InputError(f"neighbours must be at least 1, not {neighbours}.")
    nearest = np.full((len(network.genes), neighbours), NO_GENE, np.int32)
    rows = _correlations(network) if isinstance(network, CoexpressionNetwork) else _influences(network)
    for gene, row in enumerate(rows):
        closeness = row.round(DECIMALS)
        closeness[gene] = 0
        least = np.partition(closeness, -neighbours)[-neighbours] if neighbours < len(closeness) else 0
        near = np.flatnonzero((closeness >= least) & (closeness > 0))
        near = near[np.argsort(-closeness[near], kind="stable")[:neighbours]]
        nearest[gene, : len(near)] = near
    return nearest


def find_nearest_genes(job: int, inputs: Files, outputs: Sequence[str]) -> None:
    """Store the `job` nearest genes of each gene of a prepared network."""
    np.savez(outputs[0], nearest=nearest_genes(load_network(inputs["network"]), job))


def nearest_graph(network: Network, nearest: Array) -> Network:
    """Joins two genes if either is among the other's `nearest`."""
    genes, places = np.nonzero(nearest != NO_GENE)
    return Network.from_positions(network.genes, genes, nearest[genes, places])


def _correlations(network: CoexpressionNetwork) -> Iterator[Array]:
    for start in range(0, len(network.genes), GENES_AT_ONCE):
        yield from network.absolute_correlations(slice(start, start + GENES_AT_ONCE))


def _influences(network: Network) -> Iterator[Array]:
    # In Fortran order LAPACK works in place, so only one dense matrix ever exists.
    matrix = (-network.adjacency).astype(float).toarray(order="F")
    np.fill_diagonal(matrix, network.degrees + INFLUENCE_LEAK)
    logger.info("Factorising the Laplacian of %d genes", len(matrix))
    factor, _ = linalg.cho_factor(matrix, lower=True, overwrite_a=True, check_finite=False)
    logger.info("Inverting it, which takes twice as long")
    lower, _ = linalg.lapack.dpotri(factor, lower=True, overwrite_c=True)
    for gene in range(len(lower)):
        yield np.concatenate([lower[gene, :gene], lower[gene:, gene]])
