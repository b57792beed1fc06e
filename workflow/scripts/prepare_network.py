"""Read a network."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.networks import read_network
from mutbench.io.source import Intake, ReadingJob
from mutbench.io.stored import save_network
from mutbench.loading import from_json

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, ReadingJob)
    sources = job.sources(snakemake.input)
    gene_tables, intake = tuple(sources[role] for role in ("ids", "genes") if role in sources), Intake()
    network = read_network(sources["edges"], genes=gene_tables, intake=intake, **job.settings)
    save_network(network, intake, snakemake.output.network)
