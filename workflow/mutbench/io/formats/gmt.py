"""Gene sets from a GMT file, or from a prepared ontology."""

from mutbench.data.gene_sets import GeneSets
from mutbench.io.formats.gene_tables import current_symbol, read_gene_names
from mutbench.io.source import File, Source
from mutbench.io.stored import load_ontology
from mutbench.io.text.sheets import lines_of


def read_gene_sets(file: File, symbols: File | None = None) -> GeneSets:
    """Read a GMT file, which has a line for each set: its name, a description and its genes, between tabs.

    `symbols` is a gene table, which maps old symbols and ids. A prepared ontology has been mapped already.
    """
    source = Source.of(file)
    if source.path.suffix == ".npz":
        ontology = load_ontology(source.path)
        return GeneSets(ontology.terms, ontology.names, ontology.genes, ontology.membership())
    current = read_gene_names(Source.of(symbols)) if symbols is not None else {}
    members: dict[str, list[str]] = {}
    for line in lines_of(source):
        cells = [cell.strip().strip('"') for cell in line.split("\t")]
        if genes := list(filter(None, cells[2:])):
            members.setdefault(cells[0], []).extend(current_symbol(gene, current) for gene in genes)
    if not members:
        raise source.fault("it has no gene set. Each line needs a name, a description and genes, between tabs.")
    return GeneSets.from_members(members)
