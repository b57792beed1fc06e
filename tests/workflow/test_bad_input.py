"""Bad input stops a run before any heavy job, with one message and no traceback."""

import pytest

from mutbench.io.sources.catalogue import catalogue
from mutbench.io.sources.mirror import place_in
from tests.workflow.project import COHORT, SMALL_STUDY

CATALOGUED = SMALL_STUDY | {"networks": [{"name": "net", "edges": "humannet_90"}]}


def assert_refused(project, message, **environment):
    printed = project.run(fails=True, **environment)
    assert printed.count("mutbench: ") == 1
    assert message in printed.partition("mutbench: ")[2]
    assert "Traceback" not in printed
    assert "rule predict_survival" not in printed
    assert "rule find_subtypes" not in printed


def test_an_unknown_key(project):
    assert_refused(project.with_study(SMALL_STUDY | {"sead": 1}), "Did you mean 'seed'?")


def test_a_missing_file(project):
    (project.folder / "data" / "clinical.tsv").unlink()
    assert_refused(project, "data/clinical.tsv")


@pytest.mark.parametrize(
    ("old", "new", "message"), [("\tevent", "\toutcome", "no event column"), ("SIM-", "OTHER-", "no patient in common")]
)
def test_a_bad_table_in_one_cohort_holds_up_the_good_one(project, old, new, message):
    (project.folder / "bad.tsv").write_text((project.folder / "data" / "clinical.tsv").read_text().replace(old, new))
    bad = COHORT | {"name": "B", "clinical": "bad.tsv"}
    assert_refused(project.with_study(SMALL_STUDY | {"cohorts": [COHORT, bad]}), message)


def test_a_network_of_other_genes(project):
    (project.folder / "data" / "network.sif").write_text("7157\t4193\n7157\t672\n")
    assert_refused(project, "shares only 0 genes")


def test_a_wrong_checksum_in_the_mirror_leaves_no_file(project):
    mirrored = place_in(project.folder / "mirror", catalogue()["humannet_90"].urls[0])
    mirrored.parent.mkdir(parents=True)
    mirrored.write_text("A\tB\n")
    assert_refused(project.with_study(CATALOGUED), "wrong checksum", MUTBENCH_MIRROR="mirror")
    assert not [path for path in (project.folder / "resources").rglob("*") if path.is_file()]


def test_a_file_put_in_place_by_hand_is_checked_and_kept(project):
    placed = project.folder / "resources" / "downloads" / "humannet_90" / catalogue()["humannet_90"].filename
    placed.parent.mkdir(parents=True)
    placed.write_text("A\tB\n")
    assert_refused(project.with_study(CATALOGUED), "wrong checksum", MUTBENCH_MIRROR="empty")
    assert placed.read_text() == "A\tB\n"


def test_all_that_a_mirror_lacks_is_named_at_once(project):
    project.with_study(CATALOGUED | {"cohorts": [COHORT | {"clinical": "tcga_cdr"}]})
    message = project.run(fails=True, MUTBENCH_MIRROR="empty").partition("mutbench: ")[2]
    assert "humannet_90: put" in message
    assert "tcga_cdr: put" in message
    assert "rule download" not in message
