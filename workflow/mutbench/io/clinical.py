"""A clinical table, and the table of samples beside it, to the outcome, covariates and annotations of a cohort."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR, Cohort, no_outcome
from mutbench.errors import Problems, examples
from mutbench.io.formats import clinical_formats as formats
from mutbench.io.outcomes import Candidates, Outcome, outcome_candidates, read_outcome, read_response
from mutbench.io.patients import Identifiers, Spellings, no_patient_in_common, patient_of, sample_key
from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import Header, key, names_in, plain
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import NUMBER, blank_missing, measurements, not_text, numbers
from mutbench.names import NONE

IDENTIFIERS = (*names.PATIENT, *names.SAMPLE, *names.OTHER_IDENTIFIERS)
UNDETERMINED = {"X", "GX"}
OLDEST_AGE = 130
MOST_SUBTYPES = 40
BIRTH_YEARS = 1880, 2100


class Records(NamedTuple):
    """The rows of a cohort's patients: their `cells` by position in `header`, indexed as `patients` is."""

    header: Header
    cells: pd.DataFrame
    patients: pd.Series


class Matched(NamedTuple):
    """The records of a cohort, the columns that could give its outcome, and what reading them left out."""

    records: Records
    candidates: Candidates
    notes: Intake


@dataclass(frozen=True)
class ClinicalTables:
    """A cohort's clinical table and table of samples, and what its settings want of them."""

    clinical: Source
    samples: Source | None
    ids: Identifiers
    endpoint: str = "OS"
    response: str | None = None
    covariates: Sequence[str] | None = None
    known_subtypes: str | None = None

    def records(self, cohort: Cohort) -> Matched:
        """Return the rows of a cohort's patients, once the wanted columns are found.

        Rows of other patients are left out unread: a patient who was never sequenced is not wild type.
        """
        known = names_in([formats.OWN_TABLE, *formats.FORMATS]) | {"time", *IDENTIFIERS}
        known = known.union(*formats.COVARIATES.values(), *formats.endpoint_columns(self.endpoint).values())
        of_samples = None
        if self.samples:
            of_samples = interpret(
                self.samples, known, lambda table: _own_rows(table, cohort, self.ids, Intake(), False)
            )
        # Identifiers and columns choose the sheet, so that a mistyped cell cannot hand the choice to another.
        return interpret(formats.clinical_table(self.clinical), known, partial(self._match, cohort, of_samples))

    def _match(self, cohort: Cohort, of_samples: Records | None, table: Table) -> Matched:
        notes, problems, found = Intake(), Problems(), {}
        records = _own_rows(table, cohort, self.ids, notes)
        records = records._replace(cells=formats.as_one_diagnosis(self.clinical, table, records.cells))
        if of_samples:
            records = _joined(records, of_samples)
        if self._wants_times(records.header):
            with problems.kept():
                found = outcome_candidates(records.header, records.cells, self.endpoint)
        with problems.kept():
            self._check_named_columns(records.header)
        problems.stop()
        return Matched(records, found, notes)

    def _check_named_columns(self, header: Header) -> None:
        covariates = self.covariates or ()
        wanted = [*covariates, *filter(None, [self.response, self.known_subtypes])]
        if lacking := [name for name in wanted if not formats.covariate_positions(header, name)]:
            kind = "covariate" if set(lacking) <= set(covariates) else "column"
            columns = examples(header.header, 30)
            raise header.source.fault(f"it has no {kind} {examples(lacking, 10)}. Its columns are {columns}.")

    def _wants_times(self, header: Header) -> bool:
        """Many cBioPortal studies have no follow-up at all, and can still be clustered."""
        has_none = self.clinical.optional and not any(
            name.endswith(("_months", "_days", "time")) or "death" in name for name in header.keys
        )
        return not (
            self.response or self.endpoint == NONE or (has_none and self.endpoint == "OS" and not self.clinical.columns)
        )


def add_clinical(cohort: Cohort, tables: ClinicalTables) -> Cohort:
    """Return the cohort with the outcome, covariates and annotations of its tables."""
    source, response = tables.clinical, tables.response
    records, found, notes = tables.records(cohort)
    header, cells, patients = records
    problems = Problems()
    with problems.kept():
        outcome, usable = Outcome(no_outcome(), True, {}), no_outcome()
        if response or found:
            outcome = (
                read_response(header, cells, response)
                if response
                else read_outcome(header, cells, found, tables.endpoint)
            )
            usable = _usable_outcome(source, outcome.rows, patients, notes)
    with problems.kept():
        values, columns = _read_covariates(header, cells, tables.covariates)
    problems.stop()
    layout = header.recognise(formats.FORMATS) or formats.OWN_TABLE
    header.say_columns(notes, layout.name, {**outcome.columns, **columns})
    known = formats.covariate_positions(header, tables.known_subtypes)[:1] if tables.known_subtypes else []
    if known and not 1 < (levels := blank_missing(cells[known[0]]).nunique()) <= MOST_SUBTYPES:
        raise source.fault(f"`known_subtypes:` needs 2 to {MOST_SUBTYPES} labels, but its column has {levels}.")
    annotations = cells.apply(blank_missing).set_axis(header.header, axis=1)
    annotations = annotations.loc[:, ~annotations.columns.duplicated() & (annotations.columns != "")]
    notes.note(source, "patients with repeated rows merged", set(patients[patients.duplicated()]))
    notes.note(source, "patients whose rows differ in a covariate, of which one is used", _differing(values, patients))
    notes.note(source, "patients without a clinical row", cohort.patients.difference(patients))
    return replace(
        cohort,
        outcome=usable,
        covariates=values.groupby(patients).first().reindex(cohort.patients),
        annotations=annotations.groupby(patients).first().reindex(cohort.patients),
        endpoint=response or (tables.endpoint if found else NONE),
        time_in_days=outcome.in_days,
        yes_or_no=bool(response),
        known_subtypes=header.header[known[0]] if known else None,
        intake=(*cohort.intake, *notes),
    )


def _own_rows(table: Table, cohort: Cohort, ids: Identifiers, notes: Intake, strict: bool = True) -> Records:
    """Of a patient's rows, those of the sample that was used, if the table has them."""
    cells = table.read({position: position for position in range(len(table.header))})
    patients = _match_patients(table, cells, cohort.patients, ids, strict)
    notes.tally(table.source, "clinical rows read", len(cells))
    notes.tally(table.source, "clinical rows of patients outside the cohort left out", patients.isna().sum())
    table.note_oddities(notes)
    kept = patients.notna()
    for at in table.positions(names.SAMPLE)[:1]:
        own = patients.map(lambda patient: sample_key(cohort.samples.get(patient, "")).casefold())
        is_own = cells[at].map(lambda sample: sample_key(sample).casefold()) == own
        fit = is_own * 2 + cells[at].map(lambda sample: not ids.reason_to_leave_out(sample))
        kept &= fit == fit.groupby(patients).transform("max")
    # Sorting by content makes the first value of a repeated patient the same in any order of rows.
    cells = cells[kept].sort_values(list(cells.columns))
    return Records(Header(table.source, table.header), cells, patients[cells.index].rename("patient"))


def _match_patients(table: Table, cells: pd.DataFrame, patients: pd.Index, ids: Identifiers, strict: bool) -> pd.Series:
    """The cohort's patient for each row, by whichever column of identifiers matches most of them."""
    chosen = table.find("patient", ()) if strict else None
    positions = (table.positions(IDENTIFIERS) or [0]) if chosen is None else [chosen]
    spellings = Spellings(patients)

    def match(identifier: str) -> str | None:
        patient = patient_of(identifier)
        if found := spellings.find(patient):
            # If the table lists both `a1` and `A1`, they are two patients.
            return None if found != patient and {found, patient} <= ids.listed else found
        return spellings.find(patient_of(ids.owner(identifier) or ""))

    at, matched = max(((at, cells[at].map(match)) for at in positions), key=lambda pair: pair[1].nunique())
    if garbled := [cell for cell in cells[at] if "\ufffd" in cell]:
        raise not_text(table.source, "identifiers", garbled)
    if strict and matched.isna().all():
        if positions == [0] and table.keys[0] not in ("", *IDENTIFIERS) and chosen is None:
            raise table.lacks("patient", IDENTIFIERS)
        raise no_patient_in_common(table.source, cells[positions[0]], patients)
    return matched


def _joined(records: Records, of_samples: Records) -> Records:
    """Add the sample table's other columns. Its `status` is the sample's, and never the patient's."""
    new = [at for at, name in enumerate(of_samples.header.keys) if name not in (*records.header.keys, "status", "")]
    added = of_samples.cells[new].groupby(of_samples.patients).first().reindex(records.patients).fillna("")
    cells = pd.concat([records.cells, added.set_axis(records.cells.index).astype(object)], axis=1, ignore_index=True)
    header = [*records.header.header, *(of_samples.header.header[at] for at in new)]
    return Records(Header(records.header.source, header), cells, records.patients)


def _differing(values: pd.DataFrame, patients: pd.Series) -> pd.Index:
    differs = (values.groupby(patients).nunique() > 1).any(axis=1)
    return differs.index[differs]


def _usable_outcome(source: Source, outcome: pd.DataFrame, patients: pd.Series, notes: Intake) -> pd.DataFrame:
    if len(conflicting := _differing(outcome, patients)):
        raise source.fault(f"the rows of {examples(conflicting)} give different outcomes. Keep one for each.")
    outcome = outcome.groupby(patients).first()
    outcome["entry"] = outcome["entry"].clip(lower=0)  # Whoever entered before the start was at risk from it.
    known, followed = outcome["event"].notna() & (outcome["time"] > 0), outcome["time"] > outcome["entry"]
    notes.note(source, "patients without a clear status or a time above 0, left out of survival", outcome.index[~known])
    notes.note(source, "patients without a time after entry, not analysed", outcome.index[known & ~followed])
    return outcome[known & followed].astype({"event": bool})


def _read_covariates(
    header: Header, cells: pd.DataFrame, listed: Sequence[str] | None
) -> tuple[pd.DataFrame, dict[str, int]]:
    """Floats or text levels, and the columns that they came from. By default, age, sex, stage and grade."""
    covariates, columns, problems = {}, {}, Problems()
    for name in formats.COVARIATES if listed is None else listed:
        with problems.kept():
            if positions := formats.covariate_positions(header, name):
                # TCGA-CDR has both kinds of stage, and each cancer type fills in only one.
                at = max(positions, key=lambda at: blank_missing(cells[at]).count())
                if (values := blank_missing(cells[at])).count():
                    covariates[name], columns[name] = (
                        _covariate(header.source, key(name), header.header[at], values),
                        at,
                    )
    problems.stop()
    return pd.DataFrame(covariates, cells.index), columns


def _covariate(source: Source, name: str, column: str, values: pd.Series) -> pd.Series:
    role = next((role for role in formats.COVARIATES if name in formats.covariate_columns(role)), None)
    known = values.dropna()
    if garbled := [cell for cell in known if "\ufffd" in cell]:
        raise not_text(source, f"{column} values", garbled)
    if role == "age":
        bare = values.str.lower().str.replace(r"^[<>≥≤=\s]+|\s*(\+|y|yrs|years|or older)$", "", regex=True)
        age = numbers(source, column, bare)
        if age.dropna().between(*BIRTH_YEARS).all() and age.count():
            raise source.fault(f"column {column!r} has {examples(known)}, which look like years of birth. Give ages.")
        age = age / DAYS_IN_A_YEAR if age.median() > OLDEST_AGE else age  # The GDC counts age in days.
        if (odd := (age < 0) | (age > OLDEST_AGE)).any():
            raise source.fault(f"column {column!r} has {examples(values[odd])}, which is no age. Empty those cells.")
        return age
    if name not in formats.COVARIATES and known.str.rstrip("% ").str.fullmatch(NUMBER).mean() > 0.5:
        return measurements(source, column, values.str.rstrip("% "))
    levels = known.map(plain).str.upper().str.replace(r"^(STAGE|GRADE)\s*|\.0?$", "", regex=True)
    if role == "sex":
        levels = levels.replace({"F": "FEMALE", "M": "MALE"})
    return levels[~levels.isin(UNDETERMINED if role else ())].reindex(values.index).astype(object)
