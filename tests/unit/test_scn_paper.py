"""The SCN paper's analyses. All data here are simulated, whatever a cohort is called."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sksurv.compare import compare_survival
from sksurv.util import Surv

from mutbench import read_network
from mutbench.data.simulation import Simulation
from mutbench.errors import InputError
from mutbench.papers.scn.analyses.genes import defining_genes, gene_tables, overlap
from mutbench.representations.smoothed import NBS
from mutbench.results.inputs import AnalysisInputs
from tests.in_process import PaperRun, awkward_cohorts

SIMULATION = Simulation(patients=90, genes=160, passengers=3, drivers=12, effect=1.5)
QUICK = {"subsamples": 6, "clusters": [2, 3], "iterations": 40}
SCN = {"name": "scn", "tasks": ["clustering"], "clustering": {"clusterers": ["netnmf", "netnmf_hc"]}}
YEARS = 3


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scn")
    SIMULATION.write(folder)
    SIMULATION.write_further_layers(folder)
    return folder


def study(folder, cohorts, representations, **settings):
    return {
        "cohorts": cohorts,
        "networks": [
            {"name": "string", "edges": str(folder / "network.sif")},
            {"name": "coexpression", "representations": ["scn"]},
        ],
        "gene_sets": str(folder / "pathways.gmt"),
        "representations": representations,
        "clustering": QUICK,
        "papers": {"scn": {"permutations": 50, **settings}},
    }


@pytest.fixture(scope="module")
def run(folder):
    files = {role: str(folder / f"{role}.tsv") for role in ("clinical", "expression")}
    cohorts = [{"name": "UCEC", "mutations": str(folder / "mutations.maf"), **files}]
    others = [{"name": name, "tasks": ["clustering"]} for name in ("raw", "netnorm")]
    nbs = {"name": "nbs", "tasks": ["clustering"], "clustering": {"min_drawn_mutations": 1}}
    return PaperRun(folder / "planted", study(folder, cohorts, [*others, nbs, SCN], clusters={"UCEC": 3}, years=YEARS))


def inputs(run):
    job = run.job("genes")
    return AnalysisInputs(job, run.inputs(job))


def labels_of(run, row):
    return AnalysisInputs.labels(
        inputs(run).results("subtypes"), pd.Series({**row, "randomisation": "none", "draw": 0})
    )


def test_table_2_equals_scikit_survivals_and_scipys_tests(run):
    table, cohort = run.table("tests").query("in_table"), run.cohorts["UCEC"]
    assert len(table) == 5
    assert (cohort.outcome["event"] & (cohort.outcome["time"] > YEARS * 365.25)).any()
    for row in table.to_dict("records"):
        labels = labels_of(run, row)
        time, event = (cohort.outcome[column][labels.index] for column in ("time", "event"))
        cut = Surv.from_arrays(event & (time <= YEARS * 365.25), time.clip(upper=YEARS * 365.25))
        assert row["logrank_chi2"] == pytest.approx(compare_survival(cut, labels)[0])
        grades = pd.crosstab(labels, cohort.covariates["grade"])
        assert row["grade_p"] == pytest.approx(chi2_contingency(grades, correction=False).pvalue)
    assert run.table("curves")["time"].max() == YEARS


def test_published_values_stand_only_beside_the_papers_own_methods(run):
    beside = run.table("tests").dropna(subset="published_p").set_index(["network", "clusterer"])
    assert set(zip(beside["representation"], beside["clusters"], strict=True)) == {("scn", 3)}
    assert beside.loc[("coexpression", "netnmf_hc"), "published_p"] == 0.000314
    held = run.table("published").set_index("claim")["held"]
    assert held["UCEC, 3 subtypes: coexpression with netnmf_hc"] == "yes"
    assert held["UCEC, 3 subtypes: string with netnmf"] == "no"
    assert held["UCEC, 3 subtypes: humannet with netnmf"] == "untested"
    assert set(held[held.index.str.startswith(("OV", "LUAD"))]) == {"untested"}


def test_every_network_methods_defining_genes_are_the_planted_pathways(run):
    pathway = pd.Series(SIMULATION.pathways, SIMULATION.gene_names)
    planted = pd.Series(SIMULATION.subtypes, SIMULATION.patient_names)
    genes = run.table("subnetwork_genes")
    assert set(genes["label"]) == {"netnorm on string", "nbs on string", "scn on string", "scn on coexpression"}
    assert set(genes.loc[genes["featured"], "label"]) == {"scn on coexpression"}
    for _, own in genes.groupby("panel"):
        labels = labels_of(run, own.iloc[0])
        truth = planted[labels.index[labels == own["subtype"].iloc[0]]].mode()[0]
        assert (pathway[own["gene"].head(10)] == truth).all()
    best = run.table("enrichment").groupby("subtype")["name"].first()
    assert set(best) == {f"Simulated pathway {number}" for number in (1, 2, 3)}


def test_nbs_is_described_by_its_own_profiles(run, folder):
    first = run.table("defining_genes").query("representation == 'nbs'").iloc[0]
    labels, mutations = labels_of(run, first), run.cohorts["UCEC"].mutations
    method = NBS(read_network(folder / "network.sif"))
    values = method.fit_transform(mutations)[:, method.network.genes.get_loc(first["gene"])]
    inside, carriers = (labels == first["subtype"]).to_numpy(), mutations[first["gene"]]
    assert first["difference"] == pytest.approx(values[inside].mean() - values[~inside].mean(), rel=1e-4)
    assert first["mutated_inside"] == pytest.approx(carriers[inside].mean())
    assert first["mutated_outside"] == pytest.approx(carriers[~inside].mean())


def test_the_graphml_file_holds_the_networks_edges_among_the_genes(run, folder):
    graph = nx.parse_graphml(gene_tables(inputs(run))["subnetworks.graphml"])
    assert len(graph) == len(run.table("subnetwork_genes"))
    own = graph.subgraph(node for node, panel in graph.nodes("panel") if panel == "UCEC, nbs on string, subtype 1")
    names = dict(own.nodes("name"))
    pairs = pd.read_table(folder / "network.sif", header=None)[[0, 2]].to_numpy()
    expected = {frozenset(pair) for pair in pairs if len(set(pair) & set(names.values())) == 2}
    assert expected
    assert {frozenset((names[first], names[second])) for first, second in own.edges} == expected


def test_a_large_effect_ranks_above_a_faint_but_perfect_one():
    labels = pd.Series([*"12"] * 30)
    inside, random = (labels == "1").to_numpy(), np.random.default_rng(0)
    profiles = pd.DataFrame(random.random((60, 40)) / 100).add_prefix("noise")
    profiles["echo"], profiles["driver"] = inside / 1000, 1.0 * (inside & (np.arange(60) > 10))
    genes = defining_genes(profiles, profiles[["driver"]].astype(int), labels, 100, 0).query("subtype == '1'")
    assert (genes["gene"].iloc[0], genes["gene"].iloc[-1]) == ("driver", "echo")
    assert genes["auc"].iloc[-1] == 1 > genes["auc"].iloc[0]


def test_overlap_counts_each_gene_once():
    genes = pd.DataFrame({"subtype": [*"111223"], "gene": [*"abcadd"]})
    assert overlap(genes).to_numpy().tolist() == [["{1}", 2], ["{1,2}", 1], ["{2,3}", 1]]


def test_every_figure_draws(run):
    assert set(run.figures()) == {figure.name for figure in run.outputs.papers["scn"].figures}


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"clusters": {"UCEC": 5}}, "5 subtypes"), ({"clusters": {"OV": 3}}, "'OV'"), ({"method": "nsb"}, "'nsb'")],
)
def test_settings_that_name_nothing_are_refused(run, settings, message):
    with pytest.raises(InputError, match=message):
        run.analyse(run.job("clinical"), **settings)


def test_awkward_cohorts_get_what_can_be_said_of_them(folder):
    run = PaperRun(folder / "awkward", study(folder, awkward_cohorts(folder, SIMULATION), [SCN]))
    assert list(run.table("sizes")["cohort"]) == ["007", "TINY", "EQUAL"]
    assert run.table("tests").query("cohort == '007'")["logrank_p"].isna().tolist() == [True] * 4
    assert "EQUAL" not in set(run.table("defining_genes")["cohort"])
    assert set(run.table("published")["held"]) == {"untested"}
    assert {"table1", "table2", "fig6"} <= set(run.figures())


def test_a_study_whose_jobs_are_all_skipped_has_empty_tables(folder):
    run = PaperRun(folder / "skipped", study(folder, awkward_cohorts(folder, SIMULATION)[1:2], [SCN]))
    assert run.table("tests").empty
    assert "difference" in run.table("defining_genes")
    assert set(run.figures()) == {"table1"}
