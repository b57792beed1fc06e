"""Lists of samples or genes: one to a line, all on one line, or cBioPortal's case lists and gene panels."""

from collections.abc import Sequence

from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.sheets import sheets
from mutbench.io.text.table import key

CBIOPORTAL_FIELDS = ("case_list_ids:", "gene_list:")


def read_list(source: Source, headings: Sequence[str] = names.GENE) -> list[str]:
    """Read a list of names. Of several columns, take the one under one of `headings`, or else the first."""
    found = sheets(source, at_spaces=False).values()
    rows = [[cell.strip() for cell in row] for sheet in found for row in sheet]
    rows = [row for row in rows if any(row) and not row[0].startswith("# ")]
    if not rows:
        raise source.fault("it lists nothing.")
    for row in rows:
        if row[0].startswith(CBIOPORTAL_FIELDS):
            return " ".join(row).partition(":")[2].split()
    keys = [key(cell) for cell in rows[0]]
    if named := [keys.index(heading) for heading in headings if heading in keys]:
        entries = [row[named[0]] for row in rows[1:] if len(row) > named[0]]
    else:
        entries = rows[0] if len(rows) == 1 else [row[0] for row in rows]
    return [entry for entry in entries if entry and not entry.startswith("#")]
