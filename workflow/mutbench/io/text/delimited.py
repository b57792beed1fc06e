"""Lines of text to rows of cells."""

import csv
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T", str, list[str])
PEEKED_LINES = 200
MOST_COMMENTS = 100_000
MOST_PEEKED = 20_000_000
"""In characters."""
MOST_LINES_IN_A_CELL = 50
SPACES = " "


def split_lines(lines: Iterable[str], is_list: bool = False) -> Iterator[list[str]]:
    """Split at tabs, semicolons, commas or spaces, whichever the first lines use. Lines keep their ends."""
    lines = iter(lines)
    peeked = peek(lines, PEEKED_LINES, lambda line: line.startswith("#") or line.isspace())
    if peeked and peeked[0].lower().startswith("sep="):  # Excel's hint, which is not a row
        del peeked[0]
    body = [line for line in peeked if line.strip() and not line.startswith("#")]
    separator = _choose_separator(body, not is_list)
    width, _ = _usual_width(body, separator)
    delimiter = None if separator == SPACES else separator
    lines, ahead = chain(peeked, lines), deque[str]()
    cells: list[str] = []
    while line := ahead.popleft() if ahead else next(lines, ""):
        above = cells
        if '"' not in line or line.startswith("#"):
            cells = line.rstrip("\n").split(delimiter)
        else:
            ahead.extend(islice(lines, MOST_LINES_IN_A_CELL - len(ahead)))
            cells, lines_joined = _split_quoted(line, _rest_of_cell(line, ahead, separator, width), separator)
            for _ in range(lines_joined):
                ahead.popleft()
        if line[-1] != "\n" and not is_list and _is_cut_short(cells, min(width, len(above))):
            raise EOFError(f"it ends in the middle of the row {line[:40]!r}; if that row is whole, end its line")
        if delimiter is None and 1 < len(cells) < width == len(above) and not line.startswith("#"):
            raise ValueError(f"spaces part its cells, so the row {line.strip()[:40]!r} needs NA in each empty one")
        yield cells


def peek(items: Iterator[T], count: int, is_comment: Callable[[T], bool]) -> list[T]:
    """Take the first `count` lines or rows, fewer if they are huge, and the comments among them.

    Some MAFs start with thousands of comments.
    """
    taken, room = [], MOST_PEEKED
    for item in islice(items, MOST_COMMENTS):
        taken.append(item)
        count -= not is_comment(item)
        room -= len(item) if isinstance(item, str) else len(item) + sum(map(len, item))
        if not count or room < 0:
            break
    return taken


def _choose_separator(lines: list[str], at_spaces: bool) -> str:
    lower_half = lines[len(lines) // 2 :]  # Clear of any title.

    def share_split(separator: str) -> float:
        return sum(len(_split_quoted(line, (), separator)[0]) > 1 for line in lower_half) / max(len(lower_half), 1)

    if share_split("\t") > 0.5:
        return "\t"
    # Commas can be decimal, and semicolons can be free text, but then the header lacks them.
    if marks := [mark for mark in "\t;," if share_split(mark) > 0.2]:
        return max(marks, key=lambda mark: _usual_width(lines, mark)[1])
    return SPACES if at_spaces and share_split(SPACES) > 0.5 else "\t"


def _usual_width(lines: list[str], separator: str) -> tuple[int, int]:
    """The commonest number of cells above one, and how many lines have it."""
    widths = Counter(len(_split_quoted(line, (), separator)[0]) for line in lines)
    del widths[1]
    return widths.most_common(1)[0] if widths else (1, 0)


def _rest_of_cell(line: str, following: Iterable[str], separator: str, width: int) -> Iterator[str]:
    """The lines that an open quote may take in. Two whole rows are never joined by stray quotes."""
    for extra in following:
        if width > 2 and min(line.count(separator), extra.count(separator)) >= width - 1:
            return
        yield extra


def _split_quoted(line: str, following: Iterable[str], separator: str) -> tuple[list[str], int]:
    """Return the cells, and how many following lines they took. A quote that opens no proper cell is text."""
    reader = csv.reader(chain([line], following), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader, []), reader.line_num - 1
    except csv.Error:
        cells = line.rstrip("\n").split(None if separator == SPACES else separator)
        return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in cells], 0


def _is_cut_short(cells: list[str], width: int) -> bool:
    """For a last row without a line end, which whole files have too."""
    if not "".join(cells).strip() or cells[0].startswith("#"):
        return False
    return len(cells) < width or (cells[-1].startswith('"') and cells[-1].count('"') == 1)
