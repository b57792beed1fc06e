"""The layouts that networks come in, each to one table of edges."""

import re
from collections.abc import Sequence

import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats.gene_tables import GENE_ID, is_heading
from mutbench.io.source import Intake
from mutbench.io.text.header import Format, key, names_in
from mutbench.io.text.table import Table
from mutbench.io.text.values import MISSING, NUMBER, numbers

END_NAMES = [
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
OWN_TABLE = Format("a list of edges", "", {
    "first": " ".join(first for first, _ in END_NAMES),
    "second": " ".join(second for _, second in END_NAMES),
    "relation": "interaction_type interaction relation type",
    "score": "combined_score score weight confidence",
})  # fmt: skip
MITAB_COLUMNS = {"": "id id_s", "_ids": "alt_ids", "_aliases": "aliases alias_es", "_taxon": "taxid"}
FORMATS = (
    Format("STRING", "protein1 protein2 combined_score", {
        "first": "protein1", "second": "protein2", "score": "combined_score"}),
    Format("BioGRID", "official_symbol_interactor_a official_symbol_interactor_b", {
        "first": "official_symbol_interactor_a", "second": "official_symbol_interactor_b", "score": "score",
        "first_taxon": "organism_interactor_a organism_id_interactor_a",
        "second_taxon": "organism_interactor_b organism_id_interactor_b"}),
    Format("PSI-MITAB", "id_interactor_a|id_s_interactor_a id_interactor_b|id_s_interactor_b", {
        f"{end}{role}": " ".join(f"{name}_interactor_{letter}" for name in names.split())
        for end, letter in (("first", "a"), ("second", "b"))
        for role, names in MITAB_COLUMNS.items()}),
    Format("OmniPath", "source_genesymbol target_genesymbol", {
        "first": "source_genesymbol", "second": "target_genesymbol", "score": "curation_effort",
        "first_taxon": "ncbi_tax_id_source", "second_taxon": "ncbi_tax_id_target"}),
    Format("extended SIF", "participant_a interaction_type participant_b", {
        "first": "participant_a", "relation": "interaction_type", "second": "participant_b"}),
)  # fmt: skip
COLUMNS = OWN_TABLE.names
KNOWN = names_in([OWN_TABLE, *FORMATS])
ENDS = ("first", "second")
DEFAULT_HEADINGS = (["v1", "v2"], ["v1", "v3"], ["x1", "x2"], ["0", "1"])
"""What R and pandas call columns that have no name."""
RELATION = re.compile(r"[a-z]+|[A-Za-z]{2,}([- _][A-Za-z]{2,})+")
SYMBOL = re.compile(r"[A-Z][A-Z\d]{1,8}")
PHRASE = re.compile(r".+ .+")
REFSEQ_PROTEIN = re.compile(r"[NXY]P_.*|-")
HUMANNET_COLUMNS = 24
ANY_ID = re.compile(rf"{GENE_ID.pattern}|[OPQ]\d[A-Z\d]{{3}}\d")
SEVERAL_PARTNERS = "some rows list several partners of a gene. Write one edge to a row."
TWO_SYMBOLS = rf"{SYMBOL.pattern}[,;] ?{SYMBOL.pattern}"
ZEROS = {"0", "0.0", "", "FALSE", "False"}


def edge_rows(table: Table, intake: Intake) -> pd.DataFrame:
    """Return a row of text for each edge, with `first`, `second` and whichever other roles the table has."""
    if _is_adjacency(table):
        intake.say(table.source, "read as an adjacency matrix", "")
        return _adjacency_rows(table)
    layout = table.recognise(FORMATS) or OWN_TABLE
    found = table.find_all(layout.names)
    if not all(end in found for end in ENDS):
        found = _columns_by_content(table) | {role: found[role] for role in table.source.columns if role in found}
    elif layout is OWN_TABLE and not table.source.columns.keys() & ENDS:
        found |= _named_ends(table)
    if layout is not OWN_TABLE or _has_header(table, found):
        table.say_columns(intake, layout.name, found)
    else:
        table.as_headerless()
        name = "SIF" if "relation" in found else layout.name
        intake.say(table.source, f"read as {name}", ", ".join(f"{role}: {at + 1}" for role, at in found.items()))
    # An extended SIF goes on with a table of nodes.
    rows = table.read(found, table.rows(until="PARTICIPANT"))
    for end in ENDS:
        if layout.name == "PSI-MITAB":
            rows[end] = _mitab_genes(rows, end)
        elif layout.name == "OmniPath":
            rows[end] = rows[end].mask(rows[end].str.contains("_"), "")  # A complex of several proteins.
        elif layout is OWN_TABLE and any(re.match(TWO_SYMBOLS, cell) for cell in rows[end].unique()):
            raise table.source.fault(SEVERAL_PARTNERS)
    return rows


def is_full_release(table: Table) -> bool:
    """Return whether the layout is that of STRING's or HumanNet's own downloads."""
    return bool(table.recognise(FORMATS[:1])) or (len(table.header) == HUMANNET_COLUMNS and table.header[0].isdigit())


def _named_ends(table: Table) -> dict[str, int]:
    """Of several pairs of columns that could be the ends, the one of symbols."""
    pairs = [table.positions(pair) for pair in END_NAMES if set(pair) <= set(table.keys)]
    named = [pair for pair in pairs if not _mostly(ANY_ID, _column(table.sample, pair[0]))] or pairs[:1]
    if len({tuple(map(key, _column(table.sample, first))) for first, _ in named}) > 1:
        raise table.undecided("first", [first for first, _ in named], "they differ. Name the `second` too")
    return dict(zip(ENDS, named[0], strict=True)) if named else {}


def _mitab_genes(rows: pd.DataFrame, end: str) -> pd.Series:
    """A gene's name is IntAct's alias, or BioGRID's first other id. Without either, its id is left to a gene table."""
    genes = rows[end].str.partition(":")[2].mask(rows[end].str.upper().str.startswith("CHEBI"), "")
    for role, name in (f"{end}_ids", r"locuslink:([^|]+)"), (f"{end}_aliases", r":([^|:]+)\(gene name\)"):
        genes = rows[role].str.extract(name, expand=False).fillna(genes) if role in rows else genes
    if f"{end}_taxon" in rows:
        rows[f"{end}_taxon"] = rows[f"{end}_taxon"].str.extract(r"(-?\d+)", expand=False)
    return genes


def _is_adjacency(table: Table) -> bool:
    """Rows of numbers under a row of genes, each row named after one of them or in their order."""
    rows, genes = table.sample[:20], set(table.header)
    if len(table.header) < 3 or len(rows) < 2 or table.source.columns:
        return False
    numeric = all(
        NUMBER.fullmatch(cell) or key(cell) in (*MISSING, "true", "false") for row in rows for cell in set(row[1:])
    )
    named = len({row[0] for row in rows} & (genes - {table.header[0]})) == len(rows)
    return numeric and (named or not any(NUMBER.fullmatch(name) or name in KNOWN for name in table.keys[1:]))


def _adjacency_rows(table: Table) -> pd.DataFrame:
    named = not NUMBER.fullmatch(table.sample[0][0]) or table.sample[0][0] in table.header
    genes, edges, count, spellings = table.header[named:], [], 0, dict[str, str]()
    for count, row in enumerate(table.rows(whole=True), 1):
        gene = row[0].strip() if named else genes[min(count, len(genes)) - 1]
        spellings[key(gene)] = gene
        edges += [(gene, other, cell) for other, cell in zip(genes, row[named:], strict=True) if cell not in ZEROS]
    rows = pd.DataFrame(edges, columns=[*ENDS, "score"], dtype=object)
    scores = numbers(table.source, "score", rows["score"].str.lower().replace({"true": "1", "false": "0"}))
    rows = rows.assign(score=scores.map(repr))[scores.fillna(0) != 0]
    if count != len(genes) or set(map(key, genes)) != spellings.keys():
        raise table.source.fault("an adjacency matrix must have the same genes in its rows as in its columns.")
    if scores.nunique() > 2 and len(rows) > 0.9 * count * (count - 1) and not table.source.top_share:
        raise table.source.fault(
            "it gives nearly every pair of genes a weight. Say how many to keep with `top_share:`."
        )
    # R writes HLA.A above the column of HLA-A.
    return rows.assign(second=rows["second"].map({gene: spellings[key(gene)] for gene in genes}))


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
        fourth = _column(rows, start + 3)
        are_genes = _mostly(SYMBOL, fourth) and 2 * len(set(fourth)) > len(fourth)
        if len(filled) > 3 and (are_genes or any(len(row) == start + 3 for row in rows)):
            raise table.source.fault(SEVERAL_PARTNERS)
        return {"first": start, "relation": start + 1, "second": start + 2}
    # Under a header, a further column of text could be the partner, unless the first two have genes in common.
    further = [at for at in filled[2:] if not _mostly(NUMBER, _column(rows, at))]
    others = _column(rows, further[0]) if further else []
    if _mostly(SYMBOL, others) and 2 * len(set(others)) > len(others) and not is_heading(table.header[start], first):
        raise table.source.fault(SEVERAL_PARTNERS)
    in_doubt = further and set(first).isdisjoint(second) and is_heading(table.header[start], first)
    if in_doubt or not _are_partners(first, second):
        raise table.source.fault(
            f"its first two columns ({examples(first, 3)}; {examples(second, 3)}) are not both genes, "
            "or not surely partners. "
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
    """Both ends of an edge are named alike: by id or by symbol, and never by a relation or a phrase."""
    if _mostly(ANY_ID, first) != _mostly(ANY_ID, second) or _mostly(PHRASE, first) != _mostly(PHRASE, second):
        return False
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
    cells = [table.header[found[end]] for end in ENDS]
    if all(re.fullmatch(r"[A-Za-z]+\d+", cell) for cell in cells):  # Genes such as Mdm4, unless they count 1 and 2.
        return cells[0].endswith("1") and cells[1] == cells[0][:-1] + "2" and is_heading(cells[0], below)
    headings = [cell for cell in cells if is_heading(cell, below)]
    return len(headings) == 2 or (any(re.search(" [a-z]", cell) for cell in headings) and set(cells).isdisjoint(below))


def _column(rows: list[list[str]], position: int) -> list[str]:
    return [row[position] for row in rows if len(row) > position and row[position]]


def _mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(cell)) for cell in cells) > len(cells)
