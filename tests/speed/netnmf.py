"""A netNMF round against plain NumPy, with a sparse Laplacian and SciPy's `nnls` for each patient."""

from functools import partial

import numpy as np

from mutbench.clustering.consensus import Subsamples
from mutbench.clustering.netnmf.clusterer import NetNMFClusterer, assign, random_start
from mutbench.representations.smoothed import NBS
from tests.speed.inputs import best_connected, cohorts
from tests.speed.timing import Ratio, cpu_time
from tests.twins.netnmf import plain_netnmf

GENES = 8000
"""About the size of HumanNet. The set-up, which both sides share and is not timed, takes cubic time."""


def plain_round(clusterer, drawn, clusters):
    """Only the factorisations differ: the baseline gets the same fast smoothing and normalisation."""
    kept, calls = clusterer.draw(drawn.rows[0], drawn.columns[0])
    F = clusterer.profiles(calls).T
    starts = [random_start(int(drawn.seeds[0]), n_clusters, len(kept)) for n_clusters in clusters]
    return kept, [assign(plain_netnmf(F, clusterer.graph.adjacency, start)) for start in starts]


def compare_rounds(work, clusterer, clusters):
    drawn = Subsamples.draw(clusterer.shape, (0.8, 0.8), range(1), seed=0)
    seconds, votes = cpu_time(partial(clusterer.vote, drawn, clusters), repeats=2)
    baseline, (kept, expected) = cpu_time(partial(plain_round, clusterer, drawn, clusters))
    found = [[votes[assignment, size][0, kept] for assignment in clusterer.assignments] for size in clusters]
    same = np.mean(np.equal(found, expected))
    return Ratio(work, "NumPy and SciPy's nnls", baseline, seconds, 8, f"{same:.2%} of labels", same == 1)


def ratios():
    for label, mutations, whole in cohorts():
        network = best_connected(whole, GENES)
        clusterer = NetNMFClusterer(NBS(network), mutations, min_drawn_mutations=11)
        for counts, clusters in ("4", [4]), ("2 to 8", range(2, 9)):
            work = f"netNMF round, {label}, {len(network.genes)} genes, {counts} clusters"
            yield compare_rounds(work, clusterer, clusters)
