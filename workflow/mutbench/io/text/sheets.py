"""Bytes to rows of text. A file holds named sheets: a workbook's, an R file's tables, or an archive's members."""

import bz2
import csv
import datetime
import gzip
import io
import lzma
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from mutbench.errors import InputError, examples
from mutbench.io.source import EXCEL, R_DATA, FileDescription, Source, is_slow_to_read
from mutbench.io.text.delimited import split_lines
from mutbench.names import Files

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
Rows: TypeAlias = Iterator[list[str]]
Opener: TypeAlias = Callable[..., Any]
"""Opens a stream of bytes. The standard library's openers share no type for it."""
LONGEST_LINE = 8_000_000
LONGEST_CELL = 200_000
"""On average over a line."""
LARGEST_TEXT = 32 * 10**9
LARGEST_WORKBOOK = 10**9
"""In bytes, and for R files too, since both are held in memory."""
LARGEST_SHEETS = 4 * 10**9
"""In bytes, of a workbook once it is unpacked."""
LARGEST_MATRIX = 2_000_000_000
"""In values. Every limit on the size of an input is here."""
BLOCK = 2**18
TELLING_TEXT = 2**26
"""Once this much is unpacked, the share of the file that it took says how large the whole is."""
DECOMPRESSORS: dict[str, Opener] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
WRONG_SUFFIX = ("not a gzipped file", "invalid data stream", "input format not supported")
"""How the three decompressors say that a file does not even start as theirs."""

csv.field_size_limit(LONGEST_LINE)


def sheets(source: Source, is_list: bool = False) -> dict[str, Rows]:
    """Return the rows of the sheet that `source.sheet` names, or of every sheet. They are read as they are used.

    The rows of a list can have any width, and spaces do not part its cells.
    """
    if source.frame is not None:
        return {source.name: _frame_rows(with_row_names(source.frame))}
    _check_file(source)
    with _naming_damage(source):
        found = _open(source, is_list)
    if not found:
        raise source.fault("it holds no table.")
    if source.cancer_type:
        if source.cancer_type not in found:
            raise source.fault(f"no patient has this `cancer_type:`. The clinical table has {examples(found, 80)}.")
        found = {source.cancer_type: found[source.cancer_type]}
    elif source.sheet and len(found) > 1:
        named = {name: rows for name, rows in found.items() if {name, Path(name).name} & set(source.sheet)}
        if not named:
            raise source.fault(f"it has no sheet {examples(source.sheet)}, only {examples(found, 80)}.")
        found = named
    return {name: _guarded(source, rows) for name, rows in found.items()}


def lines_of(source: Source) -> Iterator[str]:
    """Return the lines of a text file that is not a table, and may be compressed."""
    if source.frame is not None:
        return ("\t".join(row) + "\n" for row in _frame_rows(source.frame))
    _check_file(source)
    opener = members(source)[source.member] if source.member else partial(source.path.open, "rb")
    return _lines(source, opener, source.filename)


def is_archive(source: Source) -> bool:
    """Return whether a source is a whole archive."""
    return not source.member and source.path.name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz"))


def members(source: Source) -> dict[str, Opener]:
    """Return an archive's files, hidden ones apart, in their own order, which is the fastest to read them in."""
    _check_file(source)
    with _naming_damage(source):
        stat = source.path.stat()
        return _members(source.path.absolute(), source.name, stat.st_size, stat.st_ctime_ns)


def with_row_names(table: "pd.DataFrame") -> "pd.DataFrame":
    """Make columns of an index that names the rows. Numbers do so only in a table without other names for them."""
    numbered = not any(table.index.names) and all(str(name).isdigit() for name in table.index)
    if numbered and any(kind.kind not in "iufb" for kind in table.dtypes):
        return table
    counted = table.index.dtype.kind in "iu" and list(table.index) in (
        list(range(at, at + len(table))) for at in (0, 1)
    )
    if numbered and counted and not table.iloc[:, :1].isin([0, 1]).all(axis=None):
        return table
    return table.reset_index(names=[name or "" for name in table.index.names], allow_duplicates=True)


def convert_file(job: FileDescription, inputs: Files, outputs: Sequence[str]) -> None:
    """Run `convert` as a step. It lives here so that a change to a reader converts nothing again."""
    convert(job.at(inputs["file"]), Path(outputs[0]))


def convert(source: Source, target: Path) -> None:
    """Write the sheets as an archive of text tables, which reads the same and much faster."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, rows in sheets(source).items():
            with io.TextIOWrapper(archive.open(name, "w", force_zip64=True), "utf-8", newline="") as text:
                csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)


def _check_file(source: Source) -> None:
    if not source.path.is_file():
        raise source.fault("there is no such file.")
    _check_size(source, source.path.stat().st_size, LARGEST_WORKBOOK if is_slow_to_read(source.path) else LARGEST_TEXT)


def _check_size(source: Source, size: int, limit: int) -> None:
    if size > limit:
        raise source.fault(f"it holds more than the limit of {limit:,} bytes. Keep only the rows and columns needed.")


def _open(source: Source, is_list: bool) -> dict[str, Rows]:
    path, suffix = source.path, source.path.suffix.lower()
    if suffix in EXCEL:
        import openpyxl

        with zipfile.ZipFile(path) as parts:
            _check_size(source, sum(part.file_size for part in parts.infolist()), LARGEST_SHEETS)
        workbook = openpyxl.load_workbook(path, read_only=True, data_only=True)
        return {sheet.title: _worksheet_rows(sheet) for sheet in workbook.worksheets}
    if suffix in R_DATA:
        from mutbench.io.text.r_data import read_r_tables

        return {name: _frame_rows(with_row_names(table)) for name, table in read_r_tables(path).items()}
    if is_archive(source):
        return {name: split_lines(_lines(source, opener, name), is_list) for name, opener in members(source).items()}
    return {Path(source.filename).stem: split_lines(lines_of(source), is_list)}


@lru_cache(maxsize=4)
def _members(path: Path, name: str, *version: int) -> dict[str, Opener]:
    """Listing a tar file unpacks all of it, so that is done once for all of its members."""
    source, found = Source(path, name), dict[str, Opener]()
    if path.suffix.lower() == ".zip":
        zipped = zipfile.ZipFile(path)
        _check_size(source, sum(member.file_size for member in zipped.infolist()), LARGEST_TEXT)
        found = {member.filename: partial(zipped.open, member) for member in zipped.infolist() if not member.is_dir()}
    else:
        tar = tarfile.open(path)  # noqa: SIM115  Its members are read later.
        for member in tar:
            # Reaching the next member means unpacking this one, but its header already says where it ends.
            _check_size(source, member.offset_data + member.size, LARGEST_TEXT)
            if member.isfile():
                found[member.name] = partial(tar.extractfile, member)
    return {name: opener for name, opener in found.items() if not Path(name).name.startswith(".")}


def _lines(source: Source, open_bytes: Opener, name: str) -> Iterator[str]:
    unpack = DECOMPRESSORS.get(Path(name).suffix.lower())
    return chain.from_iterable(map(io.StringIO, _guarded(source, _blocks(source, open_bytes, unpack))))


def _blocks(source: Source, open_bytes: Opener, unpack: Opener | None) -> Iterator[str]:
    """Whole lines, many at a time, so that checking them costs little."""
    size, alone = 0, unpack and source.path.suffix.lower() in DECOMPRESSORS and not source.member
    with open_bytes() as file, io.TextIOWrapper(unpack(file) if unpack else file, "utf-8-sig", "replace") as text:
        while block := text.read(BLOCK):
            block += (rest := text.readline(LONGEST_LINE))
            if "\0" in block:
                raise source.fault(
                    "it is not UTF-8 text. Save it as CSV UTF-8 or .xlsx (not Unicode text or .xls); "
                    "if it is compressed, its name must end in .gz, .bz2, .xz, .zip or .tar.gz."
                )
            if len(rest) == LONGEST_LINE:
                raise source.fault(f"a line is longer than the limit of {LONGEST_LINE:,} characters.")
            if len(rest) > LONGEST_CELL * (1 + sum(map(rest.count, "\t,; "))):
                raise source.fault(f"a cell is longer than the limit of {LONGEST_CELL:,} characters.")
            size += len(block)
            whole = size * source.path.stat().st_size // file.tell() if alone and size > TELLING_TEXT else size
            _check_size(source, whole, LARGEST_TEXT)
            yield block


def _worksheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the sheet short.
    width = 0
    for row in sheet.iter_rows(values_only=True):
        width = max(width, len(row))
        yield [_cell_text(value) for value in row] + [""] * (width - len(row))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if getattr(value, "ndim", 0):  # A list column of R.
        return " ".join(map(str, value))  # type: ignore[call-overload]
    return "" if value is None else str(value)


def _frame_rows(table: "pd.DataFrame") -> Rows:
    yield [str(name) for name in table.columns]
    for row in table.to_numpy(dtype=object, na_value=None):
        yield [_cell_text(value) for value in row]


def _guarded(source: Source, rows: Iterator[T]) -> Iterator[T]:
    with _naming_damage(source):
        yield from rows


@contextmanager
def _naming_damage(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each format's library has exceptions of its own for a damaged file.
        if str(error).lower().startswith(WRONG_SUFFIX):
            suffix = Path(source.filename).suffix
            raise source.fault(f"it is not a {suffix} file. If it was unpacked, drop {suffix} from its name.") from None
        raise source.fault(f"it cannot be read, and may be damaged or cut short ({error}).") from None
