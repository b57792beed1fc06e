"""Cross-validate one representation on one cohort."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.tidy import write_bundle
from mutbench.loading import from_json
from mutbench.tasks.jobs import SurvivalJob
from mutbench.tasks.survival import predict_survival

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    job = from_json(snakemake.params.job, SurvivalJob)
    write_bundle(predict_survival(job, dict(snakemake.input.items())), snakemake.output.tables)
