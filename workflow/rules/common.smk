import os
import re
import sys
from pathlib import Path

# A checkout runs the library beside it, in its jobs too, whichever copy is installed.
if (LIBRARY := RULES_FOLDER.absolute().parent).joinpath("mutbench").is_dir():
    sys.path.insert(0, str(LIBRARY))
    os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [str(LIBRARY), os.environ.get("PYTHONPATH")])))

from mutbench.errors import InputError
from mutbench.io.sources.catalogue import catalogue
from mutbench.paths import PACKAGE, STUDIES
from mutbench.study.extending import read_study
from mutbench.study.freshness import Freshness
from mutbench.study.plan import plan_study
from mutbench.study.resources import needs_of
from mutbench.study.steps import SIMULATED_FILES, VALIDATION_TABLES

# numba keeps compiled kernels beside the code, unless the install is read-only.
if not os.access(PACKAGE, os.W_OK):
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(".snakemake/numba").absolute()))

ENVIRONMENT = "../../envs/mutbench.yaml"
FIRST = 10**9
# Survival gives the first answer, and takes far less time than clustering.
BEFORE_CLUSTERING = 10**8


def stop(problem):
    print(f"mutbench: {problem}\n", file=sys.stderr)
    sys.exit(1)


# `configfile:` would merge the default study into every other, so it is read only if none is named.
is_default = not names_a_configfile() and not config.keys() & {"cohorts", "extends"}
try:
    plan = plan_study(read_study(str(STUDIES / "config.yaml")) | config if is_default else config)
except InputError as problem:
    stop(problem)

study = plan.study
freshness = Freshness(plan, place, Path(".snakemake/digests"))
ordered = {}


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


# These take the pattern of a rule's first output, and look up the planned step that makes it.
def step_of(pattern, wildcards):
    return plan.steps[pattern.format(**wildcards)]


def inputs_of(pattern):
    """A user's files stay where they are under a storage provider. Their content decides on a rerun, not their time."""

    def users(path):
        return local(path) if uses_storage() else ancient(path)

    def inputs(wildcards):
        paths = [path for _, path in sorted(step_of(pattern, wildcards).inputs.items())]
        return [path if path.startswith("<") else users(path) for path in paths]

    return inputs


def order_of(pattern):
    def order(wildcards):
        step = step_of(pattern, wildcards)
        ordered[text := freshness.order(step)] = step
        return text

    return order


def must_run(params):
    order = params.get("order")
    return isinstance(order, str) and order in ordered and freshness.must_run(ordered[order])


def resources_of(pattern):
    """Asking for the inputs' size makes Snakemake wait with the estimate until they exist."""

    def needs(wildcards, input):
        return needs_of(step_of(pattern, wildcards), place("<study>"), input.size_mb)

    return {
        "mem_mb": lambda wildcards, input, attempt: needs(wildcards, input).memory_mb(attempt),
        "runtime": lambda wildcards, input, attempt: needs(wildcards, input).minutes(attempt),
    }


def longest_first(pattern, ahead=0):
    """So that no core waits at the end for one long job."""
    return lambda wildcards: ahead + int(needs_of(step_of(pattern, wildcards), place("<study>")).seconds)


def missing_marks():
    marks = {f"<work>/checked/{job.cohort}/{job.network}" for job in plan.grid.jobs.values()}
    marks |= {f"<work>/checked/{network.name}.network" for network in study.fixed_networks}
    return sorted(mark for mark in marks if not place(mark).exists())


wildcard_constraints:
    **dict.fromkeys(
        ["source", "file", "name", "cohort", "part", "method", "network", "run", "paper", "figure"], "[^/]+"
    ),
