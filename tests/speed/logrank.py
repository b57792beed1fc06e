"""The permutation log-rank test, against a loop over scikit-survival."""

from functools import partial

import numpy as np
from sksurv.compare import compare_survival

from mutbench.statistics.logrank import logrank_statistics
from mutbench.statistics.permutation import permutation_logrank
from tests.speed.inputs import studied
from tests.speed.timing import Ratio, cpu_time

LOOPED = 60
CLUSTERS = 4


def looped(y, labellings):
    return np.array([compare_survival(y, labels)[0] for labels in labellings])


def ratios():
    for label, cohort, _ in studied():
        random = np.random.default_rng(0)
        labellings = random.integers(CLUSTERS, size=(LOOPED, len(cohort.outcome)))
        baseline, theirs = cpu_time(partial(looped, cohort.y, labellings))
        seconds, test = cpu_time(partial(permutation_logrank, cohort.outcome, labellings[:1], [True], 0), repeats=3)
        gap = np.abs(logrank_statistics(cohort.outcome, labellings) - theirs).max()
        yield Ratio(
            f"Permutation log-rank, {CLUSTERS} subtypes, {test.permutations} permutations, {label}",
            f"a loop over compare_survival, scaled up from {LOOPED}",
            baseline * test.permutations / LOOPED,
            seconds,
            100,
            f"statistics within {gap:.0e}",
            bool(gap < 1e-8),
        )
