"""A working directory in which a test runs the workflow as a user would."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from mutbench.data.simulation import Simulation
from mutbench.io.tidy import read_table
from mutbench.paths import ROOT
from tests.workflow import warm

# Without covariates, no study gains the clinical baseline, and so each has only the jobs that its test lists.
COHORT = {"name": "A", "mutations": "data/mutations.maf", "clinical": "data/clinical.tsv", "covariates": []}
SMALL_STUDY = {
    "study": "small",
    "simulated": True,
    "cohorts": [COHORT],
    "networks": [{"name": "net", "edges": "data/network.sif"}],
    "representations": ["netnorm", "nsqn"],
    "survival": {"repeats": 1, "folds": 3},
    "clustering": {"subsamples": 10, "clusters": [2, 3]},
}
# Snakemake starts each job with the `python` that it finds on the path.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "MUTBENCH_MIRROR"} | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTHONPATH": str(ROOT / "workflow"),
    "OMP_NUM_THREADS": "1",  # As Snakemake sets them for a job.
    "OPENBLAS_NUM_THREADS": "1",
}


class Project:
    warm_address = None

    def __init__(self, folder):
        self.folder, self.checkout, self.study = folder, ROOT, None

    def with_data(self, folder="data", **settings):
        Simulation(**{"patients": 90, "genes": 160, "passengers": 5} | settings).write(self.folder / folder)
        return self

    def with_study(self, study):
        self.study = study
        (self.folder / "study.yaml").write_text(yaml.safe_dump(study, sort_keys=False))
        return self

    def with_own_checkout(self):
        self.checkout = self.folder / "checkout"
        for name in ("workflow", "config", "envs", "profiles"):
            shutil.copytree(ROOT / name, self.checkout / name, symlinks=True)
        shutil.copy2(ROOT / "Snakefile", self.checkout)
        return self

    def command(self, *arguments, cores=2):
        study = ["--configfile", "study.yaml"] if self.study else []
        return [sys.executable, "-m", "snakemake", *study, "-s", self.checkout / "Snakefile", f"-c{cores}", *arguments]

    def run(self, *arguments, cores=2, fails=False, **environment):
        """Everything that it printed."""
        return self.call(self.command(*arguments, cores=cores), fails, **environment)

    def mutbench(self, *arguments, fails=False, **environment):
        return self.call([sys.executable, "-m", "mutbench", *arguments], fails, **environment)

    def call(self, command, fails=False, cold=False, **environment):
        with tempfile.TemporaryFile("w+") as output:
            environment = ENVIRONMENT | environment
            if cold or self.warm_address is None:
                status = subprocess.call(command, cwd=self.folder, env=environment, stdout=output, stderr=output)
            else:
                status = warm.call(self.warm_address, command[1:], self.folder, environment, output.fileno())
            output.seek(0)
            printed = output.read()
        assert bool(status) == fails, printed[-6000:]
        return printed

    def would_run(self, *targets):
        """The heavy jobs of a dry run, as `task/cohort/method/network`."""
        printed = self.run("--dry-run", *targets)
        return set(re.findall(r"^ +output: \S*/work/((?:survival|clustering)/\S+)/[^/]+\.zip", printed, re.MULTILINE))

    @property
    def results(self):
        return self.folder / "results" / (self.study["study"] if self.study else "demo")

    def table(self, name):
        return read_table(self.results / "tables" / f"{name}.tsv")

    def tables(self):
        return {path.name: path.read_text() for path in sorted((self.results / "tables").glob("*.tsv"))}
