"""Representations of somatic mutations, and the models and clusterers that put them to the test."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Each name loads its module on first use, so that planning a workflow imports nothing heavy.
_MODULES = {
    "Burden": "representations.baselines",
    "Cohort": "data.cohort",
    "ConsensusNMF": "clustering.nmf.clusterer",
    "Functional": "representations.functional",
    "GOONMF": "representations.gene_ontology",
    "GOProfiles": "representations.gene_ontology",
    "HOCUS": "representations.hocus",
    "InputError": "errors",
    "NBS": "representations.smoothed",
    "NS": "representations.smoothed",
    "NSQN": "representations.smoothed",
    "NetNorM": "representations.netnorm",
    "Network": "data.network",
    "PatientIndex": "prediction.search",
    "Raw": "representations.baselines",
    "SCN": "representations.smoothed",
    "SimpNSQN": "representations.smoothed",
    "SparseSurvivalSVM": "survival.svm.estimator",
    "WeightedProfiles": "representations.weighted",
    "coexpression_network": "representations.shared.coexpression",
    "load_models": "prediction.saved",
    "read_cohort": "io.cohorts",
    "read_network": "io.networks",
    "read_ontology": "io.formats.gene_ontology",
    "score_patients": "prediction.scoring",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'mutbench' has no attribute {name!r}")
    return getattr(import_module(f"mutbench.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
