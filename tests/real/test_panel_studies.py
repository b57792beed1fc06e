"""The four large panel studies, by the keys of the shipped study alone."""

import pytest

from mutbench import read_cohort
from mutbench.study.extending import read_study

COHORTS = {each["name"]: each for each in read_study("panels")["cohorts"]}


@pytest.mark.parametrize(
    ("name", "with_survival", "genes"),
    [("MSK_LUAD", 24_166, 341), ("METABRIC", 1904, 173), ("MDS", 2766, 152), ("AML", 1540, 112)],
)
def test_a_panel_study_has_all_of_its_patients(mirror, tmp_path, monkeypatch, name, with_survival, genes):
    monkeypatch.chdir(tmp_path)
    settings = {key: value for key, value in COHORTS[name].items() if key not in ("name", "cancer_type")}
    cohort = read_cohort(**settings, genes="ncbi_gene_info")
    assert (len(cohort.outcome), len(cohort.panel)) == (with_survival, genes)
    assert "KMT2D" in cohort.mutations
