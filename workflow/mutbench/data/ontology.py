"""Gene Ontology terms, their hierarchy, and the genes annotated to them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array

Pairs: TypeAlias = Iterable[tuple[str, str]]


@dataclass(frozen=True, eq=False, repr=False)
class Ontology:
    """Terms, their hierarchy and their genes. `read_ontology` makes one from files.

    Attributes
    ----------
    terms : Index of shape (n_terms,)
        Their ids, sorted by code point.
    names : Index of shape (n_terms,)
        One for each of `terms`.
    edges : csr_array of shape (n_terms, n_terms)
        Parents by children, 0/1 in float32.
    genes : Index of shape (n_genes,)
        Sorted by code point.
    annotations : csr_array of shape (n_genes, n_terms)
        0/1 in float32: direct annotations only.
    counts : mapping of str to int
        How many rows of the annotation file were dropped or resolved, by reason.
    """

    terms: pd.Index
    names: pd.Index
    edges: sparse.csr_array
    genes: pd.Index
    annotations: sparse.csr_array
    counts: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def from_pairs(cls, names: Mapping[str, str], edges: Pairs, annotations: Pairs) -> Self:
        """Build from each term's name, (parent, child) pairs and (gene, term) pairs, in any order."""
        annotated = list(annotations)
        terms = pd.Index(sorted(names), dtype=object, name="term")
        genes = pd.Index(sorted({gene for gene, _ in annotated}), dtype=object, name="gene")
        named = pd.Index([names[term] for term in terms], dtype=object)
        return cls(terms, named, incidence(edges, terms, terms), genes, incidence(annotated, genes, terms))

    @cached_property
    def leaves(self) -> Array:
        """The positions of the terms without children."""
        return np.flatnonzero(np.diff(self.edges.indptr) == 0)

    @cached_property
    def levels(self) -> list[Array]:
        """The positions of all terms, in groups such that a term's parents are in earlier groups."""
        levels = []
        waiting = np.ones(len(self.terms), bool)
        while waiting.any():
            ready = waiting & (self.edges.T @ waiting == 0)
            if not ready.any():
                raise InputError(
                    f"The ontology has a cycle, at or above {examples(self.terms[waiting])}. "
                    "Use a release without cycles, such as go-basic.obo."
                )
            levels.append(np.flatnonzero(ready))
            waiting &= ~ready
        return levels

    def membership(self) -> sparse.csr_array:
        """Return terms by genes, 0/1: a gene belongs to the terms it is annotated to and to all their ancestors."""
        edges, direct = self.edges.astype(bool), self.annotations.T.tocsr().astype(bool)
        members = direct
        for _ in self.levels[1:]:
            members = direct + edges @ members
        return members.astype(np.float32).sorted_indices()

    def permuted(self, random: np.random.Generator) -> Self:
        """Return a randomised ontology, in which each gene takes the annotations of another."""
        return replace(self, annotations=self.annotations[random.permutation(len(self.genes))])

    def __sklearn_clone__(self) -> Self:
        # An ontology never changes, so the clones of an estimator can share it.
        return self

    def __repr__(self) -> str:
        return f"Ontology({len(self.terms)} terms, {len(self.genes)} genes)"


def ones_at(positions: Array, shape: tuple[int, int]) -> sparse.csr_array:
    """Return a 0/1 float32 matrix with ones at `positions`: rows and columns, with shape (2, n). They may repeat."""
    return sparse.csr_array((np.ones(positions.shape[1], bool), tuple(positions)), shape=shape).astype(np.float32)


def incidence(pairs: Pairs, rows: pd.Index, columns: pd.Index) -> sparse.csr_array:
    """Return a 0/1 float32 matrix of `rows` by `columns`, with a one for each pair of their labels."""
    ends = np.array(list(pairs), dtype=object).reshape(-1, 2)
    positions = np.array([rows.get_indexer(ends[:, 0]), columns.get_indexer(ends[:, 1])], np.int32)
    if (positions < 0).any():
        raise InputError(f"These terms are used but not defined: {examples(ends[positions.T < 0])}.")
    return ones_at(positions, (len(rows), len(columns)))
