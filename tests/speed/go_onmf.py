"""Orthogonal NMF against its plain updates, and similar-patient search against a scan of GO profiles."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.prediction.search import PatientIndex
from mutbench.representations.gene_ontology import GOProfiles
from mutbench.representations.shared import onmf
from tests.speed.inputs import cohorts, ontology_for
from tests.speed.timing import Ratio, cpu_time
from tests.twins.ontology import plain_onmf, scan, squared_error

PATIENTS = 10_000
QUERIES = 30
NEIGHBOURS = 10
COMPONENTS = (2, 6, 10)
STARTS = 5


def ratios():
    for number, (label, mutations, _) in enumerate(cohorts()):
        ontology, label = ontology_for(label, mutations)
        yield factorisation(label, mutations, ontology)
        if not number:
            yield search(label, mutations, ontology)


def factorisation(label, mutations, ontology):
    X = GOProfiles(ontology).fit_transform(mutations)
    updates = onmf.SKETCH_UPDATES + onmf.FINAL_UPDATES

    def sketched():
        solver = onmf.OrthogonalNMF(X, 0)
        return [solver.factorise(count, STARTS) for count in COMPONENTS]

    baseline, theirs = cpu_time(lambda: [plain_onmf(X, count, STARTS, updates) for count in COMPONENTS])
    seconds, ours = cpu_time(sketched, repeats=2)
    worst = max(
        squared_error(X, found.loadings, found.basis) / squared_error(X, *plain)
        for found, plain in zip(ours, theirs, strict=True)
    )
    agreement = f"squared error at most {worst:.4f} of theirs"
    work = f"Orthogonal NMF, best of {STARTS} starts, {label}"
    return Ratio(work, "the paper's updates in NumPy", baseline, seconds, 10, agreement, bool(worst < 1.02))


def search(label, mutations, ontology):
    """As in the paper, the large cohort is simulated: here a patient has half the mutations of two others."""
    random, source = np.random.default_rng(0), mutations.to_numpy(bool)
    pairs = random.integers(len(source), size=(PATIENTS + QUERIES, 2))
    halves = random.integers(2, size=(len(pairs), source.shape[1]), dtype=bool)
    names = [f"P{number:05d}" for number in range(len(pairs))]
    mixed = pd.DataFrame(np.where(halves, source[pairs[:, 0]], source[pairs[:, 1]]), names, mutations.columns)
    known, new = mixed[:PATIENTS], mixed[PATIENTS:]
    new = new[new.loc[:, new.columns.isin(ontology.genes)].any(axis=1)]
    queries = [list(new.columns[row]) for row in new.to_numpy()]

    index = PatientIndex(Cohort(known.index, {"mutations": known}), ontology, n_components=10, starts=1)
    profiler = GOProfiles(ontology)
    profiles = profiler.fit_transform(known)
    squares, ready = np.vecdot(profiles, profiles), profiler.transform(new)
    baseline, _ = cpu_time(
        lambda: [np.argpartition(squares - 2 * (profiles @ query), NEIGHBOURS) for query in ready], repeats=3
    )
    seconds, found = cpu_time(lambda: [index.query(genes, NEIGHBOURS) for genes in queries], repeats=3)
    same = [
        np.array_equal(result.patients, index.patients[scan(index.loadings, loadings, NEIGHBOURS)[0]])
        for result, loadings in zip(found, index.model.transform(new), strict=True)
    ]
    return Ratio(
        f"One search among {PATIENTS:,} patients simulated from {label}",
        "a float32 matrix-product scan of their GO profiles",
        baseline / len(queries),
        seconds / len(queries),
        25,
        f"{sum(same)} of {len(same)} queries return what a scan of the loadings does",
        all(same),
    )
