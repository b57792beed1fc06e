# Every use of Snakemake's `workflow` object, most of which is not a documented interface. A test walks this file, and
# pyproject.toml bounds the version.
from pathlib import Path

from snakemake.sourcecache import LocalGitFile

# Snakemake 9.27 cannot find the scripts of a `gitfile()` module: it joins their paths as text, which they are not.
LocalGitFile.join = lambda folder, path, join=LocalGitFile.join: join(folder, str(path))
RULES_FOLDER = Path(str(workflow.current_basedir))
# Once a module is parsed, `workflow.pathvars` are those of the workflow that uses it.
PATHVARS = workflow.pathvars


def place(path):
    """Return a planned path with its pathvars filled in."""
    return Path(PATHVARS.apply(path))


def names_a_configfile():
    return bool(workflow.overwrite_configfiles)


def is_main_process():
    """Say whether a user started this process, and not a job on a cluster."""
    return workflow.is_main_process


def is_dry_run():
    return workflow.output_settings.dryrun


def planned_outputs(only_outdated=False):
    jobs = workflow.dag.needrun_jobs() if only_outdated else workflow.dag.jobs
    return [Path(path) for job in jobs for path in job.output]


def lift_the_default_rate_limit():
    """Under any limit, Snakemake adds a repeating timer for every job, and they come to take much of a core.

    No local run starts the default of 100 jobs a second. A limit that the user set stands.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
