"""The clustering task: find subtypes in one representation. It is never given an outcome."""

import hashlib
import json
import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from statistics import median_low

import numpy as np
import pandas as pd

from mutbench.clustering.assignment import Spaces
from mutbench.clustering.consensus import NO_VOTE, Consensus, conclude, drawn_count, gather_votes, largest_first
from mutbench.clustering.diagnostics import Separation, clarity
from mutbench.data.cohort import Cohort
from mutbench.data.randomisation import null_mutations
from mutbench.errors import NotEnoughData
from mutbench.io.tidy import read_bundle
from mutbench.loading import load
from mutbench.names import HALF, NONE, NULL_COHORT, UNASSIGNED, Files, Settings
from mutbench.numerics.arrays import Array, dense
from mutbench.seeds import stream
from mutbench.tasks.jobs import ClusteringJob
from mutbench.tasks.priors import Priors
from mutbench.tasks.rows import ClusteringScore, ConsensusPicture, Row, Rows, Skipped, Subtypes
from mutbench.tasks.running import open_inputs, write_rows

DEGENERATE_SHARE = 0.95
GENES_IN_AN_EXOME = 20_000
PATIENTS_IN_A_PICTURE = 80

logger = logging.getLogger(__name__)


def find_subtypes(job: ClusteringJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Run a job on its input files, and write its tables as one archive."""
    tuning = read_bundle(inputs["tuning"], "survival") if "tuning" in inputs else None
    write_rows(job, partial(clustering_rows, job, *open_inputs(job, inputs), tuning), outputs[0])


def clustering_rows(job: ClusteringJob, cohort: Cohort, priors: Priors, tuning: pd.DataFrame | None, draw: int) -> Rows:
    """Yield each consensus's score and subtypes and, with the real priors, a small picture of it.

    `tuning` is the survival table of the one control that takes its parameters from there.
    """
    if job.tuned:
        job = _tuned_on_survival(job, tuning)
    cohort = cohort.having(*job.layers)
    if job.randomisation == NULL_COHORT:
        null = null_mutations(cohort.mutations, stream(job.seed, NULL_COHORT, draw))
        cohort = replace(cohort, layers={**cohort.layers, "mutations": null})
    others = None
    if job.randomisation == HALF:
        order = stream(job.seed, HALF, draw).permutation(len(cohort.patients))
        cohort, others = (cohort.select(cohort.patients[order[start::2]]) for start in (0, 1))
    priors = priors.for_fold(job, cohort, None).drawn(job, draw)
    options = {**job.options} if priors.nearest is None else {**job.options, "nearest": priors.nearest}
    for name in job.exome_cutoffs if cohort.panel else ():
        options[name] = math.ceil(options[name] * cohort.mutations.shape[1] / GENES_IN_AN_EXOME)
    for variant, parameters in job.variants.items():
        for row in _variant_rows(job, cohort, others, priors, options, {**job.parameters, **parameters}):
            yield variant, row


def _variant_rows(
    job: ClusteringJob, cohort: Cohort, others: Cohort | None, priors: Priors, options: Settings, parameters: Settings
) -> Iterator[Row]:
    """One consensus is in memory at a time, since each is patients by patients.

    Given `others`, the subtypes that are yielded are theirs, by the rule that `predict` uses.
    """
    representation = priors.representation(job.estimator, parameters, job.wrapper)
    given = (representation, cohort) if job.takes_mutations else (representation.to_cluster(cohort),)
    clusterer = load(job.driver)(*given, **options)
    separation = Separation(given[0], representation.alignment_) if job.silhouettes else None
    profiles = _distinct_rows([dense(given[0])] if job.own else [cohort.layer(name) for name in job.layers])
    del given  # The clusterer keeps a form of its own.
    # Two patients for each cluster, on average, is the least that can tell one from another.
    most = drawn_count(clusterer.shape[0], job.patient_share) // 2
    clusters = [count for count in job.clusters if count <= most]
    if len(clusters) < len(job.clusters):
        reason = f"{clusterer.shape[0]} patients are too few for more than {most} clusters."
        if not clusters:
            raise NotEnoughData(reason)
        yield Skipped(reason)

    @lru_cache(1)
    def spaces(components: int | None) -> Spaces:
        setting = {job.components: components} if job.components else {}
        return Spaces.of(representation.at(setting), cohort, others or cohort)

    shares = job.patient_share, job.column_share
    for (name, count), votes in gather_votes(clusterer, clusters, job.subsamples, job.seed, shares).items():
        if len(clusterer.assignments) > 1 and name not in job.clusterers:
            continue
        result = conclude(clusterer, votes, count, job.seed, compare_halves=True)
        result = _with_identical_patients_together(result, profiles)
        logger.info("Cut the consensus of %s into %d subtypes", name, count)
        yield ClusteringScore(
            name,
            count,
            pac=result.pac,
            largest_share=result.largest_share,
            degenerate=not result.largest_share < DEGENERATE_SHARE or bool(result.labels.max() + 1 < count),
            patients=int(np.sum(result.labels != NO_VOTE)),
            unassigned=int(np.sum(result.labels == NO_VOTE)),
            seed_ari=result.seed_ari,
            subsamples=job.subsamples,
            edges_unchanged=priors.edges_unchanged,
            parameters=json.dumps(parameters),
            clarity=clarity(result.matrix),
            **(separation.of(result) if separation else {}),
        )
        subtypes = np.where(result.labels == NO_VOTE, UNASSIGNED, (result.labels + 1).astype(str))
        if others is None:
            yield Subtypes(name, count, cohort.patients.to_numpy(), subtypes)
        elif result.labels.max() > 0:
            assigned, _ = spaces(count if job.components else None).assign(subtypes)
            yield Subtypes(name, count, others.patients.to_numpy(), assigned)
        if job.randomisation == NONE:
            yield ConsensusPicture(name, count, *_picture(result))


def _distinct_rows(tables: Sequence[Array | pd.DataFrame]) -> Array:
    """Number the patients so that those with the same row in every table share a number."""
    rows = zip(*map(np.ascontiguousarray, tables), strict=True)
    return pd.factorize(pd.Series([hashlib.sha256(b"".join(own)).digest() for own in rows], dtype=object))[0]


def _with_identical_patients_together(result: Consensus, profiles: Array) -> Consensus:
    """Rounding can part patients whose data are the same, and do so alike in every subsample."""
    counts = np.zeros((len(profiles), result.labels.max() - NO_VOTE + 1), int)
    np.add.at(counts, (profiles, result.labels - NO_VOTE), 1)
    return replace(result, labels=largest_first(counts.argmax(axis=1)[profiles] + NO_VOTE))


def _tuned_on_survival(job: ClusteringJob, survival: pd.DataFrame | None) -> ClusteringJob:
    """Take each parameter from the folds of a survival run: the lower median of the values that they chose."""
    if survival is None:
        raise NotEnoughData("Survival did not run for this representation, so it chose no parameters.")
    chosen = pd.DataFrame(map(json.loads, survival["parameters"]))
    medians = {name: median_low(chosen[name].tolist()) for name in job.tuned if name in chosen}
    return replace(job, parameters={**job.parameters, **medians})


def _picture(result: Consensus) -> tuple[Array, Array, Array]:
    """Evenly spaced patients, ordered by subtype and then by how firmly they belong to it."""
    placed = np.flatnonzero(result.labels != NO_VOTE)
    labels = result.labels[placed]
    firmness = [np.nansum(result.matrix[patient, placed[labels == result.labels[patient]]]) for patient in placed]
    ordered = placed[np.lexsort((np.negative(firmness), labels))]
    shown = ordered[np.linspace(0, len(ordered) - 1, min(len(ordered), PATIENTS_IN_A_PICTURE)).astype(int)]
    rows, columns = np.indices((len(shown), len(shown))).reshape(2, -1)
    return rows, columns, result.matrix[shown[rows], shown[columns]].astype(float).round(2)
