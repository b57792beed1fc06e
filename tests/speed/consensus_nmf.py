"""Consensus NMF against a loop over scikit-learn's `NMF`.

Our time is that of a whole run: preparing the matrix, drawing, starts, descent and the consensus. The loop
is timed on the first few of the same subsamples, in its faster format, and scaled to the full number.
"""

import numpy as np
from scipy import sparse

from mutbench.clustering.consensus import Subsamples, find_consensus
from mutbench.clustering.nmf.clusterer import NMFClusterer
from mutbench.numerics.arrays import dense
from mutbench.representations.baselines import Raw
from mutbench.representations.netnorm import NetNorM
from mutbench.representations.smoothed import NSQN
from tests.speed.inputs import cohorts
from tests.speed.timing import Ratio, cpu_time
from tests.twins.nmf import LoopedFromOurStart, LoopedNMF, share_kept

CLUSTERS = (2, 3, 4, 5, 6)
# The representation, the goal, our subsamples for five numbers of clusters, and the loop's.
CASES = ((Raw, 5, 200, 8), (NetNorM, 15, 300, 24), (NSQN, 25, 100, 3))


def first(X, subsamples):
    return Subsamples.draw(X.shape, (0.8, 0.8), range(subsamples), 0)


def time_loop(X, subsamples):
    """For each number of clusters, the seconds a subsample and the labels."""
    formats = [X.astype(np.float32), X.astype(np.float64)] if sparse.issparse(X) else [X.astype(np.float32)]
    best = min(formats, key=lambda Z: cpu_time(lambda: LoopedNMF(Z).vote(first(X, 1), [4]))[0])
    loop, drawn = LoopedNMF(best), first(X, subsamples)
    timed = {k: cpu_time(lambda k=k: loop.vote(drawn, [k])) for k in CLUSTERS}
    # A loop over several numbers of clusters would cut out each subsample only once.
    cutting = cpu_time(lambda: loop.vote(drawn, []))[0] / subsamples
    return cutting, {k: (took / subsamples - cutting, votes["nmf", k]) for k, (took, votes) in timed.items()}


def compare(name, X, goal, subsamples, looped):
    cutting, loop = time_loop(X, looped)
    votes = NMFClusterer(X).vote(first(X, looped), CLUSTERS)
    same_start = LoopedFromOurStart(X).vote(first(X, looped), CLUSTERS)
    runs = (X, CLUSTERS, subsamples, goal), (X, (4,), 3 * subsamples, goal), (dense(X), (4,), 50, 5)
    for given, clusters, count, wanted in runs:
        seconds, _ = cpu_time(lambda Z=given, c=clusters, n=count: find_consensus(NMFClusterer(Z), c, n, 0))
        kept = np.mean([share_kept(votes["nmf", k], same_start["nmf", k]) for k in clusters])
        own = np.mean([share_kept(votes["nmf", k], loop[k][1]) for k in clusters])
        yield Ratio(
            f"Consensus NMF, {name}, {'sparse' if sparse.issparse(given) else 'dense'}, "
            f"{count} subsamples, {', '.join(map(str, clusters))} clusters",
            f"a loop over `NMF`, scaled from {looped} subsamples",
            count * (cutting + sum(loop[k][0] for k in clusters)),
            seconds,
            wanted,
            f"{kept:.1%} of labels from the same start, {own:.1%} from its own",
            kept >= 0.97,
        )


def ratios():
    for label, mutations, network in cohorts():
        for method, *case in CASES:
            yield from compare(f"{label}, {method.__name__}", method(network).represent(mutations), *case)
