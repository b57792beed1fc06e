"""Gene sets from a GMT file or a table, or from a prepared ontology."""

from collections.abc import Sequence

from mutbench.data.gene_sets import GeneSets
from mutbench.io.formats.gene_tables import current_symbol, read_gene_names
from mutbench.io.source import File, Source
from mutbench.io.stored import load_ontology
from mutbench.io.text.sheets import lines_of

TABLE_HEADER = ["pathway", "gene"]


def read_gene_sets(file: File | Sequence[File], symbols: File | None = None) -> GeneSets:
    """Read named sets of genes.

    Parameters
    ----------
    file : path or list of paths
        A GMT file, which has a line for each set: its name, a description and its genes, between tabs. Or a
        tab-separated table whose first two columns are `pathway` and `gene`. Sets of the same name are joined.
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
        for name, genes in _sets_in(source):
            members.setdefault(name, []).extend(current_symbol(gene, current) for gene in genes)
    return GeneSets.from_members(members)


def _sets_in(source: Source) -> list[tuple[str, list[str]]]:
    rows = [[cell.strip().strip('"') for cell in line.split("\t")] for line in lines_of(source)]
    is_table = bool(rows) and [cell.lower() for cell in rows[0][:2]] == TABLE_HEADER
    found = [(cells[0], list(filter(None, cells[1:2] if is_table else cells[2:]))) for cells in rows[is_table:]]
    if not (found := [(name, genes) for name, genes in found if genes]):
        raise source.fault(
            "it has no gene set. Each line needs a name, a description and genes, between tabs, unless the first two "
            "columns are called `pathway` and `gene`."
        )
    return found
