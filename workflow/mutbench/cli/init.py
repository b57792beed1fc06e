"""`mutbench init`: a study file that fits the user's cohort."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.io.cohorts import read_cohort
from mutbench.io.sources.catalogue import catalogue

GENES_OF_A_LARGE_PANEL = 2000
FAMILY_OF_SUFFIXES = re.compile(r"(\.(maf|tsv|txt|csv|xlsx|rds|rda|rdata|gz|bz2|xz|zip))+$", re.IGNORECASE)


def init(mutations: Path, output: Path, name: str | None, network: str, **further: Any) -> None:
    """Write a study with the methods that apply to these files. It is written even if they need a setting."""
    if output.exists():
        raise InputError(f"{output} exists already. Choose another name with --output.")
    files = {role: path for role, path in {"mutations": mutations, **further}.items() if path}
    paths = [path for value in files.values() for path in (value if isinstance(value, list) else [value])]
    for path in [*paths, *([] if network in catalogue() else [Path(network)])]:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
    cohort: Cohort | None = None
    try:
        cohort = read_cohort(**files)
    except InputError as problem:
        print(f"mutbench: {problem}\nAdd that setting to the cohort in {output}.", file=sys.stderr)
    name = re.sub(r"[^\w.+-]+", "_", name or FAMILY_OF_SUFFIXES.sub("", mutations.absolute().name)).strip("_.+-")
    environment = Environment(
        loader=PackageLoader("mutbench", "cli"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["quoted"] = lambda value: json.dumps(value, default=str, ensure_ascii=False)
    text = environment.get_template("study.yaml.jinja").render(
        name=name[:60] or "cohort",
        files=files,
        network=network,
        catalogued=network in catalogue(),
        has_outcome=bool(len(cohort.outcome)) if cohort else "clinical" in files,
        covariates=list(cohort.covariates) if cohort else [],
        few_genes=cohort is not None and cohort.mutations.shape[1] < GENES_OF_A_LARGE_PANEL,
    )
    output.write_text(text, encoding="utf-8")
    print(f"Wrote {output}. Next:\n  mutbench check {output}\n  mutbench run {output} --cores 2")
