"""Refit one cohort's models on all its patients, and save them."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.loading import from_json
from mutbench.prediction.refit import refit
from mutbench.prediction.saved import save_models
from mutbench.results.jobs import RefitJob

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, RefitJob)
    save_models(refit(job, dict(snakemake.input.items())), snakemake.output.models)
