"""Every clusterer that a study can name. This module imports none of them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class ClustererEntry:
    """`subsamples` and `clusters` are its paper's. Entries with one `driver` share their factorisations.

    `seconds` is roughly the cost of one subsample of a typical cohort. `options` are the keys of a study's
    `clustering:`, or of a method, that it takes; `exome_cutoffs` count mutations in an exome, and so shrink with a gene
    panel. `nearest_genes` is the default number of `neighbours`, if it needs the network's nearest-gene graph.
    A driver gets the finished features, unless it `takes_mutations`, with a representation to apply to each subsample.
    `features` lists the only kinds of `Method.features` that it can cluster, if it cannot cluster all.
    """

    driver: str
    subsamples: int
    clusters: Sequence[int]
    options: Sequence[str] = ()
    seconds: float = 0.04
    exome_cutoffs: Sequence[str] = ()
    nearest_genes: int | None = None
    takes_mutations: bool = False
    features: Sequence[str] = ()


NEAREST_GENES = 11
_NETNMF = ClustererEntry(
    "clustering.netnmf.clusterer:NetNMFClusterer",
    100,
    range(2, 9),
    ("penalty", "neighbours", "iterations", "min_drawn_mutations"),
    seconds=4,
    exome_cutoffs=("min_drawn_mutations",),
    nearest_genes=NEAREST_GENES,
    takes_mutations=True,
    features=("smoothed",),
)

CLUSTERERS = {
    "nmf": ClustererEntry("clustering.nmf.clusterer:NMFClusterer", 1000, range(2, 7)),
    "netnmf": _NETNMF,
    "netnmf_hc": _NETNMF,
    "onmf": ClustererEntry("clustering.onmf:ONMFClusterer", 100, range(2, 11), ("starts",), seconds=0.5),
    "kmeans": ClustererEntry("clustering.kmeans:KMeansClusterer", 1000, range(2, 11), seconds=0.003),
    "kmeans_1d": ClustererEntry(
        "clustering.kmeans:KMeans1DClusterer", 1000, range(2, 7), seconds=0.0005, features=("single", "unknown")
    ),
    "by_sign": ClustererEntry("clustering.by_sign:by_sign", 1000, range(2, 7)),
}
