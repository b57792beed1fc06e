"""Split a file that covers many cancer types, in one streamed pass."""

import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from functools import cache
from itertools import chain
from pathlib import Path

from mutbench.errors import examples
from mutbench.io.formats.call_tables import COLUMNS, KNOWN, sequenced_samples
from mutbench.io.patients import no_patient_in_common, patient_of
from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.table import Table, interpret

TYPE_COLUMNS = ("type", "cancer_type_abbreviation", "cancer_type_acronym", "cancer_type", "acronym")


def split_by_cancer_type(source: Source, clinical: Source, target: Path) -> None:
    """Write an archive with a table for each type: a MAF's rows and used columns, or a matrix's columns."""
    types = read_cancer_types(clinical)

    def split(table: Table) -> None:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder, ExitStack() as files:
            parts = {
                name: files.enter_context(Path(folder, str(number)).open("w", encoding="utf-8"))
                for number, name in enumerate(sorted(set(types.values())))
            }
            # Xena calls the corner of a matrix `sample`, so that column alone does not make a MAF.
            is_maf = table.find_all(COLUMNS).keys() >= {"sample", "gene"}
            for name, cells in (_maf_rows if is_maf else _matrix_rows)(table, types):
                parts[name].write("\t".join(cells) + "\n")
            files.close()
            with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                for name, part in parts.items():
                    archive.write(part.name, name)

    interpret(source, KNOWN, split)


def read_cancer_types(clinical: Source) -> dict[str, str]:
    """Return the cancer type of each patient of a clinical table."""

    def read(table: Table) -> dict[str, str]:
        found = table.find_all({"patient": names.PATIENT, "type": TYPE_COLUMNS})
        if "patient" not in found:
            raise table.lacks("patient", names.PATIENT)
        if "type" not in found:
            raise clinical.fault(f"`cancer_type:` needs a column called `type`; it has {examples(table.header, 12)}.")
        return {patient_of(name): kind for name, kind in table.read(found).itertuples(index=False) if kind}

    return interpret(clinical, {*names.PATIENT, *TYPE_COLUMNS}, read)


def _maf_rows(table: Table, types: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    found = table.find_all(COLUMNS)
    # `columns:` can give numbers, which dropping a column would shift.
    sample, kept = found["sample"], range(len(table.header)) if table.source.columns else sorted(set(found.values()))
    type_of = cache(lambda barcode: types.get(patient_of(barcode.strip())))
    yield from ((name, [table.header[position] for position in kept]) for name in set(types.values()))
    untyped, typed = set(), False
    for row in table.rows():
        if name := type_of(row[sample]):
            typed = True
            yield name, [row[position] for position in kept]
        else:
            untyped.add(row[sample])
    if not typed:
        raise no_patient_in_common(table.source, untyped, types)
    for barcode in sequenced_samples(table):
        if name := type_of(barcode):
            yield name, [barcode if position == sample else "" for position in kept]


def _matrix_rows(table: Table, types: Mapping[str, str]) -> Iterator[tuple[str, list[str]]]:
    columns: dict[str, list[int]] = {}
    for position, barcode in enumerate(table.header):
        if name := types.get(patient_of(barcode)):
            columns.setdefault(name, [0]).append(position)
    if not columns:
        raise no_patient_in_common(table.source, table.header[1:], types)
    for row in chain([table.header], table.rows()):
        for name, positions in columns.items():
            yield name, [row[position] for position in positions]
