"""A study's settings to all that the workflow runs."""

from collections.abc import Mapping
from typing import NamedTuple

from mutbench.names import Settings
from mutbench.results.jobs import ReportJob
from mutbench.runtime.steps import Step
from mutbench.study.grid import Grid
from mutbench.study.models import ModelPlan
from mutbench.study.outputs import Outputs
from mutbench.study.steps import VALIDATION_TABLES, plan_steps
from mutbench.study.study import Study


class StudyPlan(NamedTuple):
    """A checked study, and its jobs by stage."""

    study: Study
    grid: Grid
    outputs: Outputs
    models: ModelPlan
    report: ReportJob
    steps: Mapping[str, Step]
    """The step that makes each file."""


def plan_study(settings: Settings, files_must_exist: bool = True) -> StudyPlan:
    """Plan a study. The grid and the papers name files too, so the missing ones are only known at the end."""
    grid = Grid(Study(settings))
    outputs, models = Outputs(grid), ModelPlan(grid)
    if files_must_exist:
        grid.study.files.check_all_exist()
    report = outputs.report({"validation": VALIDATION_TABLES[0]} if models.validations else {})
    return StudyPlan(grid.study, grid, outputs, models, report, plan_steps(grid, outputs, models, report))
