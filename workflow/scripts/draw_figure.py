"""Draw one figure from its tables."""

from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.loading import from_json
from mutbench.plotting.drawing import draw
from mutbench.results.jobs import FigureJob

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    draw(from_json(snakemake.params.job, FigureJob), snakemake.input, snakemake.output)
