"""Join prepared cohorts into one."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.data.cohort import pooled
from mutbench.io.source import ReadingJob
from mutbench.io.stored import load_cohort, save_clinical, save_layer
from mutbench.loading import from_json

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    settings = from_json(snakemake.params.job, ReadingJob).settings
    members = [load_cohort({"mutations": path}) for path in snakemake.input.members]
    cohort = pooled(dict(zip(settings["pool"], members, strict=True)), settings.get("top_genes"))
    save_layer(cohort, "mutations", snakemake.output.mutations)
    save_clinical(cohort, snakemake.output.clinical)
