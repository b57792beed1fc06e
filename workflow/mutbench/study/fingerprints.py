"""What makes a step run again beside its inputs. Snakemake watches a script, but not what the script imports."""

import ast
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mutbench.loading import to_json
from mutbench.paths import PACKAGE, SCRIPTS
from mutbench.study.steps import Step


class Params(NamedTuple):
    """A step's settings as JSON, and a hash of its code."""

    job: str
    code: str


def step_params(step: Step) -> Params:
    """Return what Snakemake is to watch. The report lists things in the study's order, so that counts there."""
    if step.script == "write_report":
        return Params(to_json(step.job, sort_keys=False), code_hash(step.script) + assets_hash("report"))
    return Params(to_json(step.job), code_hash(step.script, *step.loaded))


@cache
def code_hash(script: str, *loaded: str) -> str:
    """Covers a script, the modules that it loads by name (`module` or `module:attribute`), and all they import."""
    waiting = [
        SCRIPTS / f"{script}.py",
        *filter(None, (_source(f"mutbench.{name.split(':')[0]}") for name in loaded)),
    ]
    found = set()
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imports(path)
    return hashlib.sha256(b"".join(sorted(map(_digest, found)))).hexdigest()[:16]


def assets_hash(package: str) -> str:
    """Covers the templates and other files that lie beside a package's modules."""
    assets = [path for path in (PACKAGE / package).glob("*.*") if path.suffix != ".py"]
    return hashlib.sha256(b"".join(sorted(map(_digest, assets)))).hexdigest()[:16]


@cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@cache
def _imports(path: Path) -> list[Path]:
    modules = []
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [source for module in modules if (source := _source(module))]


def _source(module: str) -> Path | None:
    package, *parts = module.split(".")
    path = PACKAGE.joinpath(*parts).with_suffix(".py")
    return path if package == "mutbench" and parts and path.is_file() else None
