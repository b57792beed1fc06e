"""A cohort's saved models: one .npz of arrays and JSON, without pickles.

A representation is saved as its parameters, its priors and the training mutations, from which it is learned
again in seconds. That keeps one format for all methods, and the mutations also give the similar patients.
"""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from mutbench.data.network import Network
from mutbench.data.ontology import Ontology
from mutbench.errors import InputError

FORMAT = 1


@dataclass(frozen=True)
class RiskModel:
    """Risk is `features[:, columns] @ coefficients`; `risks` are those of the patients with an outcome."""

    model: str
    parameters: Mapping[str, Any]
    columns: Sequence[int]
    coefficients: Sequence[float]
    risks: Sequence[float]
    c_index: float


@dataclass(frozen=True)
class Subtypes:
    """`labels` has an entry for every training patient."""

    parameters: Mapping[str, Any]
    labels: Sequence[str]


@dataclass(frozen=True)
class Entry:
    representation: str
    variant: str
    network: str
    models: Sequence[RiskModel]
    subtypes: Subtypes | None


@dataclass(frozen=True)
class SavedModels:
    """`reading` has the cohort's settings for mutations, its `renamed` genes and its `panel`."""

    cohort: str
    simulated: bool
    mutations: pd.DataFrame
    with_outcome: Sequence[str]
    entries: Sequence[Entry]
    networks: Mapping[str, Network] = field(default_factory=dict)
    ontology: Ontology | None = None
    reading: Mapping[str, Any] = field(default_factory=dict)


def save_models(saved: SavedModels, path: Path | str) -> None:
    about = {
        "format": FORMAT,
        **{name: getattr(saved, name) for name in ("cohort", "simulated", "with_outcome", "reading")},
        "patients": list(saved.mutations.index),
        "genes": list(saved.mutations.columns),
        "entries": [asdict(entry) for entry in saved.entries],
        "networks": {name: list(network.genes) for name, network in saved.networks.items()},
    }
    arrays = {"mutated": saved.mutations.to_numpy().nonzero()}
    for number, network in enumerate(saved.networks.values()):
        first, second = network.adjacency.nonzero()
        arrays[f"network_{number}"] = first[first < second], second[first < second]
    if ontology := saved.ontology:
        about["ontology"] = {name: list(getattr(ontology, name)) for name in ("terms", "names", "genes")}
        arrays |= {"ontology_edges": ontology.edges.nonzero(), "annotations": ontology.annotations.nonzero()}
    with Path(path).open("wb") as file:
        packed: dict[str, Any] = {name: np.array(ends, np.int32) for name, ends in arrays.items()}
        np.savez_compressed(file, about=np.frombuffer(json.dumps(about).encode(), np.uint8), **packed)


def load_models(path: Path | str) -> SavedModels:
    try:
        with np.load(path) as file:
            arrays = dict(file)
        about = json.loads(arrays["about"].tobytes())
        version = about["format"]
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path} is not a file of saved models, or is damaged. See results/STUDY/models/.") from None
    if version != FORMAT:
        raise InputError(f"{path} has format {version}, which needs a later release of mutbench.")
    values = np.zeros((len(about["patients"]), len(about["genes"])), np.int16)
    values[tuple(arrays["mutated"])] = 1
    return SavedModels(
        about["cohort"],
        about["simulated"],
        pd.DataFrame(values, pd.Index(about["patients"], dtype=object), pd.Index(about["genes"], dtype=object)),
        about["with_outcome"],
        [_entry(**entry) for entry in about["entries"]],
        {
            name: Network.from_positions(pd.Index(genes, dtype=object), *arrays[f"network_{number}"])
            for number, (name, genes) in enumerate(about["networks"].items())
        },
        _ontology(arrays, **about["ontology"]) if "ontology" in about else None,
        about["reading"],
    )


def _entry(models: list[dict[str, Any]], subtypes: dict[str, Any] | None, **names: str) -> Entry:
    return Entry(
        **names, models=[RiskModel(**model) for model in models], subtypes=Subtypes(**subtypes) if subtypes else None
    )


def _ontology(arrays: Mapping[str, Any], terms: list[str], names: list[str], genes: list[str]) -> Ontology:
    edges = [(terms[parent], terms[child]) for parent, child in arrays["ontology_edges"].T.tolist()]
    annotations = [(genes[gene], terms[term]) for gene, term in arrays["annotations"].T.tolist()]
    return Ontology.from_pairs(dict(zip(terms, names, strict=True)), edges, annotations)
