"""Times to an event, from one column, from a day of death and a follow-up, or from dates. The ways must agree."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR
from mutbench.errors import InputError, examples
from mutbench.io.source import Source
from mutbench.io.text.header import Header, key
from mutbench.io.text.values import dates, measurements

DAYS_IN = {"days": 1.0, "weeks": 7.0, "months": DAYS_IN_A_YEAR / 12, "years": DAYS_IN_A_YEAR}
LONGER_THAN_ANY_MONTHS = 720
LONGEST_DAYS = 120 * DAYS_IN_A_YEAR
MOST_BEFORE_DIAGNOSIS = 0.1
SPLIT, DATES = ("days_to_death", "days_to_follow_up"), ("diagnosis_date", "death_date", "last_contact_date")


class Times(NamedTuple):
    """`unit` is the length in days of the unit that they were given in, or None if that is not known."""

    values: pd.Series
    unit: float | None
    columns: Mapping[str, int]


def agreed_times(header: Header, cells: pd.DataFrame, found: Mapping[str, list[int]], event: pd.Series) -> Times:
    """Return the times by the first way that the columns `found` offer, once the other ways agree with it."""
    first, *others = _ways_to_time(header, cells, found, event)
    for other in others:
        _check_agreement(header, first, other)
    return first


def _ways_to_time(
    header: Header, cells: pd.DataFrame, found: Mapping[str, list[int]], event: pd.Series
) -> Iterator[Times]:
    """A way that gives only the times of the dead comes after a whole one, which it can still check."""
    ways = [times_in(header, cells, at, "time") for at in found.get("time", ())]
    split = {role: times_in(header, cells, found[role][0], role) for role in (*SPLIT, "days_to_end") if role in found}
    if split and not (ways and split.keys() == {"days_to_follow_up"}):
        ways.append(_split_times(header, split, event))
    yield from ways
    if "diagnosis_date" in found and found.keys() & DATES[1:]:
        columns = {role: found[role][0] for role in DATES if role in found}
        try:
            moments = dates(header.source, pd.DataFrame({role: cells[at] for role, at in columns.items()}))
        except InputError:
            # A follow-up need not be the time of the dead, and only the dates could tell.
            only_follow_up = all("follow" in header.keys[at] for way in ways for at in way.columns.values())
            if ways and not (only_follow_up and "death_date" in found):
                return
            raise
        contact = moments.get("last_contact_date", moments["diagnosis_date"].where(event.isna()))
        end = moments.get("death_date", contact).where(event == 1, contact)
        days = (end - moments["diagnosis_date"]).dt.days.astype(float)
        if (days < 0).sum() > max(1, MOST_BEFORE_DIAGNOSIS * days.count()):
            raise header.source.fault(
                f"{(days < 0).sum()} of {days.count()} follow-ups end before the diagnosis, so the dates may be in "
                "another order. Write them as 2020-12-31."
            )
        yield Times(days, 1.0, columns)


def _split_times(header: Header, split: Mapping[str, Times], event: pd.Series) -> Times:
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
    return Times(time, max(units, default=1.0 if time.max() > LONGER_THAN_ANY_MONTHS else None), columns)


def times_in(header: Header, cells: pd.DataFrame, at: int, role: str, like: Times | None = None) -> Times:
    """Read a column, in days if its unit is known. Without one in its name, it has that of the times it is `like`."""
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
    return Times(values * (unit or 1), unit, {role: at})


def _check_agreement(header: Header, first: Times, other: Times) -> None:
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


def check_both_have_times(source: Source, time: pd.Series, event: pd.Series) -> None:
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
