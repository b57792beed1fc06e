"""The readers on simulated files, against standard libraries that are told the layout and check nothing."""

import tempfile
from pathlib import Path

import networkx
import nibabel
import numpy as np
import pandas as pd
import rdata

from mutbench import Network, read_cohort, read_network
from mutbench.data.simulation import Simulation
from mutbench.io.formats.gene_ontology import read_ontology
from mutbench.io.formats.gmt import read_gene_sets
from mutbench.io.formats.nifti import read_masks
from tests.speed.timing import race

SIZES = {
    "small": Simulation(200, 2000, passengers=30, edges_per_gene=5),
    "large": Simulation(5000, 20_000, passengers=200, edges_per_gene=50, steps_in_a_pathway=26),
}
MOST_SLOW_ROWS = 20_000
"""Workbooks and R files are parsed in Python, on either side."""
MOST_EXPRESSED = 2000


def ratios():
    for size, simulation in SIZES.items():
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            simulation.write(folder)
            simulation.write_knowledge(folder)
            for cases in (tables, knowledge, images):
                for work, (ours, baseline, theirs) in cases(folder, simulation).items():
                    yield race(f"Reading {work} ({size}, simulated)", ours, baseline, theirs, 1e-6)


def mutated(calls):
    calls = calls[calls["Variant_Classification"] != "Silent"]
    return calls.groupby(["Tumor_Sample_Barcode", "Hugo_Symbol"]).size().unstack(fill_value=0) > 0


def tables(folder, simulation):
    maf, sif, clinical = (folder / name for name in ("mutations.maf", "network.sif", "clinical.tsv"))
    calls = simulation.calls()
    some = calls[:MOST_SLOW_ROWS].astype(object)
    some.to_excel(folder / "calls.xlsx", index=False)
    rdata.write_rds(folder / "calls.rds", some)
    calls.drop_duplicates("Tumor_Sample_Barcode").assign(Variant_Classification="Splice_Site").to_csv(
        few := folder / "one_each.maf", sep="\t", index=False
    )
    expression = Simulation(simulation.patients, MOST_EXPRESSED).expression()
    expression.to_csv(matrix := folder / "expression.tsv", sep="\t", float_format="%.3f")

    def counts(mutations):
        return mutations.to_numpy().sum(axis=1)[mutations.to_numpy().any(axis=1)]

    def degrees():
        edges = pd.read_table(sif, header=None)
        return Network.from_edges(edges[0].tolist(), edges[2].tolist()).degrees

    return {
        f"a MAF of {len(calls):,} rows": (
            lambda: counts(read_cohort(maf).mutations),
            "pandas",
            lambda: counts(mutated(pd.read_table(maf))),
        ),
        f"a workbook of {len(some):,} rows": (
            lambda: counts(read_cohort(folder / "calls.xlsx").mutations),
            "pandas",
            lambda: counts(mutated(pd.read_excel(folder / "calls.xlsx"))),
        ),
        f"an R file of {len(some):,} rows": (
            lambda: counts(read_cohort(folder / "calls.rds").mutations),
            "rdata and pandas",
            lambda: counts(mutated(rdata.read_rds(folder / "calls.rds"))),
        ),
        f"{simulation.patients:,} patients' outcomes": (
            lambda: read_cohort(few, clinical).outcome["time"],
            "pandas",
            lambda: pd.read_table(clinical, index_col=0)["time"][mutated(pd.read_table(few)).index],
        ),
        f"a matrix of {expression.size:,} values": (
            lambda: read_cohort(expression=matrix).layers["expression"].sort_index(axis=1),
            "pandas",
            lambda: pd.read_table(matrix, index_col=0).sort_index().T,
        ),
        f"a network of {len(simulation.edges()):,} rows": (lambda: read_network(sif).degrees, "pandas", degrees),
    }


def knowledge(folder, simulation):
    obo, gaf, gmt = (folder / name for name in ("ontology.obo", "annotations.gaf", "pathways.gmt"))

    def our_ontology():
        ontology = read_ontology(obo, gaf)
        return [len(ontology.leaves), ontology.annotations.nnz]

    def plain_ontology():
        graph = networkx.DiGraph()
        for line in obo.read_text().splitlines():
            if line.startswith("id: "):
                term = line.split()[-1]
            elif line.startswith(("is_a: ", "relationship: ")):
                graph.add_edge(line.split()[-1], term)
        annotations = pd.read_table(gaf, comment="!", header=None, usecols=[2, 4]).drop_duplicates()
        return [sum(not children for _, children in graph.out_degree), len(annotations)]

    return {
        f"an ontology of {simulation.genes:,} genes": (our_ontology, "pandas and networkx", plain_ontology),
        f"gene sets of {simulation.genes:,} genes": (
            lambda: read_gene_sets(gmt).membership.sum(axis=1),
            "str.split",
            lambda: [len(set(line.split("\t")[2:])) for line in gmt.read_text().splitlines()],
        ),
    }


def images(folder, simulation):
    (masks := folder / "masks").mkdir()
    grid, count = np.indices((60, 70, 60)), 40 + simulation.patients // 25
    for number, centre in enumerate(np.random.default_rng(0).normal(30, 5, (count, 3, 1, 1, 1))):
        ball = np.square(grid - centre).sum(axis=0) < 200
        nibabel.save(nibabel.Nifti1Image(ball.astype(np.uint8), np.eye(4)), masks / f"P{number:04d}.nii.gz")

    def stacked():
        voxels = np.array([np.asarray(nibabel.load(path).dataobj).ravel() > 0 for path in sorted(masks.iterdir())])
        return voxels[:, voxels.sum(axis=0) >= 15]

    return {f"{count} tumour masks": (lambda: read_masks(masks), "nibabel", stacked)}
