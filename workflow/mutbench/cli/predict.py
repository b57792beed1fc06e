"""`mutbench predict`."""

import sys
from pathlib import Path

from mutbench.errors import InputError
from mutbench.io.cohorts import read_cohort
from mutbench.io.tidy import write_table
from mutbench.prediction.saved import load_models
from mutbench.prediction.scoring import RESEARCH_USE, score_patients


def predict(models: Path, mutations: Path, output: Path | None, similar: int) -> None:
    """Score the patients of a file of mutations, and write or print the table."""
    if output and output.resolve() in (models.resolve(), mutations.resolve()):
        raise InputError(f"{output} is one of the inputs. Choose another --output.")
    if similar < 0:
        raise InputError("--similar cannot be negative.")
    saved = load_models(models)
    new = read_cohort(mutations, **saved.reading.get("settings", {}))
    write_table(score_patients(saved, new.mutations, similar), output or sys.stdout)
    print(
        f"Scored {len(new.patients)} patients; {RESEARCH_USE}. cv_c_index is each model's cross-validated "
        "concordance: near 0.5, its risks say next to nothing.",
        file=sys.stderr,
    )
