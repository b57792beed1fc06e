"""Run one planned step. Its function in the library reads the inputs, does the work and writes the outputs."""

from typing import TYPE_CHECKING

from mutbench.runtime.steps import run_step

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

run_step(snakemake.params.order, snakemake.input, snakemake.output, snakemake.log[0])
