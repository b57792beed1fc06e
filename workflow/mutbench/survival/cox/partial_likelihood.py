"""Cox's partial likelihood with Breslow's ties, as a function of the patients' scores."""

import numpy as np

from mutbench.numerics.arrays import Array

LOWEST_EXPONENT = -300


class RiskSets:
    """`order` runs from the longest time down. Scores must come in that order, along their last axis."""

    def __init__(self, event: Array, time: Array):
        self.order = np.argsort(-np.asarray(time, float), kind="stable")
        descending = -np.asarray(time, float)[self.order]
        self.event = np.asarray(event, bool)[self.order]
        self.last_at_risk = np.searchsorted(descending, descending[self.event], side="right") - 1
        self._later_deaths = np.searchsorted(self.last_at_risk, np.arange(len(descending)))

    @classmethod
    def of(cls, y: Array) -> "RiskSets":
        """From an outcome as scikit-survival holds it: event, then time."""
        return cls(*(y[name] for name in y.dtype.names or ()))

    def over_those_at_risk(self, values: Array) -> Array:
        """For each death, the sum of the values of the patients still at risk."""
        return values.cumsum(axis=-1)[..., self.last_at_risk]

    def over_deaths_seen(self, values: Array) -> Array:
        """For each patient, the sum of the values of the deaths up to the patient's own time."""
        sums = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
        sums[..., :-1] = values[..., ::-1].cumsum(axis=-1)[..., ::-1]
        return sums[..., self._later_deaths]


class Likelihood:
    """At one vector of scores, or at each row of a matrix. `residuals` is the gradient of `value`."""

    def __init__(self, sets: RiskSets, scores: Array):
        shifted = scores - scores.max(axis=-1, keepdims=True)
        self.sets, self.weights = sets, np.exp(np.maximum(shifted, LOWEST_EXPONENT))
        self.totals = sets.over_those_at_risk(self.weights)
        self.value = shifted[..., sets.event].sum(axis=-1) - np.log(self.totals).sum(axis=-1)
        self.expected = self.weights * sets.over_deaths_seen(1 / self.totals)
        self.residuals = sets.event - self.expected

    def curvature(self, directions: Array) -> Array:
        """Minus the Hessian, times each direction, in time linear in the patients."""
        means = self.sets.over_those_at_risk(self.weights * directions) / self.totals
        return self.expected * directions - self.weights * self.sets.over_deaths_seen(means / self.totals)
