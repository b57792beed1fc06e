"""Push weight down an ontology until only its leaves hold any."""

from functools import lru_cache

import numpy as np
from scipy import sparse

from mutbench.data.ontology import Ontology
from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel


class Descent:
    """The limit of the paper's equation 1, in one pass: every term is visited after its parents."""

    def __init__(self, ontology: Ontology):
        order = np.concatenate(ontology.levels)
        position = np.argsort(order)
        edges = ontology.edges[order].tocoo()
        by_parent = np.lexsort((edges.col, edges.row))
        self._parents = edges.row[by_parent].astype(np.uint32)
        self._children = position[edges.col[by_parent]].astype(np.uint32)
        self._shares = 1 / np.bincount(self._parents)[self._parents]
        self._leaves = position[ontology.leaves].astype(np.uint32)
        annotations = ontology.annotations
        self._starts = annotations.indptr.astype(np.uint32)
        self._terms = position[annotations.indices].astype(np.uint32)
        self._n_terms = len(order)

    def of_genes(self, genes: Array) -> Array:
        """One patient's weight on each leaf, from the positions of the mutated genes in the ontology."""
        return _descend(
            genes.astype(np.int64),
            self._starts,
            self._terms,
            self._parents,
            self._children,
            self._shares,
            self._leaves,
            self._n_terms,
        )

    def of_calls(self, calls: sparse.csr_array) -> Array:
        """Patients by leaves, float32, from patients by the ontology's genes."""
        weights = np.empty((calls.shape[0], len(self._leaves)), np.float32)
        for patient, row in enumerate(weights):
            row[:] = self.of_genes(calls.indices[calls.indptr[patient] : calls.indptr[patient + 1]])
        return weights


@lru_cache(maxsize=2)
def descent_of(ontology: Ontology) -> Descent:
    """Return the descent of an ontology, which is built once."""
    return Descent(ontology)


@kernel()
def _descend(
    genes: Array,
    starts: Array,
    terms: Array,
    parents: Array,
    children: Array,
    shares: Array,
    leaves: Array,
    n_terms: int,
) -> Array:
    # Sums are in float64 and rounded once, so that weights equal on paper tie when they are ranked.
    weights = np.zeros(n_terms)
    for gene in genes:
        for annotation in range(starts[gene], starts[gene + 1]):
            weights[terms[annotation]] += 1
    for edge in range(len(parents)):
        weights[children[edge]] += weights[parents[edge]] * shares[edge]
    on_leaves = np.empty(len(leaves), np.float32)
    for leaf in range(len(leaves)):
        on_leaves[leaf] = weights[leaves[leaf]]
    return on_leaves
