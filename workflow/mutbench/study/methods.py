"""One item of a study's `representations:`: a method, with the study's own settings for it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mutbench.clustering.registry import CLUSTERERS
from mutbench.errors import InputError, examples
from mutbench.names import DEFAULT, OUTSIDE_FOLDS, TASKS, Settings, Task
from mutbench.representations.registry import CONTROLS, METHODS, Control, Method
from mutbench.runtime.commands import words_of
from mutbench.study.user_methods import command_method, features_method, transformer_method
from mutbench.study.validation import check_known, schema, validated
from mutbench.tasks.jobs import method_key

NO_CONTROL = Control(TASKS)
OWN_METHODS = {"transformer": transformer_method, "command": command_method, "features": features_method}


@dataclass(frozen=True)
class ListedMethod:
    """A method as a study lists it. `name` is in the registry, unless the study brings the method itself."""

    name: str
    method: Method
    settings: Settings

    @classmethod
    def of(cls, given: Settings | str) -> Self:
        settings: Settings = {"name": given} if isinstance(given, str) else dict(given)
        name = settings["name"]
        method, where = _method(settings), f"representation {name}"
        rules: dict[str, Settings] = {key: {} for key in schema()["$defs"]["representation"]["properties"]}
        for parameter, rule in method.parameters.items():
            or_list = {"if": {"type": "array"}, "then": {"items": rule, "minItems": 1}, "else": rule}
            rules[parameter] = or_list if parameter in method.tuned else dict(rule)
        validated(settings, {"properties": rules, "additionalProperties": False}, where)
        check_known("control", [settings["control"]] if "control" in settings else [], CONTROLS, where)
        listed = cls(name, method, settings)
        if not listed.tasks and settings.get("tasks") != []:
            raise InputError(f"In {where}: it cannot run on {' or '.join(settings.get('tasks', TASKS))}.")
        if (of_code := settings.keys() & {"parameters", "grid", "reads"}) and not settings.keys() & {
            "transformer",
            "command",
        }:
            raise InputError(f"In {where}: `{min(of_code)}:` needs `transformer:` or `command:`.")
        if "gene_sets" in settings and not method.gene_sets:
            takers = examples(name for name, each in METHODS.items() if each.gene_sets)
            raise InputError(f"In {where}: only {takers} take `gene_sets:`.")
        if listed.control.needs_binary and method.features != "binary":
            binary = examples(name for name, each in METHODS.items() if each.features == "binary")
            raise InputError(f"In {where}: `control: {settings['control']}` needs a 0/1 representation: {binary}.")
        for clusterer in settings.get("clustering", {}).get("clusterers", ()):
            if clusterer in CLUSTERERS and (reason := listed.misfit(clusterer)):
                raise InputError(f"In {where}: {reason}")
        return listed

    def clustering(self, study: Settings) -> Settings:
        """Return the study's settings for clustering, with this method's own in their place."""
        return {**study["clustering"], **self.settings.get("clustering", {})}

    def misfit(self, clusterer: str) -> str:
        """Say why a clusterer cannot take this method's features, or nothing if it can."""
        kinds = CLUSTERERS[clusterer].features
        if not kinds or self.method.features in kinds:
            return ""
        takes = examples((name for name, each in METHODS.items() if each.features in kinds), 10)
        return f"The clusterer {clusterer} cannot cluster {self.name}, only {takes}."

    @property
    def control(self) -> Control:
        return CONTROLS.get(self.settings.get("control", ""), NO_CONTROL)

    @property
    def variant(self) -> str:
        outside = "{fold}" not in self.settings.get("features", "{fold}")
        return self.settings.get("variant", self.settings.get("control", OUTSIDE_FOLDS if outside else DEFAULT))

    @property
    def key(self) -> str:
        """Its name in paths."""
        return method_key(self.name, self.variant)

    @property
    def tasks(self) -> list[Task]:
        asked = self.settings.get("tasks", TASKS)
        return [task for task in self.method.tasks if task in asked and task in self.control.tasks]

    @property
    def layers(self) -> dict[str, str]:
        """The prepared file for each layer that it reads."""
        own = [self.settings["layer"]] if "layer" in self.settings else self.method.layers
        return {layer: layer for layer in own} | dict(self.control.layers)

    @property
    def reads(self) -> list[str]:
        """The user's files that its results depend on, among them any that a command names, such as its script."""
        named = [word for word in words_of(self.settings.get("command", "")) if os.path.isfile(word)]  # noqa: PTH113
        return [*self.settings.get("reads", ()), *named, *filter(None, [self.settings.get("conda")])]

    @property
    def gene_sets(self) -> Sequence[str]:
        """The files that it takes gene sets from."""
        given = self.settings.get("gene_sets", self.method.gene_sets)
        return [given] if isinstance(given, str) else given

    @property
    def asks_for_tuning(self) -> bool:
        """Whether the study itself gives values to choose from."""
        return "grid" in self.settings or any(isinstance(self.settings.get(name), list) for name in self.method.tuned)

    @property
    def parameters(self) -> dict[str, object]:
        """Those fixed for both tasks."""
        given = {name: self.settings[name] for name in self.method.parameters if name in self.settings}
        return {**self.method.fixed, **{name: value for name, value in given.items() if not isinstance(value, list)}}

    @property
    def grid(self) -> dict[str, list[object]]:
        """What survival tunes over. A fixed parameter is in it too, so that no learned grid replaces it."""
        grid: dict[str, Sequence[object]] = dict(self.method.grid)
        for name in [name for name in self.method.tuned if name in self.settings]:
            value = self.settings[name]
            grid[name] = value if isinstance(value, list) else [value]
        return {name: list(values) for name, values in grid.items()}

    @property
    def clustering_variants(self) -> dict[str, Settings]:
        """The further parameters of each variant that is clustered."""
        if not (by := self.method.variants_by):
            return {self.variant: {}}
        prefix = "" if self.variant == DEFAULT else f"{self.variant},"
        return {f"{prefix}{by}={value}": {by: value} for value in self.grid[by]}


def _method(settings: Settings) -> Method:
    name, own = settings["name"], [key for key in OWN_METHODS if key in settings]
    if not own:
        check_known("representation", [name], METHODS, "representations")
        return METHODS[name]
    if name in METHODS or len(own) > 1:
        raise InputError(
            f"Representation {name} needs a name of its own, and one of `transformer:`, `command:` and `features:`."
        )
    return OWN_METHODS[own[0]](settings)
