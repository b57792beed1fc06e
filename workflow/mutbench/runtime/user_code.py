"""A user's own transformer, named by import path or by file, and the files that its results depend on."""

import importlib.util
import inspect
import os
import site
import sys
from functools import cache
from importlib import machinery
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from mutbench.errors import InputError
from mutbench.paths import PACKAGE

INSTALLED = [PACKAGE, *map(Path, [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()])]
SYSTEM = [Path(folder) for folder in ("/dev", "/etc", "/proc", "/run", "/sys", "/usr/lib", "/usr/share")]
CACHES = {".snakemake", ".records", ".cache", ".matplotlib", "__pycache__"}

_classes: set[Path] = set()
_opened: set[str] = set()


def load_transformer(reference: str) -> type[Any]:
    """Return the class that `package.module.Class`, `package.module:Class` or `path/file.py:Class` names."""
    place, _, name = reference.rpartition(":" if ":" in reference else ".")
    if not place or name == "py":
        raise InputError(f"`transformer: {reference}` must name a class, as in my_method.py:MyMethod.")
    folder, module = (Path(place).parent, Path(place).stem) if place.endswith(".py") else (Path(), place)
    if place.endswith(".py") and not Path(place).is_file():
        raise InputError(f"{place} does not exist (`transformer: {reference}`).")
    # The file's neighbours, and modules of the working directory, can be imported as from a script.
    if str(folder.absolute()) not in sys.path:
        sys.path.append(str(folder.absolute()))
    _watch_user_code()
    try:
        loaded = _from_file(Path(place)) if place.endswith(".py") else importlib.import_module(module)
        transformer = getattr(loaded, name)
    except Exception as error:  # It is the user's code, which can raise anything.
        raise InputError(f"`transformer: {reference}` cannot be loaded: {type(error).__name__}: {error}") from None
    if missing := [method for method in ("fit", "transform", "get_params") if not hasattr(transformer, method)]:
        raise InputError(f"{reference} has no `{missing[0]}`. Derive it from BaseEstimator and TransformerMixin.")
    _classes.add(Path(inspect.getfile(transformer)))
    return transformer


def files_of_user_code(started: int) -> list[Path]:
    """Return the user's code that this process has loaded so far, and the files that it has opened since.

    A file that was written after `started`, in nanoseconds, is the code's own scratch. Paths in the working
    directory are relative, so that they still hold when the project is moved.
    """
    if not _classes:
        return []
    named = [vars(module).get("__file__") for name, module in [*sys.modules.items()] if name != "__main__" and module]
    code = [_shortest(path) for path in named if path]
    data = [path for path in map(_shortest, [*_opened]) if os.path.isfile(path)]  # noqa: PTH113  It takes any text.
    data = [path for path in data if CACHES.isdisjoint(path.parts) and path.stat().st_ctime_ns <= started]
    own = [path for path in [*code, *data] if not any(map(path.absolute().is_relative_to, [*INSTALLED, *SYSTEM]))]
    return sorted({path for path in [*own, *map(_shortest, _classes)] if path.is_file()})


class _SourceLoader(machinery.SourceFileLoader):
    """Python trusts cached bytecode while its source keeps its time and size. This never looks at any."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


@cache
def _watch_user_code() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect", "subprocess.Popen"):
            named = arguments[1] if event == "subprocess.Popen" else arguments[:1]
            _opened.update(str(each) for each in named if isinstance(each, str | Path))

    def finder(folder: str) -> machinery.FileFinder:
        if not Path(folder).is_dir() or any(map(Path(folder).absolute().is_relative_to, INSTALLED)):
            raise ImportError("Python's own finder takes this one.")
        compiled = machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES
        return machinery.FileFinder(folder, compiled, (_SourceLoader, machinery.SOURCE_SUFFIXES))

    sys.addaudithook(note)
    sys.path_hooks.insert(0, finder)
    sys.path_importer_cache.clear()


def _shortest(path: str | Path) -> Path:
    whole = Path(os.path.abspath(path))  # noqa: PTH100  It takes out `..`, and keeps links.
    return whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole


def _from_file(path: Path) -> ModuleType:
    """Under a name of its own, so that a file called `select.py` neither hides a module nor is hidden by one."""
    spec: Any = importlib.util.spec_from_loader(
        name := f"user_method_{path.stem}", _SourceLoader(name, str(path.absolute()))
    )
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
