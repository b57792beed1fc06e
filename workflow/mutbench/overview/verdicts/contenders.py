"""How the verdicts name what they compare, and which comparisons count as planned."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

import pandas as pd

from mutbench.names import DEFAULT, NONE, Settings, outcome_name
from mutbench.representations.registry import BASELINES, CONTROLS, METHODS
from mutbench.results.inputs import AnalysisInputs

CHANCE, COUNT, CLINICAL = "chance", BASELINES["count"], BASELINES["clinical"]
"""The rivals of every method."""
REFITTED = {name: method.rivals_control for name, method in METHODS.items() if method.rivals_control}
"""The methods that have only some of the patients, each with the variant of its rivals that was refitted on those."""
ADDED_TO_CLINICAL = [name for name, control in CONTROLS.items() if control.adds_baseline == "clinical"]
"""The variants that hold the clinical data too, and so are set against those alone."""
RAW = "raw"
"""The rival of every method that uses a network: the same genes, without it."""
ENTRY = ["representation", "variant", "network", "model"]
COMPARATOR = ["comparator", "comparator_variant", "comparator_network", "comparator_model"]
PRIORS = {"labels": "shuffled gene names", "degrees": "rewired edges", "annotations": "shuffled annotations"}


def main_rival(leaderboard: pd.DataFrame) -> str:
    """Return what the representations of mutations alone are set against: their count, or else chance."""
    return COUNT if (leaderboard["against"] == COUNT).any() else CHANCE


def asks_about_network(comparisons: pd.DataFrame) -> pd.Series:
    """Say which rows set a method against the same genes, so that only the network tells the two apart."""
    knows_more = [name for name, method in METHODS.items() if method.outside_network or method.ontology]
    same_genes = (comparisons["comparator"] == RAW) & (comparisons["network"] == comparisons["comparator_network"])
    plain = (comparisons[["variant", "comparator_variant"]] == DEFAULT).all(axis=1)
    return same_genes & plain & (comparisons["network"] != NONE) & ~comparisons["representation"].isin(knows_more)


def unusual_endpoint(rows: pd.DataFrame) -> str:
    """Return the `endpoint` of one cohort's rows in brackets, or nothing if it is overall survival."""
    return "" if outcome_name(rows["endpoint"]) == "survival" else f" ({rows['endpoint'].iloc[0]})"


@dataclass(frozen=True)
class Planned:
    """The study's first network and model. Anything else is exploratory. `pools` are the study's own, by name."""

    network: str
    model: str
    pools: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, inputs: AnalysisInputs) -> Self:
        """Read them from the inputs of an analysis that declared the setting `survival`."""
        return cls.of_study(inputs.networks, inputs.settings)

    @classmethod
    def of_study(cls, networks: Sequence[str], settings: Settings) -> Self:
        """Read them from a study's networks and settings."""
        return cls(next(iter(networks), NONE), settings["survival"]["models"][0], settings.get("pools", {}))

    def covers(self, variant: str, network: str, model: str) -> bool:
        """Say whether a variant on this network, with this model, is part of the planned comparison."""
        return variant == DEFAULT and network in (NONE, self.network) and model in (NONE, self.model)

    def label(self, row: Mapping[str, str]) -> str:
        """Return the method's title, with whatever sets this entry apart from its planned one."""
        name, network = row["representation"], row["network"]
        method = METHODS.get(name)
        usual_network = NONE if method and method.network == "optional" else self.network
        usual = (DEFAULT, NONE, usual_network, self.model)
        details = [
            part for part in dict.fromkeys((row["variant"], network, row.get("model", NONE))) if part not in usual
        ]
        return (method.title if method else name) + (f" ({', '.join(details)})" if details else "")

    def labels(self, table: pd.DataFrame) -> list[str]:
        """Return each row's label. Two that would share one, as with and without a network, say which has none."""
        rows = table[table.columns.intersection(ENTRY)].to_dict("records")
        labels = [self.label(row) for row in rows]
        on_a_network = {label for label, row in zip(labels, rows, strict=True) if row["network"] != NONE}
        return [
            f"{label}, no network" if label in on_a_network and row["network"] == NONE else label
            for label, row in zip(labels, rows, strict=True)
        ]
