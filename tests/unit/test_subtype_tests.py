from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_mutual_info_score
from sksurv.compare import compare_survival
from sksurv.linear_model import CoxPHSurvivalAnalysis
from sksurv.util import Surv

from mutbench.clustering.consensus import ambiguous_share, consensus_matrix, find_consensus
from mutbench.clustering.diagnostics import clarity
from mutbench.clustering.kmeans import KMeansClusterer
from mutbench.data.cohort import Cohort
from mutbench.overview.figures.subtypes import reported_solutions
from mutbench.overview.verdicts.contenders import Planned
from mutbench.overview.verdicts.leaderboard import judge_survival
from mutbench.overview.verdicts.sentences import verdicts
from mutbench.overview.verdicts.subtypes import judge_subtypes
from mutbench.results.choosing import against_nulls, reported
from mutbench.statistics.cox import count_spline, hazard_ratios
from mutbench.statistics.permutation import LEFT_OUT, permutation_logrank
from tests.calibration.cohorts import simulated

PLAN = Planned("none", "svm")


def test_permutation_p_is_the_exact_one_within_its_error():
    outcome = pd.DataFrame(
        {"time": [1.0, 2, 2, 4, 5, 6, 7, 8, 9], "event": np.array([1, 1, 0, 1, 1, 0, 1, 1, 1], bool)}
    )
    labels = np.array([1, 1, 0, 0, 1, 0, 0, 0, LEFT_OUT])
    y = Surv.from_dataframe("event", "time", outcome[:8])
    every = np.array([compare_survival(y, np.isin(range(8), ones))[0] for ones in combinations(range(8), 3)])
    test = permutation_logrank(outcome, labels[None], [True], 0)
    assert test.p[0] == pytest.approx(
        np.mean(every >= compare_survival(y, labels[:8])[0] - 1e-9), abs=3 * test.error[0]
    )


def test_adjustment_is_free_for_copies_and_sidaks_for_unrelated_clusterings():
    outcome = simulated("nothing", 0, 100)[0].outcome
    labellings = np.random.default_rng(1).integers(2, size=(4, 100))
    copies = permutation_logrank(outcome, labellings[[0, 0, 1]], [True, True, False], 0)
    assert copies.p_any[0] == pytest.approx(copies.p[0]) and np.isnan(copies.p_any[2])
    unrelated = permutation_logrank(outcome, labellings, [True] * 4, 0)
    np.testing.assert_allclose(unrelated.p_any, 1 - (1 - unrelated.p) ** 4, atol=0.05)


def test_spline_spans_the_textbook_natural_basis():
    counts = np.random.default_rng(0).lognormal(3, 1, 200).round()
    x = np.log1p(counts)
    knots = np.quantile(x, [0, 1 / 3, 2 / 3, 1])
    cubes = [np.maximum(x - knot, 0) ** 3 / (knots[-1] - knot) for knot in knots[:-1]]
    textbook = np.c_[np.ones(200), x, cubes[0] - cubes[2], cubes[1] - cubes[2]]
    assert np.linalg.matrix_rank(count_spline(counts)) == 3
    assert np.linalg.matrix_rank(np.c_[textbook, count_spline(counts)], tol=1e-8) == 4
    assert count_spline(np.full(5, 7)).shape == (5, 0)


def test_hazard_ratios_are_scikit_survivals_and_need_an_event():
    cohort = simulated("planted gene", 0, 200)[0]
    labels = cohort.mutations["G00"].astype(str)
    labels[cohort.patients[~cohort.outcome["event"]][:3]] = "alive"
    ratios = pd.DataFrame(hazard_ratios(cohort.outcome, labels)).set_index("subtype")
    kept = (labels != "alive").to_numpy()
    expected = CoxPHSurvivalAnalysis().fit(cohort.mutations[["G00"]][kept], cohort.y[kept]).coef_[0]
    assert list(ratios["hazard_ratio"]) == pytest.approx([1, np.exp(expected), 0], rel=1e-5)
    error = np.log(ratios.loc["1", "high"] / ratios.loc["1", "low"]) / 3.92
    assert error == pytest.approx(np.sqrt((1 / ratios["events"][:2]).sum()), rel=0.1)


def pacs(values, **columns):
    where = {"representation": "raw", "variant": "default", "clusters": range(2, 2 + len(values))}
    return pd.DataFrame(where | {"pac": values, "clarity": 1 - np.array(values), "degenerate": False} | columns)


def test_reported_solution_is_furthest_below_its_nulls_and_never_degenerate():
    rows = pacs([0.0, 0.1, 0.3, 0.3], degenerate=[True, False, False, False])
    assert reported(rows.join(against_nulls(rows, rows[:0])).assign(clarity=[0.9, 0.2, 0.4, 0.5])) == 3
    assert reported(rows.join(against_nulls(rows, pacs([0.9, 0.2, 0.6, 0.6], draw=1)))) == 2
    assert reported(rows.assign(degenerate=True, null_pac=np.nan)) is None


def test_stability_test_allows_for_picking_the_widest_gap():
    random, found = np.random.default_rng(0), []
    nulls = pd.concat([pacs(np.zeros(5), draw=draw) for draw in range(19)])
    for _ in range(100):
        tests = against_nulls(pacs(random.random(5)), nulls.assign(pac=random.random(95)))
        found.append(tests["p_stability"].min() <= 0.05)
    assert np.mean(found) <= 0.1
    assert against_nulls(pacs([0.5, 0, 0.5, 0.5, 0.5]), nulls.assign(pac=0.5))["p_stability"][1] == 0.05


def judged(cohort, *solutions):
    """Each solution is its labels and the columns that set it apart."""
    usual = {"cohort": "A", "representation": "raw", "variant": "default", "network": "none", "randomisation": "none"}
    usual |= {
        "draw": 0,
        "clusterer": "nmf",
        "clusters": 2,
        "pac": 0.1,
        "clarity": 0.5,
        "degenerate": False,
        "logrank_chi2": 9.0,
    }
    clustering = pd.DataFrame([usual | own for _, own in solutions])
    members = [labels.astype(str).rename("subtype").reset_index().assign(**usual | own) for labels, own in solutions]
    nulls = clustering[:1].assign(randomisation="null_cohort", pac=0.5)
    clustering = pd.concat([clustering, nulls], ignore_index=True).assign(listed_variant=lambda rows: rows["variant"])
    clustering["tuned"] = clustering["variant"] == "tuned_on_survival"
    tables = judge_subtypes(iter([("A", cohort)]), clustering, pd.concat(members), PLAN, 0)
    survival = judge_survival(pd.DataFrame(columns=["cohort"]), {}, PLAN)
    said = verdicts(survival["leaderboard"], survival["comparisons"], tables["subtype_tests"], tables["subtype_priors"])
    return tables, " ".join(said["sentence"])


def test_a_driver_adds_to_the_count_but_tuning_on_survival_earns_nothing():
    cohort = simulated("planted gene", 0, 300)[0]
    driver, passenger = cohort.mutations["G00"], cohort.mutations["G01"]
    draw = passenger, {"randomisation": "labels", "draw": 1, "logrank_chi2": 1.0}
    others = (driver, {"variant": "tuned_on_survival"}), (driver, {"representation": "nsqn"})
    tables, said = judged(cohort, (driver, {}), *others, draw)
    tests = tables["subtype_tests"]
    assert list(tests["beyond_clinical"]) == [True, False, True] and np.isnan(tests["p_permutation"][1])
    assert list(tables["subtype_agreement"]["ari"]) == [1]
    assert tables["subtype_priors"][["draws", "p", "shown"]].to_numpy().tolist() == [[1, 0.5, False]]
    assert "add to mutation count and clinical data in A (Raw and NSQN)" in said and "19 null cohorts" in said


def test_halves_of_the_count_differ_in_survival_but_add_nothing():
    cohort = simulated("count", 0, 300)[0]
    counts = cohort.mutations.sum(axis=1)
    _, said = judged(cohort, (counts > counts.median(), {}))
    assert "are shown to differ in survival" in said and "None of them is shown to add to mutation count." in said


def test_subtypes_without_an_outcome_or_all_degenerate_get_no_test():
    whole = simulated("nothing", 0, 40)[0]
    tables, said = judged(Cohort(whole.patients, whole.layers), (whole.mutations["G01"], {}))
    assert "not tested against survival" in said
    assert len(reported_solutions(tables["subtype_tests"]).axes) == 2
    assert "No method reports subtypes" in judged(whole, (whole.mutations["G01"], {"degenerate": True}))[1]


def test_replication_and_known_subtypes_are_scored_on_their_own_patients(simulated_cohort):
    cohort = replace(simulated_cohort, known_subtypes="true_subtype")
    truth = cohort.annotations["true_subtype"]
    noise = truth.sample(frac=1, random_state=0).set_axis(truth.index)
    half, other = {"randomisation": "half", "draw": 1}, {"representation": "nsqn"}
    solutions = [(truth, {}), (noise[::2], half), (noise, other), (truth[::2], half | other)]
    tests = judged(cohort, *solutions)[0]["subtype_tests"].set_index("representation")
    assert tests["known_ami"].tolist() == pytest.approx([1, adjusted_mutual_info_score(truth, noise)])
    assert tests["replicates"].tolist() == [False, True]
    assert tests["replication_patients"].tolist() == [truth[::2].index.isin(cohort.outcome.index).sum()] * 2


def test_clarity_is_agreement_beyond_chance_and_finds_planted_groups():
    random = np.random.default_rng(0)
    lopsided = (random.random((200, 90)) < 0.05).astype(int)
    assert ambiguous_share(consensus_matrix(lopsided)) == 0 and clarity(consensus_matrix(lopsided)) < 0.02
    same = np.tile(np.arange(90) % 3, (5, 1))
    assert clarity(consensus_matrix(same)) == pytest.approx((60 / 89) ** 0.25)
    for groups in 2, 3, 5:
        points = 4 * np.eye(10)[np.arange(150) % groups] + random.normal(0, 0.7, (150, 10))
        found = find_consensus(KMeansClusterer(points), range(2, 9), 30, 0, column_share=1)
        assert max(found, key=lambda key: clarity(found[key].matrix)) == ("kmeans", groups)
