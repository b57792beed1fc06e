"""The layouts that networks come in, each to one table of edges."""

import re
from collections.abc import Sequence

import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats.gene_tables import is_heading
from mutbench.io.text.table import Table, key
from mutbench.io.text.values import MISSING, NUMBER

END_NAMES = [
    ("official_symbol_interactor_a", "official_symbol_interactor_b"),
    *[
        (f"{stem}{joint}{first}", f"{stem}{joint}{second}")
        for stem in ("participant", "symbol", "gene", "protein", "node", "interactor")
        for joint in ("_", "")
        for first, second in ("ab", "12")
    ],
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
]
COLUMNS = {
    "first": [first for first, _ in END_NAMES],
    "second": [second for _, second in END_NAMES],
    "relation": ["interaction_type", "interaction", "relation", "type"],
    "score": ["combined_score", "score", "weight", "confidence"],
    "first_taxon": ["organism_interactor_a", "organism_id_interactor_a"],
    "second_taxon": ["organism_interactor_b", "organism_id_interactor_b"],
}
KNOWN = {name for usual in COLUMNS.values() for name in usual}
ENDS = ("first", "second")
DEFAULT_HEADINGS = (["v1", "v2"], ["v1", "v3"], ["x1", "x2"], ["0", "1"])
"""What R and pandas call columns that have no name."""
RELATION = re.compile(r"[a-z]+|[A-Za-z]{2,}([- _][A-Za-z]{2,})+")
REFSEQ_PROTEIN = re.compile(r"[NXY]P_.*|-")
HUMANNET_COLUMNS = 24


def edge_rows(table: Table) -> pd.DataFrame:
    """Return a row of text for each edge, with `first`, `second` and whichever other `COLUMNS` the table has."""
    found = table.find_all(COLUMNS)
    if not all(end in found for end in ENDS):
        found = _columns_by_content(table) | {role: found[role] for role in table.source.columns if role in found}
    if not _has_header(table, found):
        table.as_headerless()
    # An extended SIF goes on with a table of nodes.
    return table.read(found, table.rows(until="PARTICIPANT"))


def is_full_release(table: Table) -> bool:
    """Return whether the layout is that of STRING's or HumanNet's own downloads."""
    is_string = {"protein1", "combined_score"} <= set(table.keys)
    return is_string or (len(table.header) == HUMANNET_COLUMNS and table.header[0].isdigit())


def _columns_by_content(table: Table) -> dict[str, int]:
    filled = [position for position, cell in enumerate(table.header) if cell]  # Row numbers have no heading.
    if len(filled) < 2:
        raise table.source.fault("a network needs two columns of genes, but this has one.")
    start, last = filled[0], filled[-1]
    rows = [row for row in table.sample if len(row) > start + 1 and row[start + 1]] or [table.header]
    first, second, third = (_column(rows, start + offset) for offset in range(3))
    if len(filled) > 3 and all(map(str.isdigit, second)) and _mostly(REFSEQ_PROTEIN, third):
        return {"first": start, "second": start + 3}  # HPRD gives each gene's HPRD and RefSeq ids after its symbol.
    if len(filled) > 2 and _is_sif(first, second, third):
        if len(filled) > 3 and any(len(row) == start + 3 for row in rows):
            raise table.source.fault("some rows list several partners of a gene. Write one edge to a row.")
        return {"first": start, "relation": start + 1, "second": start + 2}
    if not _are_partners(first, second):
        raise table.source.fault(
            f"its first two columns ({examples(first, 3)}; {examples(second, 3)}) are not both genes. "
            "Give the columns of genes with `columns: {first: ..., second: ...}`."
        )
    scored = len(filled) > 2 and _mostly(NUMBER, _column(rows, last))
    return {"first": start, "second": start + 1} | ({"score": last} if scored else {})


def _is_sif(first: Sequence[str], middle: Sequence[str], last: Sequence[str]) -> bool:
    """The middle column holds words, or very few values, and the last holds no scores."""
    if _mostly(NUMBER, middle) or (_mostly(NUMBER, last) and not _mostly(NUMBER, first)):
        return False
    return set(middle).isdisjoint([*first, *last]) and (
        _mostly(RELATION, middle) or 3 * len(set(middle)) <= len(set(last))
    )


def _are_partners(first: Sequence[str], second: Sequence[str]) -> bool:
    """Both ends of an edge are named alike: by number or by symbol, and never by a relation."""
    return not any(
        _mostly(kind, one) and not any(map(kind.fullmatch, other))
        for kind in (NUMBER, RELATION)
        for one, other in ((first, second), (second, first))
    )


def _has_header(table: Table, found: dict[str, int]) -> bool:
    if any(table.keys[found[end]] in COLUMNS[end] or isinstance(table.source.columns.get(end), str) for end in ENDS):
        return True
    if "score" in found and not NUMBER.fullmatch(score := table.header[found["score"]]):
        return key(score) not in MISSING
    if [table.keys[found[end]] for end in ENDS] in DEFAULT_HEADINGS:
        return True
    below = [cell for end in ENDS for cell in _column(table.sample, found[end])]
    return all(is_heading(table.header[found[end]], below) for end in ENDS)


def _column(rows: list[list[str]], position: int) -> list[str]:
    return [row[position] for row in rows if len(row) > position and row[position]]


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)
