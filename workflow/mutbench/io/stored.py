"""Prepared cohorts and networks on disk: arrays and JSON in .npz files, without pickles."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort, no_outcome
from mutbench.data.network import Network
from mutbench.numerics.arrays import Array


def save_layer(cohort: Cohort, name: str, path: Path | str) -> None:
    layer = cohort.layers[name]
    about = {"patients": list(layer.index), "features": layer.columns.tolist(), "attrs": layer.attrs}
    if name == "mutations":
        arrays = {
            "mutated": np.array(layer.to_numpy().nonzero(), np.int32),
            "calls": _pack(_columns(cohort.calls)),
        }
    else:
        arrays = {"values": layer.to_numpy()}
    _save(path, about=_pack(about), intake=_pack(cohort.intake), **arrays)


def save_clinical(cohort: Cohort, path: Path | str) -> None:
    """Everything but the layers."""
    tables = {name: getattr(cohort, name) for name in ("outcome", "covariates", "annotations")}
    about = {
        "patients": list(cohort.patients),
        "endpoint": cohort.endpoint,
        "time_in_days": cohort.time_in_days,
    }
    about |= {name: [list(table.index), _columns(table)] for name, table in tables.items()}
    _save(path, about=_pack(about), intake=_pack(cohort.intake))


def load_patients(layer: Path | str) -> pd.Index:
    with np.load(layer) as saved:
        return _patients(_unpack(saved["about"])["patients"])


def load_cohort(layers: Mapping[str, Path | str], clinical: Path | str | None = None, calls: bool = False) -> Cohort:
    """Without `clinical`, the patients are those of the first layer. `calls` also loads `Cohort.calls`."""
    tables, intake, called = {}, [], pd.DataFrame()
    for name, path in layers.items():
        with np.load(path) as saved:
            tables[name] = _layer(saved)
            intake += _unpack(saved["intake"])
            if calls and "calls" in saved:
                called = pd.DataFrame(_unpack(saved["calls"]), dtype=object)
    if clinical is None:
        return Cohort(next(iter(tables.values())).index, tables, calls=called, intake=tuple(map(tuple, intake)))
    with np.load(clinical) as saved:
        about, intake = _unpack(saved["about"]), intake + _unpack(saved["intake"])
    cohort = Cohort(_patients(about["patients"]), tables, calls=called, intake=tuple(map(tuple, intake)))
    parts = {name: pd.DataFrame(about[name][1], _patients(about[name][0])) for name in ("outcome", "covariates")}
    parts["outcome"] = parts["outcome"].astype(no_outcome().dtypes)
    parts["annotations"] = pd.DataFrame(about["annotations"][1], _patients(about["annotations"][0]), dtype=object)
    return replace(cohort, endpoint=about["endpoint"], time_in_days=about["time_in_days"], **parts)


def save_network(network: Network, intake: Any, path: Path | str) -> None:
    edges = sparse.triu(network.adjacency, format="coo")
    _save(path, genes=_pack(list(network.genes)), edges=np.array([edges.row, edges.col]), intake=_pack(intake))


def load_network(path: Path | str) -> Network:
    with np.load(path) as saved:
        return Network.from_positions(pd.Index(_unpack(saved["genes"]), dtype=object, name="gene"), *saved["edges"])


def load_intake(path: Path | str) -> list[list[Any]]:
    with np.load(path) as saved:
        return _unpack(saved["intake"])


def _layer(saved: Mapping[str, Array]) -> pd.DataFrame:
    about = _unpack(saved["about"])
    if "mutated" in saved:
        values = np.zeros((len(about["patients"]), len(about["features"])), np.int16)
        values[tuple(saved["mutated"])] = 1
    else:
        values = saved["values"]
    voxels = bool(about["attrs"])
    features = pd.Index(about["features"], dtype=int if voxels else object, name="voxel" if voxels else "gene")
    layer = pd.DataFrame(values, _patients(about["patients"]), features, copy=False)
    layer.attrs = about["attrs"]
    return layer


def _patients(names: list[str]) -> pd.Index:
    return pd.Index(names, dtype=object, name="patient")


def _columns(table: pd.DataFrame) -> dict[str, list[Any]]:
    return {name: column.tolist() for name, column in table.items()}


def _save(path: Path | str, **arrays: Any) -> None:
    with Path(path).open("wb") as file:
        np.savez(file, **arrays)


def _pack(value: Any) -> Array:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def _unpack(packed: Array) -> Any:
    return json.loads(packed.tobytes())
