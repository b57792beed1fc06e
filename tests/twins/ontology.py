"""The GO-ONMF paper's iterations as it writes them, and ontologies to run them on."""

import os
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.ontology import Ontology
from mutbench.io.formats.gene_ontology import read_ontology


def simulated_ontology(genes, terms=60, seed=0):
    """Each term has one or two earlier terms as parents; ids are shuffled, so they give no hint of depth."""
    random = np.random.default_rng(seed)
    ids = [f"GO:{number:07d}" for number in random.permutation(terms)]
    edges = [(ids[parent], ids[child]) for child in range(1, terms) for parent in random.integers(child, size=2)]
    annotations = [(gene, ids[term]) for gene in genes for term in random.integers(terms, size=3)]
    return Ontology.from_pairs({term: f"simulated {term}" for term in ids}, edges, annotations)


def simulated_subtypes(patients=60, genes=90, seed=0):
    """Mutations and three true subtypes, each of which favours its own third of the genes."""
    truth = np.arange(patients) % 3
    rates = np.where(truth[:, None] == np.arange(genes) % 3, 0.6, 0.03)
    mutated = np.random.default_rng(seed).random(rates.shape) < rates
    names = [f"P{number:05d}" for number in range(patients)], [f"G{number:05d}" for number in range(genes)]
    return pd.DataFrame(mutated.astype(np.int8), *names), truth


def iterate_down(ontology, mutations):
    """Patients by all terms, by equation 1."""
    children = ontology.edges.sum(axis=1)
    step = sparse.diags_array(1 / np.maximum(children, 1).astype(float)) @ (
        ontology.edges + sparse.diags_array(1.0 * (children == 0))
    )
    weights = mutations.reindex(columns=ontology.genes, fill_value=0).to_numpy(float) @ ontology.annotations
    while weights[:, children > 0].any():
        weights = weights @ step
    return weights


def plain_updates(X, W, H, times):
    """Equations 3 and 6, with unit rows of H."""
    for _ in range(times):
        projections = X @ H.T
        W = np.maximum(W * projections / (W @ (H @ H.T)), 1e-12)
        H = np.maximum(H * (W.T @ X) / (projections.T @ W @ H), 1e-12)
        H /= np.linalg.norm(H, axis=1, keepdims=True)
    return W, H


def squared_error(X, W, H):
    return np.square(X - W @ H).sum(dtype=float)


def plain_onmf(X, n_components, starts, times, seed=0):
    """The best of several uniform random starts, each updated on the whole matrix."""
    random = np.random.default_rng(seed)
    shapes = (len(X), n_components), (n_components, X.shape[1])
    fits = (plain_updates(X, *(random.random(shape, X.dtype) for shape in shapes), times) for _ in range(starts))
    return min(fits, key=lambda fit: squared_error(X, *fit))


def scan(loadings, query, k):
    """The rows and distances of the k nearest."""
    distances = np.linalg.norm(loadings.astype(float) - query, axis=1)
    rows = np.argsort(distances, kind="stable")[:k]
    return rows, distances[rows]


@cache
def real_ontology():
    """The Gene Ontology in the folder MUTBENCH_ONTOLOGY, or None."""
    if not (folder := os.environ.get("MUTBENCH_ONTOLOGY")):
        return None
    return read_ontology(*(Path(folder, name) for name in ("go-basic.obo.gz", "gene2go.gz", "gene_info.gz")))
