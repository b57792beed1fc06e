"""A clinical table to the outcome, covariates and annotations of a cohort's patients."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import examples
from mutbench.io.covariates import USUAL, read_covariates
from mutbench.io.outcomes import outcome_columns, read_outcome, usual_columns
from mutbench.io.patients import Roster, Spellings, no_patient_in_common, patient_of
from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import blank_missing

IDENTIFIERS = (*names.PATIENT, *names.SAMPLE, *names.OTHER_IDENTIFIERS)


def add_clinical(
    cohort: Cohort,
    source: Source,
    roster: Roster,
    endpoint: str = "OS",
    covariates: Sequence[str] | None = None,
) -> Cohort:
    """Rows of other patients are left out unread: a patient who was never sequenced is not wild type."""
    known = {name for usual in (IDENTIFIERS, *usual_columns(endpoint).values(), *USUAL.values()) for name in usual}

    def match(table: Table) -> tuple[Table, pd.DataFrame, pd.Series, dict[str, int]]:
        cells = table.read({position: position for position in range(len(table.header))})
        patients = _match_patients(table, cells, cohort.patients, roster)
        return table, cells, patients, outcome_columns(table, cells, endpoint)

    # Identifiers and columns choose the sheet, so that a mistyped cell cannot hand the choice to another.
    table, cells, patients, found = interpret(source, known, match)
    notes = Intake()
    notes.tally(source, "clinical rows read", len(cells))
    notes.tally(source, "clinical rows of patients outside the cohort left out", patients.isna().sum())
    table.note_oddities(notes)
    # Sorting by content makes the first value of a repeated patient the same in any order of rows.
    cells = cells[patients.notna()].sort_values(list(cells.columns))
    patients = patients[cells.index].rename("patient")
    outcome, in_days = read_outcome(table, cells, found, endpoint)
    annotations = cells.apply(blank_missing).set_axis(table.header, axis=1)
    annotations = annotations.loc[:, ~annotations.columns.duplicated() & (annotations.columns != "")]
    notes.note(source, "patients with repeated rows merged", set(patients[patients.duplicated()]))
    notes.note(source, "patients without a clinical row", cohort.patients.difference(patients))
    return replace(
        cohort,
        outcome=_usable_outcome(source, outcome, patients, notes),
        covariates=read_covariates(table, cells, covariates).groupby(patients).first().reindex(cohort.patients),
        annotations=annotations.groupby(patients).first().reindex(cohort.patients),
        endpoint=endpoint,
        time_in_days=in_days,
        intake=(*cohort.intake, *notes),
    )


def _match_patients(table: Table, cells: pd.DataFrame, patients: pd.Index, roster: Roster) -> pd.Series:
    """The cohort's patient for each row, by whichever column of identifiers matches most of them."""
    if "patient" in table.source.columns:
        positions = [table.find("patient", ())]
    else:
        positions = [table.keys.index(name) for name in IDENTIFIERS if name in table.keys] or [0]
    spellings = Spellings(patients)

    def match(identifier: str) -> str | None:
        patient = patient_of(identifier)
        if found := spellings.find(patient):
            # If the table lists both `a1` and `A1`, they are two patients.
            return None if found != patient and {found, patient} <= roster.identifiers else found
        return spellings.find(patient_of(roster.owner(identifier) or ""))

    matched = max((cells[position].map(match) for position in positions), key=pd.Series.nunique)
    if matched.isna().all():
        if positions == [0] and table.keys[0] not in ("", *IDENTIFIERS) and "patient" not in table.source.columns:
            raise table.lacks("patient", IDENTIFIERS)
        raise no_patient_in_common(table.source, cells[positions[0]], patients)
    return matched


def _usable_outcome(source: Source, outcome: pd.DataFrame, patients: pd.Series, notes: Intake) -> pd.DataFrame:
    grouped = outcome.groupby(patients)
    if (conflicting := (grouped.nunique() > 1).any(axis=1)).any():
        raise source.fault(
            f"the rows of {examples(conflicting.index[conflicting])} give different outcomes. Keep one for each."
        )
    outcome = grouped.first()
    usable = outcome["event"].notna() & (outcome["time"] > 0)
    notes.note(source, "patients without a status or a time above 0, left out of survival", outcome.index[~usable])
    return outcome[usable].assign(entry=0.0).astype({"event": bool})[["entry", "time", "event"]]
