"""The benchmarks' cohorts: real ones through MUTBENCH_MIRROR, or else simulated ones."""

import os
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from mutbench import Network, read_cohort, read_network
from mutbench.data.simulation import Simulation
from mutbench.io.source import Source
from mutbench.io.sources.catalogue import catalogue
from mutbench.io.sources.download import download
from mutbench.io.text.sheets import convert
from tests.twins.ontology import real_ontology, simulated_ontology

CACHE = Path(__file__).parents[2] / "resources" / "benchmarks"
HELD_OUT = "HNSC,BRCA"
"""No kernel was tuned on these. MUTBENCH_SPEED_COHORTS names others."""


def catalogued(name):
    entry, converted = catalogue()[name], CACHE / f"{name}.zip"
    if not converted.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            original, finished = Path(folder, entry.filename), Path(folder, converted.name)
            download(name, entry.urls, entry.checksum, original)
            convert(Source(original, name, **entry.layout), finished)
            finished.replace(converted)
    return Source(converted, name, **entry.layout)


@cache
def studied():
    """`(label, Cohort, Network)`, the smaller cohort first."""
    if os.environ.get("MUTBENCH_MIRROR"):
        network, clinical = read_network(catalogued("pathway_commons_v7")), catalogued("tcga_cdr")
        names = os.environ.get("MUTBENCH_SPEED_COHORTS", HELD_OUT).split(",")
        return [(name, read_cohort(catalogued(f"firehose_{name.lower()}"), clinical), network) for name in names]
    found = []
    for patients, genes in (200, 3000), (450, 8000):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            Simulation(patients, genes, passengers=genes / 100, edges_per_gene=8).write(folder)
            cohort = read_cohort(folder / "mutations.maf", folder / "clinical.tsv")
            found.append((f"simulated {patients} x {genes}", cohort, read_network(folder / "network.sif")))
    return found


def cohorts():
    for label, cohort, network in studied():
        yield label, cohort.mutations, network


def ontology_for(label, mutations):
    """The real one where there is one, and the label, which says if there is not."""
    if (ontology := real_ontology()) and not label.startswith("simulated"):
        return ontology, label
    # This many terms give about as many leaves as the biological processes have.
    return simulated_ontology(mutations.columns, 40_000), f"{label}, simulated ontology"


def simulated_expression(patients, genes):
    values = Simulation(2 * len(patients), genes).expression().T[: len(patients)]
    return values.set_axis(patients)


def best_connected(network, genes):
    kept = np.sort(np.argsort(-network.degrees, kind="stable")[:genes])
    return Network(network.genes[kept], network.adjacency[kept][:, kept])
