"""Score the validation cohorts."""

from typing import TYPE_CHECKING

import pandas as pd

from mutbench.runtime.logs import logged
from mutbench.io.stored import load_cohort
from mutbench.io.tidy import write_table
from mutbench.loading import from_json
from mutbench.prediction.saved import load_models
from mutbench.prediction.scoring import validate
from mutbench.results.jobs import ValidationJob

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, ValidationJob)
    files = zip(snakemake.input.models, snakemake.input.mutations, snakemake.input.clinical, strict=True)
    results = [
        validate(load_models(models), name, load_cohort({"mutations": mutations}, clinical), job.seed)
        for name, (models, mutations, clinical) in zip(job.cohorts, files, strict=True)
    ]
    for name, path in snakemake.output.items():
        write_table(pd.concat([tables[name] for tables in results]), path)
