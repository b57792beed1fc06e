"""Run simulated cohorts through the library's cross-validation, clustering and verdicts, beside the papers' tests."""

import pandas as pd
from scipy.stats import binomtest

from mutbench.clustering.consensus import find_consensus
from mutbench.clustering.diagnostics import clarity
from mutbench.clustering.nmf.clusterer import NMFClusterer
from mutbench.data.outcome import count_events
from mutbench.loading import load
from mutbench.overview.verdicts.comparisons import compare
from mutbench.overview.verdicts.contenders import Planned
from mutbench.overview.verdicts.pools import POOLED, Observed
from mutbench.overview.verdicts.subtypes import judge_subtypes
from mutbench.representations.baselines import Burden, Raw
from mutbench.representations.clinical import Clinical
from mutbench.representations.controls import AfterCount, WithClinical
from mutbench.representations.netnorm import NetNorM
from mutbench.seeds import stream
from mutbench.statistics.logrank import logrank
from mutbench.statistics.paired import LEVEL, signed_rank_p
from mutbench.survival.folds import outer_folds
from mutbench.survival.nested import cross_validate
from mutbench.survival.registry import MODELS
from tests.calibration.cohorts import simulated

PLAN = Planned("random", "svm")
NULL_PATIENTS, PLANTED_PATIENTS = 150, 450
COHORTS_IN_A_POOL = 4
REPEATS, FOLDS, INNER_FOLDS = 4, 5, 2
DRAWS = 2
CLUSTERS, SUBSAMPLES = (2, 3, 4), 8
PAPERS_LEVEL = 0.05

# For each cause of survival, the claims that are false: (representation, variant, comparator).
FALSE_CLAIMS = {
    "nothing": {
        "beats chance": ("raw", "default", "chance"),
        "beats mutation count": ("raw", "default", "burden"),
    },
    "count": {
        "beats mutation count": ("raw", "default", "burden"),
        "the network matters": ("netnorm", "default", "labels"),
    },
    "clinical": {
        "beats chance": ("raw", "default", "chance"),
        "adds to clinical data": ("raw", "with_clinical", "clinical"),
    },
}
TRUE_CLAIMS = {
    "planted count": {"beats chance": ("burden", "default", "chance")},
    "planted gene": {"beats chance": ("raw", "default", "chance")},
}
FALSE_OF_SUBTYPES = {
    "nothing": {"subtypes differ in survival": "prognostic"},
    "count": {
        "subtypes add to mutation count": "beyond_count",
        "subtypes add to count and clinical": "beyond_clinical",
    },
    "clinical": {"subtypes differ in survival": "prognostic", "subtypes add to count and clinical": "beyond_clinical"},
}


def trials(cause, cohorts, subtypes=True, model="svm"):
    """A row for each claim in each cohort or pool: whether `ours` and the `papers` test made it."""
    claims, rows = (FALSE_CLAIMS | TRUE_CLAIMS)[cause], []
    patients = NULL_PATIENTS if cause in FALSE_CLAIMS else PLANTED_PATIENTS
    for first in range(0, cohorts, COHORTS_IN_A_POOL):
        numbers = range(first, min(first + COHORTS_IN_A_POOL, cohorts))
        pool = {str(number): simulated(cause, number, patients) for number in numbers}
        rows += survival_trials(pool, claims, model)
        if subtypes and cause in FALSE_OF_SUBTYPES:
            rows += subtype_trials(pool, FALSE_OF_SUBTYPES[cause])
    return pd.DataFrame(rows, columns=["claim", "ours", "papers"]).astype({"ours": float, "papers": float})


def survival_trials(pool, claims, model):
    survival = pd.DataFrame([row for name in pool for row in scored_folds(name, *pool[name], claims, model)])
    comparisons = compare(
        survival,
        {name: Observed(count_events(cohort.outcome)) for name, (cohort, _) in pool.items()},
        Planned("random", model),
    )
    scores = survival.groupby(["cohort", "representation", "variant", "randomisation", "repeat", "fold"])[
        "c_index"
    ].mean()
    over_chance = comparisons.query("comparator == 'chance'").set_index(["cohort", "representation", "variant"])["p"]
    for claim, (name, variant, rival) in claims.items():
        wanted = comparisons[["representation", "variant", "comparator"]] == [name, variant, rival]
        for row in comparisons[wanted.all(axis=1)].itertuples():
            # Before Holm's adjustment, which only removes claims.
            chance = rival == "labels" or over_chance[row.cohort, name, variant] < LEVEL
            ours = row.p < LEVEL and chance and not row.best_draw >= row.c_index
            if row.cohort == POOLED:
                yield f"{claim}, pooled", ours, None
                continue
            other = (name, variant, rival) if rival == "labels" else (rival, "default", "none")
            differences = scores[row.cohort, name, variant, "none"] - (
                0.5 if rival == "chance" else scores[row.cohort, *other]
            )
            yield claim, ours, differences.mean() > 0 and signed_rank_p(differences) < PAPERS_LEVEL


def scored_folds(name, cohort, network, claims, model):
    def netnorm(draw):
        return NetNorM(network.relabelled(stream(draw, name).permutation(len(network.genes))) if draw else network)

    entries = {
        ("raw", "default", "none", 0): Raw(),
        ("raw", "with_clinical", "none", 0): WithClinical(Raw()),
        ("burden", "default", "none", 0): Burden(),
        ("clinical", "default", "none", 0): Clinical(),
    } | {("netnorm", "default", "labels" if draw else "none", draw): netnorm(draw) for draw in range(DRAWS + 1)}
    needed = {entry for method, variant, rival in claims.values() for entry in ((method, variant), (rival, "default"))}
    folds = outer_folds(cohort.outcome, REPEATS, FOLDS, int(name))
    for key, representation in entries.items():
        if key[:2] in needed:
            where = dict(zip(("representation", "variant", "randomisation", "draw"), key, strict=True))
            taken = AfterCount(representation) if MODELS[model].with_count else representation
            for result in cross_validate(cohort, taken, None, load(MODELS[model].search), folds, INNER_FOLDS, 0):
                fold = {"repeat": result.fold.repeat, "fold": result.fold.number, "c_index": result.c_index}
                sizes = {"test_patients": result.held_out.sum(), "train_patients": (~result.held_out).sum()}
                yield {"cohort": name, "network": "none", "model": model} | where | fold | sizes


def subtype_trials(pool, claims):
    """NetNorM's subtypes, which follow the mutation count. The papers take the best of the numbers of clusters."""
    solutions, members = [], []
    for name, (cohort, network) in pool.items():
        found = find_consensus(NMFClusterer(NetNorM(network).represent(cohort)), CLUSTERS, SUBSAMPLES, 0)
        for (clusterer, clusters), result in found.items():
            where = {"cohort": name, "representation": "netnorm", "variant": "default", "network": "random"}
            where |= {"randomisation": "none", "draw": 0, "clusterer": clusterer, "clusters": clusters}
            labels = pd.Series(result.labels, cohort.patients)[result.labels >= 0].astype(str)
            facts = {"pac": result.pac, "clarity": clarity(result.matrix), "degenerate": result.largest_share >= 0.95}
            solutions.append(where | facts | {"logrank_p": logrank(cohort.outcome, labels).p})
            members.append(labels.rename("subtype").reset_index().assign(**where))
    clustering, cohorts = pd.DataFrame(solutions), ((name, cohort) for name, (cohort, _) in pool.items())
    tests = judge_subtypes(
        cohorts, clustering.assign(listed_variant="default", tuned=False), pd.concat(members), PLAN, 0
    )["subtype_tests"]
    for _, own in tests.groupby("cohort"):
        papers = own["logrank_p"].min() < PAPERS_LEVEL
        yield from ((claim, own[column].any(), papers) for claim, column in claims.items())
        if "prognostic" in claims.values():
            yield "subtypes differ, at any number of clusters", own["p_any_clusters"].min() <= PAPERS_LEVEL, papers


def too_often(claimed):
    """Whether false claims are more frequent than 5%, beyond binomial error."""
    return bool(binomtest(int(claimed.sum()), len(claimed), 0.05, "greater").pvalue < 0.025)
