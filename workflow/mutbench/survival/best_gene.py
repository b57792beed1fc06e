"""The NetNorM paper's control: the one gene that orders the training patients best."""

import numpy as np

from mutbench.numerics.arrays import Array, Matrix
from mutbench.survival.models import Linear, Search
from mutbench.survival.pairs import Pairs


class BestGene(Search):
    """For a 0/1 column, concordance is a half plus its product with the pairs' balance, so one product ranks all."""

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        return np.zeros(1)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        protection = Pairs.of(self.y).balance().astype(float) @ X
        best = np.argmax(np.abs(protection), keepdims=True)
        return Linear(best, np.where(protection[best] > 0, -1.0, 1.0))
