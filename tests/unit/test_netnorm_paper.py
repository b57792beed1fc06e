import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, false_discovery_control, wilcoxon
from sksurv.compare import compare_survival
from sksurv.metrics import concordance_index_censored

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.io.source import Source
from mutbench.loading import load
from mutbench.papers.netnorm.analyses import genes, metapatients
from mutbench.papers.netnorm.analyses.concordance import averaged_risks, draw_tests, fold_concordances
from mutbench.papers.netnorm.analyses.genes import Normalised
from mutbench.papers.netnorm.analyses.metapatients import lateness_p, read_replication_times
from mutbench.papers.netnorm.analyses.subtypes import beside_draws, beyond_clinical
from mutbench.papers.netnorm.claims import CHECKS, judged
from mutbench.papers.netnorm.declaration import ANALYSES, FIGURES, JUDGED
from mutbench.papers.netnorm.figures.subtypes import subsample_remark
from mutbench.results.inputs import AnalysisInputs
from mutbench.results.jobs import AnalysisJob


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def normalised(simulated_cohort, simulated_network):
    return Normalised.of(simulated_cohort.with_survival(), simulated_network, 12)


@pytest.mark.parametrize("analysis", ANALYSES[1:], ids=lambda analysis: analysis.name)
def test_skipped_jobs_give_every_table_with_its_columns(analysis, monkeypatch):
    monkeypatch.setattr("mutbench.results.inputs.load_cohort", lambda *_: Cohort(pd.Index([]), {}))
    empty = {key: {} for key in ["outputs", "settings", "network_files", "tables", "files"]}
    empty |= dict.fromkeys(["loaded", "networks", "survival_jobs", "clustering_jobs", "grid"], ())
    files = {"cohort_files": {"A": {"clinical": "unread"}}, "result_files": {"survival": [], "clustering": []}}
    job = AnalysisJob(name="", function="", seed=0, simulated=True, cohorts=["A"], **files, **empty)
    tables = load(analysis.function)(AnalysisInputs(job, dict.fromkeys(job.inputs, "unread")))
    assert set(tables) == set(analysis.tables)
    assert all(len(table.columns) for table in tables.values())
    if analysis.name == "published":
        assert set(tables["published"]["held"]) == {"untested"}
    else:
        assert all(table.empty for table in tables.values())


def test_the_main_figures_need_no_controls_or_draws():
    tables = {
        table for figure in FIGURES if figure.name in ("table1", "fig2", "fig7") for table in figure.arguments.values()
    }
    read = [each for analysis in ANALYSES if tables & set(analysis.tables) for each in analysis.results]
    assert {(*each.variants, each.randomised) for each in read} == {("default", "no")}


def test_every_claim_reads_a_declared_table():
    assert {claim.table for claim in CHECKS} <= set(JUDGED)


@pytest.mark.parametrize(
    ("medians", "held"),
    [
        ({"LUAD": 0.7, "SKCM": 0.7}, "yes"),
        ({"LUAD": 0.7, "SKCM": 0.5}, "partly"),
        ({"LUAD": 0.7}, "partly"),
        ({"LUAD": 0.5, "OTHER": 0.7}, "no"),
        ({"OTHER": 0.7}, "untested"),
    ],
)
def test_a_claim_is_judged_in_the_cohorts_that_it_names(medians, held):
    claim = next(claim for claim in CHECKS if claim.table == "concordance")
    scores = pd.DataFrame({"cohort": list(medians), "representation": "netnorm", "c_index": medians.values()})
    assert judged(claim, scores).held == held


@pytest.mark.parametrize("spread", [50, 0])
def test_risks_are_standardised_on_training_patients_and_averaged(simulated_cohort, random, spread):
    cohort = simulated_cohort.with_survival()
    held_out = np.arange(len(cohort.patients)) % 3 == 0
    risks = {"clinical": random.normal(size=len(held_out)), "raw": spread * random.normal(size=len(held_out)) + 0.1}
    risks["clinical"][held_out] *= 5
    fold = {"cohort": "A", "variant": "default", "network": "n", "repeat": 1, "fold": 1, "held_out": held_out}
    tables = [fold | {"representation": name, "patient": cohort.patients, "risk": risk} for name, risk in risks.items()]
    predictions = pd.concat(map(pd.DataFrame, tables)).sample(frac=1, random_state=0).reset_index(drop=True)
    expected = sum(risk / risk[~held_out].std() for risk in risks.values() if np.ptp(risk))
    y = cohort.y[held_out]
    found = fold_concordances(cohort, averaged_risks(predictions))["c_index"].item()
    assert found == pytest.approx(concordance_index_censored(y["event"], y["time"], expected[held_out])[0])


def test_only_draws_that_are_worse_count_as_beaten(random):
    real = random.uniform(0.5, 0.7, 20)
    draws = [real, *(real + shift + random.normal(0, 0.01, 20) for shift in (-0.1, 0.1, 0))]
    job = {"cohort": "A", "representation": "netnorm", "repeat": 1, "fold": range(20)}
    scores = pd.concat(
        pd.DataFrame(job | {"randomisation": "labels" if draw else "none", "draw": draw, "c_index": values})
        for draw, values in enumerate(draws)
    )
    tests = draw_tests(scores)
    assert list(tests["beaten"]) == [True, False, False]
    assert np.allclose(tests["q"], false_discovery_control([wilcoxon(real - each).pvalue for each in draws[1:]]))


def test_draws_are_counted_without_degenerate_ones_and_fewer_subsamples_are_told():
    job = {"cohort": "A", "representation": "netnorm", "variant": "tuned_on_survival", "clusters": 2}
    rows = {"randomisation": ["none", *["labels"] * 3], "logrank_chi2": [5, 1, 9, 2], "degenerate": [0, 0, 0, 1]}
    table = beside_draws(pd.DataFrame(job | rows | {"subsamples": [1000, 100, 100, 100]}))
    assert list(table.loc[0, ["draws", "draws_below", "saw_outcome"]]) == [2, 1, True]
    assert "100 subsamples, fewer than the real network's 1,000" in subsample_remark(table)
    assert subsample_remark(table.assign(subsamples=1000)) == ""


def test_frequent_genes_are_in_half_of_the_folds_and_their_counts_add_up(normalised):
    first, second = normalised.network.genes[:2]
    coefficients = pd.DataFrame({"feature": [first] * 5 + [second] * 4, "coefficient": 1.0})
    assert list(genes.frequent_genes(normalised, coefficients, 10)["gene"]) == [first]
    counts = normalised.by_gene().sum()
    assert counts["proxy"] == np.maximum(12 - normalised.counts, 0).sum()
    assert counts["removed"] == np.maximum(normalised.counts - 12, 0).sum() > 0


def test_proxies_are_dealt_as_numpy_draws_without_replacement(random):
    weights = np.array([0, 1, 2, 4, 9])
    dealt = genes.dealt(weights, 2, 4000, random)
    slow = [random.choice(5, 2, replace=False, p=weights / weights.sum()) for _ in range(4000)]
    assert (dealt.sum(axis=1) == 2).all()
    assert not dealt[:, 0].any()
    assert np.allclose(dealt.mean(axis=0), np.bincount(np.ravel(slow)) / 4000, atol=0.04)


def test_a_proxy_gene_is_tested_as_scikit_survival_would(normalised, random):
    gene = normalised.by_gene()["proxy"].idxmax()
    marked = normalised.after[:, normalised.network.genes.get_loc(gene)]
    burden_p, chi2, p, _, null_p = genes.proxy_tests(normalised, gene, 50, random)
    assert (chi2, p) == pytest.approx(compare_survival(normalised.cohort.y, marked))
    assert burden_p < 0.05
    assert 1 / 51 <= null_p <= 1


def test_mutated_neighbours_and_their_line(normalised):
    gene = normalised.by_gene()["proxy"].idxmax()
    table = genes.neighbourhood_burden(normalised, gene)
    product = normalised.before @ normalised.network.adjacency.toarray()
    assert list(table["mutated_neighbours"]) == list(
        product[normalised.counts < 12, normalised.network.genes.get_loc(gene)]
    )
    line = np.polyfit(table["mutations"], table["mutated_neighbours"], 1)
    assert np.allclose(table["expected"], np.polyval(line, table["mutations"]))
    with pytest.raises(InputError, match="not in the network"):
        genes.neighbourhood_burden(normalised, "ABSENT")


def test_metapatients_follow_their_subtypes(random):
    names = pd.Index([f"G{number:02}" for number in range(30)])
    block = np.repeat(range(3), 20)
    after = (block[:, None] == np.arange(30) // 10) & (random.random((60, 30)) < 0.9)
    planted = Normalised(None, Network.from_edges(names[:-1], names[1:]), 9, after, after)
    weights = metapatients.metapatients(planted, pd.Series(np.array(["2", "3", "1"])[block]), 3)
    assert list(weights.idxmax()) == ["2"] * 10 + ["3"] * 10 + ["1"] * 10
    clusters = metapatients.gene_clusters(weights, 900, 3)
    assert list(clusters) == [1] * 10 + [2] * 10 + [3] * 10
    assert clusters.groupby(names.get_indexer(clusters.index) // 10).nunique().eq(1).all()


def test_contributions_add_up_to_chi_square():
    table = pd.DataFrame({"inside": [30, 5, 0], "outside": [100, 120, 0]})
    parts, p = metapatients.uneven_mutations(table)
    expected = chi2_contingency(table[:2], correction=False)
    assert (parts["contribution"].abs().sum(), p) == pytest.approx((expected.statistic, expected.pvalue))
    assert parts["contribution"][0] > 0 > parts["contribution"][1]
    assert np.isnan(metapatients.uneven_mutations(table.assign(inside=0))[1])


def test_a_dense_subgraph_takes_genes_joined_to_nine_in_ten():
    members = [f"M{number}" for number in range(10)]
    network = Network.from_edges(["in"] * 9 + ["out"] * 8, members[:9] + members[:8], members)
    found = metapatients.dense_subgraph(network, network.genes.get_indexer(members))
    assert list(network.genes[found]) == [*members, "in"]


def test_replication_times_are_read_and_late_genes_found(tmp_path, random):
    path = tmp_path / "times.tsv"
    path.write_text("gene\treptime\nX\tNaN\n" + "".join(f"G{time:03}\t{time}\n" for time in range(200)))
    times = read_replication_times(Source(path, "times"))
    assert list(times) == list(range(200))
    assert lateness_p(times[-9:], times, 99, random) == 0.01
    assert lateness_p(times[:9], times, 99, random) == 1
    assert np.isnan(lateness_p(times.reindex(["X"]), times, 99, random))
    path.write_text("gene\tlength\nA\t1\n")
    with pytest.raises(InputError, match="no replication_time column"):
        read_replication_times(Source(path, "times"))


def test_subtypes_beyond_clinical_data(simulated_cohort):
    cohort = simulated_cohort.with_survival()
    early = (cohort.outcome["time"] < cohort.outcome["time"].median()).astype(str)
    assert beyond_clinical(cohort, early)[-1] < 1e-6
    known = Cohort(cohort.patients, {}, cohort.outcome, early.to_frame("early"))
    assert beyond_clinical(known, early)[-2] == 0
    assert beyond_clinical(Cohort(cohort.patients, {}, cohort.outcome), early) is None
