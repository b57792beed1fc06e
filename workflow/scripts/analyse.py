"""Run one analysis and write its tables."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.loading import from_json
from mutbench.results.inputs import analyse
from mutbench.results.jobs import AnalysisJob

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    analyse(from_json(snakemake.params.job, AnalysisJob), snakemake.input, snakemake.output)
