"""Gene sets from a GMT file or a table, or from a prepared ontology."""

import re
from collections.abc import Sequence
from itertools import islice

from mutbench.data.gene_sets import GeneSets
from mutbench.errors import examples
from mutbench.io.formats.gene_tables import clean_symbols, familiar_genes, read_gene_names
from mutbench.io.source import File, Intake, Source
from mutbench.io.stored import load_ontology
from mutbench.io.text import column_names as names
from mutbench.io.text.header import key, plain
from mutbench.io.text.sheets import lines_of, sheets
from mutbench.io.text.table import Table, interpret

COLUMNS = {"set": ("pathway", "gene_set", "geneset", "set", "term"), "gene": names.GENE}


def read_gene_sets(file: File | Sequence[File], symbols: File | None = None) -> GeneSets:
    """Read named sets of genes.

    Parameters
    ----------
    file : path or list of paths
        A GMT file, which has a line for each set: its name, a description and its genes, between tabs. Or a
        table with the columns `pathway` and `gene`. Sets of the same name are joined.
    symbols : path, optional
        A gene table, which maps old symbols and ids.

    Returns
    -------
    GeneSets

    Raises
    ------
    InputError
        If a file has no set.
    """
    sources = [Source.of(each) for each in (file if isinstance(file, list | tuple) else [file])]
    if sources[0].path.suffix == ".npz":  # A prepared ontology, whose genes are mapped already.
        ontology = load_ontology(sources[0].path)
        return GeneSets(ontology.terms, ontology.names, ontology.genes, ontology.membership())
    current = read_gene_names(Source.of(symbols)) if symbols is not None else {}
    members: dict[str, list[str]] = {}
    for source in sources:
        is_table = _is_table(source)
        pairs = interpret(source, [*COLUMNS["set"], *names.GENE], _table_pairs) if is_table else _gmt(source)
        # Pathways also list viral genes, such as `tat`, whose case tells them from human ones.
        kept = {gene for _, gene in pairs if not is_table and not gene[:1].isupper() and not gene[:1].isdigit()}
        genes = clean_symbols(source, [gene for _, gene in pairs], current, Intake())
        for (name, given), gene in zip(pairs, genes, strict=True):
            members.setdefault(plain(name), []).extend([given] if given in kept else filter(None, [gene]))
    return GeneSets.from_members(members)


def _is_table(source: Source) -> bool:
    top = (row for rows in sheets(source).values() for row in islice(rows, 5))
    return any(key(cell) in names.GENE for row in top for cell in row[:20])


def _table_pairs(table: Table) -> list[tuple[str, str]]:
    found = table.find_all(COLUMNS)
    if found.keys() != COLUMNS.keys():
        raise table.source.fault(f"it needs the columns `pathway` and `gene`, but has {examples(table.header, 12)}.")
    rows = table.read(found)
    if (unnamed := rows["set"] == "").any():
        raise table.source.fault(f"the genes {examples(rows['gene'][unnamed])} have no pathway. Name one in every row.")
    return [
        (name, gene) for name, cell in zip(rows["set"], rows["gene"], strict=True) for gene in re.split("[,;]", cell)
    ]


def _gmt(source: Source) -> list[tuple[str, str]]:
    lines = [line for line in lines_of(source) if line.strip() and not line.startswith("#")]
    rows = [[cell.strip().strip('"') for cell in line.split("\t")] for line in lines]
    pairs = [(cells[0], gene) for cells in rows for gene in cells[2:] if gene]
    one_word = [cells[1] for cells in rows if len(cells) > 1 and " " not in cells[1] and cells[1] != cells[0]]
    if not pairs or familiar_genes(one_word) > len(rows) / 100 or any(len(cells) == 1 for cells in rows):
        raise source.fault(
            "not every line is a gene set. Each needs a name, a description and genes, between tabs, unless it is a "
            "table with the columns `pathway` and `gene`."
        )
    return pairs
