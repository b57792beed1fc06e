"""Check settings against a JSON schema, with one plain message for the first fault."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError

from mutbench.errors import InputError, examples
from mutbench.names import Settings
from mutbench.paths import STUDY_SCHEMA


@cache
def schema(path: Path = STUDY_SCHEMA) -> Settings:
    """Read a JSON schema, by default that of study files."""
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def validated(settings: Settings, rules: Settings, where: str = "") -> Settings:
    """A copy with the schema's defaults filled in."""
    faults = Draft202012Validator(rules).iter_errors(settings)
    # A misspelt key also leaves a required one missing, and the misspelling is the one to report.
    if fault := min(faults, key=lambda fault: fault.validator != "additionalProperties", default=None):
        raise InputError(_explain(fault, where))
    return with_defaults(deepcopy(dict(settings)), rules)


def check_known(what: str, given: Iterable[str], known: Collection[str], where: str) -> None:
    """Refuse the first of `given` that is not `known`, suggesting the nearest that is."""
    for name in given:
        if name not in known:
            close = get_close_matches(str(name).lower(), {str(each).lower(): each for each in known}, n=1)
            spelled = [each for each in known if str(each).lower() in close]
            hint = f"Did you mean {spelled[0]!r}?" if spelled else f"Choose from {examples(known, 30) or 'nothing'}."
            raise InputError(f"Unknown {what} {name!r} in {where}. {hint}")


def with_defaults(settings: dict[str, Any], rules: Settings) -> dict[str, Any]:
    """Fill the schema's defaults into `settings`, and return them."""
    for name, rule in rules.get("properties", {}).items():
        if "default" in rule:
            settings.setdefault(name, deepcopy(rule["default"]))
        if isinstance(settings.get(name), dict):
            with_defaults(settings[name], rule)
    return settings


def _explain(fault: ValidationError, where: str) -> str:
    steps = [where, *(f"item {step + 1}" if isinstance(step, int) else step for step in fault.absolute_path)]
    place = " > ".join(filter(None, steps)) or "the study"
    if fault.validator == "additionalProperties":
        try:
            check_known("key", fault.instance, fault.schema["properties"], place)
        except InputError as unknown:
            return str(unknown)
    message = fault.message
    if fault.validator == "pattern":
        message = f"{fault.instance!r} is not {fault.schema['description']}"
    elif fault.validator == "type" and isinstance(fault.instance, str) and "e" in fault.instance.lower():
        message += ". YAML reads 1e-4 as text: write 1.0e-4" if fault.instance[0].isdigit() else ""
    elif (
        fault.validator == "type" and fault.validator_value == "string" and not isinstance(fault.instance, list | dict)
    ):
        message += ". Put it in quotes"
    return f"In {place}: {message}."
