"""`mutbench predict`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import yaml

from mutbench.errors import InputError, examples
from mutbench.io.cohorts import CohortReader
from mutbench.io.formats.gene_tables import current_symbol
from mutbench.io.tidy import write_table
from mutbench.names import Settings
from mutbench.prediction.saved import SavedModels, load_models
from mutbench.prediction.scoring import RESEARCH_USE, score_patients
from mutbench.study.validation import schema, validated

MOST_LACKING = 0.05


def predict(
    models: Path,
    mutations: Path,
    output: Path | None,
    similar: int,
    settings: Sequence[str] = (),
    panel: Sequence[str] | None = None,
) -> None:
    """Score the patients of a file of mutations, and write or print the table."""
    if output and output.resolve() in (models.resolve(), mutations.resolve()):
        raise InputError(f"{output} is one of the inputs. Choose another --output.")
    if similar < 0:
        raise InputError("--similar cannot be negative.")
    saved = load_models(models)
    try:
        given = {**saved.reading.get("settings", {}), "panel": panel, **_parsed(settings), "mutations": mutations}
        reader = CohortReader(given)
        reader.current_symbols = saved.reading.get("renamed", {}) | reader.current_symbols
        new = reader.add_layer(None, "mutations", may_be_empty=True)
    except InputError as problem:
        raise InputError(
            f"{problem}\nTo give predict a setting, add --set 'KEY: VALUE', or --panel for a panel."
        ) from None
    # One panel that the tables only name gives no list of genes to check.
    if reader.panels.given or set(new.panel).difference(new.mutations.columns):
        _check_coverage(saved, new.panel)
    write_table(score_patients(saved, new, similar), output or sys.stdout)
    print(
        f"Scored {len(new.patients)} patients; {RESEARCH_USE}. A higher risk means {saved.higher_risk_means}. "
        "cv_c_index is each model's cross-validated concordance: near 0.5, its risks say next to nothing.",
        file=sys.stderr,
    )


def _check_coverage(saved: SavedModels, panel: Sequence[str]) -> None:
    """A gene that was not sequenced would pass for one that is not mutated."""
    counts = saved.mutations.sum()
    lacking = counts[~counts.index.map(lambda gene: current_symbol(gene, {})).isin(panel) & (counts > 0)]
    share = lacking.sum() / counts.sum()
    message = (
        f"The panel lacks {share:.0%} of the mutations of {saved.cohort}, as in {examples(lacking.nlargest(5).index)}."
    )
    if share > MOST_LACKING:
        raise InputError(f"{message} Add this panel to the cohort's `panel:`, and run its study again.")
    if len(lacking):
        print(f"mutbench: {message} They count as absent.", file=sys.stderr)


def _parsed(settings: Sequence[str]) -> Settings:
    try:
        given = yaml.safe_load("\n".join(settings)) or {}
    except yaml.YAMLError as error:
        raise InputError(f"--set takes YAML: {error}") from None
    return validated(given, {**schema(), **schema()["$defs"]["cohort"], "required": []}, "--set")
