"""Put the tables and figures on one page."""

from pathlib import Path
from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.loading import from_json
from mutbench.report.page import write_report
from mutbench.results.jobs import ReportJob

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, ReportJob)
    write_report(job, snakemake.input, Path(snakemake.output.report), Path(snakemake.output.references))
