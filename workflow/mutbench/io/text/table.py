"""The one table loader: find a sheet's header, and read the rows below it."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain, islice
from operator import itemgetter
from typing import TypeVar

import numpy as np
import pandas as pd

from mutbench.errors import InputError, examples
from mutbench.io.source import Intake, Source
from mutbench.io.text.delimited import peek
from mutbench.io.text.header import Header, key
from mutbench.io.text.sheets import Rows, sheets

T = TypeVar("T")
ROWS_ABOVE_HEADER = 100
CHUNK = 1_000_000
"""In cells."""
JOINED = "it joins tables whose columns differ. Keep them as separate files."


class Table(Header):
    """One pass over a sheet. `header` is its first full row, which `as_headerless` turns back into data.

    The header is the row with the most `known` column names, and at least two. Failing that it is the
    first row that is about as wide as those below. Titles and `#` lines above it are in `preamble`.
    """

    def __init__(self, source: Source, rows: Rows, known: Collection[str] = ()):
        self._rows = rows
        filled = (row for row in rows if not _is_blank(row))
        top = peek(filled, ROWS_ABOVE_HEADER, lambda row: row[0].startswith("#"))
        start = _header_position(top, {*known, *map(key, source.columns.values())})
        if start is None:
            raise source.fault("it is empty.")
        self.preamble = [" ".join(row) for row in top[:start]]
        header = [cell.strip() for cell in top[start]]
        self.sample = [[cell.strip() for cell in row] for row in top[start + 1 :] if not _is_comment(row)]
        self._unread = top[start + 1 :]
        # ANNOVAR puts one heading over all the columns that it passes through.
        self._open_ended = key(header[-1]).startswith("otherinfo")
        if self._open_ended and self.sample:
            header += [f"Otherinfo {number}" for number in range(len(header) + 1, len(self.sample[0]) + 1)]
        if len(self.sample) > 1 and self.sample[1][0].startswith("CDE_ID:"):  # TCGA's biotab files have three headers.
            self.sample, self._unread = self.sample[2:], self._unread[2:]
        super().__init__(
            source, ["", *header] if not self._open_ended and _lacks_corner(header, self.sample) else header
        )
        self._has_header = True
        self._short_rows: list[str] = []

    def as_headerless(self) -> None:
        """Treat the header as the first row of data."""
        self._unread.insert(0, self.header)
        self._has_header = False

    def rows(self, until: str | None = None, whole: bool = False) -> Rows:
        """Yield the data rows, each as wide as the header, without comments and repeats of the header.

        They end before a row whose first cell is `until`. Unless `whole`, a row may leave off its last cells.
        """
        width = len(self.header)
        suspect = {"", until, self.header[0], "\ufeff" + self.header[0], f'\ufeff"{self.header[0]}"'}
        for row in chain(self._unread, self._rows):
            if len(row) == width and (first := row[0].strip()) not in suspect and first[0] != "#":
                yield row
            elif _is_blank(row) or self._repeats_header(row):
                continue
            elif row[0].strip() == until:
                return
            elif row[0].lstrip("\ufeff").startswith("#") and (len(row) < width or _is_comment(row)):
                self.preamble.append(" ".join(row))
            else:
                yield self._fitted(row, whole)

    def _repeats_header(self, row: list[str]) -> bool:
        if not self._has_header or key(row[0]) != self.keys[0]:
            return False
        cells = [key(cell) for cell in row]
        if cells != self.keys and self.keys[0] and len((set(cells) & set(self.keys)) - {""}) > 2:
            raise self.source.fault(JOINED)
        return cells == self.keys

    def _fitted(self, row: list[str], whole: bool) -> list[str]:
        width = len(self.header)
        if not (self._open_ended or _is_blank(row[width:])) or (whole and len(row) < width):
            raise self.source.fault(
                f"a row has {len(row)} cells where the first has {width}: {examples(row, 6)}. "
                "Give every column a name and every row a cell for it, and quote cells that hold the separator."
            )
        if len(row) < width and any(self.header[len(row) :]):
            self._short_rows.append(row[0])
        return (row + [""] * width)[:width]

    def note_oddities(self, intake: Intake) -> None:
        """Record what reading the rows passed over or filled in."""
        titles = [line.strip() for line in self.preamble if not line.startswith("#")]
        intake.note(self.source, "lines above the table passed over", titles)
        intake.note(self.source, "short rows filled with empty cells", self._short_rows)

    def chunks(self, columns: Mapping[T, int], rows: Rows | None = None) -> Iterator[pd.DataFrame]:
        """Yield the columns at these positions, by name, as stripped text, a bounded number of rows at a time."""
        picked = map(itemgetter(*columns.values()), rows or self.rows())
        cells = chain.from_iterable(picked) if len(columns) > 1 else picked
        # Equal cells share one string, so that a long table costs 8 bytes a cell.
        shared = map(sys.intern, map(str.strip, cells))
        headings = {name for name in self.header if name[:1].isalpha()} if self._has_header else set()
        while chunk := list(islice(shared, max(CHUNK // len(columns), 1) * len(columns))):
            block = np.array(chunk, object).reshape(-1, len(columns))
            table = pd.DataFrame(block, columns=list(columns), dtype=object)
            if not headings.isdisjoint(chunk) and (table.isin(headings).sum(axis=1) > max(len(columns) / 2, 1)).any():
                raise self.source.fault(JOINED)
            yield table

    def read(self, columns: Mapping[T, int | None], rows: Rows | None = None) -> pd.DataFrame:
        """Return all of `chunks` as one table. A name whose position is None gets no column."""
        if chunks := list(self.chunks({name: at for name, at in columns.items() if at is not None}, rows)):
            return pd.concat(chunks, ignore_index=True)
        raise self.source.fault("it has a header but no rows.")


def interpret(source: Source, known: Collection[str], reader: Callable[[Table], T]) -> T:
    """Read the one sheet that `reader` can use."""
    results, faults = {}, {}
    for name, rows in sheets(source).items():
        try:
            results[name] = reader(Table(source, rows, known))
        except InputError as fault:
            faults[name] = str(fault).removeprefix(f"{source.name}: ")
    if not results and len(faults) == 1:
        raise source.fault(*faults.values())
    if not results:
        reasons = "".join(f"\n  {name}: {fault}" for name, fault in islice(faults.items(), 8))
        raise source.fault(f"none of its sheets can be used.{reasons}")
    if len(results) > 1:
        raise source.fault(f"more than one sheet fits ({examples(results, 8)}). Choose one with `sheet:`.")
    return next(iter(results.values()))


def _is_blank(row: list[str]) -> bool:
    return not any(map(str.strip, row))


def _lacks_corner(header: list[str], below: list[list[str]]) -> bool:
    """R's write.table leaves no header cell above the row names, which are all different."""
    one_wider = all(len(row) == len(header) + 1 and row[-1] for row in below[:5])
    return bool(below) and one_wider and len({row[0] for row in below}) == len(below)


def _is_comment(row: list[str]) -> bool:
    """An identifier can start with `#` too, but then its row has further cells and it has no space."""
    return row[0].startswith("#") and (" " in row[0] or row[0] == "#" or not any(row[1:]))


def _header_position(rows: list[list[str]], known: set[str]) -> int | None:
    hits = [len(known.intersection(map(key, row[:2000]))) if known else 0 for row in rows]
    body = [position for position, row in enumerate(rows) if not row[0].startswith("#")]
    if not body:
        return len(rows) - 1 if rows and hits[-1] >= 2 else None
    # A `#` row can be the header only if it is the last of them: cBioPortal describes columns above it.
    best = max(range(max(body[0] - 1, 0), len(rows)), key=lambda position: (hits[position], position in body))
    if hits[best] >= 2:
        return best
    filled = {position: sum(map(bool, map(str.strip, rows[position]))) for position in body}
    usual = Counter(filled.values()).most_common(1)[0][0]

    def starts_table(position: int) -> bool:
        row = rows[position]
        without_corner = not row[0].strip() or _lacks_corner(row, rows[position + 1 :])
        return filled[position] >= usual or (filled[position] == usual - 1 > 1 and without_corner)

    return next(filter(starts_table, body))
