# Every use of Snakemake's insides, most of which are not a documented interface. The workflow's tests cover each, and
# pyproject.toml bounds the version.
from pathlib import Path

from snakemake.dag import DAG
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


def is_dry_run():
    return workflow.is_main_process and workflow.output_settings.dryrun


def makes_snakemakes_report():
    return workflow.is_main_process and any(argument.partition("=")[0] == "--report" for argument in sys.argv)


def uses_storage():
    return workflow.storage_settings.default_storage_provider is not None


def take_part_in_planning(must_run, must_start, handlers):
    """Snakemake has no public way to rerun a job for the content of a file, or to run the handlers of a module.

    `must_run(params)` forces a job. `must_start()` forces the targets without outputs, so that the handlers run.
    """

    async def plan(dag, check_incomplete=DAG.check_incomplete):
        await check_incomplete(dag)
        if dag.workflow is not workflow or not workflow.is_main_process:
            return
        dag.forcefiles.update(path for job in dag.jobs if must_run(job.params) for path in job.output)
        if must_start():
            dag.forcerules.update(job.rule for job in dag.targetjobs if not job.output)
        for name, ours in handlers.items():
            if (theirs := getattr(workflow, f"_{name}")) is not ours.func:
                setattr(workflow, f"_{name}", lambda log, ours=ours, theirs=theirs: (ours(), theirs(log)))

    DAG.check_incomplete = plan


def lift_the_default_rate_limit():
    """Under any limit, Snakemake adds a repeating timer for every job, and they come to take much of a core.

    No local run starts the default of 100 jobs a second. A limit that the user set stands.
    """
    limiter = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limiter and (limiter.max_jobs, limiter.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None
