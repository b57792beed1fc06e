"""Gene symbols: repairing what spreadsheets did to them, and mapping old symbols and ids to current ones."""

import datetime
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from mutbench.io.formats.previous_symbols import PREVIOUS_SYMBOLS
from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import Format, names_in, plain
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import not_text

HUMAN = "9606"
NOT_GENES = {"", "unknown", "na", "n/a", "nan", "none", "null", "-", "--", "---", "?", "#n/a", "total", "altered"}
NOT_GENES |= {"wt", "wild type", "wild-type", "wildtype", "no mutation", "no mutations", "not detected", "negative"}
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
GENES_BY_ENTREZ = {
    "55016": "MARCH1",
    "64757": "MARC1",
    "51257": "MARCH2",
    "54996": "MARC2",
    "8085": "KMT2D",
    "9757": "KMT2B",
}
"""Genes that have shared a name or a date, and that their id tells apart even without a gene table."""
SURER_NAMES = ["previous", "ensembl", "uniprot", "hgnc"]
GENE_ID = re.compile(r"\d+|(\d+\.)?ENS[GP]\d+(\.\d+)?")
DATE_SERIALS = range(36526, 51136)
"""What a spreadsheet shows for the days of 2000 to 2039 once their format is lost."""
WITH_ENTREZ = re.compile(r"(\S+) \((\d+)\)")
VERSIONED_ID = re.compile(r"^(ENSG\d+)\.\d+$")
FORMATS = (
    Format("HGNC", "hgnc_id symbol|approved_symbol", {
        "symbol": "approved_symbol symbol", "id": "entrez_id ncbi_gene_id ncbi_gene_id_supplied_by_ncbi",
        "ensembl": "ensembl_gene_id ensembl_id_supplied_by_ensembl", "uniprot": "uniprot_ids", "hgnc": "hgnc_id",
        "previous": "prev_symbol previous_symbols previous_symbol", "synonyms": "alias_symbol alias_symbols",
        "status": "status"}),
    Format("NCBI", "geneid symbol", {
        "symbol": "symbol", "id": "geneid", "synonyms": "synonyms", "references": "dbxrefs", "taxon": "tax_id"}),
    Format("STRING", "preferred_name", {"symbol": "preferred_name", "id": "string_protein_id protein_external_id"}),
    Format("ids and symbols", f"symbol|hugo_symbol|gene_symbol id|{'|'.join(names.ENTREZ)}", {
        "symbol": "symbol hugo_symbol gene_symbol", "id": " ".join([*names.ENTREZ, "id"]), "synonyms": "synonyms"}),
)  # fmt: skip


def read_gene_names(source: Source) -> dict[str, str]:
    """Read current symbols by id and old symbol, from one of `FORMATS` or from two columns: id and symbol."""
    return interpret(replace(source, columns={}), names_in(FORMATS), _gene_names)


def _gene_names(table: Table) -> dict[str, str]:
    if layout := table.recognise(FORMATS):
        genes = table.read(table.find_all(layout.names))
    elif len(table.header) == 2:
        table.as_headerless()
        genes = table.read({"id": 0, "symbol": 1})
        if genes["symbol"].str.fullmatch(GENE_ID.pattern).mean() > genes["id"].str.fullmatch(GENE_ID.pattern).mean():
            genes.columns = ["symbol", "id"]
    else:
        raise table.source.fault(
            "a gene table is NCBI's gene_info (GeneID, Symbol), HGNC's table, or two columns: id and symbol."
        )
    if "taxon" in genes:
        genes = genes[genes["taxon"] == HUMAN]
    if "status" in genes:
        genes = genes[genes["status"] == "Approved"]
    if "references" in genes:
        genes["ensembl"] = genes["references"].str.extract(r"Ensembl:(\w+)", expand=False).fillna("")
    symbols = genes["symbol"].str.strip("$")
    current: dict[str, str] = {}
    # Each kind of name overrides those before it. One that two genes share, or that is approved today, is not certain.
    for role in genes.columns.intersection(["synonyms"]).append(genes.columns.intersection(SURER_NAMES)):
        old = pd.DataFrame({"old": genes[role].str.split(r"[|,] ?", regex=True), "symbol": symbols}).explode("old")
        old = old.drop_duplicates().drop_duplicates("old", keep=False)
        old = old[~old["old"].isin([*symbols, *(PREVIOUS_SYMBOLS if role == "synonyms" else ())])]
        current |= dict(zip(old["old"], old["symbol"], strict=True))
    current |= dict(zip(genes.get("id", symbols), symbols, strict=True))
    return {name: symbol for name, symbol in current.items() if name not in ("", "-")}


def clean_symbols(source: Source, cells: Sequence[str], current: Mapping[str, str], intake: Intake) -> list[str]:
    """Return each symbol as the cohort will know it, or "" if it names no gene.

    A cell can add an Entrez id, as in `TP53|7157` or `TP53 (7157)`. That decides, unless the symbol is a current one.
    """
    parts = {cell: WITH_ENTREZ.sub(r"\1|\2", plain(cell)).partition("|") for cell in set(cells)}
    if garbled := [cell for cell in parts if "\ufffd" in cell]:
        raise not_text(source, "genes", garbled)
    cleaner = _Cleaner(current, set(current.values()), _are_human_symbols({each for each, _, _ in parts.values()}))
    symbols = {cell: cleaner.clean(cell, symbol, entrez) for cell, (symbol, _, entrez) in parts.items()}
    intake.note(source, "gene symbols repaired from dates", cleaner.repaired)
    intake.note(source, "dates that could be more than one gene, left out", cleaner.dropped)
    intake.note(source, "gene symbols put in their usual case", cleaner.recased)
    intake.note(source, "genes renamed to their current symbols", cleaner.renamed)
    return list(map(symbols.__getitem__, cells))


@dataclass
class _Cleaner:
    """Takes each symbol through four steps, and remembers what they changed."""

    current: Mapping[str, str]
    approved: Collection[str]
    are_human: bool
    repaired: set[str] = field(default_factory=set)
    dropped: set[str] = field(default_factory=set)
    recased: set[str] = field(default_factory=set)
    renamed: set[str] = field(default_factory=set)

    def clean(self, cell: str, symbol: str, entrez: str) -> str:
        entrez = entrez.removesuffix(".0")
        by_id = GENES_BY_ENTREZ.get(entrez) or self.current.get(entrez, "")
        symbol = self._undated(cell, VERSIONED_ID.sub(r"\1", symbol.strip().rstrip(".")), by_id)
        if symbol.lower() in NOT_GENES:
            symbol = "" if symbol else by_id
        return self._up_to_date(self._recased(symbol), by_id)

    def _undated(self, cell: str, symbol: str, by_id: str) -> str:
        date = _as_date(symbol)
        if not date and self.are_human and symbol not in self.current:
            date = _as_serial(symbol)
        if not (date or DATE_IN_EITHER_ORDER.fullmatch(symbol)):
            return symbol
        gene = GENES_BY_DATE.get(date, by_id) if date else by_id
        (self.repaired if gene else self.dropped).add(cell)
        return gene

    def _recased(self, symbol: str) -> str:
        usual = _in_usual_case(symbol) if self.are_human and symbol not in self.current else symbol
        if usual != symbol:
            self.recased.add(symbol)
        return usual

    def _up_to_date(self, symbol: str, by_id: str) -> str:
        id_decides = by_id and symbol and symbol not in self.approved
        now = current_symbol(by_id if id_decides else symbol, self.current)
        if now != symbol:
            self.renamed.add(f"{symbol} to {now}")
        return now


def current_symbol(symbol: str, current: Mapping[str, str]) -> str:
    """Return a symbol or id after a gene table, and after the renamings that need none."""
    symbol = current.get(symbol, symbol)
    return PREVIOUS_SYMBOLS.get(symbol, symbol)


def is_heading(cell: str, below: Collection[str]) -> bool:
    """Return whether the first cell of a column of genes is the column's name: words, above symbols or numbers."""
    capitals = [other.upper() for other in below]
    is_words = bool(re.search(r"[a-z_ ]", cell.replace("orf", "")))
    are_symbols = 2 * sum(other == other.upper() and "_" not in other for other in below) > len(below)
    return is_words and are_symbols and not _as_date(cell) and cell.upper() not in {*capitals, *FAMILIAR_GENES}


def familiar_genes(cells: Iterable[str]) -> int:
    """Count the well-known genes among the cells, as a sign that these are genes."""
    return len(FAMILIAR_GENES.intersection(re.split(r"[| ]", cell)[0].upper() for cell in cells))


def _are_human_symbols(symbols: set[str]) -> bool:
    """Other names, such as those of a user's own features, keep their case."""
    mostly_capitals = 2 * sum(map(str.isupper, symbols)) > len(symbols)
    return mostly_capitals or familiar_genes(symbols) > 0


def _in_usual_case(symbol: str) -> str:
    capitals = symbol.upper() if LOWER_CASE_SYMBOL.fullmatch(symbol) else symbol
    return OPEN_READING_FRAME.sub(r"\1orf", capitals)


def _as_serial(symbol: str) -> tuple[int, int] | None:
    if not symbol.isdecimal() or int(symbol) not in DATE_SERIALS:
        return None
    date = datetime.date(1899, 12, 30) + datetime.timedelta(int(symbol))
    # SEPT9 can also become the first of September 2009.
    day = date.year - 2000 if date.day == 1 and date.year <= 2015 else date.day
    return (date.month, day) if date.month in MONTHS.values() and day <= 15 else None


def _as_date(symbol: str) -> tuple[int, int] | None:
    for form in DATE_FORMS:
        if date := form.fullmatch(symbol):
            month = int(date["month"]) if date["month"].isdigit() else MONTHS.get(date["month"].lower())
            return (month, int(date["day"])) if month else None
    return None
