"""What both tasks do around their own work: open the prepared files, and turn rows into tables."""

import logging
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, NotEnoughData
from mutbench.io.stored import load_cohort, load_gene_sets, load_network, load_ontology, load_patients
from mutbench.io.tidy import write_bundle
from mutbench.names import IDENTITY, NONE
from mutbench.runtime.progress import peak_memory_mb
from mutbench.runtime.steps import NotFinal
from mutbench.tasks.jobs import Job, SurvivalJob
from mutbench.tasks.priors import Priors
from mutbench.tasks.rows import LISTED_VARIANT, TABLES, Cost, Row, Rows, Skipped

logger = logging.getLogger(__name__)


def open_inputs(job: Job, files: Mapping[str, str]) -> tuple[Cohort, Priors]:
    """Load a job's cohort, network and ontology from its input files, which are given by name."""
    layers = {name: files[name] for name in (*job.layers, "coexpressed") if name in files}
    if "clinical" in files:
        cohort = load_cohort(layers, files["clinical"], job.takes_variants)
    else:
        patients = load_patients(files["patients"])
        cohort = load_cohort(layers, None, job.takes_variants) if layers else Cohort(patients, {})
        cohort = replace(cohort, patients=patients)
    priors = Priors(
        load_network(files["network"]) if "network" in files else None,
        load_ontology(files["ontology"]) if "ontology" in files else None,
        np.load(files["nearest"])["nearest"] if "nearest" in files else None,
        {name: files[name] for name in job.feature_tables},
        bool(cohort.panel),
        load_gene_sets(files["gene_sets"]) if "gene_sets" in files else None,
    )
    return cohort, priors


def write_rows(job: Job, rows_of: Callable[[int], Rows], path: str) -> None:
    """Write a job's tables as one archive. If the user's own method failed, the job runs again next time."""
    tables = job_tables(job, rows_of)
    write_bundle(tables, path)
    if "skipped" in tables and tables["skipped"]["failed"].any():
        raise NotFinal


def job_tables(job: Job, rows_of: Callable[[int], Rows]) -> dict[str, pd.DataFrame]:
    """Return the tables of every draw, with what each cost. One that gives none says why in `skipped`.

    Only too little data is a result. Any other error fails the job, unless the method is the user's own: then the
    rest of the study goes on without its rows.
    """
    pieces: dict[str, list[pd.DataFrame]] = {}
    for draw in job.draws:
        started = time.process_time()
        try:
            rows = list(rows_of(draw))
        except NotEnoughData as reason:
            rows = [(job.variant, Skipped(str(reason)))]
        except (Exception, SystemExit) as error:
            if not job.own or isinstance(error, MemoryError):  # A retry gets more memory.
                raise
            logger.exception("The method failed.")
            message = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            rows = [(job.variant, Skipped(f"The method failed. {message}", failed=True))]
        model = job.model if isinstance(job, SurvivalJob) else NONE
        for variant, row in [*rows, (job.variant, Cost(time.process_time() - started, peak_memory_mb(), model))]:
            pieces.setdefault(TABLES[type(row)], []).append(_table(job, variant, draw, row))
    return {name: pd.concat(tables, ignore_index=True) for name, tables in pieces.items()}


def _table(job: Job, variant: str, draw: int, row: Row) -> pd.DataFrame:
    identity = job.cohort, job.representation, variant, job.network, job.randomisation, draw
    columns = dict(zip(IDENTITY, identity, strict=True)) | row._asdict() | {LISTED_VARIANT: job.variant}
    length = next((len(value) for value in row if isinstance(value, np.ndarray)), 1)
    return pd.DataFrame({name: value for name, value in columns.items() if value is not None}, range(length))
