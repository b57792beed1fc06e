"""A study's cohorts and networks, with their files resolved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from mutbench.errors import InputError
from mutbench.io.source import cbioportal_files
from mutbench.names import COEXPRESSION, LAYERS, NONE, Settings
from mutbench.study.files import CancerTypeFile, InputFiles, StudyFile, StudyFiles
from mutbench.study.validation import check_known

WITH_SILENT = "mutations_with_silent"
IDENTIFYING_FILES = ("clinical", "samples")
MUTATION_SETTINGS = ("min_mutations", "variant_classes", "ignored_classes", "keep_silent", "passing_filters")
CLINICAL_SETTINGS = ("endpoint", "response", "covariates", "time_unit", "event_values")
CALL_COLUMNS = ("sample", "gene", "variant_class")
MUTATION_COLUMNS = (*CALL_COLUMNS, "patient")
SPLIT_LAYERS = ("mutations", "expression", "copy_number")


@dataclass(frozen=True)
class CohortPlan:
    """One cohort of a study: its settings and its files."""

    name: str
    settings: Settings
    files: InputFiles
    """By role. Panels are `panel_1`, `panel_2` and so on."""

    @classmethod
    def of(cls, settings: Settings, genes: str | None, files: StudyFiles) -> Self:
        name, panel = settings["name"], settings.get("panel", [])
        references = {role: settings[role] for role in (*LAYERS, *IDENTIFYING_FILES, "sequenced") if role in settings}
        if "pool" in settings:
            check_known("key", settings, ["name", "pool", "top_genes"], f"the pooled cohort {name}")
            return cls(name, settings, {})
        if "top_genes" in settings or not references.keys() & LAYERS:
            raise InputError(f"Cohort {name} needs `mutations:` or another layer; `top_genes:` needs `pool:`.")
        if "mutations" in references:
            study = cbioportal_files(Path(references["mutations"]).expanduser())
            references = {**study, **references, "mutations": study.get("mutations", references["mutations"])}
        panels = [panel] if isinstance(panel, str) else panel
        references |= {f"panel_{number}": path for number, path in enumerate(panels, 1)}
        references |= {"genes": genes} if genes else {}
        resolved = {role: files.resolve(str(path), f"{role} of cohort {name}") for role, path in references.items()}
        return cls(name, settings, {**resolved, **(_typed(settings, resolved) if "cancer_type" in settings else {})})

    @property
    def pool(self) -> list[str]:
        return self.settings.get("pool", [])

    @property
    def endpoint(self) -> str:
        return self.settings.get("response") or self.settings.get("endpoint", "OS")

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
        roles, keys = [*IDENTIFYING_FILES, layer], ["sheet", "orientation"]
        columns = self.settings.get("columns", {})
        if part == "clinical":
            keys += CLINICAL_SETTINGS
        else:
            roles.append("genes")
            columns = {role: name for role, name in columns.items() if role in MUTATION_COLUMNS}
        if layer == "mutations":
            roles += ["sequenced", *(role for role in self.files if role.startswith("panel_"))]
            keys += MUTATION_SETTINGS
        settings = {key: self.settings[key] for key in keys if key in self.settings} | {
            "columns": columns,
            "part": layer,
        }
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


def _typed(settings: Settings, files: Mapping[str, StudyFile]) -> dict[str, CancerTypeFile]:
    """The parts that stand in for the pan-cancer files of a cohort with `cancer_type:`."""
    start, layers = f"Cohort {settings['name']} has `cancer_type:`", [role for role in SPLIT_LAYERS if role in files]
    if "clinical" not in files:
        raise InputError(f"{start}, so it needs a `clinical:` table that gives types.")
    if not layers:
        raise InputError(f"{start}, which can split only {', '.join(SPLIT_LAYERS)}. Give files of that type alone.")

    def with_layout(role: str, roles: Sequence[str]) -> StudyFile:
        sheet, columns = settings.get("sheet", []), settings.get("columns", {})
        layout = {
            "sheet": [sheet] if isinstance(sheet, str) else sheet,
            "columns": {each: columns[each] for each in roles if each in columns},
        }
        return replace(files[role], layout={key: value for key, value in layout.items() if value})

    types = with_layout("clinical", ["patient"])
    wholes = {role: with_layout(role, CALL_COLUMNS if role == "mutations" else ()) for role in layers}
    return {role: CancerTypeFile(whole, types, settings["cancer_type"]) for role, whole in wholes.items()}
