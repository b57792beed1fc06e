"""Read one layer of a cohort, or its clinical data."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.data.cohort import Cohort
from mutbench.io.cohorts import CohortReader
from mutbench.io.source import ReadingJob
from mutbench.io.stored import load_patients, save_clinical, save_layer
from mutbench.loading import from_json

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, ReadingJob)
    sources = job.sources(snakemake.input)
    panels = [sources.pop(role) for role in list(sources) if role.startswith("panel_")]
    reader = CohortReader({**sources, **job.settings, "panel": panels})
    first_layer = snakemake.input.get("patients")
    cohort = Cohort(load_patients(first_layer), {}) if first_layer else None
    if snakemake.wildcards.part == "clinical" and cohort is not None:
        save_clinical(reader.add_clinical(cohort), snakemake.output.part)
    else:
        layer = snakemake.wildcards.part.removesuffix("_with_silent")
        save_layer(reader.add_layer(cohort, layer), layer, snakemake.output.part)
