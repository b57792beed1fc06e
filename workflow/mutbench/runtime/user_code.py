"""A user's own transformer, named by import path or by file."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from mutbench.errors import InputError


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
    try:
        loaded = _from_file(Path(place)) if place.endswith(".py") else importlib.import_module(module)
        transformer = getattr(loaded, name)
    except Exception as error:  # It is the user's code, which can raise anything.
        raise InputError(f"`transformer: {reference}` cannot be loaded: {type(error).__name__}: {error}") from None
    if missing := [method for method in ("fit", "transform", "get_params") if not hasattr(transformer, method)]:
        raise InputError(f"{reference} has no `{missing[0]}`. Derive it from BaseEstimator and TransformerMixin.")
    return transformer


def _from_file(path: Path) -> ModuleType:
    """Under a name of its own, so that a file called `select.py` neither hides a module nor is hidden by one."""
    spec: Any = importlib.util.spec_from_file_location(f"user_method_{path.stem}", path)
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
