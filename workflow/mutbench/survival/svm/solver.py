"""Many sparse survival SVMs on one matrix, solved side by side on small working sets of columns."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from mutbench.numerics.arrays import Array, Matrix
from mutbench.survival.pairs import Pairs
from mutbench.survival.svm.kernels import Block, minimise, violators

TOLERANCE = 2e-3
"""The most that any optimality condition may be off, relative to the weight of the L1 term."""
FIRST_COLUMNS = 40
NEARLY_ENTERING = 0.9
MOST_ROUNDS = 100


@dataclass
class Problem:
    """`|w|_1 + C * loss` on the patients `rows`, and the solution so far, from which the next solve starts."""

    rows: Array
    pairs: Pairs
    C: float = 1.0
    columns: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    weights: Array = field(default_factory=lambda: np.zeros(0))


class Design:
    """A patients by features matrix, with the two things that the solver does to it."""

    def __init__(self, X: Matrix):
        self.matrix = np.ascontiguousarray(X) if isinstance(X, np.ndarray) else X.tocsc()

    def gradients(self, problems: Sequence[Problem], slopes: Sequence[Array]) -> Array:
        """Problems by features. One pass over the matrix serves them all: that is why they move in step."""
        padded = np.zeros((len(problems), self.matrix.shape[0]), self.matrix.dtype)
        for row, problem, slope in zip(padded, problems, slopes, strict=True):
            row[problem.rows] = slope
        return np.ascontiguousarray(padded @ self.matrix)

    def block(self, rows: Array, columns: Array) -> Block:
        return Block.of(self.matrix, rows, columns)

    def smallest_C(self, problems: Sequence[Problem]) -> Array:
        """For each problem, the C above which it selects a feature; 1 if none ever would."""
        slopes = [2.0 * problem.pairs.balance() for problem in problems]
        steepest = np.abs(self.gradients(problems, slopes)).max(axis=1, initial=0).astype(float)
        # The gradient of a constant column is 0 but for rounding.
        values = self.matrix if isinstance(self.matrix, np.ndarray) else self.matrix.data
        noise = np.finfo(values.dtype).eps * np.abs(values[:1]).max(initial=0) * np.abs(slopes[0]).sum()
        return 1 / np.where(steepest > noise, steepest, 1)


def solve(design: Design, problems: Sequence[Problem], tolerance: float = TOLERANCE) -> None:
    """Solve each problem in place."""
    pending = list(problems)
    # The first round only asks where the old solution stands, since its columns are about to change.
    accuracies = [np.inf] * len(pending)
    for _ in range(MOST_ROUNDS):
        slopes = [_refine(design, *each) for each in zip(pending, accuracies, strict=True)]
        unfinished, next_accuracies = [], []
        for problem, accuracy, gradient in zip(pending, accuracies, design.gradients(pending, slopes), strict=True):
            excess = _admit(problem, gradient, tolerance, finished=accuracy <= tolerance)
            if excess is not None:
                unfinished.append(problem)
                next_accuracies.append(max(tolerance, excess))
        pending, accuracies = unfinished, next_accuracies
        if not pending:
            return
    for problem in pending:
        _refine(design, problem, tolerance)
    warnings.warn("The survival SVM did not converge; a smaller C would help.", ConvergenceWarning, stacklevel=2)


def _refine(design: Design, problem: Problem, accuracy: float) -> Array:
    """Optimise over the working set, then keep only the selected columns in it."""
    if not len(problem.columns):
        return -2.0 * problem.pairs.balance()
    block, pairs = design.block(problem.rows, problem.columns), problem.pairs
    slope, _ = minimise(block, problem.weights, pairs.level, pairs.event, pairs.missed, 1 / problem.C, accuracy)
    selected = problem.weights != 0
    problem.columns, problem.weights = problem.columns[selected], problem.weights[selected]
    return slope


def _admit(problem: Problem, gradient: Array, tolerance: float, finished: bool) -> float | None:
    """Widen the working set. Returns the accuracy worth reaching on it, or None if the problem is solved."""
    candidates = violators(gradient, problem.columns, NEARLY_ENTERING / problem.C)
    steepness = np.abs(gradient[candidates]) * problem.C
    if finished and steepness.max(initial=0) <= 1 + 2 * tolerance:
        return None
    room = max(FIRST_COLUMNS, len(problem.columns) // 2)
    left_out = 0.0
    if len(candidates) > room:
        # Stable, so that of identical columns the first is always the one selected.
        ranking = np.argsort(-steepness, kind="stable")
        candidates, left_out = np.sort(candidates[ranking[:room]]), float(steepness[ranking[room]]) - 1
    problem.columns = np.concatenate([problem.columns, candidates])
    problem.weights = np.concatenate([problem.weights, np.zeros(len(candidates))])
    # While columns that should enter are still waiting, precision on the others would be wasted.
    return left_out / 10
