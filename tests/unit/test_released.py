"""What an earlier release wrote still works."""

import csv

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from mutbench import InputError, load_models
from mutbench.cli.predict import predict
from mutbench.io.stored import save_parts
from mutbench.io.tidy import read_table, write_table
from mutbench.paths import ROOT
from mutbench.prediction.saved import save_models
from mutbench.study.extending import read_study
from mutbench.study.plan import plan_study

FOLDER = ROOT / "tests" / "released" / "format_1"
MODELS = FOLDER / "models" / "SIMULATED.npz"


def test_the_study_file_plans_the_same_methods_beside_the_clinical_baseline(monkeypatch):
    monkeypatch.chdir(FOLDER)
    jobs = plan_study(read_study("study.yaml")).grid.jobs.values()
    columns = ["task", "cohort", "representation", "variant", "network"]
    released = read_table("tables/grid.tsv").query("status == 'run'")[columns]
    planned = {tuple(getattr(job, name) for name in columns) for job in jobs if job.representation != "clinical"}
    assert planned == set(released.itertuples(index=False, name=None))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("tables/*.tsv")), ids=lambda path: path.stem)
def test_a_table_opens_whole(path, tmp_path):
    with path.open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    table = read_table(path)
    assert (list(table), len(table)) == (header, len(rows))
    write_table(table, tmp_path / path.name)
    assert (tmp_path / path.name).read_text(encoding="utf-8") == path.read_text(encoding="utf-8")


def test_the_saved_models_give_the_stored_predictions(tmp_path):
    predict(MODELS, FOLDER / "new_patients.maf", tmp_path / "scored.tsv", similar=5)
    stored = read_table(FOLDER / "new_patients_scored.tsv")
    assert {"netnorm", "nsqn", "go_onmf"} <= set(stored["representation"])
    scored = read_table(tmp_path / "scored.tsv")
    for table in (scored, stored):  # The release did not give subtypes of the count by the count.
        table.loc[table["representation"] == "burden", ["subtype", "subtype_confidence"]] = np.nan
    assert_frame_equal(scored, stored, rtol=1e-4, atol=1e-6)


def test_the_first_version_of_the_own_method_predicts_as_it_did_even_once_saved_again(tmp_path):
    save_models(load_models(FOLDER / "own_method" / "SIMULATED.npz"), tmp_path / "again.npz")
    stored = read_table(FOLDER / "own_method" / "new_patients_scored.tsv")
    assert set(stored["representation"]) == {"mutbench"}
    for models in FOLDER / "own_method" / "SIMULATED.npz", tmp_path / "again.npz":
        predict(models, FOLDER / "new_patients.maf", tmp_path / "scored.tsv", similar=5)
        assert_frame_equal(read_table(tmp_path / "scored.tsv"), stored, rtol=1e-4, atol=1e-6)


def test_a_damaged_file_and_a_later_format_are_refused(tmp_path):
    (tmp_path / "cut.npz").write_bytes(MODELS.read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        load_models(tmp_path / "cut.npz")
    save_parts(tmp_path / "later.npz", {"about": {"format": 3}})
    with pytest.raises(InputError, match="later release"):
        load_models(tmp_path / "later.npz")
