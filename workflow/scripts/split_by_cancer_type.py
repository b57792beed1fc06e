"""Split a pan-cancer file into a table for each cancer type."""

from pathlib import Path
from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.source import ReadingJob
from mutbench.io.splitting import split_by_cancer_type
from mutbench.loading import from_json

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    sources = from_json(snakemake.params.job, ReadingJob).sources(snakemake.input)
    split_by_cancer_type(sources["whole"], sources["types"], Path(snakemake.output.tables))
