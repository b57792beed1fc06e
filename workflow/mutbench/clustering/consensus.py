"""The consensus driver: draw subsamples, let a clusterer vote on each, and cut the consensus into subtypes."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

from mutbench.errors import NotEnoughData
from mutbench.numerics.arrays import Array
from mutbench.seeds import derive_seed, stream

NO_VOTE = -1
"""The label of a patient that a clusterer cannot place, and of one that no subsample placed."""
AMBIGUOUS = (0.25, 0.75)
NO_DISTANCE = 5e-6
"""Above rounding, and below the change that one vote of the most subsamples makes to a consensus."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Subsamples:
    """Sorted indices, subsamples by drawn `rows` and by drawn `columns`, and a seed for each subsample."""

    rows: Array
    columns: Array
    seeds: Array

    @classmethod
    def draw(cls, shape: tuple[int, int], shares: tuple[float, float], numbers: range, seed: int) -> Self:
        """A subsample's rows depend on the seed and its number alone, so all methods get the same."""

        def indices(axis: str, size: int, share: float) -> Array:
            drawn = drawn_count(size, share)
            orders = (stream(seed, axis, number).permutation(size) for number in numbers)
            return np.array([np.sort(order[:drawn]) for order in orders], np.int32)

        seeds = np.array([derive_seed(seed, "start", number) for number in numbers])
        return cls(indices("rows", shape[0], shares[0]), indices("columns", shape[1], shares[1]), seeds)

    def __len__(self) -> int:
        return len(self.seeds)


def drawn_count(size: int, share: float) -> int:
    """Return how many of `size` patients or columns a subsample draws."""
    return max(1, round(share * size))


class Clusterer(ABC):
    """Labels the patients of subsamples. It gets indices, so it can draw before or after transforming."""

    assignments: ClassVar[tuple[str, ...]]
    """Its names in the tables: one for each way to label patients from the same fit."""
    batch: int = 100
    """How many subsamples `vote` gets at once."""
    shape: tuple[int, int]
    """The numbers of patients and of columns to draw from."""

    @abstractmethod
    def vote(self, subsamples: Subsamples, clusters: Sequence[int]) -> dict[tuple[str, int], Array]:
        """For each assignment and number of clusters: labels or `NO_VOTE`, shaped as `subsamples.rows`."""

    def subtypes(self, consensus: Array, placed: Array, n_clusters: int, seed: int) -> Array:
        """Label the patients `placed`, given their consensus. By default, cut the tree of 1 - consensus."""
        return cut_average_linkage(1 - consensus, n_clusters)


@dataclass(frozen=True)
class Consensus:
    """`labels` count from 0, largest subtype first; a patient without any vote has `NO_VOTE`.

    `matrix` is patients by patients: times together over times both voted on, or NaN if that never happened.
    `seed_ari` is the adjusted Rand index between the subtypes from two halves of the subsamples, which are as
    independent as two seeds.
    """

    labels: Array
    matrix: Array
    pac: float
    seed_ari: float = np.nan

    @property
    def largest_share(self) -> float:
        placed = self.labels[self.labels != NO_VOTE]
        return float(np.mean(placed == 0)) if len(placed) else np.nan


def find_consensus(
    clusterer: Clusterer,
    clusters: Sequence[int],
    subsamples: int,
    seed: int,
    patient_share: float = 0.8,
    column_share: float = 0.8,
) -> dict[tuple[str, int], Consensus]:
    """The consensus for each of the clusterer's assignments and each number of clusters."""
    votes = gather_votes(clusterer, clusters, subsamples, seed, (patient_share, column_share))
    return {key: conclude(clusterer, cast, key[1], seed) for key, cast in votes.items()}


def gather_votes(
    clusterer: Clusterer, clusters: Sequence[int], subsamples: int, seed: int, shares: tuple[float, float]
) -> dict[tuple[str, int], Array]:
    """Subsamples by patients labels, from subsamples of these `shares` of the patients and of the columns."""
    patients = clusterer.shape[0]
    if drawn_count(patients, shares[0]) < max(clusters):
        raise NotEnoughData(f"{patients} patients are too few for {max(clusters)} clusters.")
    votes = {
        (assignment, n_clusters): np.full((subsamples, patients), NO_VOTE, np.int16)
        for assignment in clusterer.assignments
        for n_clusters in clusters
    }
    for start in range(0, subsamples, clusterer.batch):
        stop = min(start + clusterer.batch, subsamples)
        drawn = Subsamples.draw(clusterer.shape, shares, range(start, stop), seed)
        for key, labels in clusterer.vote(drawn, clusters).items():
            np.put_along_axis(votes[key][start:stop], drawn.rows, labels, axis=1)
        logger.info("Clustered %d of %d subsamples", stop, subsamples)
    return votes


def conclude(clusterer: Clusterer, votes: Array, n_clusters: int, seed: int, compare_halves: bool = False) -> Consensus:
    """`compare_halves` also gives `seed_ari`, which takes two more trees."""

    def subtypes(votes: Array, seed: int) -> tuple[Array, Array]:
        matrix = consensus_matrix(votes)
        placed = np.flatnonzero((votes != NO_VOTE).any(axis=0))
        labels = np.full(len(matrix), NO_VOTE)
        if len(placed) >= max(n_clusters, 2):
            # Two patients who were never drawn together give no evidence of belonging together.
            among_placed = np.fmax(matrix if len(placed) == len(matrix) else matrix[np.ix_(placed, placed)], 0)
            labels[placed] = clusterer.subtypes(among_placed, placed, n_clusters, seed)
        return largest_first(labels), matrix

    labels, matrix = subtypes(votes, seed)
    agreement = np.nan
    if compare_halves:
        halves = np.array([subtypes(votes[half::2], derive_seed(seed, "half", half))[0] for half in (0, 1)])
        halves = halves[:, (halves != NO_VOTE).all(axis=0)]
        agreement = adjusted_rand_score(*halves) if halves.size else np.nan
    return Consensus(labels, matrix, ambiguous_share(matrix), agreement)


def consensus_matrix(votes: Array) -> Array:
    """From subsamples by patients labels. Counts are exact in float32, so no rounding depends on BLAS."""

    def times_both(marked: Array) -> Array:
        ones = marked.astype(np.float32)
        return ones.T @ ones

    together = np.zeros((votes.shape[1],) * 2, np.float32)
    for label in range(votes.max(initial=NO_VOTE) + 1):
        together += times_both(votes == label)
    with np.errstate(invalid="ignore"):
        return np.divide(together, times_both(votes != NO_VOTE), out=together)


def ambiguous_share(consensus: Array) -> float:
    """PAC: the share of distinct pairs whose consensus is from 0.25 to 0.75."""
    pairs = squareform(consensus, checks=False)
    known = np.count_nonzero(~np.isnan(pairs))
    return np.count_nonzero((pairs >= AMBIGUOUS[0]) & (pairs <= AMBIGUOUS[1])) / known if known else np.nan


def cut_average_linkage(distances: Array, n_clusters: int) -> Array:
    """Labels from the average-linkage tree of a square matrix of distances. Patients at no distance are never split."""
    tree = linkage(squareform(distances, checks=False), method="average")
    n_clusters = min(n_clusters, 1 + int(np.sum(tree[:, 2] > NO_DISTANCE)))
    # Cutting by the order of the merges gives exactly `n_clusters`, even where their heights tie.
    tree[:, 2] = np.arange(len(tree))
    return fcluster(tree, len(tree) - n_clusters, "distance") - 1


def largest_first(labels: Array) -> Array:
    """Renumber from 0 by falling size, then by first patient. `NO_VOTE` stays."""
    placed = labels != NO_VOTE
    _, first, inverse, sizes = np.unique(labels[placed], True, True, True)
    renumbered = np.full(len(labels), NO_VOTE)
    renumbered[placed] = np.argsort(np.lexsort((first, -sizes)))[inverse]
    return renumbered
