"""Cells of text to numbers and dates."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from mutbench.errors import InputError, examples
from mutbench.io.source import Source
from mutbench.io.text.header import key, plain

MISSING = {
    "", "na", "n_a", "nan", "null", "none", "unknown", "unk", "missing", "discrepancy", "not_available",
    "not_applicable", "not_evaluated", "not_reported", "not_known", "not_collected", "not_released",
}  # fmt: skip
MISSING_CODES = (-9999, -999, -99, 999, 9999, 99999)
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")
COMMA_OR_DOT_GROUPS = re.compile(r"[-+]?[1-9]\d{0,2}([,.])\d{3}")


def blank_missing(cells: pd.Series) -> pd.Series:
    """Put None in place of `NA`, `[Not Available]`, `'--` and the like. Beside a plus, a minus is a value."""
    values = cells.dropna().unique()
    signs = ("+", "-", "\u2212") if "+" in values else ()
    missing = [cell for cell in values if key(cell) in MISSING and cell not in signs]
    return cells.astype(object).where(cells.notna() & ~cells.isin(missing), None)


def numbers(source: Source, column: str, cells: pd.Series) -> pd.Series:
    """Parse a column as floats, NaN where missing. The column as a whole decides what its commas and dots mean."""
    text = blank_missing(cells).dropna().map(plain_number).astype(object)
    with_comma, marked = text[text.str.contains(",")], text[text.str.contains("[,.]")]
    unclear = len(marked) and all(map(may_be_grouped, marked))
    if any(re.fullmatch(r"[^,]*,\d*([eE].*)?", cell) and not may_be_grouped(cell) for cell in with_comma):
        grouped = text.str.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?")
        text = text.where(~grouped, text.str.replace(".", "")).str.replace(",", ".")
    elif unclear and len(with_comma) and not _only_large_values_marked(text):
        raise unclear_mark(source, f"in column {column!r}, the comma of {examples(with_comma)}")
    elif unclear and not len(with_comma) and (_only_large_values_marked(text) or _marked_are_far_smaller(text)):
        raise unclear_mark(source, f"in column {column!r}, the point of {examples(marked)}")
    else:
        text = text.str.replace(r",(?=\d{3}(\D|$))", "", regex=True)
    values = pd.to_numeric(text, errors="coerce").astype(float)
    if values.isna().any():
        raise source.fault(
            f"column {column!r} must hold numbers, but has {examples(cells[values.index[values.isna()]])}. "
            "Correct those cells, or leave them empty."
        )
    return values.where(np.isfinite(values)).reindex(cells.index)


def measurements(source: Source, column: str, cells: pd.Series) -> pd.Series:
    """Parse a column as `numbers` does, and refuse a code for a missing value, such as 999, far from all the others."""
    values = numbers(source, column, cells)
    others = values[~values.isin(MISSING_CODES)].dropna()
    far = (values > 3 * others.max()) | ((values < 0) & (others.min() >= 0))
    if (coded := values.isin(MISSING_CODES) & far).any():
        raise source.fault(
            f"column {column!r} has {examples(cells[coded])}, which may stand for a missing value. Empty those cells."
        )
    return values


def plain_number(cell: str) -> str:
    """Return a number without spaces or apostrophes between thousands, and with a plain minus."""
    return re.sub(r"(?<=\d)[ '\u2019](?=\d{3}(\D|$))", "", plain(cell)).replace("\u2212", "-")


def not_text(source: Source, what: str, cells: Iterable[str]) -> InputError:
    """Return the error for cells that are used, and whose bytes are not UTF-8."""
    return source.fault(f"the {what} {examples(sorted(cells))} are not UTF-8 text. Save it as CSV UTF-8 or .xlsx.")


def unclear_mark(source: Source, mark: str) -> InputError:
    """Return the error for a comma or a point that could mark decimals or thousands."""
    return source.fault(
        f"{mark} could mark decimals or thousands. Save the numbers without thousands separators, "
        "or with decimal points and another number of decimals."
    )


def may_be_grouped(cell: str) -> bool:
    """Return whether a number's one comma or point could mark thousands, as in `1,250`."""
    return bool(COMMA_OR_DOT_GROUPS.fullmatch(cell))


def _only_large_values_marked(text: pd.Series) -> bool:
    """Whole numbers below 1,000 beside `1,250`, and none above, show that the comma marks thousands."""
    digits = text[~text.str.contains("[,.]")].str.len()
    return len(digits) >= 3 and digits.max() == 3


def _marked_are_far_smaller(text: pd.Series) -> bool:
    """As `2.556` is beside `800`, if its point is read as a decimal one."""
    values, marked = pd.to_numeric(text, errors="coerce").abs(), text.str.contains(".", regex=False)
    return bool(values[~marked].median() > 10 * values[marked].median())


def dates(source: Source, columns: pd.DataFrame) -> pd.DataFrame:
    """Parse columns as timestamps, NaT where missing. All of them together decide the order of day and month."""
    cells = blank_missing(columns.stack()).dropna()
    parts = cells.str.extract(r"^(\d{1,2})[-/.\s]+(\d{1,2})[-/.\s]+\d{2,4}").dropna().astype(int)
    day_first, month_first = (parts[0] > 12).any(), (parts[1] > 12).any()
    if day_first == month_first and (parts[0] != parts[1]).any():
        raise source.fault(
            f"the order of day and month is unclear in {examples(cells[parts.index])}. Write dates as 2020-12-31."
        )
    parsed = pd.Series([_date(cell, bool(day_first)) for cell in cells], cells.index, dtype="datetime64[ns]")
    if parsed.isna().any():
        raise source.fault(
            f"{examples(cells[parsed.isna()])} in {examples(columns)} cannot be read as dates like 2020-12-31."
        )
    return parsed.unstack().reindex(index=columns.index, columns=columns.columns).astype("datetime64[ns]")


def _date(cell: str, day_first: bool) -> pd.Timestamp | None:
    """None unless it has a day, a month and a likely year: pandas would make up the rest."""
    if len(re.findall(r"\d+|[^\W\d]+", cell)) < 3 and not re.fullmatch(r"\d{8}", cell):
        return None
    date = pd.to_datetime(cell, dayfirst=day_first and not cell[:4].isdigit(), errors="coerce")
    return date.tz_localize(None).normalize() if pd.notna(date) and 1900 <= date.year <= 2100 else None
