"""How a plan names code and hands settings to its jobs, without importing anything heavy."""

import json
from dataclasses import asdict
from importlib import import_module
from typing import Any, TypeVar

import msgspec

Typed = TypeVar("Typed")


def load(reference: str) -> Any:
    """Return an attribute of one of this package's modules, such as `representations.baselines:Raw`."""
    module, _, attribute = reference.partition(":")
    return getattr(import_module(f"mutbench.{module}"), attribute)


def to_json(job: object, sort_keys: bool = True) -> str:
    """Write a job's dataclass as text. Sorted keys keep a reordered study file from counting as a changed one."""
    return json.dumps(job, default=asdict, sort_keys=sort_keys)


def from_json(text: str, kind: type[Typed]) -> Typed:
    """Read the text of `to_json` back as a `kind`, checking the type of every field."""
    # The standard parser comes first because a user's parameter can be infinite, which strict JSON cannot hold.
    return msgspec.convert(json.loads(text), kind, strict=False)
