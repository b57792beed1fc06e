"""`python -m tests.speed.limits`: time and peak memory on simulated inputs of full size. It needs 3 GB of disk."""

import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd

from mutbench import Network
from mutbench.data.randomisation import rewired, unchanged_share
from mutbench.io.source import Source
from mutbench.io.splitting import split_by_cancer_type


def rewire():
    random, genes = np.random.default_rng(0), pd.Index([f"G{number:05d}" for number in range(20_000)])
    popularity = np.arange(20, 20_020) ** -0.6
    network = Network.from_positions(genes, *random.choice(20_000, (2, 2_080_000), p=popularity / popularity.sum()))
    started = time.process_time()
    drawn = rewired(network, random)
    seconds = time.process_time() - started
    assert np.array_equal(drawn.degrees, network.degrees)
    return f"Rewiring {network.n_edges:,} edges ({unchanged_share(network, drawn):.1%} unchanged)", seconds


def split():
    with tempfile.TemporaryDirectory() as name:
        maf, clinical = Path(name, "calls.maf"), Path(name, "clinical.tsv")
        patients = [f"TCGA-ZZ-{number:04d}" for number in range(10_000)]
        clinical.write_text("patient\ttype\n" + "".join(f"{each}\tT{n % 33}\n" for n, each in enumerate(patients)))
        others = "\t".join(["ENST01", ".", "12345"] * 37)
        with maf.open("w") as file:
            names = ["Hugo_Symbol", "Variant_Classification", "Tumor_Sample_Barcode", *(f"c{n}" for n in range(111))]
            file.write("\t".join(names) + "\n")
            for row in range(3_600_000):
                file.write(f"G{row % 19_997}\tMissense_Mutation\t{patients[row % 10_000]}-01A\t{others}\n")
        started = time.process_time()
        split_by_cancer_type(Source.of(maf), Source.of(clinical), Path(name, "split.zip"))
        return "Splitting a MAF of 3.6 million rows and 114 columns into 33 types", time.process_time() - started


def measured(work):
    what, seconds = work()
    return f"{what}: {seconds:.1f} CPU seconds, {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh_processes:
        print(*fresh_processes.map(measured, [rewire, split]), sep="\n")
