"""The two baselines that know only which genes matter in cancer: the driver genes, and their pathways."""

import numpy as np
from scipy import sparse

from mutbench.data.gene_sets import GeneSets
from mutbench.errors import NotEnoughData, examples
from mutbench.numerics.arrays import Matrix
from mutbench.representations.base import Representation
from mutbench.representations.shared.calls import Calls, Data


class Drivers(Representation[Calls]):
    """The binary mutation matrix, on the genes of some gene sets alone.

    Parameters
    ----------
    gene_sets : GeneSets
        From `read_gene_sets`. Its genes are the columns of the result.
    """

    def __init__(self, gene_sets: GeneSets):
        self.gene_sets = gene_sets

    def profile(self, X: Data) -> Calls:
        return Calls.of(X, self.gene_sets.genes)

    def learn(self, training: Calls) -> None:
        if not training.matrix.nnz:
            raise NotEnoughData(f"No patient has a mutation in a listed gene, such as {examples(training.genes)}.")
        self.features_ = training.genes.to_numpy()

    def apply(self, profiles: Calls) -> Matrix:
        return profiles.matrix


class Pathways(Drivers):
    """Whether each of some gene sets has a mutated gene.

    Parameters
    ----------
    gene_sets : GeneSets
        From `read_gene_sets`. Its sets are the columns of the result.
    """

    def learn(self, training: Calls) -> None:
        super().learn(training)
        self.features_ = self.gene_sets.names.to_numpy()

    def apply(self, profiles: Calls) -> Matrix:
        return sparse.csr_array(profiles.matrix @ self.gene_sets.membership.T > 0, dtype=np.float32)
