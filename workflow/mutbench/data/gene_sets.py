"""Named sets of genes: pathways, or Gene Ontology terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse


@dataclass(frozen=True, eq=False, repr=False)
class GeneSets:
    """`membership` is `ids` by `genes`, 0/1 float32. `names` describe the `ids`, in their order."""

    ids: pd.Index
    names: pd.Index
    genes: pd.Index
    membership: sparse.csr_array

    @classmethod
    def from_members(cls, members: Mapping[str, Iterable[str]], names: Mapping[str, str] | None = None) -> Self:
        """Build from each id's genes, sorting both by code point. An id is its own name by default."""
        ids = sorted(members)
        sets = [sorted(set(members[id_])) for id_ in ids]
        listed = [gene for genes in sets for gene in genes]
        genes = pd.Index(sorted(set(listed)), dtype=object, name="gene")
        entries = np.ones(len(listed), np.float32), genes.get_indexer(listed), np.cumsum([0, *map(len, sets)])
        return cls(
            pd.Index(ids, dtype=object, name="id"),
            pd.Index([(names or {}).get(id_, id_) for id_ in ids], dtype=object, name="name"),
            genes,
            sparse.csr_array(entries, shape=(len(ids), len(genes))),
        )

    def __repr__(self) -> str:
        return f"GeneSets({len(self.ids)} sets, {len(self.genes)} genes)"
