"""A cohort with its neighbourhoods, as every analysis of this paper starts from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, examples
from mutbench.representations.functional import Functional
from mutbench.representations.shared.neighbourhoods import Neighbourhoods
from mutbench.seeds import stream


@dataclass(frozen=True)
class Studied:
    """`cohort` has only the patients with expression, and `method` is fitted to them."""

    name: str
    cohort: Cohort
    method: Functional
    neighbourhoods: Neighbourhoods

    @classmethod
    def of(cls, name: str, cohort: Cohort, settings: Mapping[str, Any]) -> Self:
        cohort, method = cohort.having("expression"), Functional()
        method.set_params(**{key: settings[key] for key in method.get_params() if key in settings}).fit(cohort)
        return cls(name, cohort, method, method.neighbourhoods(cohort))

    def shuffled(self, seed: int, draw: int) -> Neighbourhoods:
        """The neighbourhoods after dealing the expression profiles to the patients at random."""
        members = self.neighbourhoods.members
        order = stream(seed, "shuffled expression", draw).permutation(np.arange(members.shape[0]))
        return replace(self.neighbourhoods, members=members[order][:, order])

    def carried(self, gene: str, setting: str) -> str:
        """A gene that the study names, once it is known to be mutated here."""
        counts = self.cohort.mutations.sum()
        if not counts.get(gene):
            raise InputError(
                f"In papers > functional > {setting}: no patient of {self.name} with expression has a mutation in "
                f"{gene!r}. The most mutated genes are {examples(counts.nlargest(4).index)}."
            )
        return gene
