import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from mutbench.io.tidy import read_table, write_table
from tests.workflow.project import COHORT, SMALL_STUDY


def test_a_study_of_delayed_entry_and_a_response(project):
    clinical = read_table(project.folder / "data" / "clinical.tsv").set_index("patient")
    clinical["sequenced"] = clinical["time"] * np.random.default_rng(0).uniform(0, 0.5, len(clinical))
    clinical["benefit"] = (clinical["time"] > clinical["time"].quantile(0.3)).astype(int)
    write_table(clinical.reset_index(), project.folder / "data" / "clinical.tsv")
    cohorts = [COHORT | {"columns": {"entry": "sequenced"}}, COHORT | {"name": "B", "response": "benefit"}]
    survival = SMALL_STUDY["survival"] | {"models": ["svm", "forest"]}
    methods = [{"name": "raw", "tasks": ["survival"]}, "burden"]
    study = SMALL_STUDY | {"cohorts": cohorts, "representations": methods, "survival": survival}
    project.with_study(study | {"papers": {"netnorm": {"figures": ["table1"]}}}).run()

    scores = project.table("survival")
    assert scores.groupby("cohort")["model"].agg(set).tolist() == [{"svm"}, {"svm", "forest"}]
    assert scores[["uno_c_index", "brier"]].isna().all(axis=None)
    assert project.table("grid").query("cohort == 'A' and task == 'survival'")["reason"].str.contains("entry").all()
    fold = "cohort == 'B' and representation == 'burden' and model == 'svm' and fold == 1"
    risks = project.table("predictions").query(fold)
    auc = roc_auc_score(clinical["benefit"][risks["patient"]], risks["risk"])
    assert scores.query(fold)["c_index"].item() == pytest.approx(auc)
    assert project.table("cohorts")["events"][1] == (clinical["benefit"] == 0).sum()
    ratios = project.table("hazard_ratios").groupby("cohort")[["hazard_ratio", "odds_ratio"]].count() > 0
    assert ratios.to_numpy().tolist() == [[True, False], [False, True]]
    page = (project.results / "report.html").read_text(encoding="utf-8")
    assert "B is not pooled" in page and "In A, <strong>entry is delayed" in page
    assert "Which representation predicts the outcome best?" in page
    assert "This study's are for OS, benefit." in page
