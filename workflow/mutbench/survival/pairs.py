"""Comparable pairs of patients, without listing them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel


@dataclass(frozen=True)
class Pairs:
    """(i, j) is comparable if i died, and j lived longer or as long and was censored.

    That is exactly when `event[i] and level[j] > level[i]`, where a patient's `level` is the number of
    distinct times of death that they outlived.
    """

    level: Array
    event: Array

    @classmethod
    def of(cls, y: Array) -> Self:
        """From scikit-survival's structured array: the event, then the time."""
        fields = getattr(getattr(y, "dtype", None), "names", None)
        if not fields or len(fields) != 2 or y.dtype[0].kind != "b" or not np.isfinite(y[fields[1]]).all():
            raise InputError(
                "y must be a structured array of a boolean event and a finite time, as `Cohort.y` and "
                "`sksurv.util.Surv.from_arrays` give."
            )
        event, time = np.ascontiguousarray(y[fields[0]]), y[fields[1]]
        deaths = np.unique(time[event])
        return cls(np.searchsorted(deaths, time, side="right") - event, event)

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.level[patients], self.event[patients])

    def balance(self) -> Array:
        """For each patient: pairs in which they are the survivor, less pairs in which they die first."""
        size = self.level.max() + 2
        deaths_below = np.cumsum(np.bincount(self.level[self.event] + 1, minlength=size))
        above = len(self.level) - np.cumsum(np.bincount(self.level, minlength=size))
        return deaths_below[self.level] - self.event * above[self.level]

    @property
    def exist(self) -> bool:
        return bool(self.event.any() and self.level[self.event].min() < self.level.max())

    def concordance(self, risk: Array, weights: Array | None = None) -> float:
        """Harrell's index: the share of pairs whose first death has the higher risk; ties count a half.

        With `weights`, a pair counts as much as its first death does.
        """
        risk = np.ascontiguousarray(risk, dtype=np.float64)
        return _concordance(
            risk, np.argsort(risk), self.level, self.event, np.ones(len(risk)) if weights is None else weights
        )


TIED = 1e-8
"""Risks this close are equal, as in scikit-survival."""


@kernel()
def _concordance(risk: Array, order: Array, level: Array, event: Array, weights: Array) -> float:
    # Two Fenwick trees over levels count the patients with a clearly lower, and a not clearly higher, risk.
    top = level.max() + 1
    trees = np.zeros((2, top + 1), np.int64)
    added = np.zeros(2, np.int64)
    above = np.zeros(top + 1, np.int64)
    for patient in range(len(level)):
        above[level[patient]] += 1
    for step in range(top - 1, -1, -1):
        above[step] += above[step + 1]
    right, pairs = 0.0, 0.0
    for dead in order:
        if not event[dead]:
            continue
        pairs += weights[dead] * above[level[dead] + 1]
        for side in range(2):
            while added[side] < len(order):
                gap = risk[order[added[side]]] - risk[dead]
                if gap > TIED or (side == 0 and gap >= -TIED):
                    break
                node = top - level[order[added[side]]]
                while node <= top:
                    trees[side, node] += 1
                    node += node & -node
                added[side] += 1
            node = top - level[dead] - 1
            while node > 0:
                right += weights[dead] * trees[side, node]
                node -= node & -node
    return right / (2 * pairs) if pairs else np.nan
