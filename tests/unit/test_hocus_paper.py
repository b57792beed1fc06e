"""The HOCUS paper's analyses. All data here are simulated, whatever a cohort is called."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.metrics import adjusted_rand_score
from sksurv.compare import compare_survival

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.data.simulation import Simulation
from mutbench.errors import InputError
from mutbench.overview.composition import band_numbers, bands
from mutbench.papers.hocus.analyses.clusters import associated_genes, strongest_edges, three_views
from mutbench.papers.hocus.analyses.kernels import alignment_test, closeness, conditional_densities
from mutbench.representations.shared.similarities import kernel_alignment
from mutbench.seeds import stream
from mutbench.statistics.prognosis import subtype_survival
from tests.in_process import PaperRun, awkward_cohorts

SIMULATION = Simulation(patients=90, genes=160, passengers=3, drivers=16, effect=1.5)
CLUSTERING = {"tasks": ["clustering"], "networks": ["none"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hocus")
    SIMULATION.write(folder)
    SIMULATION.write_further_layers(folder)
    # The drivers of the subtype that lives longest take the names that the paper's claims look for.
    names = dict(zip(SIMULATION.gene_names[:2], ["TP53", "IDH1"], strict=True))
    SIMULATION.calls().replace(names).to_csv(folder / "renamed.maf", sep="\t", index=False)
    return folder


@pytest.fixture(scope="module")
def run(folder):
    files = {role: str(folder / f"{role}.tsv") for role in ("clinical", "expression", "copy_number")}
    study = {
        "cohorts": [{"name": "GBM", "mutations": str(folder / "renamed.maf"), **files}],
        "networks": [{"name": "simulated", "edges": str(folder / "network.sif")}],
        "representations": [
            {"name": "hocus", **CLUSTERING},
            {"name": "hocus", "variant": "pearson", "similarity": "pearson", "order": 1, **CLUSTERING},
            {"name": "hocus", "variant": "copy_number", "layer": "copy_number", "order": 2, **CLUSTERING},
            {"name": "burden", **CLUSTERING},
        ],
        "clustering": {"subsamples": 10, "clusters": [2, 3]},
        "papers": {"hocus": {"solutions": [{"cohort": "GBM", "order": 3, "clusters": 3}], "min_mutated": 3}},
    }
    return PaperRun(folder / "planted", study)


def labels_of(run, panel):
    return run.table("members").query("panel == @panel").set_index("patient")["subtype"]


def test_the_rule_finds_the_planted_subtypes_and_baselines_get_no_solution(run):
    solutions = run.table("solutions")
    assert set(solutions["variant"]) == {"default", "copy_number"}
    assert set(run.table("orders")["method"]) == {"hocus", "pearson", "burden"}
    row = solutions.query("variant == 'default' and chosen_by == 'rule'").squeeze()
    labels, cohort = labels_of(run, row["panel"]), run.cohorts["GBM"]
    assert adjusted_rand_score(SIMULATION.subtypes, labels[SIMULATION.patient_names]) == 1
    assert row["p"] == pytest.approx(compare_survival(cohort.y, labels[cohort.outcome.index])[1])


def test_the_poorest_cluster_overexpresses_its_planted_pathway(run):
    genes = run.table("subnetwork_genes")
    first = genes[genes["panel"] == genes["panel"].iloc[0]]
    assert set(first.nlargest(15, "statistic")["gene"]) <= set(SIMULATION.gene_names[SIMULATION.pathways == 2])


def test_the_map_keeps_clusters_apart(run):
    places = run.table("map")
    centres = places.groupby("subtype")[["x", "y"]].mean()
    distances = np.linalg.norm(places[["x", "y"]].to_numpy()[:, None] - centres.to_numpy(), axis=2)
    assert (centres.index[distances.argmin(axis=1)] == places["subtype"]).mean() > 0.95


def test_claims_are_judged_from_the_results_and_only_for_the_papers_cohorts(run):
    published = run.table("published").set_index("claim")
    assert published["held"]["GBM: size of the data"] == "no"
    assert published["held"]["GBM: number of clusters"] == "yes"
    assert published["held"]["GBM: the TP53 cluster survives best"] == "yes"
    others = published[~published.index.str.match("GBM[:,]")]
    assert set(others["held"]) == {"untested"}
    assert others["ours"].isna().all()


def test_every_figure_without_images_is_drawn(run):
    expected = {"choice", "fig2", "fig3", "fig6", "figs2", "figs8", "figs9", "figs10", "tables1", "tables2"}
    assert set(run.figures()) == expected


@pytest.mark.parametrize(
    ("analysis", "settings", "message"),
    [
        ("solutions", {"solutions": [{"cohort": "GBM", "order": 3, "clusters": 7}]}, "order 3 with 7 clusters"),
        ("map", {"map_genes": ["TP53", "NOWHERE"]}, "NOWHERE"),
    ],
)
def test_settings_that_name_nothing_are_refused(run, analysis, settings, message):
    with pytest.raises(InputError, match=message):
        run.analyse(run.job(analysis), **settings)


def test_awkward_cohorts_give_tables_and_the_pooled_one_is_mapped(folder):
    study = {
        "cohorts": [*awkward_cohorts(folder, SIMULATION), {"name": "ALL", "pool": ["007", "EQUAL"]}],
        "representations": [{"name": "hocus", "order": [1, 2], **CLUSTERING}],
        "clustering": {"subsamples": 4, "clusters": [2]},
        "papers": {"hocus": {}},
    }
    run = PaperRun(folder / "awkward", study)
    assert list(run.table("solutions")["cohort"]) == ["007", "EQUAL", "ALL"]
    assert run.table("map")["cohort"].value_counts().to_dict() == {"007": 12, "EQUAL": 12}
    assert set(run.table("published")["held"]) == {"untested"}
    assert {"choice", "figs8", "figs9", "tables2"} <= set(run.figures())


def test_a_study_whose_jobs_are_all_skipped_has_empty_tables(folder):
    study = {
        "cohorts": [awkward_cohorts(folder, SIMULATION)[1]],
        "representations": [{"name": "hocus", **CLUSTERING}],
        "papers": {"hocus": {}},
    }
    run = PaperRun(folder / "skipped", study)
    assert run.table("orders").empty
    assert "silhouette" in run.table("orders")
    assert run.figures() == {}


def test_gene_tests_equal_scipys_and_leave_out_rare_and_constant_genes():
    random = np.random.default_rng(0)
    mutations = pd.DataFrame(
        (random.random((400, 6)) < [0.005, 0.1, 0.3, 0.6, 0.9, 1]).astype(np.int16), columns=[*"abcdef"]
    )
    labels = pd.Series(random.choice([*"123"], 400))
    genes = associated_genes(mutations, labels, 10)
    assert set(genes["gene"]) == {*"bcde"}
    for row in genes.itertuples():
        expected = chi2_contingency(pd.crosstab(labels == row.subtype, mutations[row.gene]), correction=False)
        assert (row.chi2, row.p) == pytest.approx((expected.statistic, expected.pvalue))
    assert genes.groupby("subtype")["chi2"].is_monotonic_decreasing.all()


def test_alignment_is_significant_for_related_times_only():
    times = np.random.default_rng(0).exponential(size=40)
    assert alignment_test(closeness(times), times, 0) == pytest.approx((1, 1 / 200))
    alignment, p = alignment_test(closeness(np.random.default_rng(1).random(40)) + np.eye(40), times, 0)
    assert alignment > 0.1
    assert p > 0.05


def test_densities_split_all_pairs_and_the_most_similar_differ_least():
    times = np.random.default_rng(0).exponential(size=25)
    densities = conditional_densities(closeness(times), times)
    by_band = densities.groupby("band")
    assert list(by_band["pairs"].first()) == [60] * 5
    assert list(by_band["share"].sum()) == pytest.approx([1] * 5)
    assert (densities["share"] * densities["difference"]).groupby(densities["band"]).sum().is_monotonic_decreasing


def test_tied_values_share_a_band():
    values = pd.Series([0] * 8 + [1, 15])
    assert list(bands(values, 5)) == ["0"] * 8 + ["1 to 15"] * 2
    assert list(band_numbers(pd.Series(range(6)), 3)) == [1, 1, 2, 2, 3, 3]


def test_views_follow_the_atlas_however_the_axes_are_stored():
    volumes = np.random.default_rng(0).random((6, 4, 3, 5)) < 0.3
    labels = pd.Series([*"111222"])

    def views(stored, affine):
        masks = pd.DataFrame(stored.reshape(6, -1).astype(np.uint8))
        masks.attrs = {"shape": stored.shape[1:], "affine": affine}
        return three_views(masks, labels)

    plain = views(volumes, np.diag([1.0, 2, 3, 1]))
    turned = views(volumes[:, ::-1].transpose(0, 3, 1, 2), [[0, -1.0, 0, 3], [0, 0, 2, 0], [3, 0, 0, 0], [0, 0, 0, 1]])
    pd.testing.assert_frame_equal(plain, turned)
    coronal = plain.query("view == 'coronal' and subtype == '2'").pivot(index="x", columns="y", values="with_tumour")
    np.testing.assert_array_equal(coronal, volumes[3:].sum(axis=0).max(axis=1))


def test_the_subnetwork_keeps_the_edges_whose_weaker_end_is_strongest():
    network = Network.from_positions(pd.Index([*"abcdef"]), np.array([0, 1, 3, 4]), np.array([1, 2, 4, 5]))
    edges = strongest_edges(network, pd.Series({"a": 9, "b": 2, "d": 5, "e": 4, "f": 3}), "", most=3)
    assert edges[["first", "second"]].to_numpy().tolist() == [["d", "e"], ["e", "f"]]


def test_subtypes_are_ranked_by_hazard_without_the_tiny_ones():
    labels = pd.Series([*"11111", *"22222", *"33333", "4"])
    years = np.array([1, 2, 3, 4, 6, 2.5, 4.5, 7, 8, 9, 1, 1, 2, 2, 3, 0.1])
    outcome = pd.DataFrame({"entry": 0.0, "time": years * 365.25, "event": labels != "3"})
    table = subtype_survival(Cohort(labels.index, {}, outcome), labels)
    assert list(table["subtype"]) == ["3", "2", "1"]
    np.testing.assert_allclose(table["median_survival"], [np.nan, 7, 3])
    np.testing.assert_allclose(table["five_year_survival"], [np.nan, 0.6, 0.2])


def test_the_alignment_test_counts_the_shuffles_that_align_as_well():
    random, shuffles = np.random.default_rng(0), stream(0, "co-survival")
    times, similarity = random.exponential(size=25), np.corrcoef(random.normal(size=(25, 6)))
    alignment, p = alignment_test(similarity, times, 0)
    shuffled = [kernel_alignment(similarity, closeness(shuffles.permutation(times))) for _ in range(199)]
    assert p == pytest.approx((1 + sum(each >= alignment for each in shuffled)) / 200)


@pytest.mark.parametrize("similarity", [np.eye(25), np.ones((25, 25))], ids=["nothing shared", "all the same"])
def test_equally_similar_patients_tie_with_every_shuffle(similarity):
    assert alignment_test(similarity, np.random.default_rng(0).exponential(size=25), 0)[1] == 1
