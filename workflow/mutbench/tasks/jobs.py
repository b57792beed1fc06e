"""All that a survival or clustering job needs to know. If any of it changes, the job runs again."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from mutbench.digests import PUBLIC
from mutbench.names import COEXPRESSION, DEFAULT, NONE, Settings, Task
from mutbench.survival.registry import AFTER_COUNT, MODELS

COEXPRESSION_BUILDER = "representations.shared.coexpression:coexpression_network"


@dataclass(frozen=True, kw_only=True)
class Job(ABC):
    """One representation of one cohort, on one network or on a few randomised versions of it.

    Code is named as `loading.load` takes it.

    Attributes
    ----------
    variant
        As the study lists it.
    draws
        The numbers of its randomised networks, ontologies or cohorts; 0 is the real one.
    estimator, parameters, wrapper
        The representation's class, its arguments, and any control that takes the representation.
    layers
        The prepared file to read for each layer. Only patients with all of these layers take part.
    feature_tables
        The names of the inputs that hold a user's features: `table`, or `table_<repeat>_<fold>` for each fold.
    takes_variants
        Whether it needs `Cohort.variants`.
    own
        Whether the study brings the method itself, in which case its failure stops no other job.
    """

    task: ClassVar[Task]

    cohort: str
    representation: str
    variant: str = DEFAULT
    network: str = NONE
    randomisation: str = NONE
    draws: Sequence[int] = (0,)
    seed: int
    estimator: str
    parameters: Settings = field(default_factory=dict)
    wrapper: str | None = None
    layers: Mapping[str, str]
    feature_tables: Sequence[str] = ()
    ontology: bool = False
    takes_variants: bool = False
    own: bool = False

    @property
    @abstractmethod
    def algorithm(self) -> str:
        """The name of its survival model, or those of its clusterers joined by `+`."""

    @property
    def run(self) -> str:
        """The name of its file, such as `svm`, or `svm.labels.1-5` for five draws of shuffled gene names."""
        if self.randomisation == NONE:
            return self.algorithm
        return f"{self.algorithm}.{self.randomisation}.{self.draws[0]}-{self.draws[-1]}"

    @property
    def path(self) -> str:
        """Where its tables are kept."""
        method = method_key(self.representation, self.variant)
        return f"<work>/{self.task}/{self.cohort}/{method}/{self.network}/{self.run}.zip"

    @property
    def loaded(self) -> list[str]:
        """The code that it loads by name, which no import statement shows. A user's method can use any public name."""
        builder = COEXPRESSION_BUILDER if self.network == COEXPRESSION else None
        return [name for name in (self.estimator, self.wrapper, builder, self.own and PUBLIC) if name]


@dataclass(frozen=True, kw_only=True)
class SurvivalJob(Job):
    """Nested cross-validation of one survival model.

    Attributes
    ----------
    search, options
        The model's subclass of `Search`, and its arguments.
    grid
        The representation's parameters to tune over. It is None if the model does not tune them.
    with_clinical
        Whether each fold's model is fitted again with the covariates, which gives the variant of that name.
    """

    task: ClassVar[Task] = "survival"

    repeats: int
    folds: int
    inner_folds: int
    model: str
    search: str
    options: Settings = field(default_factory=dict)
    grid: Mapping[str, Sequence[object]] | None = None
    with_clinical: bool = False

    @property
    def algorithm(self) -> str:
        return self.model

    @property
    def loaded(self) -> list[str]:
        return [*super().loaded, self.search, *[AFTER_COUNT] * MODELS[self.model].with_count]


@dataclass(frozen=True, kw_only=True)
class ClusteringJob(Job):
    """Consensus clustering, by clusterers that share their fits.

    Attributes
    ----------
    driver, options
        The subclass of `Clusterer`, and its arguments.
    patient_share, column_share
        What a subsample draws.
    variants
        The `variant` of its rows in the tables, each with the further parameters that it is clustered at.
    takes_mutations
        As in the registry of clusterers.
    components
        As in the registry of methods.
    silhouettes
        Whether each consensus also gets the measures of `clustering.diagnostics`.
    exome_cutoffs
        The options that count mutations in an exome, and so shrink with a gene panel.
    tuned
        The parameters that take the values that the survival folds chose.
    """

    task: ClassVar[Task] = "clustering"

    driver: str
    clusterers: Sequence[str]
    options: Settings = field(default_factory=dict)
    subsamples: int
    clusters: Sequence[int]
    patient_share: float
    column_share: float
    variants: Mapping[str, Settings]
    takes_mutations: bool = False
    components: str | None = None
    silhouettes: bool = False
    exome_cutoffs: Sequence[str] = ()
    tuned: Sequence[str] = ()

    @property
    def algorithm(self) -> str:
        return "+".join(self.clusterers)

    @property
    def loaded(self) -> list[str]:
        return [*super().loaded, self.driver]


def method_key(representation: str, variant: str) -> str:
    """Return a listed method's name in paths, such as `raw` or `raw.with_count`."""
    return representation if variant == DEFAULT else f"{representation}.{variant}"
