"""New patients, scored with the models that the release saved."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mutbench import InputError, load_models, score_patients
from mutbench.cli.main import main
from mutbench.clustering.kmeans import partitions
from mutbench.io.tidy import read_table
from mutbench.prediction.saved import Entry, Subtypes
from mutbench.prediction.scoring import _as_in_training
from tests.unit.test_released import MODELS

HEADER = "Tumor_Sample_Barcode\tHugo_Symbol\tVariant_Classification\n"


@pytest.fixture(scope="module")
def saved():
    return load_models(MODELS)


def test_training_patients_keep_their_subtypes(saved):
    scored = score_patients(saved, saved.mutations)
    for entry in saved.entries:
        own = scored.query("representation == @entry.representation and network == @entry.network")
        if entry.subtypes:
            assert list(own.drop_duplicates("patient")["subtype"]) == list(entry.subtypes.labels)
    assert scored["subtype"].notna().any()


def test_subtypes_of_the_count_go_by_the_count(saved):
    counts = saved.mutations.sum(axis=1).to_numpy()
    labels = (partitions(counts, 3)[-1] + 1).astype(str)
    by_count = replace(saved, entries=[Entry("burden", "default", "none", [], Subtypes({}, list(labels)), "burden")])
    others = saved.mutations.set_axis(saved.mutations.columns[::-1], axis=1).add_prefix("NEW-", axis=0)
    assert list(score_patients(by_count, others)["subtype"]) == list(labels)


@pytest.mark.parametrize("on_panel", [False, True])
def test_unknown_genes_give_no_subtype(saved, on_panel):
    saved = replace(saved, reading={"panel": list(saved.mutations.columns)} if on_panel else {})
    unknown = pd.DataFrame(1, ["P"], ["FOO", "BAR", "BAZ"])
    with pytest.raises(InputError, match="No mutated gene is known"):
        score_patients(saved, unknown)
    among_others = pd.concat([unknown, saved.mutations[:3]]).fillna(0).astype(int)
    rows = score_patients(saved, among_others).query("patient == 'P' and representation != 'burden'")
    assert set(rows["subtype"].dropna()) == {"unassigned"}
    assert np.isnan(rows["subtype_confidence"]).all()


def test_predict_takes_every_setting_that_it_can_ask_for(saved, tmp_path, capsys):
    gene = saved.mutations.columns[0]
    (tmp_path / "new.maf").write_text(f"{HEADER}P\t{gene}\tMissense_Mutation\nP\t{gene}\tOdd\n")
    command = ["predict", str(MODELS), str(tmp_path / "new.maf"), "-o", str(tmp_path / "out.tsv")]
    assert main(command) == 1
    assert "--set" in capsys.readouterr().err
    assert main([*command, "--set", "ignored_clases: [Odd]"]) == 1
    assert "Did you mean 'ignored_classes'" in capsys.readouterr().err
    assert main([*command, "--set", "ignored_classes: [Odd]"]) == 0
    assert set(read_table(tmp_path / "out.tsv")["mutations"]) == {1}


def test_a_patient_with_only_silent_calls_has_an_empty_profile(saved, tmp_path):
    (tmp_path / "new.maf").write_text(f"{HEADER}P\t{saved.mutations.columns[0]}\tSilent\n")
    assert main(["predict", str(MODELS), str(tmp_path / "new.maf"), "-o", str(tmp_path / "out.tsv")]) == 0
    assert set(read_table(tmp_path / "out.tsv")["mutations"]) == {0}


def test_a_model_that_has_a_previous_symbol_still_finds_its_gene(saved):
    gene = saved.mutations.sum().idxmax()
    old = replace(saved, mutations=saved.mutations.rename(columns={gene: "MLL2"}))
    as_trained = _as_in_training(old, pd.DataFrame(1, ["P"], ["KMT2D"]))[0].mutations
    assert list(as_trained.columns[as_trained.any()]) == ["MLL2"]


def test_predict_refuses_a_panel_that_lacks_much_of_the_model(saved, tmp_path, capsys):
    genes = saved.mutations.sum().sort_values().index
    (tmp_path / "new.maf").write_text(f"{HEADER}P\t{genes[-1]}\tMissense_Mutation\n")
    command = ["predict", str(MODELS), str(tmp_path / "new.maf"), "--panel", str(tmp_path / "panel")]
    for panel, status in (genes[1:], 0), (genes[-5:], 1):
        (tmp_path / "panel").write_text("\n".join(panel))
        assert main(command) == status
        assert "The panel lacks" in capsys.readouterr().err
