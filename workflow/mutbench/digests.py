"""Digests of files and of code. They follow from content alone, never from a file's time."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mutbench.paths import PACKAGE

PUBLIC = "__init__"
"""As the name of a module, it stands for all the code behind the public names."""


def checksum(path: Path, algorithm: str = "sha256") -> str:
    """Return the checksum of a file's bytes, in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def digest(path: Path) -> str:
    """Return a file's `checksum` or, for Python code, one that ignores comments, docstrings and layout."""
    try:
        return _parsed(path.read_bytes())[0] if path.suffix == ".py" else checksum(path)
    except (SyntaxError, ValueError):
        return checksum(path)


def joint_digest(parts: Iterable[str]) -> str:
    """Return one digest of several texts, in their order."""
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


@cache
def code_digest(*modules: str) -> str:
    """Return one digest of some modules, named in full, and of all of this package that they import."""
    waiting, found = list(modules), {}
    while waiting:
        if (module := waiting.pop()) not in found and (parsed := _module(module)):
            found[module], imported = parsed
            waiting += imported
    return joint_digest(sorted(found.values()))


@cache
def _module(name: str) -> tuple[str, list[str]] | None:
    package, *parts = name.split(".")
    path = PACKAGE / "__init__.pyi" if parts == [PUBLIC] else PACKAGE.joinpath(*parts).with_suffix(".py")
    return _parsed(path.read_bytes()) if package == PACKAGE.name and parts and path.is_file() else None


def _parsed(code: bytes) -> tuple[str, list[str]]:
    """Return the digest of some code, and the names of whatever it imports."""
    tree, imported = ast.parse(code), []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            module = f"{PACKAGE.name}.{node.module}" if node.level else node.module  # Only the stub has relative ones.
            imported += [module, *(f"{module}.{alias.name}" for alias in node.names)]
        elif isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not (type(line) is ast.Expr and type(line.value) is ast.Constant)]
    return joint_digest([ast.dump(tree)]), imported
