"""The survival task: cross-validate one representation with one model."""

import json
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import count_events
from mutbench.errors import NotEnoughData
from mutbench.loading import load
from mutbench.names import NONE, WITH_CLINICAL, Files
from mutbench.survival.folds import EVENTS_PER_FOLD, Fold, outer_folds
from mutbench.survival.models import Linear
from mutbench.survival.nested import FoldResult, cross_validate
from mutbench.tasks.jobs import SurvivalJob
from mutbench.tasks.priors import Priors
from mutbench.tasks.rows import Coefficients, FoldScore, Predictions, Row, Rows
from mutbench.tasks.running import open_inputs, write_rows

MOST_COEFFICIENTS = 1000
"""A ridge model has one for every feature; only the largest are kept."""


def predict_survival(job: SurvivalJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Run a job on its input files, and write its tables as one archive."""
    write_rows(job, partial(survival_rows, job, *open_inputs(job, inputs)), outputs[0])


def survival_rows(job: SurvivalJob, cohort: Cohort, priors: Priors, draw: int) -> Rows:
    """Yield each fold's score and, with the real priors, its predictions and coefficients."""
    # Folds are dealt to the whole cohort and then cut, so methods that need more layers still share them.
    folds = outer_folds(cohort.outcome, job.repeats, job.folds, job.seed)
    studied = cohort.with_survival().having(*job.layers)
    if (events := count_events(studied.outcome)) < EVENTS_PER_FOLD * job.folds:
        raise NotEnoughData(f"The patients with {' and '.join(job.layers)} have only {events} events.")
    for result, unchanged in fit_folds(job, studied, priors, folds, draw):
        for variant, fit in (job.variant, result), (WITH_CLINICAL, result.with_clinical):
            yield from ((variant, row) for row in _fold_rows(job, studied, fit, unchanged)) if fit else ()


def _fold_rows(job: SurvivalJob, cohort: Cohort, result: FoldResult, unchanged: float) -> Iterator[Row]:
    where, model = (job.model, result.fold.repeat, result.fold.number), result.model
    yield FoldScore(
        *where,
        c_index=result.c_index,
        # A model that tunes nothing scores 0, and one that tunes by likelihood scores below that.
        inner_c_index=result.inner_score if result.inner_score > 0 else np.nan,
        train_patients=int(np.sum(~result.held_out)),
        test_patients=int(np.sum(result.held_out)),
        parameters=json.dumps(result.setting | model.setting, default=str),
        selected=len(model.columns) if isinstance(model, Linear) else np.nan,
        on_edge=result.on_edge,
        edges_unchanged=unchanged,
    )
    if job.randomisation != NONE:
        return
    yield Predictions(*where, cohort.patients.to_numpy(), result.held_out, result.risk)
    if isinstance(model, Linear):
        kept = np.sort(np.argsort(-np.abs(model.coefficients), kind="stable")[:MOST_COEFFICIENTS])
        yield Coefficients(*where, result.features[model.columns[kept]], model.coefficients[kept])


def fit_folds(
    job: SurvivalJob, cohort: Cohort, priors: Priors, folds: Sequence[Fold], draw: int = 0
) -> list[tuple[FoldResult, float]]:
    """Return each fold's result, with the share of real edges that its network kept."""
    search = partial(load(job.search), **job.options)

    def validate(priors: Priors, folds: Sequence[Fold]) -> list[tuple[FoldResult, float]]:
        drawn = priors.drawn(job, draw)
        representation = drawn.representation(job.estimator, job.parameters, job.wrapper, job.model)
        protocol = folds, job.inner_folds, job.seed, job.with_clinical
        results = cross_validate(cohort, representation, job.grid, search, *protocol)
        return [(result, drawn.edges_unchanged) for result in results]

    if not priors.differ_by_fold(job):
        return validate(priors, folds)
    return [result for fold in folds for result in validate(priors.for_fold(job, cohort, fold), [fold])]
