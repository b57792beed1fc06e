"""`mutbench predict`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import yaml

from mutbench.errors import InputError
from mutbench.io.cohorts import CohortReader
from mutbench.io.tidy import write_table
from mutbench.names import Settings
from mutbench.prediction.saved import load_models
from mutbench.prediction.scoring import RESEARCH_USE, score_patients
from mutbench.study.validation import schema, validated


def predict(models: Path, mutations: Path, output: Path | None, similar: int, settings: Sequence[str] = ()) -> None:
    """Score the patients of a file of mutations, and write or print the table."""
    if output and output.resolve() in (models.resolve(), mutations.resolve()):
        raise InputError(f"{output} is one of the inputs. Choose another --output.")
    if similar < 0:
        raise InputError("--similar cannot be negative.")
    saved = load_models(models)
    try:
        reader = CohortReader({**saved.reading.get("settings", {}), **_parsed(settings), "mutations": mutations})
        new = reader.add_layer(None, "mutations", may_be_empty=True)
    except InputError as problem:
        raise InputError(f"{problem}\nTo give predict a setting, add --set 'KEY: VALUE'.") from None
    write_table(score_patients(saved, new.mutations, similar), output or sys.stdout)
    print(
        f"Scored {len(new.patients)} patients; {RESEARCH_USE}. cv_c_index is each model's cross-validated "
        "concordance: near 0.5, its risks say next to nothing.",
        file=sys.stderr,
    )


def _parsed(settings: Sequence[str]) -> Settings:
    try:
        given = yaml.safe_load("\n".join(settings)) or {}
    except yaml.YAMLError as error:
        raise InputError(f"--set takes YAML: {error}") from None
    return validated(given, {**schema(), **schema()["$defs"]["cohort"], "required": []}, "--set")
