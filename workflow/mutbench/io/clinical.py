"""A clinical table to the outcome, covariates and annotations of a cohort's patients."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR, Cohort
from mutbench.errors import examples
from mutbench.io.patients import Identifiers, Spellings, no_patient_in_common, patient_of
from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.table import Table, interpret, key, plain
from mutbench.io.text.values import NUMBER, blank_missing, dates, numbers

IDENTIFIERS = (*names.PATIENT, *names.SAMPLE, *names.OTHER_IDENTIFIERS)
DAYS_IN = {"days": 1.0, "weeks": 7.0, "months": DAYS_IN_A_YEAR / 12, "years": DAYS_IN_A_YEAR}
LONGER_THAN_ANY_MONTHS = 720
EVENT_WORDS = {
    "1", "true", "yes", "y", "dead", "deceased", "died", "death", "event", "expired", "progressed",
    "progression", "recurred", "relapsed", "recurred_progressed",
}  # fmt: skip
CENSORED_WORDS = {"0", "false", "no", "n", "alive", "living", "censored", "diseasefree", "disease_free"}
DAYS_TO_DEATH = ("days_to_death", "death_days_to", "demographic_days_to_death")
DAYS_TO_FOLLOW_UP = (
    "days_to_last_follow_up", "days_to_last_followup", "last_contact_days_to", "days_last_followup",
    "days_to_last_contact", "diagnoses_days_to_last_follow_up",
)  # fmt: skip
DATES = {
    "diagnosis_date": ("diagnosis",),
    "death_date": ("death",),
    "last_contact_date": ("last_contact", "last_follow_up", "last_followup", "last_seen"),
}
WAYS_TO_TIME = ({"time"}, {"days_to_death", "days_to_follow_up"}, set(DATES))
CLINICAL_ROLES = {"patient", "event", "entry"}.union(*WAYS_TO_TIME)
COVARIATES = {
    "age": ("age", "age_at_initial_pathologic_diagnosis", "age_at_index", "diagnosis_age", "age_years",
            "age_at_diagnosis"),
    "sex": ("sex", "gender"),
    "stage": ("stage", "ajcc_pathologic_tumor_stage", "ajcc_pathologic_stage", "pathologic_stage", "tumor_stage",
              "tumour_stage", "clinical_stage", "figo_stage"),
    "grade": ("grade", "histological_grade", "neoplasm_histologic_grade", "tumor_grade", "tumour_grade"),
}  # fmt: skip
UNDETERMINED = {"X", "GX"}
OLDEST_AGE = 130


def add_clinical(
    cohort: Cohort,
    source: Source,
    ids: Identifiers,
    endpoint: str,
    covariates: Sequence[str] | None,
    response: str | None = None,
) -> Cohort:
    """Return the cohort with the outcome, covariates and annotations of a clinical table.

    Rows of other patients are left out unread: a patient who was never sequenced is not wild type.
    """
    known = set(IDENTIFIERS).union(*_usual_columns(endpoint).values(), *COVARIATES.values())

    def match(table: Table) -> tuple[Table, pd.DataFrame, pd.Series, dict[str, int]]:
        cells = table.read({position: position for position in range(len(table.header))})
        patients = _match_patients(table, cells, cohort.patients, ids)
        return table, cells, patients, {} if response else _outcome_columns(table, cells, endpoint)

    # Identifiers and columns choose the sheet, so that a mistyped cell cannot hand the choice to another.
    table, cells, patients, found = interpret(source, known, match)
    notes = Intake()
    notes.tally(source, "clinical rows read", len(cells))
    notes.tally(source, "clinical rows of patients outside the cohort left out", patients.isna().sum())
    table.note_oddities(notes)
    # Sorting by content makes the first value of a repeated patient the same in any order of rows.
    cells = cells[patients.notna()].sort_values(list(cells.columns))
    patients = patients[cells.index].rename("patient")
    if response:
        yes = _events(source, response, cells[table.keys.index(key(response))].replace("NE", ""))
        outcome, in_days, endpoint = pd.DataFrame({"time": 2 - yes, "event": yes}), False, response
    else:
        outcome, in_days = _read_outcome(table, cells, found, endpoint)
    at = table.find("entry", ())
    outcome["entry"] = 0.0 if at is None else numbers(source, "entry", cells[at])
    annotations = cells.apply(blank_missing).set_axis(table.header, axis=1)
    annotations = annotations.loc[:, ~annotations.columns.duplicated() & (annotations.columns != "")]
    notes.note(source, "patients with repeated rows merged", set(patients[patients.duplicated()]))
    notes.note(source, "patients without a clinical row", cohort.patients.difference(patients))
    return replace(
        cohort,
        outcome=_usable_outcome(source, outcome, patients, notes),
        covariates=_read_covariates(table, cells, covariates).groupby(patients).first().reindex(cohort.patients),
        annotations=annotations.groupby(patients).first().reindex(cohort.patients),
        endpoint=endpoint,
        time_in_days=in_days,
        yes_or_no=bool(response),
        intake=(*cohort.intake, *notes),
    )


def _match_patients(table: Table, cells: pd.DataFrame, patients: pd.Index, ids: Identifiers) -> pd.Series:
    """The cohort's patient for each row, by whichever column of identifiers matches most of them."""
    chosen = table.find("patient", ())
    positions = (table.positions(IDENTIFIERS) or [0]) if chosen is None else [chosen]
    spellings = Spellings(patients)

    def match(identifier: str) -> str | None:
        patient = patient_of(identifier)
        if found := spellings.find(patient):
            # If the table lists both `a1` and `A1`, they are two patients.
            return None if found != patient and {found, patient} <= ids.listed else found
        return spellings.find(patient_of(ids.owner(identifier) or ""))

    matched = max((cells[position].map(match) for position in positions), key=pd.Series.nunique)
    if matched.isna().all():
        if positions == [0] and table.keys[0] not in ("", *IDENTIFIERS) and chosen is None:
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
    usable = outcome["event"].notna() & (outcome["time"] > outcome["entry"])
    notes.note(source, "patients without a status or a time above 0, left out of survival", outcome.index[~usable])
    return outcome[usable].astype({"event": bool})[["entry", "time", "event"]]


def _usual_columns(endpoint: str) -> dict[str, Sequence[str]]:
    """The names to look for in each role. Only overall survival goes by generic ones."""
    stems = [key(endpoint)]
    events = [f"{stems[0]}_status", f"{stems[0]}_event", stems[0]]
    columns: dict[str, Sequence[str]] = {}
    if stems == ["os"]:
        stems += ["overall_survival", "time", "survival", "follow_up", "followup", "futime"]
        events += ["event", "overall_survival_status", "vital_status", "demographic_vital_status"]
        events += ["survival_status", "status", "dead", "death", "deceased", "died", "fustat"]
        columns = {"days_to_death": DAYS_TO_DEATH, "days_to_follow_up": DAYS_TO_FOLLOW_UP}
        for role, moments in DATES.items():
            columns[role] = [form.format(moment) for moment in moments for form in ("{}_date", "date_of_{}", "date_{}")]
    units = [f"{infix}_{unit}" for unit in DAYS_IN for infix in ("", "_in", "_time", "_time_in")]
    times = [stem + ending for stem in stems for ending in ("_time", *units)]
    return {"event": events, "time": [*times, *stems[1:], stems[0]], **columns}


def _outcome_columns(table: Table, cells: pd.DataFrame, endpoint: str) -> dict[str, int]:
    """The position of `event`, and of each column that could give a time."""
    usual = _usual_columns(endpoint)
    # A column called just OS is the status in TCGA-CDR, and the time in many other tables.
    if key(endpoint) in table.keys and _holds_times(cells[table.keys.index(key(endpoint))]):
        usual["event"] = [name for name in usual["event"] if name != key(endpoint)]
    found = table.find_all(usual)
    if "event" not in found:
        if censoring := [name for name in table.header if "censor" in key(name)]:
            raise table.source.fault(
                f"column {censoring[0]!r} could mark deaths or survivors with 1. Say which, for instance with "
                f"`columns: {{event: {censoring[0]}}}` and `event_values: [0]`."
            )
        raise table.lacks("event", usual["event"])
    if found.get("time") == found["event"]:
        del found["time"]
    # The user's choice of columns beats another way to the time that the table happens to offer.
    for roles in WAYS_TO_TIME:
        if table.source.columns.keys() & roles:
            return {role: at for role, at in found.items() if role in ("event", *roles)}
    return found


def _holds_times(cells: pd.Series) -> bool:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in cells.unique()) > 4


def _read_outcome(table: Table, cells: pd.DataFrame, found: dict[str, int], endpoint: str) -> tuple[pd.DataFrame, bool]:
    """`time` and `event` (NaN where unknown) for the rows of `cells`, and whether the time is in days."""
    columns = {role: (table.header[at], cells[at]) for role, at in found.items()}
    event = _events(table.source, *columns["event"])
    time, in_days = _times(table, columns, event, _usual_columns(endpoint)["time"])
    censored = event == 0
    if censored.sum() > 1 and not (time[censored] > 0).any():
        raise table.source.fault(
            "no living patient has a time, so survival would be estimated from the dead alone. Add the time to "
            "last follow-up, or name the right column with `columns: {time: ...}`."
        )
    if (event == 1).sum() > 1 and not (time[event == 1] > 0).any():
        raise table.source.fault(
            "no patient with an event has a time, so survival would be estimated from the living alone. Add the "
            "time to death, or name the right column with `columns: {time: ...}`."
        )
    return pd.DataFrame({"time": time, "event": event}), in_days


def _events(source: Source, column: str, cells: pd.Series) -> pd.Series:
    def word(cell: object) -> str:
        text = re.sub(r"^(\d)(:.*|[.,]0+)$", r"\1", str(cell))
        return text if NUMBER.fullmatch(text) else key(text)  # -1 is not 1.

    words = blank_missing(cells).dropna().map(word)
    if source.event_values:
        event = words.isin([word(value) for value in source.event_values])
        if not event.any():
            raise source.fault(f"no cell of {column!r} is among `event_values:`; it has {examples(cells)}.")
        return event.astype(float).reindex(cells.index)
    if not words.isin(EVENT_WORDS | CENSORED_WORDS).all() or "censor" in key(column):
        raise source.fault(
            f"it is not clear which values of column {column!r} mean an event: it has "
            f"{examples(sorted(cells[words.index]), 6)}. List those that do under `event_values:`."
        )
    return words.isin(EVENT_WORDS).astype(float).reindex(cells.index)


def _times(
    table: Table, columns: dict[str, tuple[str, pd.Series]], event: pd.Series, usual: Sequence[str]
) -> tuple[pd.Series, bool]:
    source = table.source
    if "time" in columns:
        name = key(columns["time"][0])
        time = numbers(source, *columns["time"])
        unit = source.time_unit or next((unit for unit in DAYS_IN if unit[:-1] in name), None)
        if unit is None and time.max() > LONGER_THAN_ANY_MONTHS:
            unit = "days"
        return time * DAYS_IN.get(unit or "", 1.0), unit is not None
    if "days_to_death" in columns or "days_to_follow_up" in columns:
        followed = numbers(source, *columns["days_to_follow_up"]) if "days_to_follow_up" in columns else np.nan
        died = numbers(source, *columns["days_to_death"]) if "days_to_death" in columns else followed
        return pd.Series(np.where(event == 1, died, followed), event.index), True
    if "diagnosis_date" in columns and "last_contact_date" in columns:
        moments = dates(source, pd.DataFrame({role: columns[role][1] for role in DATES if role in columns}))
        contact = moments["last_contact_date"]
        end = moments.get("death_date", contact).where(event == 1, contact)
        return (end - moments["diagnosis_date"]).dt.days.astype(float), True
    raise table.lacks("time", ["time", *usual])


def _read_covariates(table: Table, cells: pd.DataFrame, listed: Sequence[str] | None) -> pd.DataFrame:
    """Floats or text levels. By default, whichever of age, sex, stage and grade exist."""
    covariates = {}
    for name in COVARIATES if listed is None else listed:
        if not (positions := table.positions(COVARIATES.get(key(name), [key(name)]))):
            if listed is None:
                continue
            raise table.source.fault(f"it has no covariate {name!r}. Its columns are {examples(table.header, 12)}.")
        # TCGA-CDR has both kinds of stage, and each cancer type fills in only one.
        position = max(positions, key=lambda at: blank_missing(cells[at]).count())
        values = blank_missing(cells[position])
        if values.count():
            covariates[name] = _covariate(table, key(name), table.header[position], values)
    return pd.DataFrame(covariates, cells.index)


def _covariate(table: Table, role: str, column: str, values: pd.Series) -> pd.Series:
    if role == "age":
        bare = values.str.lower().str.replace(r"^[<>≥≤=\s]+|\s*(\+|y|yrs|years|or older)$", "", regex=True)
        age = numbers(table.source, column, bare)
        return age / DAYS_IN_A_YEAR if age.median() > OLDEST_AGE else age  # The GDC counts age in days.
    known = values.dropna()
    if role not in COVARIATES and known.str.fullmatch(NUMBER).mean() > 0.5:
        return numbers(table.source, column, values)
    levels = known.map(plain).str.upper().str.replace(r"^(STAGE|GRADE)\s*|\.0$", "", regex=True)
    if role == "sex":
        levels = levels.replace({"F": "FEMALE", "M": "MALE"})
    return levels[~levels.isin(UNDETERMINED if role in COVARIATES else ())].reindex(values.index).astype(object)
