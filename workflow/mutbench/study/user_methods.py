"""Registry entries for the methods that a study brings itself."""

import hashlib
import inspect
import sys
import sysconfig
from pathlib import Path

from mutbench.errors import InputError
from mutbench.names import TASKS, Settings
from mutbench.paths import PACKAGE
from mutbench.representations.registry import USER_METHOD_COLOUR, Method
from mutbench.runtime.user_code import load_transformer
from mutbench.study.validation import check_known

INSTALLED = [PACKAGE, *(Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib"))]


def transformer_method(settings: Settings) -> Method:
    """Loading the class now shows its faults before any job runs, and whether it takes a network."""
    reference, before = settings["transformer"], set(sys.modules)
    transformer = load_transformer(reference)
    accepted = inspect.signature(transformer).parameters
    given = {**settings.get("parameters", {}), **settings.get("grid", {})}
    check_known("parameter", given, accepted, f"representation {settings['name']}")
    for name, parameter in accepted.items():
        variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        if parameter.default is parameter.empty and not variadic and name not in ("network", *given):
            raise InputError(f"{reference} needs a value for {name!r}. Give it under `parameters:` or `grid:`.")
    # Clustering has no grid, so a parameter without a default takes the middle of its values there.
    required = {
        name: values[len(values) // 2]
        for name, values in settings.get("grid", {}).items()
        if accepted[name].default is accepted[name].empty
    }
    fixed = {**required, **settings.get("parameters", {})}
    outcome = inspect.signature(transformer.fit).parameters.get("y")
    needs_outcome = outcome is not None and outcome.default is outcome.empty
    return Method(
        settings["name"],
        f"The study's own method, from {reference}.",
        "representations.user_methods:UserTransformer",
        USER_METHOD_COLOUR,
        network="prior" if "network" in accepted else "unused",
        tasks=("survival",) if needs_outcome else TASKS,
        fixed={"transformer": reference, "settings": fixed},
        grid=settings.get("grid", {}),
        clusterer="by_sign",
        seeded=True,
        version=_version(transformer, before),
    )


def features_method(settings: Settings) -> Method:
    """Describe a method that the study gives as tables of features."""
    for_each_fold = "{fold}" in settings["features"]
    return Method(
        settings["name"],
        f"The study's own method, from {settings['features']}.",
        "representations.user_methods:GivenFeatures",
        USER_METHOD_COLOUR,
        layers=(),
        network="unused",
        tasks=("survival",) if for_each_fold else TASKS,
        clusterer="by_sign",
    )


def _version(transformer: type, loaded_before: set[str]) -> str:
    """A hash of the class's file and of the user's modules that it imported."""
    files = {Path(inspect.getfile(transformer))}
    for name in set(sys.modules) - loaded_before:
        path = getattr(sys.modules[name], "__file__", None)
        if path and not any(Path(path).is_relative_to(folder) for folder in INSTALLED):
            files.add(Path(path))
            # Another method that imports it must be seen to do so too.
            if path.endswith(".py") and "-packages" not in path:
                del sys.modules[name]
    return hashlib.sha256(b"".join(sorted(path.read_bytes() for path in files))).hexdigest()[:16]
