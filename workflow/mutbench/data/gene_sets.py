"""Named sets of genes: pathways, or Gene Ontology terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import pandas as pd
from scipy import sparse

from mutbench.data.ontology import incidence


@dataclass(frozen=True, eq=False, repr=False)
class GeneSets:
    """Named sets of genes.

    Attributes
    ----------
    ids, names : Index of shape (n_sets,)
        Each set's identifier, and its description.
    genes : Index of shape (n_genes,)
    membership : csr_array of shape (n_sets, n_genes)
        0/1 in float32.
    """

    ids: pd.Index
    names: pd.Index
    genes: pd.Index
    membership: sparse.csr_array

    @classmethod
    def from_members(cls, members: Mapping[str, Iterable[str]], names: Mapping[str, str] | None = None) -> Self:
        """Build from each id's genes, sorting both by code point. An id is its own name by default."""
        pairs = [(id_, gene) for id_, genes in members.items() for gene in genes]
        ids = pd.Index(sorted(members), dtype=object, name="id")
        genes = pd.Index(sorted({gene for _, gene in pairs}), dtype=object, name="gene")
        named = pd.Index([(names or {}).get(id_, id_) for id_ in ids], dtype=object, name="name")
        return cls(ids, named, genes, incidence(pairs, ids, genes))

    @property
    def members(self) -> dict[str, list[str]]:
        """Each id's genes, as `from_members` takes them."""
        return {id_: list(self.genes[self.membership[[row]].indices]) for row, id_ in enumerate(self.ids)}

    def __repr__(self) -> str:
        return f"GeneSets({len(self.ids)} sets, {len(self.genes)} genes)"
