import os
import re
import sys
from pathlib import Path

# A checkout runs the library beside it, in its jobs too, whichever copy is installed.
if (LIBRARY := RULES_FOLDER.absolute().parent).joinpath("mutbench").is_dir():
    sys.path.insert(0, str(LIBRARY))
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [str(LIBRARY), os.environ.get("PYTHONPATH")])))

from mutbench.io.sources.catalogue import catalogue
from mutbench.errors import InputError
from mutbench.loading import to_json
from mutbench.paths import PACKAGE, STUDIES
from mutbench.study.code import assets_hash, code_hash
from mutbench.study.extending import read_study
from mutbench.study.files import reading_job
from mutbench.study.plan import plan_study

# numba keeps compiled kernels beside the code, unless the install is read-only.
if not os.access(PACKAGE, os.W_OK):
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(".snakemake/numba").absolute()))

ENVIRONMENT = "../../envs/mutbench.yaml"
FIRST = 10**9


def stop(problem):
    print(f"mutbench: {problem}", file=sys.stderr)
    sys.exit(1)


# `configfile:` would merge the default study into every other, so it is read only if none is named.
is_default = not names_a_configfile() and not config.keys() & {"cohorts", "extends"}
try:
    study, grid, outputs, models, page = plan_study(
        read_study(str(STUDIES / "config.yaml")) | config if is_default else config
    )
except InputError as problem:
    stop(problem)

source_files = list(study.files.used.values())
simulated_files = [entry.simulated for entry in catalogue().values() if entry.simulated]


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def paths_of(files):
    """A folder's own time does not change with its files, so they are inputs too."""
    paths = {role: file.readable for role, file in files.items()}
    folders = [Path(path) for path in paths.values() if Path(path).is_dir()]
    inside = sorted(str(path) for folder in folders for path in folder.rglob("[!.]*") if path.is_file())
    return paths | {"in_folders": inside}


def reading(files, settings=None):
    return to_json(reading_job(files, settings))


def downloaded(wildcards):
    return study.files.used[wildcards.source].entry


def to_convert(wildcards):
    return next(file for file in source_files if file.key == wildcards.name)


def to_split(wildcards):
    files = (file for cohort in study.cohorts.values() for file in cohort.files.values())
    part = next(file for file in files if file.key == wildcards.name)
    return {"whole": part.whole, "types": part.types}


def cohort_inputs(wildcards):
    cohort = study.cohorts[wildcards.cohort]
    first = {} if wildcards.part == cohort.layers[0] else {"patients": cohort.path(cohort.layers[0])}
    return paths_of(cohort.reading(wildcards.part)[0]) | first


def pool_inputs(wildcards):
    return [study.cohorts[name].path("mutations") for name in study.cohorts[wildcards.cohort].pool]


def missing_marks():
    marks = {f"<work>/checked/{job.cohort}/{job.network}" for job in grid.jobs.values()}
    marks |= {f"<work>/checked/{network.name}.network" for network in study.fixed_networks}
    return sorted(mark for mark in marks if not place(mark).exists())


def task_job(task, wildcards):
    return grid.jobs["<work>/{task}/{cohort}/{method}/{network}/{run}.zip".format(task=task, **wildcards)]


def figure_job(wildcards):
    return next(job for job in page.figures if (job.paper, job.name) == (wildcards.paper, wildcards.figure))


wildcard_constraints:
    **dict.fromkeys(
        ["source", "file", "name", "cohort", "part", "method", "network", "run", "paper", "figure"], "[^/]+"
    ),
