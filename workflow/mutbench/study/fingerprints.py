"""What makes a step run again beside its inputs. Snakemake watches a script, but not what the script imports."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mutbench.loading import to_json
from mutbench.paths import PACKAGE
from mutbench.runtime.steps import Step
from mutbench.study.steps import FETCH, WRITE_REPORT


def step_params(step: Step) -> dict[str, str]:
    """Return what Snakemake is to watch: the step as JSON, and a hash of its code. A download depends on no code."""
    if step.function == WRITE_REPORT:
        # The report lists things in the study's order, so that counts there.
        assets = [path for path in (PACKAGE / "report").glob("*.*") if path.suffix != ".py"]
        return {"step": to_json(step, sort_keys=False), "code": code_hash(step.function) + _joint_digest(assets)}
    return {"step": to_json(step), "code": "" if step.function == FETCH else code_hash(step.function, *step.loaded)}


@cache
def code_hash(*loaded: str) -> str:
    """Hash the modules that are loaded by these names (`module` or `module:attribute`), and all that they import."""
    waiting, found = [*filter(None, (_source(f"mutbench.{name.split(':')[0]}") for name in loaded))], set()
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += _imports(path)
    return _joint_digest(found)


def _joint_digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(sorted(map(_digest, paths)))).hexdigest()[:16]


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
