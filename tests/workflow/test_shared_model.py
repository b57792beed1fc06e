"""A study whose first model is `count_ridge`, from its jobs to its verdicts and saved models."""

import numpy as np

from mutbench import load_models, score_patients
from mutbench.paths import ROOT
from tests.workflow.project import SMALL_STUDY


def test_every_kind_of_representation_runs_beside_the_count(project):
    own = {"name": "own", "transformer": f"{ROOT}/docs/examples/my_method.py:NeighbourhoodBurden"}
    listed = [
        {"name": "burden"},
        {"name": "clinical"},
        {"name": "nsqn"},
        {"name": "raw", "control": "with_clinical"},
        own,
    ]
    survival = SMALL_STUDY["survival"] | {"models": ["count_ridge"]}
    representations = [each | {"tasks": ["survival"]} for each in listed]
    project.with_study(SMALL_STUDY | {"representations": representations, "survival": survival})
    project.run("results/small/tables/verdicts.tsv", "results/small/models/A.npz")

    features = project.table("coefficients").groupby("representation")["feature"].agg(set)
    assert all("burden" in names for names in features) and len(features) == len(listed)
    assert "add to mutation count and clinical data" in " ".join(project.table("verdicts")["sentence"])
    saved = load_models(project.results / "models" / "A.npz")
    assert [entry.representation for entry in saved.entries] == ["burden", "nsqn"]
    risks = score_patients(saved, saved.mutations.loc[saved.with_outcome]).groupby("representation")["risk"]
    for entry in saved.entries:
        assert np.allclose(risks.get_group(entry.representation), entry.models[0].risks, atol=1e-4)
