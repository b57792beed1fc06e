"""The columns of a clinical table to an outcome. Columns that could each give it must agree."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import pandas as pd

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
from mutbench.io.text.values import NUMBER, blank_missing
from mutbench.io.times import DATES, SPLIT, agreed_times, check_both_have_times, times_in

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
WAYS_TO_TIME = (("time",), SPLIT, DATES)
OUTCOME_ROLES = {"event", "entry"}.union(*WAYS_TO_TIME)
ANY_TIME, FOLLOW_UP = times_named("time", "survival", "futime"), times_named("follow_up", "followup")


class Outcome(NamedTuple):
    """`rows` has `entry`, `time` and `event`, NaN where unknown. `columns` has the position of each role used."""

    rows: pd.DataFrame
    in_days: bool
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
    times = agreed_times(header, cells, found, event)
    columns, entry = {"event": event_at, **times.columns}, 0.0
    if "days_to_death" in columns:
        # Either the status or the day of death is wrong, so neither is used.
        event = event.mask((event == 0) & blank_missing(cells[columns["days_to_death"]]).notna())
    check_both_have_times(header.source, times.values, event)
    if "entry" in found:
        columns["entry"] = found["entry"][0]
        entry = times_in(header, cells, columns["entry"], "entry", like=times).values
    rows = pd.DataFrame({"entry": entry, "time": times.values, "event": event})
    return Outcome(rows, times.unit is not None, columns)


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
