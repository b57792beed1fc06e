"""Ridge Cox regression on every feature, in the row space of the training patients, for many penalties at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from mutbench.data.outcome import count_events
from mutbench.numerics.arrays import Array, Matrix, dense
from mutbench.survival.cox.partial_likelihood import Likelihood, Subsets
from mutbench.survival.models import Linear, Search, penalised_and_free
from mutbench.survival.pairs import Pairs

Product = Callable[[Array], Array]
FREEDOMS = np.array([1.0, 4.0, 16.0, 64.0, 256.0])
"""A penalty is events times total variance over one of these, which about bounds the degrees of freedom."""
MOST_STEPS = 50
MOST_HALVINGS = 30
FORCING = 1e-3
FREE_PENALTY = 1e-4
"""On standardised unpenalised columns. It keeps a category without deaths finite, and moves nothing else."""


class RidgeCoxSearch(Search):
    """Columns keep their own scales: standardising would give a gene mutated once the weight of TP53."""

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        features, free = penalised_and_free(X, unpenalised)
        gram, pairs, concordances = centred_gram(features), Pairs.of(self.y), []
        for train, test in self.inner:
            own = gram[np.ix_(train, train)]
            fit = fit_kernel_cox(own, self.y[train], _penalties(own, self.y[train]), free[train])
            risks = fit.risk(gram[np.ix_(test, train)], free[test])
            concordances.append([pairs[test].concordance(risk) for risk in risks])
        return np.mean(concordances, axis=0)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        features, free = penalised_and_free(X, unpenalised)
        gram = centred_gram(features)
        penalty = _penalties(gram, self.y)[[candidate]]
        fit = fit_kernel_cox(gram, self.y, penalty, free)
        coefficients = np.r_[(fit.dual[0] - fit.dual[0].mean()) @ features, fit.free[0]]
        return Linear(
            np.arange(X.shape[1]), coefficients, {"penalty": float(penalty[0]), "converged": bool(fit.converged[0])}
        )


def centred_gram(features: Matrix) -> Array:
    """Return the products of all pairs of rows, after centring each column."""
    # Smoothed profiles are nearly equal, so dense ones are centred first, or rounding would hide their differences.
    rows = features - features.mean(axis=0, dtype=float) if isinstance(features, np.ndarray) else features.astype(float)
    gram = dense(rows @ rows.T, float)
    gram -= gram.mean(axis=0)
    return gram - gram.mean(axis=1, keepdims=True)


def _penalties(gram: Array, y: Array) -> Array:
    variance = gram.diagonal().mean() - gram.mean()
    return count_events(y) * (variance if variance > 0 else 1) / FREEDOMS


class UnitRidgeCox(Search):
    """The features' scale is their prior. With effects this small, an inner search adds more noise than it removes."""

    def scores(self, X: Matrix, unpenalised: int) -> Array:
        return np.zeros(1)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        penalised, free = penalised_and_free(X, unpenalised)
        fitted = fit_kernel_cox(dense(penalised @ penalised.T, float), self.y, np.ones(1), free)
        coefficients = np.r_[fitted.dual[0].astype(penalised.dtype) @ penalised, fitted.free[0]]
        return Linear(np.arange(X.shape[1]), coefficients, {"converged": bool(fitted.converged[0])})


@dataclass(frozen=True)
class KernelCox:
    """A row for each penalty: `dual` has a column for each training patient, `free` for each unpenalised column.

    With `gram = X @ X.T`, the coefficients of `X` are `dual @ X`.
    """

    dual: Array
    free: Array
    converged: Array

    def risk(self, gram: Array, unpenalised: Array | None = None) -> Array:
        """Penalties by patients, from the new patients by training patients kernel."""
        risk = self.dual @ gram.T
        return risk if unpenalised is None else risk + self.free @ unpenalised.T


def fit_kernel_cox(
    gram: Array | Product,
    y: Array,
    penalties: Array,
    unpenalised: Array | None = None,
    tolerance: float = 1e-8,
    subsets: Sequence[Array] | None = None,
) -> KernelCox:
    """Maximise `log-likelihood(gram @ a + unpenalised @ b) - penalty / 2 * a @ gram @ a`, with Breslow's ties.

    A penalty is `alpha` of scikit-survival's `CoxPHSurvivalAnalysis`. Newton's steps come from conjugate gradients,
    so the cost is a few dozen products with `gram`, and nothing is factorised. `gram` need not be centred.
    In its place can stand a function that multiplies rows with it, which can give each row a kernel of its own.
    `tolerance` bounds what the last step could still gain in the objective.
    With `subsets` of the patients, the penalties are cut into as many equal runs, and each run is fitted to one.
    """
    free = np.zeros((len(y), 0)) if unpenalised is None else np.asarray(unpenalised, float)
    spread = np.where(np.ptp(free, axis=0) > 0, free.std(axis=0), np.inf)
    sets = Subsets(y, subsets or [np.arange(len(y))])
    product = gram if callable(gram) else lambda rows: rows @ gram
    problem = _Problem(sets, product, (free - free.mean(axis=0)) / spread, np.asarray(penalties, float))
    solution, converged = problem.solve(tolerance)
    return KernelCox(solution[:, : len(y)], solution[:, len(y) :] / spread, converged)


class _Problem:
    """A point is a row of dual and then free coefficients. Its image has the kernel applied to the dual part."""

    def __init__(self, sets: Subsets, product: Product, free: Array, penalties: Array):
        self.sets, self.product, self.free, self.patients = sets, product, free, len(free)
        self.penalties = np.repeat(penalties[:, None], self.patients + free.shape[1], axis=1)
        self.penalties[:, self.patients :] = FREE_PENALTY

    def solve(self, tolerance: float) -> tuple[Array, Array]:
        point, image = np.zeros_like(self.penalties), np.zeros_like(self.penalties)
        likelihood, objective = self._evaluate(point, image)
        for _ in range(MOST_STEPS):
            gradient = self._pulled_back(likelihood.residuals) - self.penalties * point
            step, step_image = self._newton_step(likelihood, gradient, tolerance)
            converged = np.vecdot(gradient, step_image) < tolerance
            if converged.all():
                return point + step, converged
            length = np.ones((len(point), 1))
            for _ in range(MOST_HALVINGS):
                likelihood, reached = self._evaluate(point + length * step, image + length * step_image)
                if not (worse := ~(reached >= objective - tolerance)).any():
                    break
                length[worse] /= 2
            point, image, objective = point + length * step, image + length * step_image, reached
        return point, converged

    def _newton_step(self, likelihood: Likelihood, gradient: Array, tolerance: float) -> tuple[Array, Array]:
        """Conjugate gradients in the kernel's inner product, the free columns preconditioned by their own block."""
        patients = self.patients
        columns = np.broadcast_to(self.free.T[:, None], (self.free.shape[1], len(gradient), patients))
        block = likelihood.curvature(columns).transpose(1, 0, 2) @ self.free
        inverse = np.linalg.inv(block + FREE_PENALTY * np.eye(self.free.shape[1]))
        step, step_image, direction, direction_image = np.zeros((4, *gradient.shape))
        residual, before, enough = gradient.copy(), np.ones(len(gradient)), None
        for _ in range(gradient.shape[1]):
            scaled = residual / self.penalties
            scaled[:, patients:] = (inverse @ residual[:, patients:, None])[..., 0]
            scaled_image = scaled.copy()
            scaled_image[:, :patients] = self.product(scaled[:, :patients])
            size = np.vecdot(residual, scaled_image)
            enough = np.maximum(FORCING * size, FORCING * tolerance) if enough is None else enough
            if not (unfinished := size > enough).any():
                break
            kept = (unfinished * size / before)[:, None]
            direction, direction_image = scaled + kept * direction, scaled_image + kept * direction_image
            bent = self._pulled_back(likelihood.curvature(self._scores(direction_image))) + self.penalties * direction
            length = (unfinished * size / np.where(unfinished, np.vecdot(bent, direction_image), 1))[:, None]
            step += length * direction
            step_image += length * direction_image
            residual -= length * bent
            before = np.where(unfinished, size, 1)
        return step, step_image

    def _evaluate(self, point: Array, image: Array) -> tuple[Likelihood, Array]:
        likelihood = self.sets.likelihood(self._scores(image))
        return likelihood, likelihood.value - np.vecdot(self.penalties * point, image) / 2

    def _scores(self, image: Array) -> Array:
        return image[:, : self.patients] + image[:, self.patients :] @ self.free.T

    def _pulled_back(self, by_patient: Array) -> Array:
        return np.concatenate([by_patient, by_patient @ self.free], axis=1)
