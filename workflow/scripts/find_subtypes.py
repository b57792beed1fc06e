"""Cluster one cohort in one representation."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.tidy import write_bundle
from mutbench.loading import from_json
from mutbench.tasks.clustering import find_subtypes
from mutbench.tasks.jobs import ClusteringJob

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, ClusteringJob)
    write_bundle(find_subtypes(job, dict(snakemake.input.items())), snakemake.output.tables)
