"""How this paper's analyses name and find its series and solutions.

A series is HOCUS on one cohort as one variant that the study lists. A solution is one order and number of
clusters of a series: the one that HOCUS's rule chooses, and any that the study names.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.names import DEFAULT
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.tasks.jobs import ClusteringJob

HOCUS, PEARSON, BURDEN = "hocus", "pearson", "burden"
RULE, NAMED = "rule", "named"
SERIES = ["panel", "cohort", "variant", "layer"]


def distinct_jobs(inputs: AnalysisInputs) -> list[ClusteringJob]:
    """A variant that runs with several clusterers has a job for each, and only one is shown."""
    jobs = inputs.job.clustering_jobs
    return list({(each.cohort, each.representation, each.variant): each for each in jobs}.values())


def method_of(job: ClusteringJob) -> str | None:
    """None for a control, whose patients or mutations are not the cohort's own."""
    layer = job.parameters.get("layer", "mutations")
    if job.layers != {layer: layer}:
        return None
    baseline = {"similarity": PEARSON, "order": 1}.items() <= job.parameters.items()
    return PEARSON if baseline else job.representation


def series_name(series: Mapping[str, Any]) -> str:
    cohort, variant = series["cohort"], series["variant"]
    return cohort if variant in (DEFAULT, cohort.lower()) else f"{cohort} ({variant.replace('_', ' ')})"


def series_of(job: ClusteringJob) -> dict[str, str]:
    return dict(zip(SERIES, (series_name(vars(job)), job.cohort, job.variant, *job.layers), strict=True))


def each_solution(inputs: AnalysisInputs, **where: str) -> Iterator[tuple[pd.Series, Cohort, pd.Series]]:
    """The solutions of the inputs's cohorts that have these values, each with its cohort and labels."""
    solutions, members = inputs.table("solutions"), inputs.table("members")
    for name in inputs.cohorts:
        if len(own := rows_where(solutions, cohort=name, **where)):
            cohort = inputs.cohort(name)
            for _, solution in own.iterrows():
                yield solution, cohort, rows_where(members, panel=solution["panel"]).set_index("patient")["subtype"]
