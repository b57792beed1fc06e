"""Comparable pairs of patients, without listing them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mutbench.data.outcome import event_time_entry
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array
from mutbench.numerics.compiling import kernel


@dataclass(frozen=True)
class Pairs:
    """(i, j) is comparable if i died after j entered, and j lived longer or as long and was censored.

    That is exactly when `event[i] and missed[j] <= level[i] < level[j]`, where a patient's `level` is the number of
    distinct times of death that they outlived, and `missed` the number of those up to their entry. So a sum over
    pairs is that without delayed entry, less the same sum with `missed` in place of the survivor's level.
    """

    level: Array
    event: Array
    missed: Array

    @classmethod
    def of(cls, y: Array) -> Self:
        """From scikit-survival's structured array: the event, then the time, and then any `entry`."""
        fields = list(getattr(getattr(y, "dtype", None), "names", None) or ())
        shaped = len(fields) > 1 and fields[2:] in ([], ["entry"]) and y.dtype[0].kind == "b"
        if not shaped or not np.isfinite(y[fields[1]]).all():
            raise InputError(
                "y must be a structured array of a boolean event and a finite time, as `Cohort.y` and "
                "`sksurv.util.Surv.from_arrays` give. A third field must be `entry`."
            )
        event, time, entry = event_time_entry(y)
        deaths, missed = np.unique(time[event]), np.zeros(len(y), int)
        if fields[2:]:
            if not (entry < time).all():
                raise InputError("Every `entry` of y must be below its time. Leave out the other patients.")
            missed = np.searchsorted(deaths, entry, side="right")
        return cls(np.searchsorted(deaths, time, side="right") - event, event, missed)

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(self.level[patients], self.event[patients], self.missed[patients])

    def balance(self) -> Array:
        """For each patient: pairs in which they are the survivor, less pairs in which they die first."""
        deaths_below = np.cumsum(np.bincount(self.level[self.event] + 1, minlength=self.level.max() + 2))
        return deaths_below[self.level] - deaths_below[self.missed] - self._as_first_death()

    def _as_first_death(self) -> Array:
        size = self.level.max() + 1
        survivors = np.cumsum(np.bincount(self.missed, minlength=size) - np.bincount(self.level, minlength=size))
        return self.event * survivors[self.level]

    @property
    def exist(self) -> bool:
        return bool(self.event.any() and self._as_first_death().any())

    def concordance(self, risk: Array, weights: Array | None = None) -> float:
        """Harrell's index: the share of pairs whose first death has the higher risk; ties count a half.

        With `weights`, a pair counts as much as its first death does.
        """
        risk = np.ascontiguousarray(risk, dtype=np.float64)
        weights = np.ones(len(risk)) if weights is None else weights
        return _concordance(risk, np.argsort(risk), self.level, self.event, self.missed, weights)


TIED = 1e-8
"""Risks this close are equal, as in scikit-survival."""


@kernel()
def _concordance(risk: Array, order: Array, level: Array, event: Array, missed: Array, weights: Array) -> float:
    # Two Fenwick trees over levels count the patients with a clearly lower, and a not clearly higher, risk.
    top, delayed = level.max() + 1, False
    trees = np.zeros((2, top + 1), np.int64)
    added = np.zeros(2, np.int64)
    above = np.zeros(top + 1, np.int64)
    for patient in range(len(level)):
        above[level[patient]] += 1
        if missed[patient]:
            above[missed[patient]] -= 1
            delayed = True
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
                node = top - missed[order[added[side]]] if delayed else top
                while node < top:
                    trees[side, node] -= 1
                    node += node & -node
                added[side] += 1
            node = top - level[dead] - 1
            while node > 0:
                right += weights[dead] * trees[side, node]
                node -= node & -node
    return right / (2 * pairs) if pairs else np.nan
