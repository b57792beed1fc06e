"""The functional-mutations paper's analyses. All data here are simulated, whatever a cohort is called."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import dendrogram, linkage
from scipy.stats import fisher_exact, hypergeom

from mutbench.data.gene_sets import GeneSets
from mutbench.data.simulation import Simulation
from mutbench.errors import InputError
from mutbench.io.tidy import read_table, write_table
from mutbench.papers.functional.analyses.calls import Studied, branches, cooccurrence
from mutbench.papers.functional.analyses.terms import pick_pathways
from mutbench.papers.functional.declaration import PARAMETERS
from mutbench.papers.functional.figures.terms import fig5
from mutbench.representations.functional import Functional
from mutbench.representations.registry import METHODS
from mutbench.seeds import stream
from mutbench.study.outputs import PAPERS
from mutbench.study.validation import schema
from tests.in_process import PaperRun, awkward_cohorts

SIMULATION = Simulation(patients=120, genes=400, passengers=3, drivers=14)
PATHWAY = "Simulated pathway 1"
SETTINGS = {"neighbours": 15, "shuffles": 3}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("functional")
    SIMULATION.write(folder)
    SIMULATION.write_further_layers(folder)
    # A driver of the first subtype takes a name that the paper's claims look for.
    calls = SIMULATION.calls()
    driver = calls["Hugo_Symbol"][calls["Hugo_Symbol"].isin(SIMULATION.gene_names[:40])].mode()[0]
    calls.replace({driver: "TP53"}).to_csv(folder / "renamed.maf", sep="\t", index=False)
    return folder


def run_on(folder, name, cohorts, **settings):
    study = {
        "cohorts": [cohort | {"expression": str(folder / "expression.tsv")} for cohort in cohorts],
        "gene_sets": str(folder / "pathways.gmt"),
        "representations": [{"name": "functional", "tasks": []}],
        "papers": {"functional": settings},
    }
    return PaperRun(folder / name, study)


@pytest.fixture(scope="module")
def run(folder):
    named = {"class_genes": {"BRCA": "TP53"}, "pathways": {"BRCA": {"TP53": PATHWAY}}}
    return run_on(folder, "planted", [{"name": "BRCA", "mutations": str(folder / "renamed.maf")}], **SETTINGS, **named)


@pytest.fixture(scope="module")
def studied(run):
    return Studied.of("BRCA", run.cohorts["BRCA"], SETTINGS)


def test_the_paper_takes_exactly_the_representations_parameters():
    rules = schema(PAPERS["functional"] / "schema.yaml")["properties"]
    assert {name: rules[name] for name in PARAMETERS} == METHODS["functional"].parameters


def test_calls_without_the_patient_are_the_representations(run, studied):
    method, calls = Functional(neighbours=15), run.table("calls").query("functional_left_out")
    rows, columns = method.fit_transform(studied.cohort).nonzero()
    assert len(rows)
    assert set(zip(calls["patient"], calls["gene"], strict=True)) == set(
        zip(studied.cohort.patients[rows], method.features_[columns], strict=True)
    )


def test_a_shuffle_equals_starting_again_from_shuffled_expression(studied):
    cohort, expression = studied.cohort, studied.cohort.layer("expression")
    order = stream(0, "shuffled expression", 2).permutation(len(expression))
    shuffled = replace(
        cohort, layers={**cohort.layers, "expression": expression.iloc[order].set_axis(expression.index)}
    )
    expected = Studied.of("BRCA", shuffled, SETTINGS).neighbourhoods.tests()
    pd.testing.assert_frame_equal(studied.shuffled(0, 2).tests(), expected)


def test_counting_the_patient_inflates_the_null_and_planted_drivers_stand_above_it(run):
    counts, genes = run.table("counts").squeeze(), run.table("genes")
    assert counts["shuffled_left_out"] < counts["shuffled"] <= counts["shuffled_most"] < counts["functional"] / 2
    assert genes["shuffled"].sum() == pytest.approx(counts["shuffled"])
    assert set(genes["gene"].head(10)) <= {"TP53", *SIMULATION.gene_names[:120]}
    assert run.table("published").set_index("claim")["held"]["BRCA: calls reflect expression"] == "yes"


def test_variant_classes_equal_a_count_of_the_file(run, folder):
    maf = pd.read_table(folder / "renamed.maf").query("Hugo_Symbol == 'TP53'")
    carriers = run.table("calls").query("gene == 'TP53'")
    row = run.table("variant_classes").query("shown").iloc[0]
    patients = maf.loc[maf["Variant_Classification"] == row["variant_class"], "Tumor_Sample_Barcode"]
    counts = pd.crosstab(carriers["functional"], carriers["patient"].isin(patients))
    assert (row["functional_with"], row["other_with"]) == (counts.loc[True, True], counts.loc[False, True])
    assert row["p"] == pytest.approx(fisher_exact(counts).pvalue)


def test_a_patients_term_is_the_hypergeometric_test_of_its_neighbourhoods_genes(run, studied):
    row, mutations = run.table("patient_terms").iloc[0], studied.cohort.mutations
    near = np.argsort(-np.corrcoef(studied.cohort.layer("expression"))[mutations.index.get_loc(row["patient"])])[:15]
    known = mutations.drop(columns="TP53")
    listed = known.columns[known.iloc[near].any()]
    members = known.columns.intersection(SIMULATION.gene_names[SIMULATION.pathways + 1 == int(row["name"].split()[-1])])
    expected = hypergeom.sf(listed.isin(members).sum() - 1, known.shape[1], len(members), len(listed))
    assert row["p"] == pytest.approx(expected)


def test_exclusivity_counts_terms_and_mutations_of_the_pathways_other_genes(run, studied):
    table, mutations = run.table("exclusivity").set_index("measure"), studied.cohort.mutations
    carriers = run.table("calls").query("gene == 'TP53' and functional")["patient"]
    termed = run.table("patient_terms").query("name == @PATHWAY")["patient"]
    assert table.loc["term", "functional_with"] == carriers.isin(termed).sum() > 0
    partners = mutations.loc[carriers].filter(SIMULATION.gene_names[:40])
    assert table.loc["own_mutation", "functional_with"] == partners.any(axis=1).sum()


def test_cooccurrence_equals_a_loop_over_fisher_exact():
    called = pd.DataFrame(np.random.default_rng(0).random((80, 12)) < 0.15).add_prefix("g")
    called["once"] = called["alike"] = called.index == 0
    pairs = called.stack().rename_axis(["patient", "gene"])
    edges = dict(cooccurrence(pairs[pairs].reset_index(), 80, 0.2, "panel"))["cooccurrence"]
    expected = {}
    for first, second in combinations(sorted(called), 2):
        p = fisher_exact(pd.crosstab(called[first], called[second]), alternative="greater").pvalue
        if p < 0.2 and (called[first] & called[second]).sum() > 1:
            expected[first, second] = p
    assert expected
    assert edges.set_index(["first", "second"])["p"].to_dict() == pytest.approx(expected)


def test_branches_equal_scipys_dendrogram():
    tree = linkage(np.random.default_rng(0).random((25, 3)), "ward")
    drawn = dendrogram(tree, no_plot=True)
    expected = np.c_[(np.array(drawn["icoord"])[:, [0, 3]] - 5) / 10, np.array(drawn["dcoord"])[:, [0, 3, 1]]]
    np.testing.assert_allclose(branches(tree), expected[np.argsort(expected[:, -1])], atol=1e-4)


def test_a_picked_pathway_is_the_smallest_large_set_of_a_gene_with_both_kinds_of_carrier():
    sizes = {"tiny": 5, "fitting": 25, "broad": 60}
    sets = GeneSets.from_members({name: [f"g{number}" for number in range(size)] for name, size in sizes.items()})
    genes = pd.DataFrame({"gene": ["g0", "unknown", "g1", "g30"], "functional": [9, 5, 4, 3], "mutated": 9})
    assert pick_pathways(genes, sets) == {"g1": "fitting", "g30": "broad"}


def test_every_figure_draws(run):
    assert set(run.figures()) == {figure.name for figure in run.outputs.papers["functional"].figures}


@pytest.mark.parametrize(
    ("analysis", "settings"),
    [("calls", {"tree_genes": {"BRCA": "absent"}}), ("terms", {"pathways": {"BRCA": {"TP53": "absent"}}})],
)
def test_settings_that_name_nothing_are_refused(run, analysis, settings):
    with pytest.raises(InputError, match="'absent'"):
        run.analyse(run.job(analysis), **settings)


def test_awkward_cohorts_get_what_can_be_said_of_them(folder):
    run = run_on(folder, "awkward", awkward_cohorts(folder, SIMULATION), neighbours=4, shuffles=2)
    counts = run.table("counts").set_index("cohort")
    assert counts["skipped"].notna().to_dict() == {"007": False, "TINY": True, "EQUAL": False}
    assert counts.loc["EQUAL", "functional"] == 0
    assert run.table("variant_classes").empty
    assert set(run.table("published")["held"]) == {"untested"}
    assert {"counts", "fig1"} <= set(run.figures())


def test_a_study_whose_cohorts_are_all_too_small_has_empty_tables(folder):
    run = run_on(folder, "skipped", awkward_cohorts(folder, SIMULATION))
    assert run.table("calls").empty
    assert "p_counted" in run.table("calls")
    assert set(run.figures()) == {"counts"}


def test_gene_sets_named_by_numbers_are_drawn(tmp_path):
    terms = {"cohort": "A", "term": ["1", "02"], "name": ["1", "02"], "share": 0.5, "shuffled_share": 0.1}
    write_table(pd.DataFrame(terms), tmp_path / "terms.tsv")
    (axes,) = fig5(read_table(tmp_path / "terms.tsv")).axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["1", "02"]
