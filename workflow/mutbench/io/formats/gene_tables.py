"""Gene symbols: repairing what spreadsheets did to them, and mapping old symbols and ids to current ones."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

import pandas as pd

from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.table import Table, interpret, plain

HUMAN = "9606"
NOT_GENES = {"", "unknown", "na", "n/a", "nan", "none", "null", "-", "--", "---", "?", "#n/a", "total"}
FAMILIAR_GENES = {"TP53", "KRAS", "PIK3CA", "PTEN", "EGFR", "BRAF", "TTN", "MYC", "ACTB", "GAPDH"}
LOWER_CASE_SYMBOL = re.compile(r"[A-Za-z][a-z0-9]+(-[a-z0-9]+)?")
"""As typed, or capitalised by a spreadsheet. Names such as `hsa-mir-21` and `DKFZp434L192` do not match."""
OPEN_READING_FRAME = re.compile(r"^(C(?:\d+|X|Y))ORF(?=\d)")
MONTHS = {"mar": 3, "sep": 9, "oct": 10, "nov": 11, "dec": 12, "feb": 2, "apr": 4}
DATE_FORMS = (
    re.compile(r"(?P<day>\d{1,2})[-. ]+(?P<month>[a-z]{3})t?([- ]\d{2,4})?", re.IGNORECASE),
    re.compile(r"(?P<month>[a-z]{3})-(?P<day>\d{2})", re.IGNORECASE),
    re.compile(r"\d{4}-(?P<month>\d\d)-(?P<day>\d\d)( 00:00:00)?"),
)
DATE_IN_EITHER_ORDER = re.compile(r"\d{1,2}[/.]\d{1,2}[/.]\d{2,4}")
GENES_BY_DATE = (
    {(9, day): f"SEPT{day}" for day in range(1, 15)}
    | {(3, day): f"MARCH{day}" for day in range(3, 12)}
    | {(9, 15): "SEP15", (12, 1): "DEC1"}
)
AMBIGUOUS_BY_ENTREZ = {"55016": "MARCH1", "64757": "MARC1", "51257": "MARCH2", "54996": "MARC2"}
SYMBOL_COLUMNS = ("symbol", "preferred_name", "hugo_symbol", "gene_symbol")
ID_COLUMNS = ("geneid", "string_protein_id", "protein_external_id", *names.ENTREZ, "id")


def read_gene_names(source: Source) -> dict[str, str]:
    """Read current symbols by id and old symbol, from NCBI's gene_info, STRING's protein info or an id-symbol list."""
    return interpret(source, {*SYMBOL_COLUMNS, *ID_COLUMNS, "synonyms"}, _gene_names)


def _gene_names(table: Table) -> dict[str, str]:
    found = {"id": table.find("", ID_COLUMNS), "symbol": table.find("", SYMBOL_COLUMNS)}
    if None in found.values():
        if len(table.header) != 2:
            raise table.source.fault(
                "a gene table is NCBI's gene_info (GeneID, Symbol), or two columns: id and symbol."
            )
        table.as_headerless()
        found = {"id": 0, "symbol": 1}
    found |= {"synonyms": table.find("", ["synonyms"]), "taxon": table.find("", ["tax_id"])}
    genes = table.read(found)
    if "taxon" in genes:
        genes = genes[genes["taxon"] == HUMAN]
    symbols = genes["symbol"].str.strip("$")
    current = dict(zip(genes["id"], symbols, strict=True))
    if "synonyms" in genes:
        old = pd.DataFrame({"old": genes["synonyms"].str.split("|"), "symbol": symbols}).explode("old")
        # A synonym of two genes, or one that is another gene's symbol today, names no gene for certain.
        old = old.drop_duplicates().drop_duplicates("old", keep=False)
        old = old[~old["old"].isin(symbols)]
        current |= dict(zip(old["old"], old["symbol"], strict=True))
    return current


def clean_symbols(source: Source, cells: Sequence[str], current: Mapping[str, str], intake: Intake) -> list[str]:
    """Return each symbol as the cohort will know it, or "" if it names no gene. `SYMBOL|ENTREZ` is understood."""
    symbols = {cell: plain(cell.partition("|")[0]).rstrip(".") for cell in set(cells)}
    are_human = _are_human_symbols(set(symbols.values()))
    repaired, dropped, recased, renamed = (set[str]() for _ in range(4))
    for cell, symbol in symbols.items():
        if (date := _as_date(symbol)) or DATE_IN_EITHER_ORDER.fullmatch(symbol):
            entrez = cell.partition("|")[2].removesuffix(".0")
            by_id = AMBIGUOUS_BY_ENTREZ.get(entrez) or current.get(entrez, "")
            symbol = GENES_BY_DATE.get(date, by_id) if date else by_id
            (repaired if symbol else dropped).add(cell)
        if symbol.lower() in NOT_GENES:
            symbol = ""
        if are_human and symbol not in current and (usual := _in_usual_case(symbol)) != symbol:
            recased.add(symbol)
            symbol = usual
        if symbol and current.get(symbol, symbol) != symbol:
            renamed.add(symbol)
            symbol = current[symbol]
        symbols[cell] = symbol
    intake.note(source, "gene symbols repaired from dates", repaired)
    intake.note(source, "dates that could be more than one gene, left out", dropped)
    intake.note(source, "gene symbols put in their usual case", recased)
    intake.note(source, "genes renamed by the gene table", renamed)
    return list(map(symbols.__getitem__, cells))


def is_heading(cell: str, below: Collection[str]) -> bool:
    """Return whether the first cell of a column of genes is the column's name: words, above symbols or numbers."""
    capitals = [other.upper() for other in below]
    is_words = bool(re.search(r"[a-z_ ]", cell.replace("orf", "")))
    are_symbols = 2 * sum(other == other.upper() and "_" not in other for other in below) > len(below)
    return is_words and are_symbols and cell.upper() not in {*capitals, *FAMILIAR_GENES}


def familiar_genes(cells: Iterable[str]) -> int:
    """Count the well-known genes among the cells, as a sign that these are genes."""
    return len(FAMILIAR_GENES.intersection(cell.partition("|")[0].upper() for cell in cells))


def _are_human_symbols(symbols: set[str]) -> bool:
    """Other names, such as those of a user's own features, keep their case."""
    mostly_capitals = 2 * sum(map(str.isupper, symbols)) > len(symbols)
    return mostly_capitals or familiar_genes(symbols) > 0


def _in_usual_case(symbol: str) -> str:
    capitals = symbol.upper() if LOWER_CASE_SYMBOL.fullmatch(symbol) else symbol
    return OPEN_READING_FRAME.sub(r"\1orf", capitals)


def _as_date(symbol: str) -> tuple[int, int] | None:
    for form in DATE_FORMS:
        if date := form.fullmatch(symbol):
            month = int(date["month"]) if date["month"].isdigit() else MONTHS.get(date["month"].lower())
            return (month, int(date["day"])) if month else None
    return None
