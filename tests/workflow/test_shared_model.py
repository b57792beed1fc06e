"""A study whose first model is `count_ridge`, from its jobs to its verdicts and saved models."""

import numpy as np
import pandas as pd
import pytest

from mutbench import load_models, read_cohort, score_patients
from mutbench.paths import ROOT
from tests.workflow.project import COHORT, SMALL_STUDY, Project

OWN = {
    "name": "own",
    "transformer": f"{ROOT}/docs/examples/my_method.py:NeighbourhoodBurden",
    "grid": {"genes": [5, 9]},
}
ON_SURVIVAL = [{"name": "burden"}, {"name": "raw"}, {"name": "pathways", "gene_sets": "sets.tsv"}, OWN]
STUDY = SMALL_STUDY | {
    "cohorts": [COHORT | {"known_subtypes": "true_subtype", "covariates": ["age", "stage"]}],
    "representations": [*(each | {"tasks": ["survival"]} for each in ON_SURVIVAL), "nsqn", "mutbench"],
    "survival": SMALL_STUDY["survival"] | {"models": ["count_ridge"]},
    "clustering": SMALL_STUDY["clustering"] | {"replication": True},
    "papers": {},
}


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("contest")).with_data(patients=160).with_study(STUDY)
    calls = pd.read_table(project.folder / "data/mutations.maf")
    calls["t_vaf"] = np.random.default_rng(0).random(len(calls)).round(2)
    calls.to_csv(project.folder / "data/mutations.maf", sep="\t", index=False)
    sets = pd.DataFrame({"pathway": ["one", "two"] * 10, "gene": calls["Hugo_Symbol"].unique()[:20]})
    sets.to_csv(project.folder / "sets.tsv", sep="\t", index=False)
    project.run("results/small/tables/verdicts.tsv", "results/small/models/A.npz")
    return project


def test_every_representation_runs_beside_the_count_and_again_with_the_covariates(contest):
    features = contest.table("coefficients").groupby(["representation", "variant"])["feature"].agg(set)
    twice = ["mutbench", "nsqn", "own", "pathways", "raw"]
    assert sorted(features.xs("with_clinical", level=1).index) == twice
    assert sorted(features.xs("default", level=1).index) == ["burden", "clinical", *twice]
    for (name, variant), names in features.items():
        assert "burden" in names and ("age" in names) == (variant == "with_clinical" or name == "clinical")
    assert {"one", "two"} <= features["pathways", "default"] and "purity" in features["mutbench", "default"]
    assert contest.table("survival").query("representation == 'own'")["parameters"].str.contains("genes").all()


def test_the_verdicts_answer_each_question(contest):
    answers = contest.table("verdicts").groupby("question")["sentence"].agg(" ".join)
    assert "better than mutation count." in answers["Do mutations say more than their count?"]
    assert "add to mutation count and clinical data" in answers["Do they add to clinical data?"]
    assert "NSQN" in answers["Does the network add to the same genes without it?"]
    assert "in the other half" in answers["Do mutations define subtypes?"]
    assert "closest to the known subtypes" in answers["Do mutations define subtypes?"]
    assert set(contest.table("clustering")["randomisation"]) == {"none"}


def test_saved_models_give_their_training_patients_the_same_risks(contest):
    saved = load_models(contest.results / "models" / "A.npz")
    assert {entry.representation for entry in saved.entries} == {"burden", "raw", "pathways", "nsqn", "mutbench"}
    cohort = read_cohort(contest.folder / "data/mutations.maf").select(saved.with_outcome)
    scored, blind = (score_patients(saved, given) for given in (cohort, cohort.mutations))
    for entry in saved.entries:
        assert np.allclose(
            scored["risk"][scored["representation"] == entry.representation], entry.models[0].risks, atol=1e-4
        )
    told = blind["use"].str.contains("allele fractions")
    assert told.equals(blind["representation"] == "mutbench") and not scored["use"].str.contains("allele").any()
    assert told.equals(blind["risk"] != scored["risk"])
