"""`mutbench init`: a study file that fits the user's cohort."""

import json
import re
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.io.cohorts import CohortReader
from mutbench.io.formats.clinical_formats import ENDPOINTS
from mutbench.io.sources.catalogue import catalogue, is_panel_name
from mutbench.names import NONE, Settings

GENES_OF_A_LARGE_PANEL = 2000
FEWEST_PATIENTS = 20
"""A cancer type with fewer is offered as a comment."""
FAMILY_OF_SUFFIXES = re.compile(r"(\.(maf|vcf|tsv|txt|csv|xlsx|rds|rda|rdata|tar|t?gz|bz2|xz|zip))+$", re.IGNORECASE)


def init(mutations: str, output: Path, name: str | None, network: str, **further: Any) -> None:
    """Write a study with the methods that apply to these files. It is written even if they need a setting."""
    if output.exists():
        raise InputError(f"{output} exists already. Choose another name with --output.")
    settings = {role: path for role, path in {"mutations": mutations, **further}.items() if path}
    for path in [
        network,
        *(path for value in settings.values() for path in (value if isinstance(value, list) else [value])),
    ]:
        if not (path in catalogue() or is_panel_name(path) or Path(path).exists()):
            raise InputError(f"{path} does not exist.")
    reader, cohort = CohortReader(settings), None
    if (endpoint := _first_endpoint(reader)) != "OS":
        reader = CohortReader(settings := settings | {"endpoint": endpoint})
    try:
        cohort = reader.read()
    except InputError as problem:
        print(f"mutbench: {problem}\nMend that in the files, or in {output}.", file=sys.stderr)
    if cohort and cohort.endpoint == NONE and "clinical" in reader.sources:
        settings["endpoint"] = NONE
    described = cohort or _listed(reader)
    name = _as_name(name or FAMILY_OF_SUFFIXES.sub("", Path(mutations).absolute().name))
    environment = Environment(
        loader=PackageLoader("mutbench", "cli"), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["quoted"] = lambda value: json.dumps(value, default=str, ensure_ascii=False)
    text = environment.get_template("study.yaml.jinja").render(
        name=name,
        settings={**settings, **_named_panels(reader, cohort)},
        cohorts=_cohort_of_each_type(reader, described) or {name: None},
        fewest=FEWEST_PATIENTS,
        network=network,
        catalogued=network in catalogue(),
        has_outcome=bool(len(cohort.outcome)) if cohort else "clinical" in reader.sources,
        covariates=list(described.covariates) if described else [],
        few_genes=cohort is not None and not cohort.panel and cohort.mutations.shape[1] < GENES_OF_A_LARGE_PANEL,
    )
    output.write_text(text, encoding="utf-8")
    print(f"Wrote {output}. Next:\n  mutbench check {output}\n  mutbench run {output} --cores 2")


def _first_endpoint(reader: CohortReader) -> str:
    for endpoint in ENDPOINTS if "clinical" in reader.sources else ():
        with suppress(InputError):
            replace(reader.clinical_tables, endpoint=endpoint).records(reader.listed_cohort())
            return endpoint
    return "OS"


def _listed(reader: CohortReader) -> Cohort | None:
    """What the clinical table alone says, where the mutations need a setting."""
    with suppress(InputError):
        return reader.add_clinical(reader.listed_cohort())
    return None


def _named_panels(reader: CohortReader, cohort: Cohort | None) -> Settings:
    """Catalogued panels are written out, so that `mutbench fetch` and the report's sources know of them."""
    used = sorted(reader.panels.used_for(list(cohort.samples.values()), reader.ids) - {""}) if cohort else []
    catalogued = len(used) > 1 and all(map(is_panel_name, used)) and not (reader.panels.given or reader.panels.known)
    return {"panel": used} if catalogued else {}


def _cohort_of_each_type(reader: CohortReader, cohort: Cohort | None) -> dict[str, tuple[str, int]]:
    """The type and size of each by its name, largest first, if there are several and one is large enough."""
    samples = [cohort.samples.get(patient, patient) for patient in cohort.patients] if cohort else []
    sizes = Counter(filter(None, (reader.ids.label(reader.ids.cancer_types, sample) for sample in samples)))
    if len(sizes) < 2 or max(sizes.values()) < FEWEST_PATIENTS:
        return {}
    found: dict[str, tuple[str, int]] = {}
    for kind, size in sorted(sizes.items(), key=lambda pair: (-pair[1], pair[0])):
        taken = _as_name(kind).casefold() in map(str.casefold, found)
        found[f"{_as_name(kind)[:56]}_{len(found) + 1}" if taken else _as_name(kind)] = kind, size
    return found


def _as_name(text: str) -> str:
    return re.sub(r"[^\w.+-]+", "_", text).strip("_.+-")[:60] or "cohort"
