"""Find the patients of a cohort whose mutations affect the same processes as a new patient's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from numbers import Integral

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from mutbench.data.cohort import Cohort
from mutbench.data.ontology import Ontology
from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array
from mutbench.representations.gene_ontology import GOONMF
from mutbench.representations.shared.descent import descent_of
from mutbench.representations.shared.onmf import STARTS
from mutbench.representations.shared.quantiles import Ranked


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The result of `PatientIndex.query`.

    Attributes
    ----------
    patients, distances : ndarray of shape (k,)
        The patients found, nearest first, and their Euclidean distances from the query.
    ignored_genes : list of str
        The genes of the query that have no annotation.
    """

    patients: Array
    distances: Array
    ignored_genes: list[str]
    _annotations: pd.DataFrame = field(repr=False)

    @property
    def clinical(self) -> pd.DataFrame:
        """One row of the clinical table for each of `patients`; blank for one that the table lacks."""
        return self._annotations.reindex(pd.Index(self.patients, name="patient"))


class PatientIndex:
    """Search for similar patients, by Euclidean distance between GO-ONMF loadings (Kim et al. 2015).

    Parameters
    ----------
    cohort : Cohort
        The patients to search among.
    ontology : Ontology
        From `read_ontology`.
    n_components : int, default 4
        The rank of the factorisation.
    starts : int, optional
        How many starts the factorisation tries, as in `GOONMF`.
    random_state : int, default 0
        The seed of those starts.

    Attributes
    ----------
    patients : ndarray of shape (n_patients,)
    loadings : ndarray of shape (n_patients, n_components)
    model : GOONMF
        Fitted on the cohort.
    """

    def __init__(
        self, cohort: Cohort, ontology: Ontology, n_components: int = 4, starts: int = STARTS, random_state: int = 0
    ):
        self.model = GOONMF(ontology, None, n_components, starts, random_state)
        self.loadings = np.asarray(self.model.represent(cohort))
        self.patients = cohort.patients.to_numpy()
        self._annotations = cohort.annotations
        self._descent = descent_of(ontology)
        self._positions = {gene: position for position, gene in enumerate(ontology.genes)}

    def query(self, genes: Iterable[str], k: int = 10) -> Neighbours:
        """Find the patients nearest to one with these mutated genes.

        Parameters
        ----------
        genes : iterable of str
            Symbols, as the ontology's annotations spell them.
        k : int, default 10
            How many patients to return. Among ties the earlier patient wins.

        Returns
        -------
        Neighbours
            Their `patients`, `distances` and `clinical` rows, nearest first, and the `ignored_genes`.

        Raises
        ------
        InputError
            If `k` is not from 1 to the number of patients, or the ontology annotates none of the genes.
        """
        if not isinstance(k, Integral) or not 1 <= int(k) <= len(self.patients):
            raise InputError(f"k must be a whole number from 1 to {len(self.patients)} patients, not {k}.")
        mutated = {genes} if isinstance(genes, str) else set(genes)
        known = sorted(self._positions[gene] for gene in mutated if gene in self._positions)
        if not known:
            raise InputError(
                f"The query has no gene that the ontology annotates ({examples(mutated) or 'it is empty'}). "
                f"Name genes as it does: {examples(self._positions)}."
            )
        weights = self._descent.of_genes(np.array(known))
        squares = cdist(self.model.loadings(Ranked.of(weights[None])), self.loadings, "sqeuclidean")[0]
        # Sorting only the nearest keeps the search linear in the number of patients.
        near = np.flatnonzero(squares <= np.partition(squares, k - 1)[k - 1])
        rows = near[np.argsort(squares[near], kind="stable")[:k]]
        ignored = sorted(mutated.difference(self._positions), key=str)
        return Neighbours(self.patients[rows], np.sqrt(squares[rows]), ignored, self._annotations)
