"""The elastic net over its inner folds and penalties, against scikit-survival on the full matrix."""

from functools import partial

import numpy as np

from mutbench import NSQN, NetNorM
from mutbench.numerics.arrays import dense
from mutbench.survival.cox.elastic_net import coxnet_paths
from mutbench.survival.folds import Fold, inner_splits
from tests.speed.inputs import studied
from tests.speed.timing import Ratio, cpu_time
from tests.twins.coxnet import full_path, on_every_column


def ratios():
    for label, whole, network in studied():
        cohort = whole.with_survival()
        subsets = [split.train for split in inner_splits(cohort.y, 5, Fold(1, 1, None), 0)]
        for name, representation in {"NetNorM": NetNorM(network), "NSQN": NSQN(network, alpha=0.5)}.items():
            X = representation.represent(cohort)
            seconds, paths = cpu_time(partial(coxnet_paths, X, cohort.y, subsets, 0), repeats=2)
            times, gaps = zip(*map(partial(against_full_path, X, cohort.y), subsets, paths), strict=True)
            yield Ratio(
                f"Elastic-net Cox, 5 folds by {len(paths[0].alphas)} penalties, {name}, {label}",
                "scikit-survival on the full matrix",
                sum(times),
                seconds,
                5,
                f"risks differ by at most {max(gaps):.1e} of their spread",
                bool(max(gaps) < 0.01),
            )


def against_full_path(X, y, rows, path):
    scaled = np.asfortranarray(dense(X[rows], float) / path.scale)
    baseline, theirs = cpu_time(partial(full_path, scaled, y[rows], path.alphas))
    ours = on_every_column(path, X.shape[1]) * path.scale
    return baseline, ((scaled @ (ours - theirs).T).std(axis=0) / (scaled @ theirs.T).std(axis=0)).max()
