"""The survival models other than the SVM and the elastic net, against scikit-survival, on NetNorM's features."""

import numpy as np
from sksurv.ensemble import RandomSurvivalForest
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.metrics import concordance_index_censored

from mutbench import NetNorM
from mutbench.numerics.arrays import dense
from mutbench.survival.best_gene import BestGene
from mutbench.survival.cox.ridge import RidgeCoxSearch, UnitRidgeCox
from mutbench.survival.forest import MOST_COLUMNS, TREES, ForestSearch
from mutbench.survival.pairs import Pairs
from tests.speed.inputs import studied
from tests.speed.timing import race

FEW_GENES = 200
"""scikit-survival's Cox model is quadratic in the columns, and would take hours on all."""


def ratios():
    for label, cohort, network in studied():
        cohort = cohort.with_survival()
        yield from compare(label, NetNorM(network).represent(cohort), cohort.y)


def compare(label, X, y):
    frequent = X[:, np.argsort(-X.sum(axis=0), kind="stable")[:FEW_GENES]]
    few = dense(frequent, float)
    for name, search in {"Ridge Cox": RidgeCoxSearch(y, [], 0), "Untuned ridge Cox": UnitRidgeCox(y, [], 0)}.items():
        penalty = search.fit(frequent, 0, 0).setting.get("penalty", 1)
        yield race(
            f"{name}, {FEW_GENES} genes, {label}",
            lambda search=search: search.fit(frequent, 0, 0).coefficients,
            "CoxPHSurvivalAnalysis",
            lambda penalty=penalty: CoxPHSurvivalAnalysis(alpha=penalty).fit(few, y).coef_,
            1e-3,
        )

    def concordances():
        return [concordance_index_censored(*(y[name] for name in y.dtype.names), gene)[0] for gene in few.T]

    yield race(
        f"Best of {FEW_GENES} genes, {label}",
        lambda: [Pairs.of(y).concordance(BestGene(y, [], 0).fit(frequent, 0, 0).risk(frequent)) - 0.5],
        "a loop over concordance_index_censored",
        lambda: [np.abs(np.subtract(concordances(), 0.5)).max()],
        1e-9,
    )
    forest = ForestSearch(y, [], 0)
    chosen = dense(X[:, forest.fit(X, 0, 0).columns], float)
    yield race(
        f"Forest, {MOST_COLUMNS} genes, {label}",
        lambda: forest.fit(X, 0, 0).risk(X),
        "RandomSurvivalForest, which it is",
        lambda: RandomSurvivalForest(TREES, random_state=0).fit(chosen, y).predict(chosen),
        1e-9,
    )
