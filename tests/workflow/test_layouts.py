"""The ways in which Snakemake's users start a workflow all lead to the same results."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from mutbench.paths import ROOT, SNAKEFILE
from tests.workflow.project import SMALL_STUDY

STUDY = SMALL_STUDY | {"representations": [{"name": "burden", "tasks": ["survival"]}], "papers": {}}
SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "2"]


def use_as_module(project, snakefile, study):
    (project.folder / "study.json").write_text(json.dumps(study))
    (project.folder / "Snakefile").write_text(
        "import json\n"
        f"module inner:\n    snakefile: {snakefile}\n    config: json.load(open('study.json'))\n"
        "use rule * from inner as inner_*\n"
    )


def test_a_module_runs_its_jobs_where_the_outer_workflow_says(project):
    use_as_module(project, repr(str(SNAKEFILE)), STUDY | {"pathvars": {"results": "elsewhere"}})
    project.call([*SNAKEMAKE, "inner_survival"], cold=True)
    assert len((project.folder / "elsewhere/small/tables/survival.tsv").read_text().splitlines()) == 1 + 3
    assert "Nothing to be done" in project.call([*SNAKEMAKE, "inner_survival"])
    use_as_module(project, repr(str(SNAKEFILE)), STUDY | {"pathvars": {"results": "elsewhere"}, "seed": 1})
    assert "out of date" in project.call([*SNAKEMAKE, "inner_prepare"])
    assert not (project.folder / "elsewhere/small/tables/survival.tsv").exists()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_module_from_a_git_repository_reaches_the_report(project):
    repository = project.with_own_checkout().checkout
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m test", "tag v0"):
        subprocess.run(["git", *command.split()], cwd=repository, check=True, capture_output=True)
    use_as_module(project, f"gitfile({str(repository)!r}, path='workflow/Snakefile', ref='v0')", STUDY)
    project.call(SNAKEMAKE)
    assert (project.results / "report.html").is_file()


@pytest.mark.skipif(not shutil.which("rsync"), reason="the fs storage plugin needs rsync")
def test_every_rule_declares_what_it_reads_so_that_files_can_be_kept_in_storage(project):
    project.with_study(STUDY).run("--default-storage-provider", "fs", "--default-storage-prefix", "storage")
    assert "data:image/png" in (project.folder / "storage/results/small/report.html").read_text()
    arguments = "--default-storage-provider", "fs", "--default-storage-prefix", "storage"
    assert "Nothing to be done" in project.run(*arguments)
    clinical = project.folder / "data/clinical.tsv"
    clinical.write_text(clinical.read_text().replace("\t1\t", "\t0\t", 1))
    os.utime(clinical, (1, 1))
    assert project.would_run(*arguments) == {"survival/A/burden/none"}


@pytest.mark.parametrize("snakefile", ["Snakefile", "workflow/Snakefile"])
def test_the_default_study_is_the_demo_and_never_merges_into_another(project, snakefile):
    command = [*SNAKEMAKE, "--dry-run", "--snakefile", ROOT / snakefile]
    assert "results/demo/report.html" in project.call(command)
    planned = project.with_study(STUDY).call([*command, "--configfile", "study.yaml"])
    assert set(re.findall(r"results/(\w+)/", planned)) == {"small"}
    assert set(re.findall(r"/work/survival/(\w+/\w+)/", planned)) == {"A/burden"}
    assert set(re.findall(r"/figures/([\w-]+)/", planned)) == {"overview"}


def test_only_one_file_uses_the_inside_of_snakemake():
    files = [SNAKEFILE, *SNAKEFILE.parent.glob("rules/*.smk")]
    assert [path.name for path in files if re.search(r"\bworkflow\.\w", path.read_text())] == ["engine.smk"]


@pytest.mark.parametrize(("arguments", "limit"), [([], "None"), (["--max-jobs-per-timespan", "7/1s"], "7")])
def test_the_default_rate_limit_is_lifted_and_a_users_stands(project, arguments, limit):
    (project.folder / "Snakefile").write_text(
        f"include: {str(SNAKEFILE)!r}\n"
        "onsuccess:\n    print('limit', getattr(workflow.scheduler.job_rate_limiter, 'max_jobs', None))\n"
    )
    target = "results/small/work/networks/net.npz"
    assert f"limit {limit}\n" in project.call([*SNAKEMAKE, target, "--configfile", "study.yaml", *arguments])
