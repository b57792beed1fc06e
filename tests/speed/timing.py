"""What the benchmarks share: CPU time on one thread, and one row of output for each ratio."""

import time
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from mutbench.numerics.arrays import dense


@dataclass
class Ratio:
    work: str
    baseline: str
    baseline_seconds: float
    seconds: float
    goal: float | None
    agreement: str
    """How close the two answers were, as measured in this run."""
    agrees: bool

    @property
    def times_faster(self):
        return self.baseline_seconds / self.seconds

    @property
    def too_slow(self):
        return self.goal is not None and self.times_faster < self.goal


def cpu_time(work, repeats=1):
    """The least CPU time of `repeats` calls on one thread, and the result."""
    best = float("inf")
    with threadpool_limits(1):
        for _ in range(repeats):
            start = time.process_time()
            result = work()
            best = min(best, time.process_time() - start)
    return best, result


def race(work, ours, baseline, theirs, tolerance, scaled_by=1, goal=None):
    """For two functions that return the same numbers. The baseline may do only the first `1 / scaled_by` of them."""
    seconds, found = cpu_time(ours, repeats=2)
    baseline_seconds, expected = cpu_time(theirs)
    expected = dense(expected, float)
    gap = np.abs(dense(found, float)[: len(expected)] - expected).max() / (np.abs(expected).max() or 1)
    baseline += f", scaled up {scaled_by:.3g} times" * bool(scaled_by != 1)
    agreement = f"within {gap:.0e} of the largest value"
    return Ratio(work, baseline, baseline_seconds * scaled_by, seconds, goal, agreement, bool(gap <= tolerance))
