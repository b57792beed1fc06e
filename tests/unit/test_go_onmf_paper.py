"""The GO-ONMF paper's analyses. All data here are simulated, whatever a cohort is called."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.stats import chi2_contingency
from sklearn.neighbors import NearestNeighbors

from mutbench.data.simulation import Simulation
from mutbench.errors import InputError
from mutbench.io.formats.gene_ontology import read_ontology
from mutbench.papers.go_onmf.analyses.search import nearest_others, search_accuracy
from mutbench.papers.go_onmf.analyses.subtypes import crossed
from mutbench.representations.gene_ontology import GOONMF
from tests.in_process import PaperRun, awkward_cohorts

SIMULATION = Simulation(patients=90, genes=160, passengers=3, drivers=16, effect=1.5)
TRUTH = pd.Series(SIMULATION.subtypes, SIMULATION.patient_names)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("go_onmf")
    SIMULATION.write(folder)
    SIMULATION.write_further_layers(folder)
    return folder


def paper_run(folder, name, cohorts, representations, **settings):
    study = {
        "cohorts": cohorts,
        "ontology": {"obo": str(folder / "ontology.obo"), "annotations": str(folder / "annotations.gaf")},
        "representations": [{"name": each, "tasks": ["clustering"]} for each in representations],
        "clustering": {"subsamples": 4, "clusters": [2, 3, 4]},
        "papers": {"go-onmf": {"search_patients": 50, **settings}},
    }
    return PaperRun(folder / name, study)


@pytest.fixture(scope="module")
def run(folder):
    cohort = {"name": "UCEC", "mutations": str(folder / "mutations.maf"), "clinical": str(folder / "clinical.tsv")}
    settings = {
        "subtypes": {"UCEC": 3},
        "merged_levels": {"grade": {"low": ["g1", "G2"]}},
        "search_features": {"UCEC": ["true_subtype", "sex"]},
        "search_components": 3,
        "queries": {"UCEC": "0007"},
    }
    return paper_run(folder, "planted", [cohort], ["raw", "go_onmf"], **settings)


def test_chi_square_is_that_of_the_crossed_and_merged_features(run):
    labels, clinical = run.table("members").set_index("patient")["subtype"], run.cohorts["UCEC"].annotations
    expected = chi2_contingency(pd.crosstab(labels, [clinical["histology"], clinical["grade"] == "G3"]))
    rows = run.table("associations").query("representation == 'go_onmf' and clusters == 3").set_index("table")
    assert rows["chi2"]["table4"] == pytest.approx(expected.statistic)
    assert rows["published"]["table4"] == 170.06
    assert np.isnan(rows["published"]["table5"])


def test_each_subtypes_top_terms_are_the_steps_of_its_pathway(run):
    members = run.table("members")
    planted = TRUTH[members["patient"]].groupby(members["subtype"].to_numpy()).median().astype(int)
    terms = run.table("top_terms").query("rank <= 4")
    assert len(terms) == 12
    assert all(row.name.startswith(f"simulated pathway {planted[row.subtype] + 1},") for row in terms.itertuples())


def test_the_extremes_are_the_planted_ones(run):
    extremes = run.table("extremes").query("representation == 'go_onmf'")
    assert TRUTH[extremes["patient"]].groupby(extremes["extreme"].to_numpy()).median().to_dict() == {"max": 0, "min": 2}


def test_the_example_is_the_nearest_other_patient_by_loadings(run, folder):
    ontology = read_ontology(folder / "ontology.obo", folder / "annotations.gaf")
    distances, rows = (
        NearestNeighbors(n_neighbors=1)
        .fit(GOONMF(ontology, n_components=3).fit_transform(run.cohorts["UCEC"]))
        .kneighbors()
    )
    example = run.table("examples").squeeze()
    assert (example["first"], example["second"]) == ("SIM-00007", TRUTH.index[rows[6, 0]])
    assert example["distance"] == pytest.approx(distances[6, 0], rel=1e-3)
    assert "true subtype" in example["same"]


def test_search_finds_the_planted_subtype_far_above_chance(run):
    row = run.table("accuracy").query("features == 'true_subtype' and representation == 'go_onmf' and neighbours == 10")
    assert row["accuracy"].item() > 95
    assert row["chance"].item() == pytest.approx(33, abs=2)
    assert run.table("speed").set_index("representation")["dimensions"].to_dict() == {
        "raw": run.cohorts["UCEC"].mutations.shape[1],
        "go_mp": 16,
        "go_onmf": 3,
    }


def test_claims_are_judged_from_the_results_and_only_for_the_papers_cohorts(run):
    held = run.table("published").set_index("claim")["held"]
    assert held["UCEC: GO-ONMF's chi-square for histology by grade, 3 and 4 subtypes"] == "no"
    assert held["UCEC: GO subtypes follow histology by grade better than NBS's"] == "untested"
    assert set(held[~held.index.str.startswith("UCEC")]) == {"untested"}


def test_every_table_and_figure_is_drawn(run):
    assert set(run.figures()) == {*(f"table{number}" for number in range(1, 6)), "fig2", "fig3", "fig4", "top_terms"}


@pytest.mark.parametrize(
    ("analysis", "settings", "message"),
    [
        ("subtypes", {"table5": {"BRCA": ["stage"]}}, "BRCA.* is not a cohort"),
        ("subtypes", {"table5": {"UCEC": ["er_status"]}}, "no value of .?er_status"),
        ("subtypes", {"subtypes": {"UCEC": 9}}, "9 subtypes"),
        ("search", {"queries": {"UCEC": "7"}}, "9 patients"),
    ],
)
def test_settings_that_name_nothing_are_refused(run, analysis, settings, message):
    with pytest.raises(InputError, match=message):
        run.analyse(run.job(analysis), **settings)


def test_awkward_cohorts_give_tables(folder):
    run = paper_run(folder, "awkward", awkward_cohorts(folder, SIMULATION), ["go_onmf"])
    assert list(run.table("examples")["cohort"]) == ["007", "EQUAL"]
    assert set(run.table("accuracy")["cohort"]) == {"EQUAL"}
    assert set(run.table("published")["held"]) == {"untested"}
    assert {"table1", "table2", "table3", "top_terms"} <= set(run.figures())


def test_a_study_whose_jobs_are_all_skipped_has_empty_tables(folder):
    run = paper_run(folder, "skipped", [awkward_cohorts(folder, SIMULATION)[1]], ["go_onmf"])
    assert run.table("associations").empty
    assert "chi2" in run.table("associations")
    assert run.figures() == {}


@pytest.mark.parametrize("threshold", [0.5, 0.75])
def test_accuracy_equals_a_plain_loop_among_patients_with_every_feature(threshold):
    random = np.random.default_rng(0)
    profiles, features = random.random((30, 3)), pd.DataFrame(random.choice([*"ab"], (30, 4)), dtype=object)
    features.iloc[:5, 2] = None
    table = search_accuracy({"dense": profiles, "sparse": sparse.csr_array(profiles)}, features, threshold)
    profiles, levels = profiles[5:], features[5:].to_numpy()
    for row in table.itertuples():
        found = NearestNeighbors(n_neighbors=row.neighbours).fit(profiles).kneighbors()[1]
        right = [np.mean(levels[one] == levels[other]) >= threshold for one in range(25) for other in found[one]]
        assert (row.patients, row.accuracy) == pytest.approx((25, 100 * np.mean(right)))
    assert len(table) == 4


def test_crossing_leaves_out_patients_that_lack_a_feature():
    features = pd.DataFrame({"histology": ["serous", None, "mixed"], "grade": ["G3", "G1", "G2"]})
    assert crossed(features, {"grade": {"high": ["G3"]}}).to_dict() == {0: "serous, high", 2: "mixed, G2"}


@pytest.mark.parametrize("patients", [2, 8, 30])
def test_neighbours_found_in_blocks_are_those_of_a_stable_sort(patients, monkeypatch):
    monkeypatch.setattr("mutbench.papers.go_onmf.analyses.search.QUERIES_AT_ONCE", 7)
    profiles = np.random.default_rng(0).integers(2, size=(patients, 3))
    distances = np.square(profiles[:, None] - profiles).sum(axis=2) + 99 * np.eye(patients)
    expected = np.argsort(distances, axis=1, kind="stable")[:, : min(10, patients - 1)]
    assert np.array_equal(nearest_others(profiles, 10), expected)


@pytest.mark.parametrize("known", [0, 1, 30])
def test_chance_is_the_agreement_of_all_pairs(known):
    random = np.random.default_rng(0)
    levels = random.choice([*"abc"], (known, 2))
    features = pd.DataFrame(levels, dtype=object).reindex(range(30))
    table = search_accuracy({"dense": random.random((30, 3))}, features, 0.5)
    agreeing = [(first == second).any() for first, second in combinations(levels, 2)]
    assert list(table["chance"]) == pytest.approx([100 * np.mean(agreeing)] * 2 if agreeing else [])
