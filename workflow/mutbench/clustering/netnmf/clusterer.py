"""The clusterer of NBS and SCN: subsample the mutations, smooth, normalise, and factorise by netNMF."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from mutbench.clustering.consensus import NO_VOTE, Clusterer, Subsamples
from mutbench.clustering.netnmf.nearest import nearest_genes, nearest_graph
from mutbench.clustering.netnmf.solver import FLOOR, factorise
from mutbench.errors import InputError, NotEnoughData
from mutbench.numerics.arrays import Array
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.shared.quantiles import Ranked
from mutbench.representations.shared.smoothing import SPREAD_GENES
from mutbench.representations.smoothed import NSQN
from mutbench.seeds import stream


class NetNMFClusterer(Clusterer):
    """`netnmf` labels a patient by its largest loading; `netnmf_hc` cuts the Ward tree of the loadings.

    A round draws from all the cohort's genes, and only then restricts to the network, which stays whole.

    Parameters
    ----------
    representation
        Gives the network, alpha, and the way to smooth and to rank ties.
    mutations
        A cohort, or patients by genes.
    penalty, neighbours
        The weight of the nearest-gene graph, and how many genes each gene joins in it.
    min_drawn_mutations
        A round skips patients with fewer among its genes, counted before the network.
    nearest
        A stored `nearest_genes(network, neighbours)`, to save computing it again.
    """

    assignments = ("netnmf", "netnmf_hc")
    batch = 10

    def __init__(
        self,
        representation: NSQN,
        mutations: Data,
        penalty: float = 200,
        neighbours: int = 11,
        iterations: int = 250,
        min_drawn_mutations: int = 0,
        nearest: Array | None = None,
    ):
        if not isinstance(representation, NSQN):
            raise InputError("netNMF needs a method that smooths and quantile normalises, such as nbs. Use nmf.")
        if penalty < 0 or iterations < 1:
            raise InputError(f"netNMF needs penalty >= 0 and iterations >= 1, not {penalty} and {iterations}.")
        network = representation.network
        self.representation = representation
        self.penalty, self.iterations, self.min_drawn_mutations = penalty, iterations, min_drawn_mutations
        self.calls = Calls.of(mutations)
        self.shape = self.calls.matrix.shape
        if not self.calls.on(network.genes).matrix.nnz:
            raise NotEnoughData("No mutated gene is in the network. Check that both use the same gene names.")
        if nearest is None:
            nearest = nearest_genes(network, neighbours)
        if nearest.shape != (len(network.genes), neighbours):
            raise InputError(
                f"`nearest` has shape {nearest.shape}, not {len(network.genes)} genes by {neighbours} "
                "neighbours. Compute it from this network with `nearest_genes`."
            )
        self.graph = nearest_graph(network, nearest)
        self._spread = None
        if len(network.genes) <= SPREAD_GENES:
            self._spread = self._smooth(sparse.eye_array(len(network.genes), format="csr"))

    def vote(self, subsamples: Subsamples, clusters: Sequence[int]) -> dict[tuple[str, int], Array]:
        votes = {
            (assignment, n_clusters): np.full(subsamples.rows.shape, NO_VOTE)
            for assignment in self.assignments
            for n_clusters in clusters
        }
        for number, seed in enumerate(subsamples.seeds):
            kept, calls = self.draw(subsamples.rows[number], subsamples.columns[number])
            feasible = [n_clusters for n_clusters in clusters if n_clusters <= len(kept)]
            if not feasible:
                continue
            starts = [random_start(int(seed), n_clusters, len(kept)) for n_clusters in feasible]
            for H in factorise(self.profiles(calls).T, self.graph, starts, self.penalty, self.iterations):
                for assignment, labels in zip(self.assignments, assign(H), strict=True):
                    votes[assignment, len(H)][number, kept] = labels
        return votes

    def draw(self, rows: Array, columns: Array) -> tuple[Array, sparse.csr_array]:
        """The places in `rows` of the patients that a round keeps, and their calls on the network's genes."""
        drawn = Calls(self.calls.matrix[rows][:, columns], self.calls.genes[columns])
        kept = np.flatnonzero(drawn.counts >= self.min_drawn_mutations)
        return kept, drawn[kept].on(self.graph.genes).matrix

    def profiles(self, calls: sparse.csr_array) -> Array:
        """Patients by genes, smoothed, and normalised among these patients alone."""
        smoothed = self._smooth(calls) if self._spread is None else calls @ self._spread
        ranked = Ranked.of(smoothed, self.representation.ties)
        return ranked.normalise(ranked.target())

    def _smooth(self, calls: sparse.csr_array) -> Array:
        return next(self.representation.smoothed(calls, [self.representation.alpha]))[1]


def random_start(seed: int, n_clusters: int, patients: int) -> Array:
    """Return a round's first loadings, components by patients."""
    return stream(seed, "netnmf", n_clusters).random((n_clusters, patients))


def assign(H: Array) -> tuple[Array, Array]:
    """Labels by the largest loading, and by Ward's tree. A patient without any loading has `NO_VOTE`."""
    loaded = (H > FLOOR).any(axis=0)
    by_tree = np.full(H.shape[1], NO_VOTE)
    if loaded.sum() >= max(len(H), 2):
        by_tree[loaded] = fcluster(linkage(H.T[loaded], "ward"), len(H), "maxclust") - 1
    return np.where(loaded, H.argmax(axis=0), NO_VOTE), by_tree
