"""A cohort from its files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.io.clinical import add_clinical
from mutbench.io.file_kinds import cbioportal_files, mafs_in
from mutbench.io.formats.call_tables import COLUMNS
from mutbench.io.formats.gene_tables import read_gene_names
from mutbench.io.formats.lists import read_list
from mutbench.io.formats.matrix import read_matrix
from mutbench.io.formats.nifti import read_masks
from mutbench.io.mutations import CallRules, read_mutations
from mutbench.io.patients import Roster, choose_samples, no_patient_in_common, patient_of, read_roster, respellings
from mutbench.io.source import File, Intake, Source
from mutbench.io.splitting import read_cancer_types
from mutbench.names import LAYERS

FILES = (*LAYERS, "clinical", "samples", "sequenced", "genes")
LAYOUT = ("columns", "sheet", "orientation", "time_unit", "event_values")


def read_cohort(mutations: File | None = None, clinical: File | None = None, **settings: Any) -> Cohort:
    """Read a cohort, given the settings that a study gives one (see `config/README.md`).

    `mutations` is a MAF, a folder of MAFs, a patient-gene list, a 0/1 matrix, a maftools RDS or a cBioPortal
    study folder. Further files go under `expression`, `copy_number`, `features`, `voxels`, `samples`,
    `sequenced`, `panel` and `genes`; other settings include `endpoint`, `columns` and `min_mutations`.
    """
    reader = CohortReader({"mutations": mutations, "clinical": clinical, **settings})
    if not (layers := [name for name in LAYERS if name in reader.sources]):
        raise InputError(f"A cohort needs at least one of {', '.join(LAYERS)}.")
    cohort = None
    for name in layers:
        cohort = reader.add_layer(cohort, name)
    assert cohort is not None
    return reader.add_clinical(cohort)


@dataclass
class CohortReader:
    """Reads a cohort one part at a time, so that the workflow redoes only the part that changed."""

    settings: Mapping[str, Any]

    def __post_init__(self) -> None:
        self.settings = {name: value for name, value in self.settings.items() if value is not None}
        rules = [field.name for field in fields(CallRules)]
        if unknown := set(self.settings) - {*FILES, *LAYOUT, *rules, "panel", "endpoint", "covariates"}:
            raise InputError(f"A cohort has no setting {min(unknown)!r}.")
        self._rules = CallRules(**{name: self.settings[name] for name in rules if name in self.settings})

    @cached_property
    def sources(self) -> dict[str, Source]:
        files = {role: self.settings[role] for role in FILES if role in self.settings}
        if "mutations" in files and (study := cbioportal_files(Source.of(files["mutations"]).path)):
            files = study | files | {"mutations": study["mutations"]}
        layout = {name: self.settings.get(name) for name in LAYOUT}
        return {role: Source.of(file, **layout) for role, file in files.items()}

    @cached_property
    def _roster(self) -> Roster:
        return read_roster(self.sources.get("clinical"), self.sources.get("samples"))

    @cached_property
    def _current_symbols(self) -> dict[str, str]:
        return read_gene_names(self.sources["genes"]) if "genes" in self.sources else {}

    def add_layer(self, cohort: Cohort | None, name: str) -> Cohort:
        """The first layer, for which `cohort` is None, decides who the patients are."""
        source, intake, calls = self.sources[name], Intake(), None
        patients = () if cohort is None else cohort.patients
        if name == "mutations":
            values, calls = self._read_mutations(source, intake)
        elif name == "voxels":
            values = _by_patient(source, read_masks(source.path), self._roster, intake)
        else:
            values = read_matrix(source, self._roster, patients, self._current_symbols, intake)
        if cohort is not None:
            values = _spelled_like(values, cohort.patients)
        cohort = cohort or Cohort(values.index, {})
        if cohort.patients.intersection(values.index).empty:
            raise no_patient_in_common(source, values.index, cohort.patients)
        intake.note(source, f"patients without {name}", cohort.patients.difference(values.index))
        return replace(
            cohort,
            layers={**cohort.layers, name: values},
            calls=cohort.calls if calls is None else calls,
            intake=(*cohort.intake, *intake),
        )

    def add_clinical(self, cohort: Cohort) -> Cohort:
        if "clinical" not in self.sources:
            return cohort
        chosen = {name: self.settings[name] for name in ("endpoint", "covariates") if name in self.settings}
        return add_clinical(cohort, self.sources["clinical"], self._roster, **chosen)

    def _read_mutations(self, source: Source, intake: Intake) -> tuple[pd.DataFrame, pd.DataFrame]:
        panel = self.settings.get("panel", ())
        panels = [Source.of(file) for file in (panel if isinstance(panel, list | tuple) else [panel])]
        sequenced = read_list(self.sources["sequenced"], COLUMNS["sample"]) if "sequenced" in self.sources else []
        if sequenced and source.cancer_type:
            types = read_cancer_types(self.sources["clinical"])
            sequenced = [sample for sample in sequenced if types.get(patient_of(sample)) == source.cancer_type]
        return read_mutations(
            _each_file(source), self._rules, self._roster, self._current_symbols, intake, sequenced, panels
        )


def _spelled_like(values: pd.DataFrame, patients: pd.Index) -> pd.DataFrame:
    """A later layer takes the first layer's case and spacing of identifiers."""
    respelled = respellings(values.index.difference(patients), patients.difference(values.index))
    if not respelled:
        return values
    values = values.rename(index=respelled).sort_index()
    if "volumes" in values.attrs:
        values.attrs["volumes"] = {respelled.get(own, own): size for own, size in values.attrs["volumes"].items()}
    return values


def _each_file(source: Source) -> Sequence[Source]:
    if not source.path.is_dir():
        return [source]
    if not (paths := mafs_in(source.path)):
        raise source.fault("this folder holds no .maf file, and is not a cBioPortal study.")
    return [replace(source, path=path, name=str(path)) for path in paths]


def _by_patient(source: Source, masks: pd.DataFrame, roster: Roster, intake: Intake) -> pd.DataFrame:
    chosen = choose_samples(source, list(masks.index), roster, intake)
    samples = {patient: sample for sample, patient in sorted(chosen.items())}
    patients = pd.Index(sorted(samples), dtype=object, name="patient")
    kept = masks.loc[[samples[patient] for patient in patients]].set_axis(patients)
    kept.attrs = masks.attrs | {"volumes": {name: masks.attrs["volumes"][samples[name]] for name in patients}}
    return kept
