"""The tests and metrics, against scikit-survival and SciPy. The permutation log-rank test is under `logrank`."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats
from sksurv.compare import compare_survival
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.metrics import concordance_index_censored, concordance_index_ipcw, integrated_brier_score

from mutbench.data.gene_sets import GeneSets
from mutbench.statistics.association import association
from mutbench.statistics.enrichment import enrichment
from mutbench.statistics.logrank import logrank
from mutbench.statistics.paired import fold_moments, signed_rank_p, tested
from mutbench.statistics.sam import sam
from mutbench.survival.cox.unpenalised import fit_cox
from mutbench.survival.metrics import FoldScorer, horizon_of
from mutbench.survival.pairs import Pairs
from tests.speed.inputs import studied
from tests.speed.timing import race

PERMUTATIONS = 1000
LOOPED = 20


def ratios():
    for label, cohort, _ in studied():
        cohort = cohort.with_survival()
        groups = pd.Series(np.random.default_rng(0).integers(3, size=len(cohort.patients)), cohort.patients)
        yield from of_survival(label, cohort, groups)
        yield from of_genes(label, cohort.mutations, groups)
    for comparisons in 10, 1000:
        yield from over_folds(np.random.default_rng(0).normal(0.01, 0.05, (comparisons, 20)))


def of_survival(label, cohort, groups):
    # scikit-survival scores no time before the first test patient's, so that one's is 0.
    cohort = replace(cohort, outcome=cohort.outcome.assign(time=lambda known: known["time"] - known["time"].min()))
    y, outcome = cohort.y, cohort.outcome
    X = np.c_[np.log1p(cohort.mutations.sum(axis=1)), groups == 1, groups == 2]
    risk, time, event = X @ [1, 0.1, 0.2], outcome["time"].to_numpy(), outcome["event"].to_numpy()
    test = (np.arange(len(y)) % 5 == 0) & (time < time.max())
    test[time.argmin()] = True

    def our_metrics():
        metrics = FoldScorer(outcome, test, horizon_of(outcome)).score(risk)
        return [metrics.uno_c_index, metrics.brier]

    times = FoldScorer(outcome, test, horizon_of(outcome)).times

    def their_metrics():
        curves = CoxPHSurvivalAnalysis().fit(risk[~test, None], y[~test]).predict_survival_function(risk[test, None])
        survival = [np.where(times < curve.x[0], 1, curve(times)) for curve in curves]
        uno = concordance_index_ipcw(y[~test], y[test], risk[test], horizon_of(outcome))[0]
        return [uno, integrated_brier_score(y[~test], y[test], survival, times)]

    cases = {
        "Harrell's concordance": (
            lambda: [Pairs.of(y).concordance(risk)],
            lambda: concordance_index_censored(event, time, risk)[:1],
        ),
        "Uno's concordance and Brier score": (our_metrics, their_metrics),
        "Log-rank test": (lambda: logrank(outcome, groups), lambda: compare_survival(y, groups)),
        "Cox regression": (lambda: fit_cox(X, outcome).coefficients, lambda: CoxPHSurvivalAnalysis().fit(X, y).coef_),
    }
    for work, (ours, theirs) in cases.items():
        yield race(f"{work}, {label}", ours, "scikit-survival", theirs, 1e-3)


def of_genes(label, mutations, groups):
    random, genes = np.random.default_rng(0), mutations.columns
    members = {f"S{number:04d}": set(random.choice(genes, 50)) for number in range(1000)}
    lists, sets = mutations[:100] > 0, GeneSets.from_members(members)

    def looped_enrichment():
        background = set().union(*members.values())
        sizes = [len(each) for each in members.values()]
        listed = [set(genes[row]) & background for row in lists.to_numpy()]
        overlaps = np.array([[len(each & own) for each in members.values()] for own in listed])
        return np.sort(stats.hypergeom.sf(overlaps - 1, len(background), sizes, [[len(own)] for own in listed])).ravel()

    def looped_sam():
        ranks = stats.rankdata(mutations, axis=0)
        shuffles = [groups.to_numpy(), *(random.permutation(groups) for _ in range(PERMUTATIONS - 1))]
        sums = [[(labels == group) @ ranks for group in range(3)] for labels in shuffles[:LOOPED]]
        inside = np.sum(groups == 0)
        return (sums[0][0] - inside * (inside + 1) / 2) / (inside * (len(groups) - inside))

    levels = mutations.iloc[:, mutations.sum().argmax()]
    yield race(
        f"Enrichment of 1,000 sets in 100 lists, {label}",
        lambda: enrichment(lists, sets)["p"],
        "Python's sets and hypergeom",
        looped_enrichment,
        1e-9,
    )
    yield race(
        f"SAM, {PERMUTATIONS:,} permutations, {label}",
        lambda: sam(mutations, groups, PERMUTATIONS).query("subtype == 0").set_index("gene")["auc"][genes],
        "a loop over rank sums, without q-values",
        looped_sam,
        1e-6,
        PERMUTATIONS / LOOPED,
    )
    yield race(
        f"Chi-square test, {label}",
        lambda: association(groups, levels)[:1],
        "SciPy, which it is",
        lambda: stats.chi2_contingency(pd.crosstab(groups, levels), correction=False)[:1],
        1e-12,
    )


def over_folds(differences):
    label = f"{len(differences):,} simulated comparisons"
    yield race(
        f"Corrected paired test, {label}",
        lambda: tested(pd.DataFrame(fold_moments(differences, 0.25)))["p"],
        "a loop over SciPy's t",
        lambda: [stats.t.sf(row.mean() / np.sqrt(0.3 * row.var(ddof=1)), 19) for row in differences],
        1e-9,
    )
    yield race(
        f"Signed-rank test, {label}",
        lambda: [signed_rank_p(pd.Series(row)) for row in differences],
        "SciPy, which it is",
        lambda: [stats.wilcoxon(row).pvalue for row in differences],
        1e-12,
    )
