"""Find each gene's nearest genes by influence."""

from typing import TYPE_CHECKING

import numpy as np

from mutbench.runtime.logs import logged
from mutbench.clustering.netnmf.nearest import nearest_genes
from mutbench.io.stored import load_network

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    network = load_network(snakemake.input.network)
    np.savez(snakemake.output.nearest, nearest=nearest_genes(network, int(snakemake.wildcards.neighbours)))
