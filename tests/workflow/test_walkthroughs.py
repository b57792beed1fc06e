"""Runs the commands and files of docs/walkthroughs.md, on a simulated gene panel."""

import re
import shlex
import shutil
from dataclasses import replace

import numpy as np
import pytest
import yaml

from mutbench import load_models, read_cohort, score_patients
from mutbench.data.simulation import Simulation
from mutbench.io.tidy import read_table
from mutbench.paths import ROOT
from tests.workflow.project import Project

SECTIONS = dict(
    re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", (ROOT / "docs" / "walkthroughs.md").read_text(), re.M | re.S)
)
# With more drivers in each patient, ridge Cox learns the pathways from the genes alone, and needs no network.
PANEL = {"patients": 180, "genes": 800, "passengers": 3, "drivers": 2, "effect": 2}


def follow(project, section):
    """A YAML block is written to the file that its first line names; each line of a shell block is run."""
    printed = ""
    for language, block in re.findall(r"```(yaml|sh)\n(.*?)```", SECTIONS[section], re.S):
        if language == "yaml":
            (project.folder / block.split()[1]).write_text(block)
            continue
        for program, *arguments in (shlex.split(line, comments=True) for line in block.splitlines()):
            assert program == "mutbench"
            # The catalogued network has none of the simulated genes, and would need the internet.
            arguments += ["--network", "network.sif", "--panel", "panel.txt"] * (arguments[0] == "init")
            printed += project.mutbench(*arguments)
    return printed


def start(folder, **simulation):
    project, everyone = Project(folder), Simulation(**PANEL | simulation)
    everyone.write(folder)
    (folder / "mutations.maf").rename(folder / "lung.maf")
    (folder / "panel.txt").write_text("\n".join(everyone.gene_names))
    project.study = {"study": "lung"}
    return project


@pytest.fixture(scope="module")
def lung(tmp_path_factory):
    project = start(tmp_path_factory.mktemp("lung"))
    project.printed = follow(project, "Your own cohort")
    return project


def network_matters(project):
    rows = project.table("comparisons").dropna(subset="draws")
    return set(rows.loc[rows["shown"], "representation"]), set(rows["representation"])


def test_own_cohort(lung):
    assert "samples read" in lung.printed
    assert "Do mutations say more than their count?\n  In lung, " in lung.printed and "jobid" not in lung.printed
    assert lung.printed.endswith("The report is results/lung/report.html\n")
    assert set(lung.table("grid")["status"]) == {"run"}
    assert (lung.table("clustering")["patients"] > 170).all()  # NBS's cut-off for exomes would leave hardly any.
    assert "nsqn" in network_matters(lung)[0]


def test_without_a_planted_effect_the_network_does_not_matter(tmp_path):
    project = start(tmp_path, effect=0)
    project.mutbench("init", "lung.maf", "clinical.tsv", "--network", "network.sif", "--panel", "panel.txt")
    study = yaml.safe_load((tmp_path / "study.yaml").read_text())
    project.with_study(study | {"representations": ["netnorm", "nsqn", "mutbench"]}).run(
        "results/lung/tables/comparisons.tsv"
    )
    assert network_matters(project) == (set(), {"netnorm", "nsqn", "mutbench"})


def test_new_patients(lung):
    calls = Simulation(**PANEL).calls()
    later = calls[calls["Tumor_Sample_Barcode"] < "SIM-00041"].replace("SIM-", "NEW-", regex=True)
    later.to_csv(lung.folder / "new.maf", sep="\t", index=False)
    assert "research use" in follow(lung, "New patients")
    predicted = read_table(lung.folder / "predictions.tsv").query("representation == 'nsqn'").set_index("patient")
    originals = predicted.index.str.replace("NEW-", "SIM-")
    saved = load_models(lung.results / "models" / "lung.npz")
    entry = next(entry for entry in saved.entries if entry.representation == "nsqn")
    rows = saved.mutations.index.get_indexer(originals)
    assert np.allclose(predicted["risk"], np.array(entry.models[0].risks)[rows], atol=1e-5)
    assert np.mean(predicted["subtype"] == np.array(entry.subtypes.labels)[rows]) > 0.85
    assert list(predicted["similar_patients"].str.split(", ").str[0]) == list(originals)
    assert predicted["percentile"].corr(predicted["risk"], method="spearman") > 0.99


def test_training_patients_get_their_stored_risks_alone_or_in_a_batch(lung):
    saved, cohort = load_models(lung.results / "models" / "lung.npz"), read_cohort(lung.folder / "lung.maf")
    batch = score_patients(saved, cohort)
    for entry in saved.entries:
        assert np.allclose(
            batch.query("representation == @entry.representation")["risk"], entry.models[0].risks, atol=1e-4
        )
    one = cohort.mutations.iloc[[7]]
    alone, among = (
        score_patients(saved, replace(cohort, patients=one.index, layers={"mutations": one.loc[:, one.any()]})),
        batch[batch["patient"] == one.index[0]].reset_index(drop=True),
    )
    assert alone.drop(columns="risk").equals(among.drop(columns="risk"))
    assert np.allclose(alone["risk"], among["risk"], atol=1e-5)


def test_own_method(lung):
    shutil.copy(ROOT / "docs" / "examples" / "my_method.py", lung.folder)
    follow(lung, "Your own method")
    results = lung.folder / "results" / "mine"
    logged = (results / "logs" / "run.log").read_text()
    assert set(re.findall(r"output: \S*/work/\w+/lung/(\w+)/", logged)) == {"neighbourhood"}
    assert (
        read_table(results / "tables" / "survival.tsv").query("representation == 'neighbourhood'")["draw"].nunique()
        == 6
    )
    assert (results / "figures" / "overview" / "focus.pdf").exists()
    with (lung.folder / "my_method.py").open("a") as file:
        file.write("EDITED = True\n")
    assert set(re.findall(r"output: \S*/work/\w+/lung/(\w+)/", lung.mutbench("run", "mine.yaml", "-n"))) == {
        "neighbourhood"
    }
