"""Lists of samples and of genes: typed, a column of a table, or cBioPortal's case lists and gene panels."""

import re
from collections.abc import Sequence

from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import key, plain
from mutbench.io.text.sheets import sheets
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import not_text

SAMPLE_HEADING = re.compile(r"\D*(sample|patient|barcode|case|_id)s?")
DASH = re.compile("[\u2010-\u2015]")
YES, NO = {"yes", "y", "true", "1"}, {"no", "n", "false", "0", "na", ""}
SPACED_DATE = re.compile(r"\b(\d\d)\. (Sep|Mar|Dec)\b")
CHROMOSOME = re.compile(r"(chr)?(\d\d?|[XY]|MT?)", re.IGNORECASE)
SYMBOL = re.compile(r"\w[\w.@/-]*")
PART_OF_A_GENE = re.compile(r"(?<=\w)(_.*|[.-](exon|ex|intron|target)\d.*)$", re.IGNORECASE)
"""As in `TP53_exon4` and `KRAS_target_02`, which is how a panel's regions are named."""


def read_samples(source: Source) -> list[str]:
    """Read the column that `source.columns` gives `sequenced`, else one with a usual name, else the first."""
    if "sequenced" in source.columns:
        return [sample for sample in interpret(source, names.ANY_IDENTIFIER, _column) if key(sample) not in ("", "na")]
    rows = _rows(source)
    if (entries := _labelled(rows, "case_list_ids:", names.ANY_IDENTIFIER)) is None:
        entries = [row[0] for row in rows] if len(rows) > 1 else rows[0] if len(rows[0]) > 1 else rows[0][0].split()
        entries = entries[1:] if SAMPLE_HEADING.fullmatch(key(entries[0])) else entries
    return [entry for entry in entries if entry and not entry.startswith("#")]


def read_genes(source: Source) -> list[str]:
    """Read the names of a BED file's regions, or the column with a usual name for genes, or else every word."""
    rows = _rows(source)
    if regions := [cells for row in rows if _is_region(cells := " ".join(row).split())]:
        if any(len(cells) < 4 for cells in regions):
            raise source.fault("it is a BED file, but not every region has a name. List the panel's genes instead.")
        rows = [[cells[3]] for cells in regions]
    if (entries := _labelled(rows, "gene_list:", (*names.GENE, "genes", "approved_symbol"))) is None:
        entries = [" ".join(row) for row in rows]
    if garbled := [entry for entry in entries if re.search("\\w\ufffd+\\w", entry)]:
        raise not_text(source, "genes", garbled)
    texts = (SPACED_DATE.sub(r"\1-\2", DASH.sub("-", plain(entry).partition("#")[0])) for entry in entries)
    words = [word for text in texts for word in SYMBOL.findall(text)]
    return [gene for word in words for gene in _spelled_out(*PART_OF_A_GENE.sub("", word).split("/"))]


def _is_region(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and bool(CHROMOSOME.fullmatch(cells[0])) and cells[1].isdigit() and cells[2].isdigit()


def _spelled_out(first: str, *others: str) -> list[str]:
    """As in `IDH1/IDH2`, `BRCA1/2` and `CDKN2A/B`."""
    stem = re.sub(r"\d+$|[A-Za-z]$", "", first)
    return [first, *(stem + other if len(other) < 3 else other for other in others if other)]


def _column(table: Table) -> list[str]:
    """The samples in the chosen column or, if that says yes or no, those of its rows that say yes."""
    holder = [*table.positions(names.ANY_IDENTIFIER), 0][0]
    rows = table.read({"chosen": table.find("sequenced", ()), "holder": holder})
    said = rows["chosen"].map(key)
    return (rows["holder"][said.isin(YES)] if said.isin(YES | NO).all() else rows["chosen"]).tolist()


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
            if (
                len({each.rstrip("_0123456789") for each in keys} - {""}) == 1
            ):  # A lone or numbered heading stands over all that follows.
                return [cell for below in rows[start:] for cell in below]
            return [below[named[0]] for below in rows[start:] if len(below) > named[0]]
    return None
