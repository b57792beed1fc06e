"""A study that `extends` another starts from its settings."""

from pathlib import Path
from typing import Any

import yaml

from mutbench.errors import InputError
from mutbench.names import Settings
from mutbench.paths import STUDIES
from mutbench.study.validation import check_known, schema, with_defaults

NAMED_LISTS = ("cohorts", "networks", "representations")
SHAPE_RESULTS = ("seed", "survival", "clustering", "genes", "ontology", "sources", "pathvars")
DEEPEST = 10


def read_study(reference: str) -> Settings:
    """The settings of a study file, or of a shipped study by its name."""
    path = study_path(reference)
    try:
        settings = yaml.safe_load(path.read_text(encoding="utf-8-sig", errors="replace"))
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path} is not a study: it must hold keys such as `cohorts:`.")
    return settings


def study_path(reference: str) -> Path:
    """Return the path of a study file, or of a shipped study by its name."""
    if Path(reference).is_file():
        return Path(reference)
    shipped = {path.stem: path for path in sorted(STUDIES.glob("*.yaml"))}
    check_known("study", [reference], shipped, "the shipped studies, and there is no such file")
    return shipped[reference]


def extended(settings: Settings, depth: int = 0) -> tuple[Settings, str]:
    """The whole settings, and the name of the study whose folder of finished jobs they can use.

    That is the base's own if this study only adds to it. Otherwise the two would keep redoing each other's jobs.
    """
    if not isinstance(settings.get("extends"), str):
        return dict(settings), settings.get("study", "study")
    if depth == DEEPEST:
        raise InputError(f"`extends: {settings['extends']}` leads back to itself.")
    base, work = extended(read_study(settings["extends"]), depth + 1)
    whole, only_adds = (base := with_defaults(dict(base), schema())).copy(), True
    # Without a name of its own, a study that changes anything must not write over its base's results.
    if settings.keys() - {"extends", "pathvars"}:
        whole["study"] = f"{base['study']}-extended"
    for key, value in settings.items():
        if key in NAMED_LISTS and isinstance(value, list):
            own, inherited = _by_identity(value), _by_identity(base.get(key, []))
            only_adds &= all(own[name] == inherited[name] for name in own.keys() & inherited.keys())
            whole[key] = [*(own.get(name, item) for name, item in inherited.items())]
            whole[key] += [item for item in value if _identity(item) not in inherited]
        elif isinstance(value, dict) and isinstance(base.get(key), dict) and key != "papers":
            whole[key] = base[key] | value
        else:
            whole[key] = value
        only_adds &= key not in SHAPE_RESULTS or _only_adds(key, base.get(key), whole[key])
    return whole, work if only_adds else whole.get("study", "study")


def _only_adds(key: str, base: Any, whole: Any) -> bool:
    if key in ("survival", "clustering") and isinstance(whole, dict):
        further_jobs = {"models": None, "nulls": None, "null_subsamples": None, "replication": None, "cohorts": None}
        return (base or {}) | further_jobs == whole | further_jobs
    return base == whole or (key == "ontology" and base is None)


def _by_identity(items: list[object]) -> dict[str, object]:
    return {_identity(item): item for item in items}


def _identity(item: object) -> str:
    item = item if isinstance(item, dict) else {"name": item}
    return f"{item.get('name')} {item.get('variant', item.get('control', ''))}"
