"""Sample identifiers to patients, with one sample for each."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from mutbench.errors import InputError, examples
from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.sheets import sheets
from mutbench.io.text.table import Table, interpret, key, plain

BARCODE = re.compile(r"TCGA[-._]\w{2}[-._][A-Z0-9]{4}([-._]\d\d.*)?", re.IGNORECASE)
CUT_BARCODE = re.compile(r"TCGA(-\w{0,2}(-\w{0,3})?|-\w\w-\w{4}-\d?)?")
PATIENT_LENGTH = 12
NORMAL_TYPES = range(10, 20)
KNOWN = {*names.PATIENT, *names.SAMPLE, *names.PANEL}


def _tidy_barcode(barcode: str) -> str:
    return re.sub(r"[._]", "-", barcode.upper())


def patient_of(identifier: str) -> str:
    """Return the patient of a TCGA barcode, in upper case with dashes. Any other identifier stays as it is."""
    return _tidy_barcode(identifier)[:PATIENT_LENGTH] if BARCODE.fullmatch(identifier) else identifier


def _folded(identifier: str) -> str:
    """What two spellings of an identifier share."""
    return plain(identifier).casefold()


class Spellings:
    """Finds an identifier among known ones: as it is, or else in another case or spacing, if only one fits."""

    def __init__(self, known: Iterable[str]):
        self._by_folded = defaultdict(set)
        for identifier in known:
            self._by_folded[_folded(identifier)].add(identifier)

    def find(self, identifier: str) -> str | None:
        """Return the known spelling of an identifier, or None."""
        alike = self._by_folded.get(_folded(identifier), set())
        if identifier in alike:
            return identifier
        return min(alike) if len(alike) == 1 else None


def respellings(own: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Return the known spelling of each of one file's identifiers, except those that the file itself tells apart."""
    own = set(own)
    spellings, alike = Spellings(known), Counter(map(_folded, own))
    return {each: found for each in own if alike[_folded(each)] == 1 and (found := spellings.find(each))}


@dataclass(frozen=True)
class Identifiers:
    """The patients and samples that a cohort's clinical and sample tables list.

    Attributes
    ----------
    listed : set of str
        Every identifier in them.
    owners : dict
        The patient of each sample.
    panels : dict
        The gene panel of each sample or patient.
    """

    listed: set[str] = field(default_factory=set)
    owners: dict[str, str] = field(default_factory=dict)
    panels: dict[str, str] = field(default_factory=dict)

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings({*self.listed, *self.owners})

    def listed_as(self, identifier: str) -> str | None:
        """Return the tables' spelling of an identifier, or None if they lack it."""
        return self._spellings.find(identifier)

    def knows(self, identifier: str) -> bool:
        """Return whether an identifier is listed, or is a TCGA barcode."""
        return bool(self.listed_as(identifier) or BARCODE.fullmatch(identifier))

    def owner(self, sample: str) -> str | None:
        """Return a sample's patient, if the tables give one."""
        return self.owners.get(self.listed_as(sample) or sample)

    def panel(self, identifier: str) -> str:
        """Return the gene panel of a sample or patient, or an empty string."""
        return self.panels.get(self.listed_as(identifier) or identifier, "")


def read_identifiers(clinical: Source | None, samples: Source | None) -> Identifiers:
    """Read the identifiers, owners and gene panels in whichever of the two tables a cohort has."""
    tables = []
    if clinical:
        for rows in sheets(clinical).values():
            # Not every sheet lists patients, and the clinical reader names what is wrong.
            with suppress(InputError):
                tables.append((clinical, _clinical_sheet(Table(clinical, rows, KNOWN))))
    if samples:
        tables.append((samples, interpret(samples, KNOWN, _sample_table)))
    identifiers, owners, panels = set[str](), dict[str, str](), dict[str, str]()
    for source, cells in tables:
        listed = cells.drop(columns="panel", errors="ignore")
        respelled = respellings(listed.to_numpy().ravel(), identifiers)
        cells = cells.assign(**{role: [respelled.get(cell, cell) for cell in listed[role]] for role in listed})
        identifiers.update(cells[listed.columns].to_numpy().ravel())
        if "patient" in cells and "sample" in cells:
            add_owners(source, owners, zip(cells["sample"], cells["patient"], strict=True))
        if "panel" in cells:
            holders = cells.get("sample", cells.get("patient", cells["first"]))
            panels.update(zip(holders, cells["panel"], strict=True))
    return Identifiers(identifiers - {""}, owners, panels)


def _clinical_sheet(table: Table) -> pd.DataFrame:
    found = {"first": 0, "patient": table.find("patient", names.PATIENT)}
    return table.read(found | {"sample": table.find("", names.SAMPLE), "panel": table.find("", names.PANEL)})


def _sample_table(table: Table) -> pd.DataFrame:
    found = {"first": 0, "panel": table.find("", names.PANEL)}
    # The cohort's `columns` were chosen for its other files, so here they are only further usual names.
    for role, usual in ("sample", names.SAMPLE), ("patient", (*names.PATIENT, "case_id")):
        found[role] = table.find("", [key(table.source.columns.get(role, role)), *usual])
    if found["sample"] is None or (found["patient"] is None and found["panel"] is None):
        raise table.source.fault(
            f"a table of samples needs the columns `sample` and `patient`, but it has {examples(table.header, 12)}."
        )
    return table.read(found)


def add_owners(source: Source, owners: dict[str, str], pairs: Iterable[tuple[str, str]]) -> None:
    """Add (sample, patient) pairs to `owners`, refusing a sample that has two patients."""
    for sample, patient in pairs:
        if sample and patient and _folded(owners.setdefault(sample, patient)) != _folded(patient):
            raise source.fault(f"sample {sample!r} belongs to both {owners[sample]!r} and {patient!r}.")


def choose_samples(source: Source, samples: Collection[str], ids: Identifiers, intake: Intake) -> dict[str, str]:
    """Return the patient of each sample to use: no normals, then the lowest TCGA type, then the first identifier.

    Identifiers that differ only in case or spacing are one, unless `ids` lists them apart.
    """
    _check_identifiers(source, samples)
    normals = {sample for sample in samples if _sample_type(sample) in NORMAL_TYPES}
    by_patient = defaultdict(list)
    for sample in set(samples) - normals:
        patient = patient_of(sample if BARCODE.fullmatch(sample) else ids.owner(sample) or sample)
        by_patient[ids.listed_as(patient) or _folded(patient)].append((patient, sample))
    chosen, respelled = dict[str, str](), set()
    for pairs in by_patient.values():
        patient, *other_spellings = sorted({patient for patient, _ in pairs})
        respelled.update(other_spellings)
        own = {sample: _sample_code(sample, patient, ids) for _, sample in pairs}
        # A barcode's type code comes right after its patient, and a barcode cut short names the same sample.
        best = min(code for code in own.values() if not any(_abbreviates(code, other) for other in own.values()))
        chosen |= {sample: plain(patient) for sample, code in own.items() if code == best or _abbreviates(code, best)}
    intake.note(source, "identifiers merged with another case or spacing", respelled)
    if not chosen:
        raise source.fault(f"it has no tumour sample, only {examples(sorted(samples)) or 'a header'}.")
    intake.note(source, "normal samples left out", normals)
    intake.note(source, "further samples of a patient left out", set(samples) - normals - set(chosen))
    return chosen


def _sample_type(sample: str) -> int | None:
    barcode = BARCODE.fullmatch(sample)
    return int(barcode[1][1:3]) if barcode and barcode[1] else None


def _sample_code(sample: str, patient: str, ids: Identifiers) -> str:
    """One spelling for each sample of a patient. It is empty for an identifier that names only the patient."""
    if BARCODE.fullmatch(sample):
        return _tidy_barcode(sample)
    if _folded(sample) == _folded(patient) and not ids.owner(sample):
        return ""
    return ids.listed_as(sample) or _folded(sample)


def _abbreviates(short: str, full: str) -> bool:
    return short != full and (not short or bool(BARCODE.fullmatch(short))) and full.startswith(short)


def _check_identifiers(source: Source, samples: Collection[str]) -> None:
    if garbled := sorted(sample for sample in samples if "\ufffd" in sample):
        raise source.fault(f"the identifiers {examples(garbled)} are not UTF-8 text. Save it as CSV UTF-8 or .xlsx.")
    cut = sorted(filter(CUT_BARCODE.fullmatch, samples))
    if cut and 2 * sum(bool(BARCODE.fullmatch(sample)) for sample in samples) > len(samples):
        raise source.fault(f"{examples(cut)} is only part of a barcode, so the file may be cut short. Correct it.")


def no_patient_in_common(source: Source, found: Iterable[str], wanted: Iterable[str]) -> InputError:
    """Return the error for a file whose identifiers match none of the cohort's."""
    return source.fault(
        f"it has no patient in common with the cohort. It has {examples(sorted(found))}; the cohort has "
        f"{examples(sorted(wanted))}. If those are samples, join them to patients with a table under `samples:`."
    )
