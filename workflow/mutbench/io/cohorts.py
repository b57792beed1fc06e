"""A cohort from its files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from typing import Literal, Unpack, cast

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.io.clinical import CLINICAL_ROLES, add_clinical
from mutbench.io.formats.call_tables import COLUMNS
from mutbench.io.formats.gene_tables import read_gene_names
from mutbench.io.formats.matrix import read_matrix
from mutbench.io.formats.nifti import read_masks
from mutbench.io.mutations import CallRules, read_mutations
from mutbench.io.patients import (
    Identifiers,
    choose_samples,
    no_patient_in_common,
    patient_of,
    read_identifiers,
    respellings,
)
from mutbench.io.source import File, Intake, Source, cbioportal_files, check_roles, mafs_in
from mutbench.io.splitting import read_cancer_types
from mutbench.io.text.table import read_list
from mutbench.names import LAYERS, Settings

FILES = (*LAYERS, "clinical", "samples", "sequenced", "genes")
LAYOUT = ("columns", "sheet", "orientation", "time_unit", "event_values")


class CohortSettings(CallRules, total=False):
    """The keywords of `read_cohort`, which explains them."""

    expression: File | None
    copy_number: File | None
    features: File | None
    voxels: File | None
    samples: File | None
    sequenced: File | None
    genes: File | None
    panel: File | list[File] | tuple[File, ...] | None
    columns: Mapping[str, str | int] | None
    sheet: str | Sequence[str] | None
    orientation: Literal["patients_in_rows", "patients_in_columns"] | None
    time_unit: Literal["days", "weeks", "months", "years"] | None
    event_values: Sequence[str | float] | None
    endpoint: str | None
    response: str | None
    covariates: Sequence[str] | None


def read_cohort(
    mutations: File | None = None, clinical: File | None = None, **settings: Unpack[CohortSettings]
) -> Cohort:
    """Read a cohort from its files.

    The keywords are the settings that a study gives a cohort; `docs/inputs.md` lists the formats. At least one
    layer is needed. The first of `mutations`, `expression`, `copy_number`, `features` and `voxels` that is given
    decides who the patients are.

    Parameters
    ----------
    mutations : path, optional
        A MAF, a folder of MAFs, a patient-gene list, a 0/1 matrix, a maftools RDS or a cBioPortal study folder.
        The last also supplies `clinical`, `samples` and `sequenced`.
    clinical : path, optional
        A table with a row for each patient. Without it, the cohort has no outcome.
    expression, copy_number, features : path, optional
        Matrices of numbers, in either orientation.
    voxels : path, optional
        A folder with a NIfTI tumour mask for each patient.
    samples : path, optional
        A table that joins samples to patients.
    sequenced : path, optional
        A list of the sequenced samples, so that those without a call are kept.
    genes : path, optional
        A table that maps ids and old symbols to current symbols.
    panel : path or list of paths, optional
        The genes of each sequencing panel. Only the genes on all of them are kept.
    variant_classes : sequence of str, optional
        The classes that count as mutations. By default, the non-silent ones.
    ignored_classes : sequence of str, optional
        Further classes that do not count. A class that is not known is otherwise refused.
    keep_silent : bool, default False
        Whether silent calls count too.
    passing_filters : sequence of str, default ("PASS", "wga", "native_wga_mix")
        The flags that a call may have under FILTER.
    min_mutations : int, default 0
        Patients with fewer mutated genes are left out.
    endpoint : str, default "OS"
        The outcome whose columns are looked for, such as "PFI" or "DSS".
    covariates : sequence of str, optional
        The columns that may enter a model. By default, whichever of age, sex, stage and grade exist.
    time_unit : {"days", "weeks", "months", "years"}, optional
        The unit of the time column, if its name gives none.
    event_values : sequence, optional
        The values of the status column that mean an event.
    columns : mapping, optional
        A column's name, or its number from 1, by role: `sample`, `gene` and `variant_class` of the mutations;
        `patient`, `event` and `time` of the clinical table. In place of `time`: `days_to_death` and
        `days_to_follow_up`, or `diagnosis_date`, `death_date` and `last_contact_date`.
    sheet : str or sequence of str, optional
        The sheet, R object or archive member to read.
    orientation : {"patients_in_rows", "patients_in_columns"}, optional
        For a matrix whose labels do not show it.

    Returns
    -------
    Cohort
        Its `intake` says what was repaired, merged and left out.

    Raises
    ------
    InputError
        If a setting or a role in `columns` is unknown, or a file cannot be read without guessing.
    """
    reader = CohortReader({"mutations": mutations, "clinical": clinical, **settings})
    if not (layers := [name for name in LAYERS if name in reader.sources]):
        raise InputError(f"A cohort needs at least one of {', '.join(LAYERS)}.")
    return reader.add_clinical(reduce(reader.add_layer, layers[1:], reader.add_layer(None, layers[0])))


class CohortReader:
    """Reads a cohort one part at a time, so that the workflow redoes only the part that changed.

    It takes the arguments of `read_cohort` by name. `sources` holds the files by role.
    """

    def __init__(self, settings: Settings):
        self.settings = {name: value for name, value in settings.items() if value is not None}
        if unknown := self.settings.keys() - {*FILES, *CohortSettings.__annotations__}:
            raise InputError(f"A cohort has no setting {min(unknown)!r}.")
        check_roles(self.settings.get("columns", {}), {*COLUMNS, *CLINICAL_ROLES})
        files = {role: self.settings[role] for role in FILES if role in self.settings}
        if "mutations" in files and (study := cbioportal_files(Source.of(files["mutations"]).path)):
            files = study | files | {"mutations": study["mutations"]}
        layout = {name: self.settings.get(name) for name in LAYOUT}
        self.sources = {role: Source.of(file, **layout) for role, file in files.items()}

    @cached_property
    def _ids(self) -> Identifiers:
        return read_identifiers(self.sources.get("clinical"), self.sources.get("samples"))

    @cached_property
    def _current_symbols(self) -> dict[str, str]:
        return read_gene_names(self.sources["genes"]) if "genes" in self.sources else {}

    def add_layer(self, cohort: Cohort | None, name: str, may_be_empty: bool = False) -> Cohort:
        """Return the cohort with one more layer. The first, for which `cohort` is None, decides the patients.

        Mutations without any call that counts are refused, unless they `may_be_empty`, as a few new patients' may.
        """
        source, intake = self.sources[name], Intake()
        patients, calls = (cohort.patients, cohort.variants) if cohort else ((), pd.DataFrame())
        if name == "mutations":
            values, calls = self._read_mutations(source, intake)
            if values.columns.empty and not may_be_empty:
                raise source.fault("it has no call that counts as a mutation. See `variant_classes:`.")
        elif name == "voxels":
            masks = read_masks(source.path)
            chosen = choose_samples(source, list(masks.index), self._ids, intake)
            one_each = {patient: sample for sample, patient in sorted(chosen.items())}
            values = _renamed(masks.loc[[one_each[patient] for patient in sorted(one_each)]], chosen)
        else:
            values = read_matrix(source, self._ids, patients, self._current_symbols, intake)
        cohort = cohort or Cohort(values.index, {})
        # A later layer takes the first layer's case and spacing of identifiers.
        if respelled := respellings(values.index.difference(cohort.patients), cohort.patients.difference(values.index)):
            values = _renamed(values, respelled)
        if cohort.patients.intersection(values.index).empty:
            raise no_patient_in_common(source, values.index, cohort.patients)
        intake.note(source, f"patients without {name}", cohort.patients.difference(values.index))
        return replace(cohort, layers={**cohort.layers, name: values}, variants=calls, intake=(*cohort.intake, *intake))

    def add_clinical(self, cohort: Cohort) -> Cohort:
        """Return the cohort with its outcome, covariates and annotations, if it has a clinical table."""
        if "clinical" not in self.sources:
            return cohort
        endpoint, covariates = self.settings.get("endpoint", "OS"), self.settings.get("covariates")
        return add_clinical(
            cohort, self.sources["clinical"], self._ids, endpoint, covariates, self.settings.get("response")
        )

    def _read_mutations(self, source: Source, intake: Intake) -> tuple[pd.DataFrame, pd.DataFrame]:
        panel = self.settings.get("panel", ())
        panels = [Source.of(file) for file in (panel if isinstance(panel, list | tuple) else [panel])]
        sequenced = read_list(self.sources["sequenced"], COLUMNS["sample"]) if "sequenced" in self.sources else []
        if sequenced and source.cancer_type:
            types = read_cancer_types(self.sources["clinical"])
            sequenced = [sample for sample in sequenced if types.get(patient_of(sample)) == source.cancer_type]
        rules = cast(CallRules, self.settings)
        return read_mutations(_each_file(source), rules, self._ids, self._current_symbols, intake, sequenced, panels)


def _renamed(values: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    """Rename a layer's rows, and with them the tumour volumes that masks carry."""
    patients = pd.Index([names.get(own, own) for own in values.index], dtype=object, name="patient")
    renamed = values.set_axis(patients).sort_index()
    if volumes := values.attrs.get("volumes"):
        renamed.attrs = values.attrs | {"volumes": {names.get(own, own): volumes[own] for own in values.index}}
    return renamed


def _each_file(source: Source) -> Sequence[Source]:
    if not source.path.is_dir():
        return [source]
    if not (paths := mafs_in(source.path)):
        raise source.fault("this folder holds no .maf file, and is not a cBioPortal study.")
    return [replace(source, path=path, name=str(path)) for path in paths]
