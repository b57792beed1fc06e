"""The time of one search in a cohort enlarged by simulation (Table 3). Unlike other tables, it varies by run."""

import time
from collections.abc import Callable, Mapping
from copy import copy

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.extmath import row_norms

from mutbench.data.cohort import Cohort
from mutbench.numerics.arrays import Array, Matrix
from mutbench.prediction.search import PatientIndex
from mutbench.representations.baselines import Raw
from mutbench.representations.gene_ontology import GOProfiles
from mutbench.seeds import stream

QUERIES = 20
FOUND = 10
SPEED_COLUMNS = ["representation", "patients", "dimensions", "milliseconds", "deviation"]


def search_times(
    cohort: Cohort, index: PatientIndex, profiler: GOProfiles, spaces: Mapping[str, Matrix], patients: int, seed: int
) -> pd.DataFrame:
    """`SPEED_COLUMNS`: CPU time from a patient's genes to the ten nearest of `patients` simulated ones.

    Each is the mean of two of the cohort's profiles. `spaces` holds those of `raw`, sparse, and of `go_mp`,
    which `profiler` made; both are scanned by a matrix product.
    """
    random = stream(seed, "enlarged cohort")
    parents = np.repeat(np.arange(patients), 2), random.integers(len(cohort.patients), size=2 * patients)
    mixing = sparse.csr_array((np.full(2 * patients, 0.5, np.float32), parents), (patients, len(cohort.patients)))
    mutations = cohort.mutations
    annotated = mutations.index[mutations.loc[:, mutations.columns.isin(profiler.ontology.genes)].any(axis=1)]
    queries = [list(mutations.columns[mutations.loc[name] > 0]) for name in random.choice(annotated, QUERIES)]

    def scan(space: str, profile: Callable[[pd.DataFrame], Array]) -> Callable[[list[str]], object]:
        enlarged = mixing @ spaces[space]
        squares = row_norms(enlarged, squared=True)
        return lambda genes: np.argpartition(squares - 2 * (enlarged @ profile(_one_patient(genes))[0]), FOUND - 1)

    large = copy(index)
    large.loadings, large.patients = mixing @ index.loadings, np.arange(patients)
    searches = {
        "raw": (spaces["raw"], scan("raw", Raw().fit(cohort).transform)),
        "go_mp": (spaces["go_mp"], scan("go_mp", profiler.transform)),
        "go_onmf": (index.loadings, lambda genes: large.query(genes, FOUND)),
    }
    rows = []
    for name, (profiles, search) in searches.items():
        # The first call compiles, and fills caches.
        times = 1000 * np.array([_seconds(search, genes) for genes in [queries[0], *queries]])[1:]
        rows.append((name, patients, profiles.shape[1], times.mean(), times.std(ddof=1)))
    return pd.DataFrame(rows, columns=SPEED_COLUMNS)


def _one_patient(genes: list[str]) -> pd.DataFrame:
    return pd.DataFrame(np.ones((1, len(genes)), np.int8), columns=genes)


def _seconds(search: Callable[[list[str]], object], genes: list[str]) -> float:
    start = time.process_time()
    search(genes)
    return time.process_time() - start
