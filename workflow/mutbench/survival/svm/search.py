"""The inner search over C for the sparse survival SVM."""

from collections.abc import Sequence

import numpy as np

from mutbench.numerics.arrays import Array, Matrix
from mutbench.survival.folds import Split
from mutbench.survival.models import Linear, Search
from mutbench.survival.pairs import Pairs
from mutbench.survival.svm.block import scores_of
from mutbench.survival.svm.solver import Design, Problem, solve

MULTIPLES = (1.5, 2.5, 4.0, 7.0, 12.0)


class SVMSearch(Search):
    """Tries the values `C`, or else `MULTIPLES` of the smallest C that selects a feature.

    Each inner model starts from its solution for the matrix before, which for NetNorM differs in two entries
    for each patient.
    """

    def __init__(self, y: Array, inner: Sequence[Split], seed: int = 0, C: Sequence[float] | None = None):
        super().__init__(y, inner, seed)
        self.pairs = Pairs.of(y)
        self.relative, self.values = C is None, MULTIPLES if C is None else sorted(C)
        self.problems = [[Problem(split.train, self.pairs[split.train]) for _ in self.values] for split in inner]
        self._width = 0

    def scores(self, X: Matrix, unpenalised: int = 0) -> Array:
        design = Design(X)
        scales = self._scales(design, [path[0] for path in self.problems])
        for path, scale in zip(self.problems, scales, strict=True):
            for problem, value in zip(path, self.values, strict=True):
                problem.C = value * scale
                if X.shape[1] != self._width:
                    problem.columns, problem.weights = problem.columns[:0], problem.weights[:0]
        self._width = X.shape[1]
        solve(design, [problem for path in self.problems for problem in path])
        concordances = []
        for split, path in zip(self.inner, self.problems, strict=True):
            held_out = self.pairs[split.test]
            risks = (-scores_of(design.block(split.test, problem.columns), problem.weights) for problem in path)
            concordances.append([held_out.concordance(risk) for risk in risks])
        return np.mean(concordances, axis=0)

    def fit(self, X: Matrix, unpenalised: int, candidate: int) -> Linear:
        design, problem = Design(X), Problem(np.arange(len(self.y)), self.pairs)
        problem.C = self.values[candidate] * self._scales(design, [problem])[0]
        solve(design, [problem])
        order = np.argsort(problem.columns)
        return Linear(problem.columns[order], -problem.weights[order], {"C": float(problem.C)})

    def _scales(self, design: Design, problems: Sequence[Problem]) -> Array:
        return design.smallest_C(problems) if self.relative else np.ones(len(problems))
