"""Every survival model that a study can name. This module imports none of them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Model:
    """`search` is a subclass of `Search`; `options` are the keys of a study's `survival:` that it takes."""

    title: str
    search: str
    options: Sequence[str] = ()
    tunes_representation: bool = True
    """If not, it gets the representation as clustering does."""
    linear: bool = True
    """Whether it is a few arrays, and so can be saved for new patients."""
    slowness: float = 1
    """Its time as a multiple of the SVM's."""
    with_count: bool = False
    """Whether every representation, the clinical one too, reaches it behind the mutation count."""

    @property
    def yes_or_no_title(self) -> str:
        """Its title when the outcome is a yes or a no."""
        return self.title.replace("Cox", "logistic regression").replace("survival SVM", "ranking SVM")


AFTER_COUNT = "representations.controls:AfterCount"
MODELS = {
    "count_ridge": Model(
        "Ridge Cox with the count", "survival.cox.count_ridge:CountRidge", tunes_representation=False, with_count=True
    ),
    "svm": Model("Sparse survival SVM", "survival.svm.estimator:SVMSearch", ("C",)),
    "coxnet": Model("Elastic-net Cox", "survival.cox.elastic_net:CoxnetSearch", slowness=2),
    "ridge_cox": Model("Ridge Cox", "survival.cox.ridge:RidgeCoxSearch", tunes_representation=False),
    "forest": Model(
        "Random survival forest", "survival.forest:ForestSearch", tunes_representation=False, linear=False, slowness=4
    ),
    "unit_ridge_cox": Model("Ridge Cox, untuned", "survival.cox.ridge:UnitRidgeCox", tunes_representation=False),
    "best_gene": Model("Best single feature", "survival.best_gene:BestGene"),
}
