# Each rule's memory and run time, estimated once its inputs exist.
from mutbench.study.resources import file_needs, nearest_gene_needs, refit_needs, size_of, task_needs


def asking_for(needs):
    """`needs` takes the wildcards and the inputs' megabytes. Asking for those makes Snakemake wait for the inputs."""
    return {
        "mem_mb": lambda wildcards, input, attempt: needs(wildcards, input.size_mb).memory_mb(attempt),
        "runtime": lambda wildcards, input, attempt: needs(wildcards, input.size_mb).minutes(attempt),
    }


def file_resources(kind):
    return asking_for(lambda _, input_mb: file_needs(kind, input_mb))


def task_resources(task):
    return asking_for(lambda wildcards, input_mb: task_needs(task_job(task, wildcards), place("<study>"), input_mb))


def refit_resources():
    return asking_for(lambda wildcards, _: refit_needs(models.jobs[wildcards.cohort], place("<study>")))


def nearest_gene_resources():
    return asking_for(lambda wildcards, _: nearest_gene_needs(size_of(place("<study>"), network=wildcards.network)))


def longest_first(task):
    """So that no core waits at the end for one long job."""
    return lambda wildcards: int(task_needs(task_job(task, wildcards), place("<study>")).seconds)
