"""The columns of a clinical table to an outcome. Columns that could each give it must agree."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR
from mutbench.errors import InputError, Problems, examples
from mutbench.io.formats.clinical_formats import (
    ENDPOINTS,
    FORMATS,
    OWN_TABLE,
    covariate_columns,
    endpoint_columns,
    times_named,
)
from mutbench.io.source import Source
from mutbench.io.text.header import Header, key
from mutbench.io.text.values import NUMBER, blank_missing, dates, measurements

DAYS_IN = {"days": 1.0, "weeks": 7.0, "months": DAYS_IN_A_YEAR / 12, "years": DAYS_IN_A_YEAR}
LONGER_THAN_ANY_MONTHS = 720
LONGEST_DAYS = 120 * DAYS_IN_A_YEAR
EVENT_WORDS = {
    "1", "true", "yes", "y", "dead", "deceased", "died", "death", "event", "expired", "progressed",
    "progression", "recurred", "relapsed", "recurred_progressed",
}  # fmt: skip
CENSORED_WORDS = {"0", "false", "no", "n", "alive", "living", "censored", "diseasefree", "disease_free", "ned", "awd"}
SAYS_WHO_LIVES = re.compile(r"alive|living|survived|survivor")
OF_DEATH = re.compile(r"(?!.*(age|cause|year_of|reason))(.*_)?(death|dod|died)(_.*)?")
TIME = r"-?\d*[.,]?\d+"
NO_OUTCOME = " If it has no outcome, set `endpoint: none`."
NOT_EVALUABLE = {"ne", "not_evaluable"}
SPLIT, DATES = ("days_to_death", "days_to_follow_up"), ("diagnosis_date", "death_date", "last_contact_date")
WAYS_TO_TIME = (("time",), SPLIT, DATES)
OUTCOME_ROLES = {"event", "entry"}.union(*WAYS_TO_TIME)
ANY_TIME, FOLLOW_UP = times_named("time", "survival", "futime"), times_named("follow_up", "followup")


class Outcome(NamedTuple):
    """`rows` has `entry`, `time` and `event`, NaN where unknown. `columns` has the position of each role used."""

    rows: pd.DataFrame
    in_days: bool
    columns: Mapping[str, int]


class _Times(NamedTuple):
    """`unit` is the length in days of the unit that they were given in, or None if that is not known."""

    values: pd.Series
    unit: float | None
    columns: Mapping[str, int]


def endpoints_in(header: Header) -> list[str]:
    """Return the usual endpoints that have a column of status and one of time."""
    named = {name: endpoint_columns(name) for name in ENDPOINTS}
    found = {name: [set(header.positions(names)) for names in roles.values()] for name, roles in named.items()}
    return [name for name, (events, times) in found.items() if events and times and len(events | times) > 1]


def outcome_candidates(header: Header, cells: pd.DataFrame, endpoint: str) -> dict[str, list[int]]:
    """Return the columns that could have each role: the user's, else those named for the endpoint, else usual ones."""
    named, usual = endpoint_columns(endpoint), _usual_columns(header, cells, endpoint)
    # A column called just OS is the status in TCGA-CDR, and the time in many other tables.
    timed = [at for at in header.positions(set(named["event"]) & set(named["time"])) if _holds_times(cells[at])]
    events = [at for at in header.candidates("event", named["event"]) if at not in timed] or usual["event"]
    own_times = [at for at in header.candidates("time", named["time"]) if at not in events]
    chosen = [roles for roles in WAYS_TO_TIME if header.source.columns.keys() & roles]
    if chosen:
        times = {role: own_times if role == "time" else usual[role] for role in chosen[0]}
    else:
        times = {"time": own_times} if own_times else usual
    found = {**times, "event": events, "entry": usual["entry"]}
    _check_roles(header, found := {role: positions for role, positions in found.items() if positions}, endpoint)
    return found


def _usual_columns(header: Header, cells: pd.DataFrame, endpoint: str) -> dict[str, list[int]]:
    """The user's column for each role or, for overall survival alone, those that its format or its name suggests."""
    layout, is_survival = header.recognise(FORMATS), key(endpoint) == "os"
    is_own = is_survival and not (layout and layout.columns)
    usual = (
        {**OWN_TABLE.names, "time": ANY_TIME + FOLLOW_UP} if is_own else layout.names if layout and is_survival else {}
    )
    found = {role: header.candidates(role, usual.get(role, ())) for role in [*sorted(OUTCOME_ROLES), "days_to_end"]}
    for at in (at for at, name in enumerate(header.keys) if is_own and OF_DEATH.fullmatch(name)):
        values = blank_missing(cells[at]).dropna()
        if at not in found["event"] and values.str.contains(r"\d\d|[2-9]").any():
            role = (
                "days_to_death" if values.str.fullmatch(TIME).all() and "date" not in header.keys[at] else "death_date"
            )
            found[role] = found[role] or [at]
    if found["days_to_death"] and "time" not in header.source.columns:
        # Beside a day of death, a follow-up is only the time of the living.
        follow_up = [at for at in found["time"] if header.keys[at] in FOLLOW_UP]
        found["time"] = [at for at in found["time"] if at not in follow_up]
        found["days_to_follow_up"] = found["days_to_follow_up"] or follow_up
    return found


def _holds_times(cells: pd.Series) -> bool:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in cells.unique()) > 4


def _check_roles(header: Header, found: Mapping[str, list[int]], endpoint: str) -> None:
    has_time = found.keys() & {"time", "days_to_end", *SPLIT} or found.keys() >= {"diagnosis_date", "last_contact_date"}
    if "event" not in found and key(endpoint) not in header.keys and (others := endpoints_in(header)):
        raise header.source.fault(
            f"it has no endpoint {endpoint}, only {' and '.join(others)}. Choose one, as in `endpoint: {others[0]}`."
        )
    problems, named = Problems(), endpoint_columns(endpoint)
    if "event" not in found and (censoring := [name for name in header.header if "censor" in key(name)]):
        advice = f"Say which, for instance with `columns: {{event: {censoring[0]}}}` and `event_values: [0]`."
        problems.append(
            str(header.source.fault(f"column {censoring[0]!r} could mark deaths or survivors with 1. {advice}"))
        )
    elif "event" not in found:
        problems.append(str(header.lacks("event", [*named["event"][:3], "event", "vital_status"])) + NO_OUTCOME)
    if not has_time:
        advice = f" If it is a yes-or-no outcome, write `response: {endpoint}`." * (key(endpoint) in header.keys)
        problems.append(str(header.lacks("time", ["time", *named["time"]])) + advice)
    problems.stop()


def read_outcome(header: Header, cells: pd.DataFrame, found: Mapping[str, list[int]]) -> Outcome:
    """Read the times and events of the rows of `cells`, from the columns of `outcome_candidates`."""
    event_at, event = _agreed_events(header, cells, found["event"])
    first, *others = _ways_to_time(header, cells, found, event)
    for other in others:
        _check_agreement(header, first, other)
    columns, entry = {"event": event_at, **first.columns}, 0.0
    if "days_to_death" in columns:
        # Either the status or the day of death is wrong, so neither is used.
        event = event.mask((event == 0) & blank_missing(cells[columns["days_to_death"]]).notna())
    _check_both_have_times(header.source, first.values, event)
    if "entry" in found:
        columns["entry"] = found["entry"][0]
        entry = _times_in(header, cells, columns["entry"], "entry", like=first).values
    rows = pd.DataFrame({"entry": entry, "time": first.values, "event": event})
    return Outcome(rows, first.unit is not None, columns)


def read_response(header: Header, cells: pd.DataFrame, column: str) -> Outcome:
    """Read a yes-or-no outcome, coded as `Cohort.yes_or_no` describes."""
    if "entry" in header.source.columns:
        raise header.source.fault("a `response:` has no times, and so no `entry`. Remove one of the two.")
    at = header.positions(covariate_columns(column))[0]
    yes = _events(header.source, header.header[at], cells[at].mask(cells[at].map(key).isin(NOT_EVALUABLE), ""), "yes")
    return Outcome(pd.DataFrame({"entry": 0.0, "time": 2 - yes, "event": yes}), False, {"response": at})


def _agreed_events(header: Header, cells: pd.DataFrame, positions: list[int]) -> tuple[int, pd.Series]:
    """The first candidate must read as events. Another that does not, such as an enrolment status, is no rival."""
    first, *others = positions
    event = _events(header.source, header.header[first], cells[first])
    for at in others:
        other = event
        with suppress(InputError):
            other = _events(header.source, header.header[at], cells[at])
        if differing := int((event + other == 1).sum()):
            raise header.undecided("event", [first, at], f"they differ in {differing} rows")
    return first, event


def _events(source: Source, column: str, cells: pd.Series, meaning: str = "an event") -> pd.Series:
    def word(cell: object) -> str:
        text = re.sub(r"^(\d?)[.,]0+$", lambda number: number[1] or "0", str(cell))
        # cBioPortal writes `1:DECEASED`. If the word contradicts the digit, neither is believed.
        if (coded := re.fullmatch(r"(\d):(.*)", text)) and key(coded[2]) not in (
            CENSORED_WORDS if coded[1] == "1" else EVENT_WORDS
        ):
            return coded[1]
        text = text if NUMBER.fullmatch(text) else key(text) or text  # -1 is not 1, nor + a -.
        return {"true": "yes", "false": "no"}.get(text, text)  # YAML reads yes and no as true and false.

    listed = [word(value) for value in (*source.event_values, *source.censored_values)]
    words = cells.map(word)[blank_missing(cells).notna() | cells.map(word).isin(listed)]
    # Under a name such as `alive` or `censored`, a yes can be either.
    usual = (
        set()
        if "censor" in key(column)
        else EVENT_WORDS - {"1", "yes", "y"}
        if SAYS_WHO_LIVES.search(key(column))
        else EVENT_WORDS
    )
    events = set(map(word, source.event_values)) or usual
    if source.event_values and not words.isin(events).any():
        raise source.fault(f"no cell of {column!r} is among `event_values:`; it has {examples(cells)}.")
    others = set(words) - events
    unexplained = others - {*map(word, source.censored_values), *(CENSORED_WORDS if events else ())}
    if unexplained and not source.event_values:
        raise source.fault(
            f"it is not clear which values of column {column!r} mean {meaning}: it has "
            f"{examples(sorted(cells[words.index]), 8)}. List those that do under `event_values:`."
        )
    if unexplained and len(others) > 1:
        raise source.fault(
            f"it is not clear whether {examples(sorted(cells[words.index[words.isin(unexplained)]]), 8)} in column "
            f"{column!r} mean {meaning}. List each under `event_values:` or `censored_values:`, or empty those cells."
        )
    return words.isin(events).astype(float).reindex(cells.index)


def _ways_to_time(
    header: Header, cells: pd.DataFrame, found: Mapping[str, list[int]], event: pd.Series
) -> Iterator[_Times]:
    """The times by each way that the table offers. The first is used, and the others, even if partial, check it."""
    ways = [_times_in(header, cells, at, "time") for at in found.get("time", ())]
    split = {role: _times_in(header, cells, found[role][0], role) for role in (*SPLIT, "days_to_end") if role in found}
    if split and not (ways and split.keys() == {"days_to_follow_up"}):
        ways.append(_split_times(header, split, event))
    yield from ways
    if "diagnosis_date" in found and found.keys() & DATES[1:]:
        columns = {role: found[role][0] for role in DATES if role in found}
        try:
            moments = dates(header.source, pd.DataFrame({role: cells[at] for role, at in columns.items()}))
        except InputError:
            if ways:
                return
            raise
        contact = moments.get("last_contact_date", moments["diagnosis_date"].where(event.isna()))
        end = moments.get("death_date", contact).where(event == 1, contact)
        yield _Times((end - moments["diagnosis_date"]).dt.days.astype(float), 1.0, columns)


def _split_times(header: Header, split: Mapping[str, _Times], event: pd.Series) -> _Times:
    """The time to death of the dead, and the follow-up of the living. ICGC can give either as the time to the end."""
    columns = {role: at for times in split.values() for role, at in times.columns.items()}
    units = [times.unit for times in split.values() if times.unit]
    if 0 < len(units) < len(split):
        names = examples(header.header[at] for at in columns.values())
        raise header.source.fault(f"only one of the columns {names} has a unit. Give the other's with `time_unit:`.")
    days = {role: times.values for role, times in split.items()}
    followed = days.get("days_to_follow_up", event * np.nan)
    died = days.get("days_to_end", days.get("days_to_death", followed))
    time = died.where(event == 1, days.get("days_to_end", followed).fillna(followed))
    return _Times(time, max(units, default=1.0 if time.max() > LONGER_THAN_ANY_MONTHS else None), columns)


def _times_in(header: Header, cells: pd.DataFrame, at: int, role: str, like: _Times | None = None) -> _Times:
    """In days, if the unit is known. An entry without a unit in its name has that of the times that it is `like`."""
    source, name = header.source, header.header[at]
    values = measurements(source, name, cells[at])
    in_name = next((days for unit, days in DAYS_IN.items() if unit[:-1] in key(name)), None)
    if like:
        unit = in_name or like.unit
        if in_name and not like.unit:
            raise source.fault(f"column {name!r} has a unit, and the times have none. Give theirs with `time_unit:`.")
    elif role == "time":
        unit = (
            DAYS_IN.get(source.time_unit or "") or in_name or (1.0 if values.max() > LONGER_THAN_ANY_MONTHS else None)
        )
    else:
        unit = in_name or (1.0 if header.keys[at].startswith("donor_") else DAYS_IN.get(source.time_unit or ""))
    if (too_long := values * (unit or 1) > LONGEST_DAYS).any():
        raise source.fault(
            f"column {name!r} has {examples(cells[at][too_long])}, which is longer than any life. Empty the cells "
            "whose time is missing, or correct the unit with `time_unit:`."
        )
    return _Times(values * (unit or 1), unit, {role: at})


def _check_agreement(header: Header, first: _Times, other: _Times) -> None:
    """They may differ by rounding, and by whatever unit one without any could have."""

    def differing(scale: float, rounding: float) -> int:
        return int(((first.values * scale - other.values).abs() > rounding + 0.03 * other.values).sum())

    if first.unit and other.unit:
        rows = differing(1, max(first.unit, other.unit))
    else:
        units = DAYS_IN.values()
        rows = min(differing(days, days) if not first.unit else differing(1 / days, 1) for days in units)
    if rows:
        raise header.undecided(
            "time", [*first.columns.values(), *other.columns.values()], f"they differ in {rows} rows"
        )


def _check_both_have_times(source: Source, time: pd.Series, event: pd.Series) -> None:
    """Leaving out far more of the living than of the dead, or the reverse, would distort every estimate."""
    lacking = [~(time[event == status] > 0) for status in (0, 1)]
    groups = ("living patient", "last follow-up"), ("patient with an event", "death")
    for own, other, (who, moment) in zip(lacking, lacking[::-1], groups, strict=True):
        excess = own.mean() - (other.mean() if len(other) else 0)
        if len(own) > 1 and (own.all() or excess > 0.5 or (excess > 0.25 and own.sum() >= 10)):
            count = f"no {who} has a time" if own.all() else f"{own.sum()} of {len(own)} rows of a {who} lack a time"
            raise source.fault(
                f"{count}, which would distort survival. Add the time to {moment}, or name the right column with "
                "`columns: {time: ...}`. For the GDC's tables, give the whole folder or archive, with follow_up.tsv."
            )
