"""Write the demo's simulated files."""

from pathlib import Path
from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.data.simulation import Simulation

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    simulation, folder = Simulation(), Path(snakemake.output[0]).parent
    simulation.write(folder)
    simulation.write_further_layers(folder)
