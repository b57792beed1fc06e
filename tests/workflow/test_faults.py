"""After a fault, the finished tables equal those of a clean run."""

import hashlib
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import yaml

from mutbench.io.sources.mirror import place_in
from tests.workflow.project import COHORT, ENVIRONMENT, SMALL_STUDY

TARGETS = ("survival", "clustering")
BROKEN = """
from sklearn.preprocessing import FunctionTransformer
class Broken(FunctionTransformer):
    def transform(self, X):
        raise ValueError("<b>no</b> good")
"""
# No file can grow beyond the limit. Python would leave cut bytecode in the install, so it is told to write none.
WITH_A_FULL_DISK = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
os.execve(sys.argv[2], sys.argv[2:], os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
"""
KERNEL = """
from numba import njit
@njit(cache=True)
def doubled(x):
    return x + x
"""
COMPILING_JOB = """
import sys
from kernel import doubled
from mutbench.numerics.compiling import take_turns_compiling
take_turns_compiling()
print(flush=True)
sys.stdin.read()
print(doubled(float(sys.argv[1]) if "." in sys.argv[1] else int(sys.argv[1])), len(doubled.stats.cache_misses))
"""


def flip_a_bit(path, position):
    """As a disk does, without a change to the file's size or time."""
    stat, content = path.stat(), bytearray(path.read_bytes())
    content[position] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))


def test_a_run_that_is_killed_again_and_again_resumes(project, finished):
    moments = random.Random(0)
    for jobs_started in (1, 4, 3):
        with subprocess.Popen(
            project.command(*TARGETS),
            cwd=project.folder,
            env=ENVIRONMENT,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as run:
            for _ in zip(
                range(jobs_started), (line for line in run.stderr if line.startswith("localrule")), strict=False
            ):
                pass
            time.sleep(moments.uniform(0, 1.5))
            os.killpg(run.pid, signal.SIGKILL)
        project.run("--unlock")
    project.run(*TARGETS)
    assert project.tables() == finished.tables()


def test_damaged_intermediate_files_are_made_again(finished):
    clean, work = finished.tables(), finished.results / "work"
    cut, flipped = work / "cohorts" / "A" / "mutations.npz", work / "survival" / "A" / "nsqn" / "net" / "svm.zip"
    cut.write_bytes(cut.read_bytes()[:-200])
    flip_a_bit(flipped, 100)
    (finished.results / "tables" / "survival.tsv").unlink()
    assert finished.run(*TARGETS).count("rule prepare_cohort") == 2
    assert zipfile.ZipFile(flipped).testzip() is None
    assert finished.tables() == clean


def test_a_full_disk_leaves_no_cut_table_or_figure_and_damaged_ones_are_made_again(finished):
    targets = (*TARGETS, "overview_leaderboard")
    finished.run(*targets)
    tables, figures = finished.results / "tables", finished.results / "figures" / "overview"
    clean = {path: path.read_bytes() for folder in (tables, figures) for path in folder.iterdir()}
    cut, flipped, picture = tables / "clustering.tsv", tables / "subtypes.tsv", figures / "leaderboard.pdf"
    cut.write_text("".join(cut.read_text().splitlines(keepends=True)[:2]))
    flip_a_bit(flipped, -2)
    picture.write_bytes(b"")

    room = min(len(clean[flipped]), len(clean[picture])) - 1
    command = [sys.executable, "-c", WITH_A_FULL_DISK, str(room), *finished.command("--keep-going", *targets)]
    printed = finished.call(command, fails=True, cold=True)
    assert printed.count("is not as it was written") == 3
    assert "File too large" in printed
    assert set(re.findall(r"Error in rule (\w+)", printed)) == {"tabulate_clustering", "draw_figure"}
    assert not flipped.exists()
    assert not picture.exists()
    assert [path for path in clean if path.exists() and path.read_bytes() != clean[path]] == []

    assert "is not as it was written" not in finished.run(*targets)
    assert {path: path.read_bytes() for path in clean} == clean
    assert len((tables / "clustering.tsv.changed").read_text().splitlines()) == 2


def test_a_table_that_a_later_run_rewrote_is_not_taken_for_damaged(finished):
    before = finished.tables()["cohorts.tsv"]
    finished.with_study(SMALL_STUDY | {"simulated": False}).run("prepare")
    assert finished.tables()["cohorts.tsv"] != before
    assert "is not as it was written" not in finished.with_study(SMALL_STUDY).run("prepare")


def test_two_studies_share_a_download_and_neither_reads_a_damaged_one(project):
    edges, url = project.folder / "data" / "network.sif", "https://example.invalid/network.sif"
    entry = {"title": "Simulated", "urls": [url], "sha256": hashlib.sha256(edges.read_bytes()).hexdigest()}
    with (project.with_own_checkout().checkout / "workflow" / "mutbench/io/sources/catalogue.yaml").open(
        "a"
    ) as catalogue:
        yaml.safe_dump({"shared": entry}, catalogue)
    mirrored = place_in(project.folder / "mirror", url)
    mirrored.parent.mkdir(parents=True)
    shutil.copy(edges, mirrored)

    def prepared_network(study, fails=False):
        project.with_study(SMALL_STUDY | {"study": study, "networks": [{"name": "net", "edges": "shared"}]})
        network = project.results / "work" / "networks" / "net.npz"
        printed = project.run(network.relative_to(project.folder), fails=fails, MUTBENCH_MIRROR="mirror")
        assert network.exists() != fails
        return printed

    assert "rule download" in prepared_network("first")
    mirrored.unlink()
    assert "rule download" not in prepared_network("second")
    flip_a_bit(project.folder / "resources" / "downloads" / "shared" / "network.sif", -2)
    assert "has the wrong checksum" in prepared_network("third", fails=True)


def start_at_once(folder, numbers):
    """What each job made of its number, and how many kernels it compiled for that."""
    (folder / "kernel.py").write_text(KERNEL)
    settings = {"cwd": folder, "env": ENVIRONMENT | {"NUMBA_CACHE_DIR": str(folder / "cache")}, "text": True}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    jobs = [subprocess.Popen([sys.executable, "-c", COMPILING_JOB, number], **settings, **pipes) for number in numbers]
    for job in jobs:
        job.stdout.readline()
    for job in jobs:
        job.stdin.close()
    printed = []
    for job in jobs:
        with job:
            printed.append(tuple(job.stdout.read().split()))
    return printed


def test_jobs_that_start_at_once_compile_each_kernel_once_and_load_the_right_one(tmp_path):
    assert sorted(start_at_once(tmp_path, ["2", "0.25"] * 2)) == [("0.5", "0"), ("0.5", "1"), ("4", "0"), ("4", "1")]


def test_a_job_runs_where_it_cannot_open_the_compilers_lock(tmp_path):
    (tmp_path / "cache" / "numba.lock").mkdir(parents=True)
    assert start_at_once(tmp_path, ["2"]) == [("4", "1")]


def test_an_emptied_cache_of_kernels_is_compiled_again(project):
    cache = project.folder / "kernels"
    project.with_study(SMALL_STUDY | {"representations": ["burden"], "survival": {"models": ["ridge_cox"]}})
    project.call(command := project.command("survival"), cold=True, NUMBA_CACHE_DIR=str(cache))
    clean, indexes = project.tables()["survival.tsv"], list(cache.rglob("*.nbi"))
    assert indexes
    for path in indexes:
        path.write_bytes(b"")
    (project.results / "work/survival/A/burden/none/ridge_cox.zip").unlink()
    (project.results / "tables/survival.tsv").unlink()
    project.call(command, cold=True, NUMBA_CACHE_DIR=str(cache))
    assert project.tables()["survival.tsv"] == clean


def test_a_failing_method_and_a_tiny_cohort_cost_only_their_own_jobs_and_names_stay_text(project):
    (project.folder / "broken.py").write_text(BROKEN)
    project.with_data("tiny", patients=6)
    for name in ("mutations.maf", "clinical.tsv"):
        path = project.folder / "data" / name
        path.write_text(
            path.read_text().replace("SIM-00001", "=1+1<script>$x$").replace("\tSIM-00002", "\t<img src=x>")
        )
    cohorts = [COHORT, COHORT | {"name": "tiny", "mutations": "tiny/mutations.maf", "clinical": "tiny/clinical.tsv"}]
    methods = ["burden", {"name": "broken", "transformer": "broken.py:Broken", "cohorts": ["A"], "tasks": ["survival"]}]
    printed = project.with_study(SMALL_STUDY | {"cohorts": cohorts, "representations": methods, "papers": {}}).run()
    assert "broken failed, and its results are missing. The method failed. ValueError" in printed
    assert project.table("grid").set_index(["cohort", "representation", "task"])["status"].to_dict() == {
        ("A", "burden", "survival"): "run",
        ("A", "burden", "clustering"): "run",
        ("A", "broken", "survival"): "failed",
        ("tiny", "burden", "survival"): "skipped",
        ("tiny", "burden", "clustering"): "run",
    }
    page = (project.results / "report.html").read_text()
    assert "Some methods failed" in page
    assert "good" not in re.sub(r'"data:[^"]*"', "", page).split()
    assert "img src=x" not in page
    assert "\t'=1+1<script>$x$\t" in project.tables()["subtypes.tsv"]
    assert project.would_run() == {"survival/A/broken/none"}


def test_a_built_ins_error_fails_its_job_and_a_kill_is_named_and_the_others_finish(project):
    (project.folder / "killed.py").write_text(
        BROKEN.replace("raise ValueError", "import os; os.kill(os.getpid(), 9) #")
    )
    baselines = project.with_own_checkout().checkout / "workflow/mutbench/representations/baselines.py"
    baselines.write_text(baselines.read_text().replace("self.genes_ = training.genes", "1 / 0"))
    methods = [{"name": "killed", "transformer": "killed.py:Broken"}, "raw", "burden"]
    printed = project.with_study(SMALL_STUDY | {"representations": methods}).run("survival", cores=1, fails=True)
    assert re.search(
        r"killed/none/svm.log stopped without a word: .* it was killed, most likely for lack of memory", printed
    )
    assert "mutbench: A job failed with ZeroDivisionError" in printed
    assert "lack of memory" in (project.results / "logs/predict_survival/A/killed/none/svm.log").read_text()
    assert [path.parts[-3] for path in project.results.glob("work/survival/A/*/*/svm.zip")] == ["burden"]
    assert "survival.tsv" not in project.tables()
