"""Registry entries for the methods that a study brings itself."""

import inspect
import shutil

from mutbench.errors import InputError
from mutbench.names import TASKS, Settings
from mutbench.representations.registry import USER_METHOD_COLOUR, Method
from mutbench.runtime.commands import conda_program, words_of
from mutbench.runtime.user_code import load_transformer
from mutbench.study.validation import check_known


def transformer_method(settings: Settings) -> Method:
    """Loading the class now shows its faults before any job runs, and whether it takes a network."""
    reference = settings["transformer"]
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
        features="unknown",
        seeded=True,
    )


def command_method(settings: Settings) -> Method:
    """Describe a method that the study gives as a command, and check that it could be started."""
    command, conda, grid = settings["command"], settings.get("conda"), settings.get("grid", {})
    program = next(iter(words_of(command)), "")
    if not (conda_program() if conda else shutil.which(program)):
        raise InputError(f"`command: {command}` needs {program!r}, which is not on the path. See `conda:`.")
    # Clustering has no grid, so it takes the middle of a parameter's values.
    fixed = {name: values[len(values) // 2] for name, values in grid.items()} | settings.get("parameters", {})
    return Method(
        settings["name"],
        f"The study's own method, from the command {command}.",
        "representations.command:CommandMethod",
        USER_METHOD_COLOUR,
        network="any",
        fixed={"command": command, "conda": conda, "settings": fixed},
        grid=grid,
        clusterer="by_sign",
        features="unknown",
        seeded=True,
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
        features="unknown",
    )
