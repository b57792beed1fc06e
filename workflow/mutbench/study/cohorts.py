"""A study's cohorts and networks, with their files resolved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from mutbench.errors import InputError
from mutbench.io.folders import VCF, call_files, cbioportal_files
from mutbench.io.sources.catalogue import PANELS, is_panel_name
from mutbench.names import COEXPRESSION, LAYERS, NONE, Settings
from mutbench.study.files import CancerTypeFile, InputFiles, StudyFile, StudyFiles
from mutbench.study.validation import check_known

WITH_SILENT = "mutations_with_silent"
IDENTIFYING_FILES = ("clinical", "samples")
MUTATION_SETTINGS = ("min_mutations", "variant_classes", "ignored_classes", "keep_silent", "passing_filters")
CLINICAL_SETTINGS = (
    "endpoint",
    "response",
    "covariates",
    "time_unit",
    "event_values",
    "censored_values",
    "known_subtypes",
)
CALL_COLUMNS = ("sample", "gene", "variant_class", "status", "filter")
MUTATION_COLUMNS = (*CALL_COLUMNS, "patient", "sequenced")
SPLIT_LAYERS = ("mutations", "expression", "copy_number")


@dataclass(frozen=True)
class CohortPlan:
    """One cohort of a study: its settings and its files."""

    name: str
    settings: Settings
    files: InputFiles
    """By role. The files under `panel:` are `panel_1`, `panel_2` and so on."""

    @classmethod
    def of(cls, settings: Settings, genes: str | None, files: StudyFiles) -> Self:
        name = settings["name"]
        references = {role: settings[role] for role in (*LAYERS, *IDENTIFYING_FILES, "sequenced") if role in settings}
        if "pool" in settings:
            check_known("key", settings, ["name", "pool", "top_genes"], f"the pooled cohort {name}")
            return cls(name, settings, {})
        if "top_genes" in settings or not references.keys() & LAYERS:
            raise InputError(f"Cohort {name} needs `mutations:` or another layer; `top_genes:` needs `pool:`.")
        panels = _as_list(settings.get("panel", []))
        references |= {f"panel_{number}": path for number, path in enumerate(panels, 1) if not is_panel_name(path)}
        references |= {"panel_catalogue": PANELS} if any(map(is_panel_name, panels)) else {}
        references |= {"genes": genes} if genes else {}
        resolved = {role: files.resolve(path, f"{role} of cohort {name}") for role, path in references.items()}
        if (whole := resolved.get("mutations")) and (study := cbioportal_files(whole.source(settings))):
            parts = {role: file for role, file in study.items() if role == "mutations" or role not in resolved}
            resolved |= {role: files.part_of(whole, file) for role, file in parts.items()}
        if "known_subtypes" in settings and "clinical" not in resolved:
            raise InputError(f"Cohort {name} has `known_subtypes:`, so it needs a `clinical:` table with that column.")
        return cls(name, settings, {**resolved, **(_typed(settings, resolved) if "cancer_type" in settings else {})})

    @property
    def pool(self) -> list[str]:
        return self.settings.get("pool", [])

    @property
    def endpoint(self) -> str:
        return self.settings.get("response") or self.settings.get("endpoint", "OS")

    @property
    def may_have_covariates(self) -> bool:
        """Whether it does shows only when its clinical table is read."""
        return "clinical" in self.files and self.endpoint != NONE and self.settings.get("covariates") != []

    @property
    def layers(self) -> list[str]:
        """The first decides who the patients are."""
        return ["mutations"] if self.pool else [layer for layer in LAYERS if layer in self.files]

    def path(self, part: str) -> str:
        """Where a layer, or `clinical`, is kept once it is prepared."""
        return f"<work>/cohorts/{self.name}/{part}.npz"

    def reading(self, part: str) -> tuple[InputFiles, Settings]:
        """The files and settings that one part depends on, and no others."""
        layer = "mutations" if part == WITH_SILENT else part
        roles, keys = [*IDENTIFYING_FILES, layer], ["sheet", "orientation", "where", "cancer_type"]
        columns = self.settings.get("columns", {})
        if part == "clinical":
            keys += CLINICAL_SETTINGS
        else:
            roles.append("genes")
            columns = {role: name for role, name in columns.items() if role in MUTATION_COLUMNS}
        if layer == "mutations":
            roles += ["sequenced", *(role for role in self.files if "panel_" in role)]
            keys += MUTATION_SETTINGS
        settings = {key: self.settings[key] for key in keys if key in self.settings} | {
            "columns": columns,
            "part": layer,
        }
        if layer == "mutations" and (named := list(filter(is_panel_name, _as_list(self.settings.get("panel", []))))):
            settings["panel"] = named
        settings |= {"keep_silent": True} if part == WITH_SILENT else {}
        return {role: file for role, file in self.files.items() if role in roles}, settings


@dataclass(frozen=True)
class NetworkPlan:
    """One network of a study: its settings and its files."""

    name: str
    settings: Settings
    files: Mapping[str, StudyFile]
    """`edges`; `ids`, its own gene table; `genes`, the study's. None for the co-expression network."""

    @classmethod
    def of(cls, given: Settings | str, genes: str | None, files: StudyFiles) -> Self:
        settings = {"name": given} if isinstance(given, str) else given
        name = settings["name"]
        if name == NONE or ("edges" in settings) == (name == COEXPRESSION):
            raise InputError(
                f"In networks: give each a name and a file, as in `{{name: pc, edges: pathway_commons_v7}}`. Only "
                f"{COEXPRESSION!r} has no file, and {NONE!r} is not a name; {name!r} breaks this."
            )
        references = {"edges": settings.get("edges"), "ids": settings.get("genes"), "genes": genes}
        if name == COEXPRESSION:
            references = {}
        where = f"network {name}"
        return cls(name, settings, {role: files.resolve(path, where) for role, path in references.items() if path})

    @property
    def path(self) -> str:
        return f"<work>/networks/{self.name}.npz"

    @property
    def reading(self) -> Settings:
        return {key: self.settings[key] for key in ("top_share", "sheet", "columns") if key in self.settings}


def _as_list(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _typed(settings: Settings, files: Mapping[str, StudyFile]) -> dict[str, CancerTypeFile]:
    """The parts that stand in for the large tables of a cohort with `cancer_type:`, which are faster to read."""
    if "clinical" not in files:
        raise InputError(
            f"Cohort {settings['name']} has `cancer_type:`, so it needs a `clinical:` table that gives types."
        )

    def with_layout(role: str, roles: Sequence[str]) -> StudyFile:
        columns = settings.get("columns", {})
        layout = {
            "sheet": _as_list(settings.get("sheet", [])),
            "columns": {each: columns[each] for each in roles if each in columns},
        }
        return replace(
            files[role], layout={**files[role].layout, **{key: value for key, value in layout.items() if value}}
        )

    def is_one_table(role: str) -> bool:
        source = files[role].source(settings)
        return role != "mutations" or (call_files(source) == [source] and not VCF.fullmatch(source.filename))

    tables = {role: with_layout(role, ["patient"]) for role in IDENTIFYING_FILES if role in files}
    layers = filter(is_one_table, (role for role in SPLIT_LAYERS if role in files))
    wholes = {role: with_layout(role, CALL_COLUMNS if role == "mutations" else ()) for role in layers}
    typed = tables["clinical"], settings["cancer_type"], tables.get("samples")
    return {role: CancerTypeFile(whole, *typed) for role, whole in wholes.items()}
