"""A cohort from its files."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, Unpack, cast

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, Problems
from mutbench.io.clinical import ClinicalTables, add_clinical
from mutbench.io.folders import cbioportal_files
from mutbench.io.formats.call_formats import OWN_TABLE
from mutbench.io.formats.gene_tables import read_gene_names
from mutbench.io.formats.lists import read_samples
from mutbench.io.formats.matrix import read_matrix
from mutbench.io.formats.nifti import read_masks
from mutbench.io.mutations import CallRules, Sequenced, read_mutations
from mutbench.io.outcomes import OUTCOME_ROLES
from mutbench.io.panels import Panels
from mutbench.io.patients import Identifiers, choose_samples, no_patient_in_common, patient_of, respellings
from mutbench.io.roster import Where, read_identifiers
from mutbench.io.source import File, Intake, Source, check_roles
from mutbench.io.sources.catalogue import is_panel_name
from mutbench.names import LAYERS, Settings

FILES = (*LAYERS, "clinical", "samples", "sequenced", "genes", "panel_matrix", "panel_catalogue")
LAYOUT = ("columns", "sheet", "orientation", "time_unit", "event_values", "censored_values")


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
    censored_values: Sequence[str | float] | None
    endpoint: str | None
    response: str | None
    where: Where | None
    cancer_type: str | None
    covariates: Sequence[str] | None
    known_subtypes: str | None


def read_cohort(
    mutations: File | None = None, clinical: File | None = None, **settings: Unpack[CohortSettings]
) -> Cohort:
    """Read a cohort from its files.

    The keywords are the settings that a study gives a cohort; `docs/inputs.md` lists the formats. At least one
    layer is needed. The first of `mutations`, `expression`, `copy_number`, `features` and `voxels` that is given
    decides who the patients are. A catalogued id or a DataFrame can stand wherever a path can.

    Parameters
    ----------
    mutations : path, optional
        A MAF, a VCF or another table of calls; a folder or archive of them; a 0/1 matrix; or a cBioPortal study,
        which also supplies `clinical`, `samples`, `sequenced`, `copy_number` and the panels.
    clinical : path, optional
        A table with a row for each patient. Without it, the cohort has no outcome.
    expression, copy_number, features : path, optional
        Matrices of numbers, in either orientation.
    voxels : path, optional
        A folder with a NIfTI tumour mask for each patient.
    samples : path, optional
        A table that joins samples to patients. Its other columns can be covariates.
    sequenced : path, optional
        A list of the sequenced samples, so that those without a call are kept. With `columns={"sequenced": NAME}`
        it is a table, or else the clinical one, whose column replaces a MAF's own list.
    genes : path, optional
        A table that maps ids and old symbols to current symbols.
    panel : path or list of paths, optional
        The genes of each sequencing panel, or its name, such as "IMPACT341". Only the genes on all of them are kept.
    where : mapping, optional
        For columns of the clinical or sample table, the value or values to keep. A bound such as ">= 18" is one too.
    cancer_type : str, optional
        The type to keep, by the column of cancer types.
    variant_classes : sequence of str, optional
        The classes that count as mutations. By default, the non-silent ones.
    ignored_classes : sequence of str, optional
        Further classes that do not count. A class that is not known is otherwise refused.
    keep_silent : bool, default False
        Whether silent calls count too.
    passing_filters : sequence of str, default ("PASS", "wga", "native_wga_mix", "gapfiller")
        The flags that a call may have under FILTER.
    min_mutations : int, default 0
        Patients with fewer mutated genes are left out.
    endpoint : str, default "OS"
        The outcome whose columns are looked for, such as "PFI" or "DSS".
    response : str, optional
        A column with a yes-or-no outcome, which takes the place of `endpoint`.
    covariates : sequence of str, optional
        The columns that may enter a model. By default, whichever of age, sex, stage and grade exist.
    known_subtypes : str, optional
        A column of labels that a study scores its clusterings against.
    time_unit : {"days", "weeks", "months", "years"}, optional
        The unit of the time column, if its name gives none.
    event_values, censored_values : sequence, optional
        The values of the status column that mean an event, or a yes; and those that mean none.
    columns : mapping, optional
        A column's name, or its number from 1, by role: `sample`, `gene`, `variant_class`, `status` and `filter` of the
        mutations; `patient`, `event`, `time` and `entry` of the clinical table.
        In place of `time`: `days_to_death` and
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
        If a setting or a role in `columns` is unknown, or a file cannot be read without guessing. It names every
        fault that does not hide behind another.
    """
    return CohortReader({"mutations": mutations, "clinical": clinical, **settings}).read()


class CohortReader:
    """Reads a cohort one part at a time, so that the workflow redoes only the part that changed.

    It takes the arguments of `read_cohort` by name, and the further roles of `cbioportal_files`.
    `sources` holds the files by role.
    """

    def __init__(self, settings: Settings):
        self.settings = {name: value for name, value in settings.items() if value is not None}
        files = {role: file for role, file in self.settings.items() if role in FILES or role.startswith("known_panel_")}
        if unknown := self.settings.keys() - {*files, *CohortSettings.__annotations__}:
            raise InputError(f"A cohort has no setting {min(unknown)!r}.")
        check_roles(self.settings.get("columns", {}), {*OWN_TABLE.columns, *OUTCOME_ROLES, "patient", "sequenced"})
        layout = {name: self.settings.get(name) for name in LAYOUT}
        self.sources = {role: Source.of(file, **layout) for role, file in files.items()}
        if "mutations" in files and (study := cbioportal_files(self.sources["mutations"])):
            self.sources = study | self.sources | {"mutations": study["mutations"]}

    @cached_property
    def ids(self) -> Identifiers:
        """Who is who, by the clinical and sample tables."""
        clinical, samples = self.sources.get("clinical"), self.sources.get("samples")
        return read_identifiers(clinical, samples, self.settings.get("where"), self.settings.get("cancer_type"))

    @cached_property
    def clinical_tables(self) -> ClinicalTables:
        """The clinical and sample tables, for a cohort that has the first."""
        keys = self.settings.keys() & {"endpoint", "response", "covariates", "known_subtypes"}
        wanted = {name: self.settings[name] for name in keys}
        return ClinicalTables(self.sources["clinical"], self.sources.get("samples"), self.ids, **wanted)

    @cached_property
    def panels(self) -> Panels:
        """Where the gene panels come from."""
        given = self.settings.get("panel", ())
        panels = [
            each if is_panel_name(each) else Source.of(each)
            for each in (given if isinstance(given, list | tuple) else [given])
        ]
        known = [file for role, file in self.sources.items() if role.startswith("known_panel_")]
        matrix, catalogue = self.sources.get("panel_matrix"), self.sources.get("panel_catalogue")
        return Panels(panels, matrix, known, catalogue, self.current_symbols)

    @cached_property
    def current_symbols(self) -> dict[str, str]:
        """The symbol of each id and old symbol in the gene table."""
        return read_gene_names(self.sources["genes"]) if "genes" in self.sources else {}

    def read(self) -> Cohort:
        """Read every part. If the first layer cannot be read, the others are still checked, on the listed patients."""
        if not (layers := [name for name in LAYERS if name in self.sources]):
            raise InputError(f"A cohort needs at least one of {', '.join(LAYERS)}.")
        problems, cohort = Problems(), None
        with problems.kept():
            cohort = self.add_layer(None, layers[0])
        for name in layers[1:]:
            with problems.kept():
                cohort = self.add_layer(cohort or self.listed_cohort(), name)
        with problems.kept():
            cohort = self.add_clinical(cohort or self.listed_cohort())
        problems.stop()
        return cohort or self.listed_cohort()

    def listed_cohort(self) -> Cohort:
        """Return a cohort without layers, of the wanted patients that the clinical and sample tables list."""
        ids = self.ids
        patients = {patient_of(ids.owner(each) or each) for each in ids.listed if not ids.reason_to_leave_out(each)}
        return Cohort(pd.Index(sorted(patients), dtype=object, name="patient"), {})

    def add_layer(self, cohort: Cohort | None, name: str, may_be_empty: bool = False) -> Cohort:
        """Return the cohort with one more layer. The first, for which `cohort` is None, decides the patients.

        Mutations without any call that counts are refused, unless they `may_be_empty`, as a few new patients' may.
        """
        source, intake = self.sources[name], Intake()
        if name == "mutations":
            rules = cast(CallRules, self.settings)
            read = read_mutations(source, rules, self.ids, self._sequenced(), self.panels, self.current_symbols)
            if read.mutations.columns.empty and not may_be_empty:
                raise source.fault("it has no call that counts as a mutation. See `variant_classes:`.")
            return read
        try:
            cohort, values = self._measurements(cohort, name, intake)
        except InputError as problem:
            if not (source.optional and cohort):
                raise
            intake.say(source, f"left out the study's {name}, which cannot be used", str(problem))
            values = pd.DataFrame(index=cohort.patients[:0], dtype="float32")
        return replace(cohort, layers={**cohort.layers, name: values}, intake=(*cohort.intake, *intake))

    def _measurements(self, cohort: Cohort | None, name: str, intake: Intake) -> tuple[Cohort, pd.DataFrame]:
        """A layer of numbers, and the cohort that it belongs to."""
        source = self.sources[name]
        if name == "voxels":
            masks = read_masks(source.path)
            chosen = choose_samples(source, list(masks.index), self.ids, intake)
            one_each = {patient: sample for sample, patient in sorted(chosen.items())}
            values = _renamed(masks.loc[[one_each[patient] for patient in sorted(one_each)]], chosen)
        else:
            values = read_matrix(source, self.ids, cohort.patients if cohort else (), self.current_symbols, intake)
        cohort = cohort if cohort and len(cohort.patients) else Cohort(values.index, {})
        # A later layer takes the first layer's case and spacing of identifiers.
        if respelled := respellings(values.index.difference(cohort.patients), cohort.patients.difference(values.index)):
            values = _renamed(values, respelled)
        if cohort.patients.intersection(values.index).empty:
            raise no_patient_in_common(source, values.index, cohort.patients)
        intake.note(source, f"patients without {name}", cohort.patients.difference(values.index))
        return cohort, values

    def add_clinical(self, cohort: Cohort) -> Cohort:
        """Return the cohort with its outcome, covariates and annotations, if it has a clinical table."""
        return add_clinical(cohort, self.clinical_tables) if "clinical" in self.sources else cohort

    def _sequenced(self) -> Sequenced:
        by_column = "sequenced" in self.settings.get("columns", {})
        source = self.sources.get("sequenced", self.sources.get("clinical") if by_column else None)
        if by_column and not source:
            raise InputError("`columns: {sequenced: ...}` needs a table under `sequenced:` or `clinical:`.")
        return Sequenced(read_samples(source) if source else (), by_column)


def _renamed(values: pd.DataFrame, names: Mapping[str, str]) -> pd.DataFrame:
    """Rename a layer's rows, and with them the tumour volumes that masks carry."""
    patients = pd.Index([names.get(own, own) for own in values.index], dtype=object, name="patient")
    renamed = values.set_axis(patients).sort_index()
    if volumes := values.attrs.get("volumes"):
        renamed.attrs = values.attrs | {"volumes": {names.get(own, own): volumes[own] for own in values.index}}
    return renamed
