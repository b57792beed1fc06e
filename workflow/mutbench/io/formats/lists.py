"""Lists of samples and of genes: typed, a column of a table, or cBioPortal's case lists and gene panels."""

import re
from collections.abc import Sequence

from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import key
from mutbench.io.text.sheets import sheets
from mutbench.io.text.table import Table, interpret

SAMPLE_HEADING = re.compile(r"\D*(sample|patient|barcode|case|_id)s?")
SYMBOL = re.compile(r"\w[\w.@/-]*")


def read_samples(source: Source) -> list[str]:
    """Read the column that `source.columns` gives `sequenced`, else one with a usual name, else the first."""
    if "sequenced" in source.columns:

        def column(table: Table) -> list[str]:
            return table.read({"sample": table.find("sequenced", ())})["sample"].tolist()

        return [sample for sample in interpret(source, names.ANY_IDENTIFIER, column) if key(sample) not in ("", "na")]
    rows = _rows(source)
    if (entries := _labelled(rows, "case_list_ids:", names.ANY_IDENTIFIER)) is None:
        entries = rows[0] if len(rows) == 1 else [row[0] for row in rows]
        entries = entries[1:] if SAMPLE_HEADING.fullmatch(key(entries[0])) else entries
    return [entry for entry in entries if entry and not entry.startswith("#")]


def read_genes(source: Source) -> list[str]:
    """Read the column with a usual name for genes or, without one, every word."""
    rows = _rows(source)
    if (entries := _labelled(rows, "gene_list:", (*names.GENE, "genes", "approved_symbol"))) is None:
        entries = [cell for row in rows if not row[0].startswith("#") for cell in row]
    return [word for entry in entries for word in SYMBOL.findall(entry)]


def _rows(source: Source) -> list[list[str]]:
    rows = [[cell.strip() for cell in row] for sheet in sheets(source, is_list=True).values() for row in sheet]
    if not (rows := [row for row in rows if any(row) and not row[0].startswith("# ")]):
        raise source.fault("it lists nothing.")
    return rows


def _labelled(rows: list[list[str]], field: str, headings: Sequence[str]) -> list[str] | None:
    """What follows cBioPortal's field or stands under a heading, which a title may precede."""
    for row in rows:
        if row[0].startswith(field):
            return " ".join(row).partition(":")[2].split()
    for start, row in enumerate(rows[:10], 1):
        keys = [key(cell) for cell in row]
        if named := [keys.index(heading) for heading in headings if heading in keys]:
            return [below[named[0]] for below in rows[start:] if len(below) > named[0]]
    return None
