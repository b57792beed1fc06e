"""`mutbench run`: Snakemake on the workflow that came with the package."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from mutbench.paths import PROFILES, SNAKEFILE
from mutbench.study.extending import read_study, study_path


def snakemake_command(study: str | None, arguments: Sequence[str]) -> list[str]:
    """Return the command that runs a study. A shipped profile can be given by its name."""
    shipped = {path.name: str(path) for path in PROFILES.iterdir() if not Path(path.name).exists()}
    arguments = [
        part for each in arguments for part in (each.split("=", 1) if each.startswith("--profile=") else [each])
    ]
    passed = [
        shipped.get(argument, argument) if before == "--profile" else argument
        for before, argument in zip(["", *arguments], arguments, strict=False)
    ]
    if study:
        read_study(study)  # For its clear message, if the file is not YAML.
    named = ["--configfile", str(study_path(study))] if study else []
    # `--snakefile` ends the list that `--configfile` takes, so that a target can come next.
    return [sys.executable, "-m", "snakemake", *named, "--snakefile", str(SNAKEFILE), *passed]


def run(arguments: list[str]) -> None:
    """Snakemake takes this process's place, so that it gets the signals meant for it."""
    study = arguments.pop(0) if arguments and not arguments[0].startswith("-") else None
    os.execv(sys.executable, snakemake_command(study, arguments))
