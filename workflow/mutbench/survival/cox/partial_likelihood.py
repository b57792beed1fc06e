"""The likelihood of an outcome as a function of the patients' scores, which a shift of all scores leaves alone.

For times it is Cox's partial likelihood with Breslow's ties. For a yes or a no it is the logistic likelihood at its
best intercept, so every Cox solver fits a logistic model unchanged.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from scipy import sparse
from scipy.special import expit, log_expit, logit

from mutbench.data.outcome import Outcome, count_events, event_time_entry, has_delayed_entry, is_yes_or_no
from mutbench.numerics.arrays import Array

LOWEST_EXPONENT = -300
MOST_STEPS = 100
CONVERGED = 1e-11


class Likelihood(Protocol):
    """At one vector of scores, or at each row of a matrix. `residuals` is the gradient of `value`."""

    value: Array
    residuals: Array

    def curvature(self, directions: Array) -> Array:
        """Minus the Hessian, times each direction, without forming it."""


class RiskSets:
    """`order` runs from the longest time down. Scores must come in that order, along their last axis."""

    def __init__(self, outcome: Outcome):
        event, time, _ = event_time_entry(outcome)
        self.order = np.argsort(-time, kind="stable")
        descending, self.event = -time[self.order], event[self.order]
        self.last_at_risk = np.searchsorted(descending, descending[self.event], side="right") - 1
        self._later_deaths = np.searchsorted(self.last_at_risk, np.arange(len(descending)))

    @staticmethod
    def of(outcome: Outcome) -> "RiskSets":
        """Return those that suit the kind of outcome."""
        if is_yes_or_no(outcome) and count_events(outcome):
            return _Classes(outcome)
        return _DelayedRiskSets(outcome) if has_delayed_entry(outcome) else RiskSets(outcome)

    def likelihood(self, scores: Array) -> Likelihood:
        """Evaluate the log-likelihood and its derivatives."""
        return PartialLikelihood(self, scores)

    def over_those_at_risk(self, values: Array) -> Array:
        """For each death, the sum of the values of the patients then at risk."""
        return values.cumsum(axis=-1)[..., self.last_at_risk]

    def over_deaths_seen(self, values: Array) -> Array:
        """For each patient, the sum of the values of the deaths at which the patient was at risk."""
        sums = np.zeros((*values.shape[:-1], values.shape[-1] + 1))
        sums[..., :-1] = values[..., ::-1].cumsum(axis=-1)[..., ::-1]
        return sums[..., self._later_deaths]


class _DelayedRiskSets(RiskSets):
    """Each patient is at risk for a run of deaths, which a few nodes of a segment tree cover.

    Taking those yet to enter off a running sum would leave only rounding where their risks are far higher.
    """

    def __init__(self, outcome: Outcome):
        super().__init__(outcome)
        _, time, entry = (each[self.order] for each in event_time_entry(outcome))
        deaths, covering = len(self.last_at_risk), []
        low, high = deaths + self._later_deaths, deaths + np.searchsorted(-time[self.event], -entry)
        for _ in range(deaths.bit_length() + 1):
            left, right = (np.flatnonzero((low < high) & (end % 2 == 1)) for end in (low, high))
            covering += [[left, low[left]], [right, high[right] - 1]]
            low, high = (low + 1) // 2, high // 2
        above = [[np.arange(deaths), np.arange(deaths, 2 * deaths) >> up] for up in range(deaths.bit_length() + 1)]
        self._patients, self._deaths = (
            sparse.csr_array((np.ones(ones.shape[1]), tuple(ones)), shape=(rows, 2 * deaths))
            for ones, rows in ((np.hstack(covering), len(time)), (np.hstack(above), deaths))
        )

    def over_those_at_risk(self, values: Array) -> Array:
        return _through_nodes(values, self._patients, self._deaths)

    def over_deaths_seen(self, values: Array) -> Array:
        return _through_nodes(values, self._deaths, self._patients)


def _through_nodes(values: Array, source: sparse.csr_array, target: sparse.csr_array) -> Array:
    rows = values.reshape(int(np.prod(values.shape[:-1])), values.shape[-1])
    return (target @ (source.T @ rows.T)).T.reshape(*values.shape[:-1], target.shape[0])


class _Classes(RiskSets):
    """A yes, which is the event, and a no. There must be both."""

    def likelihood(self, scores: Array) -> Likelihood:
        return _Logistic(self.event, scores)

    def over_those_at_risk(self, values: Array) -> Array:
        """A yes is set against each no, and against no other yes."""
        return values[..., ~self.event].sum(axis=-1, keepdims=True).repeat(self.event.sum(), axis=-1)


class Subsets:
    """Several subsets of the same patients, each of which takes an equal run of the rows of a matrix of scores.

    The patients stay in their own order. One who is outside a row's subset has no part in its likelihood.
    """

    def __init__(self, y: Array, subsets: Sequence[Array]):
        self.sets = [RiskSets.of(y[rows]) for rows in subsets]
        self.members = [rows[sets.order] for rows, sets in zip(subsets, self.sets, strict=True)]

    def likelihood(self, scores: Array) -> Likelihood:
        """Evaluate each row's log-likelihood and its derivatives."""
        return _Stacked(self, scores)


class _Stacked:
    def __init__(self, subsets: Subsets, scores: Array):
        self.members, size = subsets.members, len(scores) // len(subsets.members)
        self.runs = [slice(start, start + size) for start in range(0, len(scores), size)]
        self.parts = [sets.likelihood(own) for sets, own in zip(subsets.sets, self._taken(scores), strict=True)]
        self.value = np.concatenate([part.value for part in self.parts])
        self.residuals = self._placed([part.residuals for part in self.parts], scores.shape)

    def curvature(self, directions: Array) -> Array:
        bent = [part.curvature(own) for part, own in zip(self.parts, self._taken(directions), strict=True)]
        return self._placed(bent, directions.shape)

    def _taken(self, values: Array) -> list[Array]:
        return [
            values[..., run, :].take(members, axis=-1) for run, members in zip(self.runs, self.members, strict=True)
        ]

    def _placed(self, pieces: Sequence[Array], shape: tuple[int, ...]) -> Array:
        whole = np.zeros(shape)
        for run, members, piece in zip(self.runs, self.members, pieces, strict=True):
            whole[..., run, members] = piece
        return whole


class PartialLikelihood:
    """Cox's. `totals` has the sum of the `weights` at risk at each death, and `expected` each patient's deaths."""

    def __init__(self, sets: RiskSets, scores: Array):
        shifted = scores - scores.max(axis=-1, keepdims=True)
        self.sets, self.weights = sets, np.exp(np.maximum(shifted, LOWEST_EXPONENT))
        self.totals = sets.over_those_at_risk(self.weights)
        self.value = shifted[..., sets.event].sum(axis=-1) - np.log(self.totals).sum(axis=-1)
        self.expected = self.weights * sets.over_deaths_seen(1 / self.totals)
        self.residuals = sets.event - self.expected

    def curvature(self, directions: Array) -> Array:
        means = self.sets.over_those_at_risk(self.weights * directions) / self.totals
        return self.expected * directions - self.weights * self.sets.over_deaths_seen(means / self.totals)


class _Logistic:
    def __init__(self, yes: Array, scores: Array):
        log_odds = scores + _intercept(yes, scores)
        self.value = log_expit(np.where(yes, log_odds, -log_odds)).sum(axis=-1)
        self.residuals = yes - expit(log_odds)
        self.variances = _variances(log_odds)

    def curvature(self, directions: Array) -> Array:
        mean = np.vecdot(self.variances, directions) / self.variances.sum(axis=-1)
        return self.variances * (directions - mean[..., None])


def _variances(log_odds: Array) -> Array:
    return np.maximum(expit(log_odds) * expit(-log_odds), np.exp(LOWEST_EXPONENT))


def _intercept(yes: Array, scores: Array) -> Array:
    """The one that expects as many of yes as there are, by Newton's method within a shrinking bracket."""
    low, intercept, high = (logit(yes.mean()) - of(scores, axis=-1, keepdims=True) for of in (np.max, np.mean, np.min))
    for _ in range(MOST_STEPS):
        excess = (expit(scores + intercept) - yes).sum(axis=-1, keepdims=True)
        if (found := np.abs(excess) < CONVERGED).all():
            break
        low, high = np.where(excess < 0, intercept, low), np.where(excess > 0, intercept, high)
        newton = intercept - excess / _variances(scores + intercept).sum(axis=-1, keepdims=True)
        intercept = np.select([found, (low < newton) & (newton < high)], [intercept, newton], (low + high) / 2)
    return intercept
