"""The dense kernels, against the time that their arithmetic would take in one large float32 matrix product.

So a ratio here is the share of this machine's matrix-product rate. Only the products with the features count as
arithmetic, though the time is that of the whole kernel.
"""

import numpy as np

from mutbench import NSQN, Network
from mutbench.clustering.netnmf.clusterer import random_start
from mutbench.clustering.netnmf.solver import factorise
from mutbench.clustering.nmf import solver as nmf_solver
from mutbench.clustering.nmf.matrix import Columns
from mutbench.numerics.lanes import LANES
from mutbench.representations.shared.calls import Calls
from mutbench.representations.shared.similarities import pearson
from mutbench.representations.shared.smoothing import Smoother, _chebyshev_series
from tests.speed.inputs import best_connected, cohorts
from tests.speed.timing import Ratio, cpu_time

SIDE = 2000
ITERATIONS = 20


def ratios():
    first, second = np.ones((2, SIDE, SIDE), np.float32)
    rate = 2 * SIDE**3 / cpu_time(lambda: first @ second, repeats=5)[0]
    for label, mutations, network in cohorts():
        for work, (operations, kernel) in kernels(mutations, best_connected(network, 8000)).items():
            seconds, _ = cpu_time(kernel, repeats=3)
            yield Ratio(f"{work}, {label}", f"{rate / 1e9:.0f} GFLOPS", operations / rate, seconds, None, "", True)


def kernels(mutations, network):
    X = NSQN(network).represent(mutations)
    patients, random = len(X), np.random.default_rng(0)
    packed = Columns.exact(X).packed
    lanes = nmf_solver.Lanes.empty(packed, 4)
    lanes.drawn[:] = lanes.copies[:] = 1
    lanes.W0[:] = random.random(lanes.W0.shape)
    start = random.random(lanes.XH.shape)

    def nmf():
        lanes.XH[:], lanes.age[:] = start, 0
        while lanes.age[0] <= ITERATIONS:
            lanes.running[:] = True
            lanes.advance(packed, ITERATIONS)

    starts = [random_start(0, count, patients) for count in range(2, 9)]
    sparser = Network.from_positions(network.genes, *random.integers(len(network.genes), size=(2, 7 * X.shape[1])))
    genes = network.genes[:SIDE]
    smoother = Smoother(Network.from_positions(genes, *random.integers(len(genes), size=(2, len(genes) ** 2 // 2))))
    calls, similarities = Calls.of(mutations, genes).matrix, random.random((patients, patients))
    return {
        "NMF on a dense matrix, 4 clusters": (4 * patients * packed.width * 4 * LANES * (ITERATIONS + 1), nmf),
        "netNMF, 2 to 8 clusters": (4 * X.size * 35 * 100, lambda: factorise(X.T, sparser, starts, 200, 100)),
        "Smoothing over a dense network": (
            2 * patients * len(genes) ** 2 * (len(_chebyshev_series(0.7)) - 1),
            lambda: smoother.smooth(calls, [0.7]),
        ),
        "HOCUS's next order, in float64": (patients**3, lambda: pearson(similarities, similarities)),
    }
