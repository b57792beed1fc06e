"""The columns of a clinical table that give each patient's time and event."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR
from mutbench.errors import examples
from mutbench.io.source import Source
from mutbench.io.text.table import Table, key
from mutbench.io.text.values import NUMBER, blank_missing, dates, numbers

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


def usual_columns(endpoint: str) -> dict[str, Sequence[str]]:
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


def outcome_columns(table: Table, cells: pd.DataFrame, endpoint: str) -> dict[str, int]:
    """The position of `event`, and of each column that could give a time."""
    usual = usual_columns(endpoint)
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


def read_outcome(table: Table, cells: pd.DataFrame, found: dict[str, int], endpoint: str) -> tuple[pd.DataFrame, bool]:
    """`time` and `event` (NaN where unknown) for the rows of `cells`, and whether the time is in days."""
    columns = {role: (table.header[at], cells[at]) for role, at in found.items()}
    event = _events(table.source, *columns["event"])
    time, in_days = _times(table, columns, event, usual_columns(endpoint)["time"])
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
