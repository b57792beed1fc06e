"""Cohorts, networks and ontologies on disk, both as prepared inputs and inside saved models.

A file is an .npz of named parts, without pickles. A part is a matrix, or JSON kept as a vector of bytes.
Saved models must stay readable, so what `ones`, `network_edges` and `ontology_parts` return may not change.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort, mutation_table, no_outcome
from mutbench.data.gene_sets import GeneSets
from mutbench.data.network import Network
from mutbench.data.ontology import Ontology, ones_at
from mutbench.io.source import Note
from mutbench.numerics.arrays import Array, Matrix

CLINICAL_TABLES = {"outcome": None, "covariates": None, "annotations": object}
"""The type of each table's cells, or None where each column has its own."""


def save_parts(path: Path | str, parts: Mapping[str, object], compress: bool = False) -> None:
    """Write named parts, each a two-dimensional array or a value that JSON can hold."""
    arrays: dict[str, Any] = {
        name: part if isinstance(part, np.ndarray) else np.frombuffer(json.dumps(part).encode(), np.uint8)
        for name, part in parts.items()
    }
    with Path(path).open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **arrays)


def load_part(path: Path | str, name: str) -> Any:
    """Read one of the parts that `save_parts` wrote, and leave the others unread."""
    with np.load(path) as file:
        part = file[name]
    return json.loads(part.tobytes()) if part.ndim == 1 else part


def ones(matrix: Matrix) -> Array:
    """Return the rows and columns of a 0/1 matrix's ones, with shape (2, n_ones)."""
    return np.array(matrix.nonzero(), np.int32)


def mutations_from(mutated: Array, patients: Sequence[str], genes: Sequence[str]) -> pd.DataFrame:
    """Rebuild a 0/1 table of patients by genes from its `ones`."""
    return mutation_table(mutated, _index(patients, "patient"), _index(genes, "gene"))


def network_edges(network: Network) -> Array:
    """Return each edge once, as positions in `network.genes`, with shape (2, n_edges)."""
    return ones(sparse.triu(network.adjacency))


def network_from(edges: Array, genes: Sequence[str]) -> Network:
    """Rebuild a network from its `network_edges`."""
    return Network.from_positions(_index(genes, "gene"), *edges)


def ontology_parts(ontology: Ontology) -> tuple[dict[str, list[str]], dict[str, Array]]:
    """Return an ontology's `terms`, `names` and `genes`, and the parts that hold its two matrices."""
    labels = {name: list(getattr(ontology, name)) for name in ("terms", "names", "genes")}
    return labels, {"ontology_edges": ones(ontology.edges), "annotations": ones(ontology.annotations)}


def ontology_from(path: Path | str, terms: Sequence[str], names: Sequence[str], genes: Sequence[str]) -> Ontology:
    """Rebuild an ontology from its labels and a file that holds the matrices of `ontology_parts`."""
    edges = ones_at(load_part(path, "ontology_edges"), (len(terms), len(terms)))
    annotations = ones_at(load_part(path, "annotations"), (len(genes), len(terms)))
    return Ontology(_index(terms, "term"), _index(names), edges, _index(genes, "gene"), annotations)


def save_ontology(ontology: Ontology, path: Path | str) -> None:
    """Write a prepared ontology."""
    labels, matrices = ontology_parts(ontology)
    save_parts(path, {"labels": labels, "counts": ontology.counts, **matrices}, compress=True)


def load_ontology(path: Path | str) -> Ontology:
    """Read a prepared ontology."""
    return replace(ontology_from(path, **load_part(path, "labels")), counts=load_part(path, "counts"))


def load_gene_sets(path: Path | str) -> GeneSets:
    """Read prepared gene sets."""
    return GeneSets.from_members(load_part(path, "members"))


def save_network(network: Network, intake: Sequence[Note], path: Path | str) -> None:
    """Write a prepared network, with the notes on how it was read."""
    save_parts(path, {"genes": list(network.genes), "edges": network_edges(network), "intake": intake})


def load_network(path: Path | str) -> Network:
    """Read a prepared network."""
    return network_from(load_part(path, "edges"), load_part(path, "genes"))


def save_layer(cohort: Cohort, name: str, path: Path | str) -> None:
    """Write one layer of a cohort. That of mutations also holds `Cohort.variants`."""
    layer, binary = cohort.layers[name], name == "mutations"
    parts = {
        "patients": list(layer.index),
        "about": {"features": layer.columns.tolist(), "attrs": layer.attrs, "binary": binary},
        "values": ones(layer.to_numpy()) if binary else layer.to_numpy(),
        "variants": cohort.variants.to_dict("list") if binary else {},
        "panel": cohort.panel,
        "samples": cohort.samples,
    }
    save_parts(path, {**parts, "intake": cohort.intake})


def save_clinical(cohort: Cohort, path: Path | str) -> None:
    """Write all of a cohort but its layers."""
    tables = {name: getattr(cohort, name) for name in CLINICAL_TABLES}
    parts = {name: [list(table.index), table.to_dict("list")] for name, table in tables.items()}
    about = {name: getattr(cohort, name) for name in ("endpoint", "time_in_days", "yes_or_no", "known_subtypes")}
    save_parts(path, {**parts, "patients": list(cohort.patients), "about": about, "intake": cohort.intake})


def load_cohort(layers: Mapping[str, Path | str], clinical: Path | str | None = None, variants: bool = False) -> Cohort:
    """Read a prepared cohort from the files of its layers, by name, and of its clinical data.

    Without `clinical`, the patients are those of the first layer. `variants` also loads `Cohort.variants`.
    """
    files = [*layers.values(), clinical] if clinical else [*layers.values()]
    cohort = Cohort(
        load_patients(clinical or files[0]),
        {name: _load_layer(path) for name, path in layers.items()},
        intake=tuple(note for path in files for note in load_intake(path)),
    )
    if path := layers.get("mutations"):
        calls = pd.DataFrame(load_part(path, "variants") if variants else {})
        cohort = replace(cohort, variants=calls, panel=tuple(load_part(path, "panel")))
    if not clinical:
        return cohort
    tables = {}
    for name, dtype in CLINICAL_TABLES.items():
        patients, columns = load_part(clinical, name)
        tables[name] = pd.DataFrame(columns, _index(patients, "patient"), dtype=dtype)
    tables["outcome"] = tables["outcome"].astype(no_outcome().dtypes)
    return replace(cohort, **tables, **load_part(clinical, "about"))


def load_patients(path: Path | str) -> pd.Index:
    """Read only the patients of a prepared layer or of prepared clinical data."""
    return _index(load_part(path, "patients"), "patient")


def load_intake(path: Path | str) -> list[Note]:
    """Read only the notes of a prepared layer, network or clinical table."""
    return [Note(*note) for note in load_part(path, "intake")]


def _load_layer(path: Path | str) -> pd.DataFrame:
    patients, about, values = load_patients(path), load_part(path, "about"), load_part(path, "values")
    if about["binary"]:
        return mutations_from(values, patients, about["features"])
    # Only voxels have attributes: those of their grid.
    features = pd.Index(about["features"], name="voxel") if about["attrs"] else _index(about["features"], "gene")
    layer = pd.DataFrame(values, patients, features, copy=False)
    layer.attrs = about["attrs"]
    return layer


def _index(labels: Iterable[str], name: str | None = None) -> pd.Index:
    return pd.Index(labels, dtype=object, name=name)
