"""The survival SVM against LinearSVC on explicit pairs. Building the pairs is not charged to the baseline."""

import numpy as np

from mutbench import NSQN, NetNorM, SparseSurvivalSVM
from mutbench.representations.registry import ALPHAS
from mutbench.survival.folds import inner_splits, outer_folds
from mutbench.survival.svm.estimator import SVMSearch
from tests.speed.inputs import best_connected, studied
from tests.speed.timing import Ratio, cpu_time
from tests.twins.svm import linear_svc, objective, pair_rows

PUBLISHED_C = (0.0005, 0.00075, 0.001, 0.0025, 0.005)
COLD_C = 0.001
GOALS = {"NetNorM": (100, 30), "NSQN": (1000, 300)}
# The baseline needs 40 bytes for each pair and gene, which a whole cohort of dense features would not fit.
MOST_DENSE = {"patients": 300, "genes": 8000}


def ratios():
    for label, cohort, network in studied():
        cohort = cohort.with_survival()
        fold = outer_folds(cohort.outcome, 1, 5, 0)[0]
        training = cohort.select(cohort.patients.difference(fold.test))
        model = NetNorM(network)
        rankings = model.profile(training)
        matrices = [features(model.at({"k": k}), rankings) for k in model.grid(rankings)["k"]]
        yield from compare("NetNorM", label, matrices, training.y, fold)
        training = training.select(training.patients[: MOST_DENSE["patients"]])
        model = NSQN(best_connected(network, MOST_DENSE["genes"]))
        matrices = [features(model, ranked) for _, ranked in model.profile_grid(training, {"alpha": ALPHAS})]
        yield from compare("NSQN", label, matrices, training.y, fold)


def features(model, profiles):
    model.learn(profiles)
    return model.apply(profiles)


def compare(name, label, matrices, y, fold):
    """The baseline fits one matrix and one split of the grid; its time is scaled to all of them."""
    splits, middle = inner_splits(y, 5, fold, 0), len(matrices) // 2
    X, outcome = matrices[middle][splits[0].train], y[splits[0].train]
    rows, signs = pair_rows(X, outcome)
    baseline = {C: cpu_time(lambda C=C: linear_svc(rows, signs, C)) for C in PUBLISHED_C}

    def grid():
        search, kept = SVMSearch(y, splits, C=PUBLISHED_C), None
        for number, matrix in enumerate(matrices):
            search.scores(matrix)
            if number == middle:
                kept = [np.bincount(each.columns, each.weights, X.shape[1]) for each in search.problems[0]]
        return dict(zip(PUBLISHED_C, kept, strict=True))

    def ratio(work, theirs, ours, goal, weights):
        excess = max(
            objective(X, outcome, w, C) / objective(X, outcome, baseline[C][1], C) - 1 for C, w in weights.items()
        )
        size = f"{label}, {X.shape[0]} x {X.shape[1]:,}"
        return Ratio(
            f"{work}, {name} ({size})",
            "LinearSVC on pairs",
            theirs,
            ours,
            goal,
            f"objective {excess:+.0e}",
            excess <= 1e-4,
        )

    seconds, weights = cpu_time(grid, repeats=2)
    whole = sum(time for time, _ in baseline.values()) * len(matrices) * len(splits)
    yield ratio("SVM grid", whole, seconds, GOALS[name][0], weights)
    seconds, model = cpu_time(lambda: SparseSurvivalSVM(COLD_C).fit(X, outcome), repeats=4)
    yield ratio("Cold SVM fit", baseline[COLD_C][0], seconds, GOALS[name][1], {COLD_C: -model.coef_})
