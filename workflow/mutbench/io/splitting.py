"""Split a file that covers many cancer types, in one streamed pass."""

import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from csv import writer
from functools import cache
from itertools import chain
from pathlib import Path

from mutbench.io.formats.call_formats import KNOWN, call_format
from mutbench.io.formats.call_tables import sample_column, sequenced_samples
from mutbench.io.patients import Identifiers, no_patient_in_common
from mutbench.io.roster import ANY_TYPE, read_identifiers
from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import names_in
from mutbench.io.text.table import Table, interpret

Parts = Iterator[tuple[str, list[str]]]
"""Rows, each with the type that it goes to."""


def split_by_cancer_type(source: Source, clinical: Source, target: Path, samples: Source | None = None) -> None:
    """Write an archive with a table for each type: of its samples' rows or, in a matrix, their columns."""
    ids = read_identifiers(clinical, samples, cancer_type=ANY_TYPE)
    types = sorted(set(ids.cancer_types.own.values()))
    type_of = cache(lambda sample: ids.label(ids.cancer_types, sample.strip()))

    def split(table: Table) -> None:
        sample = sample_column(table)
        in_columns = sample is None and any(map(type_of, table.header[1:]))
        with tempfile.TemporaryDirectory(dir=target.parent) as folder, ExitStack() as files:
            paths = {name: Path(folder, str(number)) for number, name in enumerate(types)}
            opened = {name: files.enter_context(path.open("w", encoding="utf-8")) for name, path in paths.items()}
            parts = {name: writer(file, delimiter="\t", lineterminator="\n") for name, file in opened.items()}
            for name, cells in _columns(table, type_of) if in_columns else _rows(table, sample or 0, ids, type_of):
                parts[name].writerow(cells)
            files.close()
            with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, path in paths.items():
                    archive.write(path, name)

    interpret(source, KNOWN, split)


def _rows(table: Table, sample: int, ids: Identifiers, type_of: Callable[[str], str]) -> Parts:
    # Of a named format, only the columns that it knows are kept, unless `columns:` could name others.
    layout = None if table.source.columns else call_format(table)
    kept = [at for at, name in enumerate(table.keys) if not layout or name in names_in([layout]) or "otherinfo" in name]
    yield from ((name, [table.header[at] for at in kept]) for name in set(ids.cancer_types.own.values()))
    holders, untyped, typed = [sample, *table.positions(names.PATIENT)], set(), False
    for row in table.rows():
        if name := next(filter(None, (type_of(row[at]) for at in holders)), None):
            typed = True
            yield name, [row[at] for at in kept]
        else:
            untyped.add(row[sample])
    if not typed:
        raise no_patient_in_common(table.source, untyped, ids.listed)
    for listed in sequenced_samples(table):
        if name := type_of(listed):
            yield name, [f"#sequenced_samples: {listed}"]


def _columns(table: Table, type_of: Callable[[str], str]) -> Parts:
    columns: dict[str, list[int]] = {}
    for position, sample in enumerate(table.header[1:], 1):
        if name := type_of(sample):
            columns.setdefault(name, [0]).append(position)
    for row in chain([table.header], table.rows()):
        for name, positions in columns.items():
            yield name, [row[position] for position in positions]
