"""A user's method as a command, and `compare`, each against the workflow's scores for the same method."""

import importlib.util
import json
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from mutbench import InputError, NetNorM, compare, read_cohort, read_network
from mutbench.paths import ROOT
from tests.workflow.project import COHORT, SMALL_STUDY, Project

EXAMPLES = ROOT / "docs" / "examples"
SPY = """
import pathlib, shutil, sys
folder = pathlib.Path(sys.argv[-1])
shutil.copytree(folder, pathlib.Path("seen") / folder.name)
for part in "train", "test":
    rows = (folder / f"{part}_mutations.tsv").read_text().splitlines()
    (folder / f"{part}_features.tsv").write_text("\\n".join(rows) + "\\n")
"""
OWN = {"name": "own", "transformer": f"{EXAMPLES}/my_method.py:NeighbourhoodBurden", "parameters": {"genes": 9}}
IN_R = {"name": "in_r", "command": f"Rscript {EXAMPLES}/my_method.R", "parameters": {"genes": 9}}
PROTOCOL = {"repeats": 1, "folds": 3, "inner_folds": 2, "models": ["count_ridge"]}
LISTED = [
    *("burden", "netnorm", OWN, {"name": "raw", "networks": ["none"]}),
    {"name": "spy", "command": f"{sys.executable} spy.py", "networks": ["none"]},
    {"name": "broken", "command": f"{sys.executable} -c 'raise SystemExit(\"no luck\")'"},
    *([IN_R] if shutil.which("Rscript") else []),
]
STUDY = SMALL_STUDY | {
    "cohorts": [COHORT | {"covariates": ["age"]}],
    "representations": LISTED,
    "survival": PROTOCOL,
    "clustering": {"cohorts": []},
    "randomisation": {"draws": 2, "representations": ["netnorm", "own"]},
}


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("yours")).with_data().with_study(STUDY)
    (project.folder / "spy.py").write_text(SPY)
    project.run("survival", "results/small/tables/grid.tsv")
    return project


@pytest.fixture(scope="module")
def data(ran):
    folder = ran.folder / "data"
    cohort = read_cohort(folder / "mutations.maf", folder / "clinical.tsv", covariates=["age"])
    return cohort, read_network(folder / "network.sif")


def risks(project, name):
    return project.table("predictions").query("representation == @name")["risk"].to_numpy()


def test_a_command_that_copies_its_input_scores_as_raw_and_sees_no_test_outcome(ran, data):
    variances = ran.table("survival").query("variant == 'default'").groupby("representation")["parameters"].agg(list)
    # Only the command is run anew in each inner fold, so the two can choose different variances.
    same = np.repeat(np.equal(variances["spy"], variances["raw"]), 2 * 30)
    assert same.any() and np.allclose(risks(ran, "spy")[same], risks(ran, "raw")[same], atol=1e-3)
    times, tested = data[0].outcome["time"], ran.table("folds").groupby("fold")["patient"].agg(list)
    seen = [*(ran.folder / "seen").iterdir()]
    assert len(seen) == 3 * (2 + 1)
    for folder in seen:
        assert {path.stem for path in folder.iterdir()} == {
            "train_mutations",
            "test_mutations",
            "train_outcome",
            "settings",
        }
        outcome, train = (pd.read_table(folder / f"train_{name}.tsv") for name in ("outcome", "mutations"))
        allowed = [times.drop(patients) for patients in tested]
        assert len(outcome) == len(train) <= 60 and any(outcome["time"].isin(each).all() for each in allowed)


def test_a_failing_command_is_named_and_an_edited_script_runs_again(ran):
    (reason,) = ran.table("grid").query("status == 'failed'")["reason"]
    assert "ended with status 1: no luck" in reason
    assert ran.would_run("survival") == {"survival/A/broken/net"}
    (ran.folder / "spy.py").write_text(SPY + "EDITED = True\n")
    assert ran.would_run("survival") == {"survival/A/broken/net", "survival/A/spy/none"}


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_r_example_scores_as_its_python_twin(ran):
    np.testing.assert_allclose(risks(ran, "in_r"), risks(ran, "own"), atol=1e-4)


def test_compare_gives_the_workflows_numbers(ran, data):
    specification = importlib.util.spec_from_file_location("example", EXAMPLES / "my_method.py")
    specification.loader.exec_module(example := importlib.util.module_from_spec(specification))
    entered = ["netnorm", ("own", example.NeighbourhoodBurden(genes=9))]
    result = compare(data[0], entered, {"net": data[1]}, name="A", draws=2, **PROTOCOL)
    key, numbers = ["representation", "variant", "comparator", "comparator_variant"], ["c_index", "difference", "p"]
    ours = result.comparisons.set_index(key)[numbers]
    assert len(ours) > 30 and ("own", "default", "labels", "none") in ours.index
    np.testing.assert_allclose(ours, ran.table("comparisons").set_index(key).loc[ours.index, numbers], atol=1e-8)
    assert list(result.survival) == list(ran.table("survival"))
    assert list(result.leaderboard) == list(ran.table("leaderboard"))


def test_compare_takes_every_kind_of_method_and_shows_itself(data):
    cohort, network = data
    table = pd.DataFrame({"planted": cohort.annotations["true_subtype"].astype(float)})
    entered = ["netnorm", PCA(3), ("<b>table", table), ("built", NetNorM(network)), "functional"]
    result = compare(cohort, entered, network, **PROTOCOL)
    scores = result.leaderboard.query("variant != 'with_clinical'").set_index("representation")
    assert set(scores.index) == {"burden", "clinical", "netnorm", "PCA", "<b>table", "built"}
    assert scores["c_index"]["built"] == scores["c_index"]["netnorm"]
    assert scores["c_index"].idxmax() == "<b>table" and scores["exploratory"]["<b>table"]
    assert "&lt;b&gt;table" in result._repr_html_() and "<b>" not in result._repr_html_()
    assert "functional: The cohort has no expression." in repr(result)
    assert len(result.plot().axes[0].get_yticklabels()) == 5
    for wrong, message in ([PCA], "instance"), ([("raw", PCA())], "is taken"), (["nsqn"], "needs a gene network"):
        with pytest.raises(InputError, match=message):
            compare(cohort, wrong)


def test_the_example_notebook_runs(ran, monkeypatch):
    monkeypatch.chdir(ran.folder / "data")
    names, cells = {}, json.loads((EXAMPLES / "compare.ipynb").read_text())["cells"]
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert "PCA" in set(names["result"].leaderboard["representation"])
