"""Read the Gene Ontology and its annotations."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.formats.gene_ontology import read_ontology
from mutbench.io.source import ReadingJob
from mutbench.io.stored import save_ontology
from mutbench.loading import from_json

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    sources = from_json(snakemake.params.job, ReadingJob).sources(snakemake.input)
    genes, symbols = sources.get("genes"), sources.get("symbols")
    ontology = read_ontology(sources["obo"], sources["annotations"], genes, symbols=symbols)
    save_ontology(ontology, snakemake.output.ontology)
