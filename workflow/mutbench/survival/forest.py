"""scikit-survival's random survival forest, untuned."""

from dataclasses import dataclass, field

import numpy as np
from sksurv.ensemble import RandomSurvivalForest

from mutbench.data.outcome import has_delayed_entry
from mutbench.errors import NotEnoughData
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.numerics.variances import variances
from mutbench.survival.models import Search, penalised_and_free

MOST_COLUMNS = 500
TREES = 100


@dataclass(frozen=True)
class Forest:
    """Trees that were grown on some `columns` of the features."""

    columns: Array
    trees: RandomSurvivalForest
    setting: dict[str, object] = field(default_factory=dict)

    def risk(self, X: Matrix) -> Array:
        return self.trees.predict(dense(X[:, self.columns], float)) if X.shape[0] else np.zeros(0)


class ForestSearch(Search):
    """Grown on the columns that vary most among the training patients, and on every clinical covariate."""

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        if has_delayed_entry(self.y):
            raise NotEnoughData("The random survival forest cannot take delayed entry. Every other model can.")
        return np.zeros(1)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Forest:
        features, _ = penalised_and_free(X, unpenalised)
        most_variable = np.argsort(-variances(features, np.arange(len(self.y))), kind="stable")[:MOST_COLUMNS]
        columns = np.r_[np.sort(most_variable), features.shape[1] : X.shape[1]]
        trees = RandomSurvivalForest(TREES, low_memory=True, random_state=self.seed)
        return Forest(columns, trees.fit(dense(X[:, columns], float), self.y))
