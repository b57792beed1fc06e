"""Whatever happens to a project, each result that a run leaves in place is what a clean run would give."""

import os
import py_compile
import random
import shutil
import signal
import subprocess
import time

import pytest

from mutbench.digests import checksum
from tests.workflow.project import COHORT, ENVIRONMENT, SMALL_STUDY, Project

OWN_METHOD = """
from pathlib import Path
from sklearn.base import BaseEstimator, TransformerMixin

class Own(TransformerMixin, BaseEstimator):
    def fit(self, X, y):
        return self

    def transform(self, X):
        import helper
        return X.iloc[:, helper.FIRST : int(Path("last.txt").read_text())].sum(axis=1).to_frame()
"""
BURDEN, OWN = {"name": "burden", "tasks": ["survival"]}, {"name": "own", "transformer": "own.py:Own"}
STUDY = SMALL_STUDY | {"networks": [], "representations": [BURDEN, OWN], "focus": "own", "papers": {}}
SEEDS = range(int(os.environ.get("MUTBENCH_SERIES", 1)))


def start(folder, study=STUDY):
    project = Project(folder).with_data().with_study(study)
    for name, text in {"own.py": OWN_METHOD, "helper.py": "FIRST = 10\n", "last.txt": "90"}.items():
        (folder / name).write_text(text)
    return project


def targets(project):
    focus = ["tables/focus.tsv"] if "focus" in project.study else []
    models = [f"models/{cohort['name']}.npz" for cohort in project.study["cohorts"]]
    return ["survival", *(f"results/small/{path}" for path in [*focus, *models])]


def results(project):
    files = [*project.results.glob("tables/*.tsv"), *project.results.glob("models/*")]
    return {path.name: checksum(path) if path.suffix == ".tsv" else "" for path in files}


def rewrite(path, text, time_ns=None):
    """With the file's old time, unless another is given."""
    time_ns = time_ns or path.stat().st_mtime_ns
    path.write_text(text)
    os.utime(path, ns=(time_ns, time_ns))


def flip_an_event(project, moves, time_ns=None):
    path = project.folder / "data/clinical.tsv"
    rows = [line.split("\t") for line in path.read_text().splitlines(keepends=True)]
    row = moves.choice(rows[1:])
    row[2] = str(1 - int(row[2]))
    rewrite(path, "".join(map("\t".join, rows)), time_ns)


def replace_an_input_by_an_older_one(project, moves):
    flip_an_event(project, moves, time_ns=10**18)


def edit_a_module_that_transform_imports(project, moves):
    rewrite(project.folder / "helper.py", f"FIRST = {moves.randrange(11, 40)}\n")


def edit_a_file_that_transform_reads(project, moves):
    rewrite(project.folder / "last.txt", str(moves.randrange(50, 89)))


def change_the_protocol(project, moves):
    project.with_study(project.study | {"seed": moves.randrange(1, 99), "survival": {"repeats": 2, "folds": 2}})


def add_or_remove_a_cohort(project, moves):
    cohorts = [COHORT, COHORT | {"name": "B", "min_mutations": 5}]
    project.with_study(project.study | {"cohorts": cohorts[: 3 - len(project.study["cohorts"])]})


def remove_the_focus(project, moves):
    project.with_study({key: value for key, value in project.study.items() if key != "focus"})


def lose_snakemakes_metadata(project, moves):
    shutil.rmtree(project.folder / ".snakemake", ignore_errors=True)


def lose_some_records(project, moves):
    for path in sorted(project.results.rglob("*.json")):
        if moves.random() < 0.3:
            path.unlink()


def lose_the_intermediate_files(project, moves):
    shutil.rmtree(project.results / "work", ignore_errors=True)


def shuffle_all_times(project, moves):
    for path in sorted(project.folder.rglob("*")):
        os.utime(path, (when := time.time() - moves.uniform(0, 10**6), when))


def edit_a_table(project, moves):
    for path in moves.sample(tables := sorted(project.results.glob("tables/*.tsv")), min(len(tables), 2)):
        rewrite(path, path.read_text().replace("A", "Z"))


def run_only_a_part(project, moves):
    project.run("prepare")


def kill_a_run(project, moves):
    flip_an_event(project, moves)
    options = {"cwd": project.folder, "env": ENVIRONMENT, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(project.command(*targets(project)), text=True, **options) as run:
        finished = (line for line in run.stderr if line.startswith("Finished job"))
        list(zip(range(moves.randrange(1, 6)), finished, strict=False))
        time.sleep(moves.uniform(0, 1))
        os.killpg(run.pid, signal.SIGKILL)
    project.run("--unlock")


CHANGES = [
    *(flip_an_event, replace_an_input_by_an_older_one, edit_a_module_that_transform_imports),
    *(edit_a_file_that_transform_reads, change_the_protocol, add_or_remove_a_cohort, remove_the_focus),
]
ACCIDENTS = [
    *(lose_snakemakes_metadata, lose_some_records, lose_the_intermediate_files, shuffle_all_times, edit_a_table),
    *(run_only_a_part, kill_a_run),
]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_series_of_changes_gives_the_results_of_a_clean_run(seed, tmp_path):
    """Each round has one change, so that no other can hide it by causing a rerun."""
    moves = random.Random(seed)
    project = start(tmp_path / "project", STUDY | {"cohorts": [COHORT, COHORT | {"name": "B", "min_mutations": 5}]})
    project.run(*targets(project))
    rounds = zip(*(moves.sample(each, len(each)) for each in (CHANGES, ACCIDENTS)), strict=True)
    for number, (change, accident) in enumerate(rounds):
        before = results(project)
        change(project, moves)
        accident(project, moves)
        project.run(*targets(project))
        clean = Project(tmp_path / str(number))
        shutil.copytree(project.folder, clean.folder, ignore=shutil.ignore_patterns("results", ".snakemake"))
        clean.with_study(project.study).run(*targets(project))
        assert before != results(project) == results(clean), (change.__name__, accident.__name__)


@pytest.fixture(scope="module")
def reported(tmp_path_factory):
    later = COHORT | {"name": "later", "mutations": "later/mutations.maf", "clinical": "later/clinical.tsv"}
    later |= {"validates": "A", "endpoint": "PFS", "columns": {"time": "time", "event": "event"}}
    project = start(tmp_path_factory.mktemp("reported"), STUDY | {"cohorts": [COHORT, later]})
    project.with_data("later", patients=120).run()
    return project


@pytest.fixture
def copied(reported, tmp_path):
    shutil.copytree(reported.folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".snakemake"))
    return Project(tmp_path / "copy").with_study(reported.study)


def test_a_copy_with_new_comments_and_newer_inputs_has_nothing_to_do(copied):
    for name in ("own.py", "helper.py"):
        with (copied.folder / name).open("a") as file:
            file.write("# A remark.\n")
    (copied.folder / "data/mutations.maf").touch()
    assert "Nothing to be done" in copied.run()


def test_a_model_that_is_scored_on_another_endpoint_says_so(reported):
    assert reported.table("validation")[["endpoint", "trained_endpoint"]].to_numpy().tolist() == [["PFS", "OS"]]
    assert "predict OS, but later scores them on PFS" in (reported.results / "report.html").read_text()


def test_the_report_has_the_checksums_of_what_its_numbers_came_from(copied):
    page, clinical = copied.results / "report.html", copied.folder / "data/clinical.tsv"
    old, scores = checksum(clinical), copied.tables()["survival.tsv"]
    assert old in page.read_text()
    replace_an_input_by_an_older_one(copied, random.Random(0))
    assert "The report is" not in copied.run("prepare")
    assert not page.exists()
    assert (copied.results / "outdated/tables/survival.tsv").read_text() == scores
    copied.run()
    assert copied.tables()["survival.tsv"] != scores
    assert checksum(clinical) in page.read_text()
    assert old not in page.read_text()


def test_the_report_states_the_protocol_that_ran(copied):
    change_the_protocol(copied, random.Random(0))
    (copied.results / "report.html").unlink()
    copied.run()
    assert "repeats: 2" in (copied.results / "report.html").read_text()
    assert copied.table("survival")["repeat"].max() == 2


def test_prepare_points_at_no_outdated_report(copied):
    flip_an_event(copied, random.Random(0))
    (copied.folder / "data/clinical.tsv").touch()
    assert "The report is" not in copied.run("prepare")


def test_what_the_study_no_longer_has_is_set_aside_even_with_nothing_to_run(copied):
    (notes := copied.results / "tables/my notes.tsv").write_text("mine")
    remove_the_focus(copied, None)
    copied.run("prepare")
    gone = ["tables/focus.tsv", "tables/focus_table.tex", "figures/overview/focus.png", "report.html"]
    assert [(copied.results / path).exists() for path in gone] == [False] * 4
    assert all((copied.results / "outdated" / path).exists() for path in gone)
    assert (copied.results / "tables/validation.tsv").exists()
    copied.with_study(copied.study | {"cohorts": [COHORT | {"name": "renamed"}]}).run("prepare")
    assert not {"validation.tsv", "A.npz"} & set(results(copied))
    assert notes.read_text() == "mine"


def test_an_edited_table_stays_out_of_the_report_while_another_study_runs(copied):
    locks = copied.folder / ".snakemake/locks"
    locks.mkdir(parents=True)
    (locks / "0.output.lock").write_text("results/other/report.html\n")
    verdicts = copied.results / "tables/verdicts.tsv"
    verdicts.write_text(verdicts.read_text().replace("representation", "EDITED"))
    assert "is not as it was written" in copied.run()
    assert "EDITED" not in (copied.results / "report.html").read_text()
    assert "EDITED" in (copied.results / "tables/verdicts.tsv.changed").read_text()


def test_commands_that_only_read_change_no_file(copied):
    (copied.results / "tables/survival.tsv").write_text("edited")
    (copied.results / "work/cohorts/A/mutations.npz").write_text("being written")
    before = {path: checksum(path) for path in copied.results.rglob("*") if path.is_file()}
    for option in ("--list-rules", "--lint", "--dry-run", "--summary", "--dag", "--unlock"):
        copied.run(option)
    assert {path: checksum(path) for path in copied.results.rglob("*") if path.is_file()} == before


def test_an_input_that_changes_while_a_job_reads_it_fails_the_job(copied):
    (copied.folder / "helper.py").write_text(
        "open('results/small/work/cohorts/A/clinical.npz', 'a').write(' ')\nFIRST = 1"
    )
    assert "clinical.npz changed during the run" in copied.run("survival", fails=True)


def test_a_method_follows_old_bytecode_files_anywhere_and_those_it_declares(tmp_path):
    project = start(tmp_path / "project", STUDY | {"representations": [OWN | {"reads": ["declared.txt"]}]})
    (tmp_path / ".hidden").mkdir()
    (project.folder / "last.txt").rename(tmp_path / ".hidden/last.txt")
    (project.folder / "declared.txt").write_text("1")
    rewrite(project.folder / "own.py", OWN_METHOD.replace("last.txt", "../.hidden/last.txt"))
    py_compile.compile(project.folder / "helper.py")
    seen, target = [], "results/small/tables/survival.tsv"
    for path, text in ("helper.py", "FIRST = 10\n"), ("helper.py", "FIRST = 30\n"), ("../.hidden/last.txt", "60"):
        rewrite(project.folder / path, text)
        project.run(target)
        seen.append(project.tables()["survival.tsv"])
    assert len(set(seen)) == 3
    rewrite(project.folder / "declared.txt", "2")
    assert "predict_survival" in project.run("-n", target)


def test_snakemakes_report_never_packs_outdated_results(copied):
    replace_an_input_by_an_older_one(copied, random.Random(0))
    assert "out of date" in copied.run("--report", "packed.html", fails=True)
