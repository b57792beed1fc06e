"""A cohort's mutations before and after NetNorM."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.numerics.arrays import Array
from mutbench.representations.netnorm import NetNorM
from mutbench.representations.shared.calls import Calls
from mutbench.results.inputs import AnalysisInputs


@dataclass(frozen=True)
class Normalised:
    """`before` and `after` are patients by the network's genes, true where mutated."""

    cohort: Cohort
    network: Network
    k: int
    before: Array
    after: Array

    @classmethod
    def of(cls, cohort: Cohort, network: Network, k: int) -> Self:
        before = Calls.of(cohort, network.genes).matrix
        after = sparse.csr_array(NetNorM(network, k).represent(before))
        return cls(cohort, network, k, before.astype(bool).toarray(), after.astype(bool).toarray())

    @classmethod
    def of_cell(cls, inputs: AnalysisInputs, row: pd.Series, k: int, with_survival: bool) -> Self:
        """For the cohort and network of a row of results."""
        cohort = inputs.cohort(row["cohort"]).having("mutations")
        network = inputs.network(row["network"], cohort)
        return cls.of(cohort.with_survival() if with_survival else cohort, network, k)

    @cached_property
    def counts(self) -> Array:
        return self.before.sum(axis=1)

    def by_gene(self) -> pd.DataFrame:
        """`real` counts all of a gene's mutations, those that NetNorM `removed` among them."""
        kinds = {"real": self.before, "proxy": self.after & ~self.before, "removed": self.before & ~self.after}
        return pd.DataFrame({kind: calls.sum(axis=0) for kind, calls in kinds.items()}, self.network.genes)
