"""The columns of a clinical table to an outcome. Columns that could each give it must agree."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from mutbench.errors import Problems, examples
from mutbench.io.formats.clinical_formats import (
    ENDPOINTS,
    FORMATS,
    OWN_TABLE,
    covariate_positions,
    endpoint_columns,
    times_named,
)
from mutbench.io.source import Source
from mutbench.io.text.header import Header, key
from mutbench.io.text.values import NUMBER, blank_missing
from mutbench.io.times import DATES, SPLIT, agreed_times, check_both_have_times, times_in

DEATH_WORDS = {"dead", "deceased", "died", "death", "expired"}
RELAPSE_WORDS = {"progressed", "progression", "recurred", "relapsed", "recurred_progressed"}
EVENT_WORDS = {"1", "yes", "y", "event", *DEATH_WORDS, *RELAPSE_WORDS}
CENSORED_WORDS = {"0", "no", "n", "alive", "living", "censored", "diseasefree", "disease_free", "ned", "awd"}
SAYS_WHO_LIVES = re.compile(r"alive|living|survived|survivor|free$")
NAMES_SURVIVAL = re.compile(r"(survival|free)(_status)?$")
CODED = re.compile(r"(\d):(.*)")
"""As cBioPortal writes it: `1:DECEASED`."""
OF_DEATH = re.compile(r"(?!.*(age|cause|year_of|reason))(.*_)?(death|dod|died)(_.*)?")
TIME = r"-?\d*[.,]?\d+"
NO_OUTCOME = " If it has no outcome, set `endpoint: none`."
NOT_EVALUABLE = {"ne", "not_evaluable"}
WAYS_TO_TIME = (("time",), SPLIT, DATES)
OUTCOME_ROLES = {"event", "entry"}.union(*WAYS_TO_TIME)
ANY_TIME, FOLLOW_UP = times_named("time", "survival", "futime"), times_named("follow_up", "followup")
Candidates = dict[str, list[int]]
"""The positions of the columns that could have each role."""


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


def outcome_candidates(header: Header, cells: pd.DataFrame, endpoint: str) -> Candidates:
    """Return the columns that could have each role: the user's, else those named for the endpoint, else usual ones."""
    named, usual = endpoint_columns(endpoint), _usual_columns(header, cells, endpoint)
    # A column called just OS is the status in TCGA-CDR, and the time in many other tables.
    timed = [at for at in header.positions(set(named["event"]) & set(named["time"])) if _holds_times(cells[at])]
    events = [at for at in header.candidates("event", named["event"]) if at not in timed] or usual["event"]
    own_times = [at for at in header.candidates("time", named["time"]) if at not in events]
    found = {**_time_columns(header, own_times, usual), "event": events, "entry": usual["entry"]}
    found = {role: positions for role, positions in found.items() if positions}
    _check_roles(header, found, endpoint)
    return found


def _time_columns(header: Header, own_times: list[int], usual: Candidates) -> Candidates:
    """The way to the time that the user chose, else the endpoint's own columns, else every usual way."""
    for roles in WAYS_TO_TIME:
        if header.source.columns.keys() & roles:
            return {role: own_times if role == "time" else usual[role] for role in roles}
    return {"time": own_times} if own_times else usual


def _usual_columns(header: Header, cells: pd.DataFrame, endpoint: str) -> Candidates:
    """The user's column for each role or, for overall survival alone, those that its format or its name suggests."""

    def by_name(names: Mapping[str, Sequence[str]]) -> Candidates:
        return {role: header.candidates(role, names.get(role, ())) for role in [*sorted(OUTCOME_ROLES), "days_to_end"]}

    if key(endpoint) != "os":
        return by_name({})
    layout = header.recognise(FORMATS)
    if layout and layout.columns:
        return by_name(layout.names)
    found = by_name({**OWN_TABLE.names, "time": ANY_TIME + FOLLOW_UP})
    for role, at in _columns_of_death(header, cells, found["event"]):
        found[role] = found[role] or [at]
    if found["days_to_death"] and "time" not in header.source.columns:
        # Beside a day of death, a follow-up is only the time of the living.
        follow_up = [at for at in found["time"] if header.keys[at] in FOLLOW_UP]
        found["time"] = [at for at in found["time"] if at not in follow_up]
        found["days_to_follow_up"] = found["days_to_follow_up"] or follow_up
    return found


def _columns_of_death(header: Header, cells: pd.DataFrame, events: list[int]) -> Iterator[tuple[str, int]]:
    """Any other column that is named after death, and holds more than 0 and 1, gives its day or its date."""
    for at, name in enumerate(header.keys):
        if OF_DEATH.fullmatch(name) and at not in events:
            values = blank_missing(cells[at]).dropna()
            if values.str.contains(r"\d\d|[2-9]").any():
                yield "days_to_death" if values.str.fullmatch(TIME).all() and "date" not in name else "death_date", at


def _holds_times(cells: pd.Series) -> bool:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in cells.unique()) > 4


def _check_roles(header: Header, found: Candidates, endpoint: str) -> None:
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


def read_outcome(header: Header, cells: pd.DataFrame, found: Candidates, endpoint: str) -> Outcome:
    """Read the times and events of the rows of `cells`, from the columns of `outcome_candidates`."""
    event_at, event = _agreed_events(header, cells, found["event"], endpoint)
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
    at = covariate_positions(header, column)[0]
    # The user chose the column, so a yes is a yes whatever it is called.
    answers = cells[at].mask(cells[at].map(key).isin(NOT_EVALUABLE), "")
    yes = _events(header.source, header.header[at], answers, is_response=True)
    return Outcome(pd.DataFrame({"entry": 0.0, "time": 2 - yes, "event": yes}), False, {"response": at})


def _agreed_events(header: Header, cells: pd.DataFrame, positions: list[int], endpoint: str) -> tuple[int, pd.Series]:
    """The first candidate must read as events. Another is its rival in each cell that says as much in usual words.

    One that mostly has other words, such as an enrolment status, is no rival.
    """
    first, *others = positions
    event = _events(header.source, header.header[first], cells[first], only_deaths=key(endpoint) in ("os", "dss"))
    for at in others:
        words, usual = blank_missing(cells[at]).dropna().map(_word), _usual_events(header.header[at], cells[at], False)
        known = words[words.isin(usual | CENSORED_WORDS)]
        differing = int((event[known.index] + known.isin(usual) == 1).sum())
        is_clear = bool(usual) and usual >= set(words) & EVENT_WORDS
        if differing and is_clear and 2 * len(known) > len(words):
            raise header.undecided("event", [first, at], f"they differ in {differing} rows")
    return first, event


def _word(cell: object) -> str:
    """One spelling of a status. Of a digit and a word that contradict each other, neither is believed."""
    text = re.sub(r"^(\d?)[.,]0+$", lambda number: number[1] or "0", str(cell))
    if (coded := CODED.fullmatch(text)) and key(coded[2]) not in (CENSORED_WORDS if coded[1] == "1" else EVENT_WORDS):
        return coded[1]
    text = text if NUMBER.fullmatch(text) else key(text) or text  # -1 is not 1, nor + a -.
    return {"true": "yes", "false": "no"}.get(text, text)  # YAML reads yes and no as true and false.


def _usual_events(column: str, cells: pd.Series, only_deaths: bool) -> set[str]:
    """The words that surely mean an event under this heading. Under `alive` or `disease free`, a yes can be either."""
    name, usual = key(column), set(EVENT_WORDS)
    if "censor" in name:
        return set()
    if SAYS_WHO_LIVES.search(name) and not any(map(CODED.fullmatch, cells.unique())):
        usual -= {"1", "yes", "y"}
    if NAMES_SURVIVAL.search(name):
        usual -= {"yes", "y"}
    if only_deaths and {*DEATH_WORDS, "alive", "living"}.intersection(map(_word, cells.unique())):
        usual -= RELAPSE_WORDS
    return usual


def _events(
    source: Source, column: str, cells: pd.Series, is_response: bool = False, only_deaths: bool = False
) -> pd.Series:
    listed = [_word(value) for value in (*source.event_values, *source.censored_values)]
    words = cells.map(_word)[blank_missing(cells).notna() | cells.map(_word).isin(listed)]
    events = set(map(_word, source.event_values)) or _usual_events("" if is_response else column, cells, only_deaths)
    meaning = "yes" if is_response else "an event"
    if source.event_values and not words.isin(events).any():
        raise source.fault(f"no cell of {column!r} is among `event_values:`; it has {examples(cells)}.")
    others = set(words) - events
    unexplained = others - {*map(_word, source.censored_values), *(CENSORED_WORDS if events else ())}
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
