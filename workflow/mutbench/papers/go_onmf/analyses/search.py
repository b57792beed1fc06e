"""Each subtype's top terms, and similar-patient search: examples, accuracy and speed (Tables 1 to 3)."""

import time
from collections.abc import Callable
from copy import copy

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.metrics import euclidean_distances
from sklearn.utils import gen_batches
from sklearn.utils.extmath import row_norms

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix
from mutbench.papers.go_onmf import published as paper
from mutbench.papers.go_onmf.analyses.subtypes import check_cohorts, features_of
from mutbench.prediction.search import PatientIndex
from mutbench.representations.baselines import Raw
from mutbench.representations.gene_ontology import GOProfiles
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream

USUAL_FEATURES = ["histology", "grade", "stage"]
NEIGHBOURS = (1, 10)
THRESHOLDS = (0.5, 0.75)
QUERIES_AT_ONCE = 1000
TIMED_QUERIES = 20
FOUND = 10
SPEED_COLUMNS = ["representation", "patients", "dimensions", "milliseconds", "deviation"]
ACCURACY_COLUMNS = ["patients", "neighbours", "representation", "accuracy", "chance"]
COLUMNS = {
    "top_terms": ["cohort", "subtype", "patients", "rank", "term", "name", "weight"],
    "examples": ["cohort", "first", "second", "distance", "same", "different", "published", "rank_of_published"],
    "accuracy": ["cohort", "agreement", "features", *ACCURACY_COLUMNS, "published"],
    "speed": ["cohort", *SPEED_COLUMNS, "published"],
}


def search_cohorts(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the tables of `COLUMNS`. Unlike the others, `speed` varies from run to run."""
    check_cohorts(inputs, "search_features", "queries")
    return collected(_pieces(inputs), COLUMNS)


def nearest_others(profiles: Matrix, count: int) -> Array:
    """Return patients by the positions of their `count` nearest others, or of all if fewer. Ties go to the earlier."""
    profiles, patients = profiles.astype(np.float64), profiles.shape[0]
    nearest = np.empty((patients, min(count, patients - 1)), int)
    for block in gen_batches(patients, QUERIES_AT_ONCE):
        distances = euclidean_distances(profiles[block], profiles, squared=True)
        np.fill_diagonal(distances[:, block], np.inf)
        for place in range(nearest.shape[1]):
            nearest[block, place] = distances.argmin(axis=1)
            np.put_along_axis(distances, nearest[block, place, None], np.inf, axis=1)
    return nearest


def search_accuracy(spaces: dict[str, Matrix], features: pd.DataFrame, threshold: float) -> pd.DataFrame:
    """Measure leave-one-out accuracy in percent, among the patients that have every feature.

    Parameters
    ----------
    spaces
        Patients by columns, for each representation.
    features
        The same patients by clinical features.
    threshold
        The share of the features that a neighbour must have in common to be right.

    Returns
    -------
    `ACCURACY_COLUMNS`, in which `chance` is the accuracy of a random other patient.
    """
    known = np.flatnonzero(features.notna().all(axis=1))
    codes = np.array([pd.factorize(column)[0] for _, column in features.iloc[known].items()])
    # Patients with the same levels are one kind, so that no table is patients by patients.
    levels, kinds, sizes = np.unique(codes, axis=1, return_inverse=True, return_counts=True)
    alike = (levels[:, :, None] == levels[:, None, :]).mean(axis=0) >= threshold
    rows = []
    for name, profiles in spaces.items() if len(known) > 1 else ():
        right = alike[kinds[:, None], kinds[nearest_others(profiles[known], max(NEIGHBOURS))]]
        chance = 100 * (sizes @ alike @ sizes - len(known)) / (len(known) * (len(known) - 1))
        rows += [(len(known), k, name, 100 * right[:, :k].mean(), chance) for k in NEIGHBOURS if k < len(known)]
    return pd.DataFrame(rows, columns=ACCURACY_COLUMNS)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    listed, queries = inputs.settings.get("search_features", {}), inputs.settings.get("queries", {})
    unnetworked = {job.cohort for job in inputs.job.clustering_jobs}
    for name, members in inputs.table("members").groupby("cohort", sort=False):
        if name not in unnetworked:
            continue
        cohort = inputs.cohort(name)
        model = inputs.representation(cohort, name, "go_onmf")
        subtypes = rows_where(inputs.table("shown"), cohort=name)["clusters"].item()
        searched = min(inputs.settings["search_components"], len(cohort.patients))
        indexes = {
            count: PatientIndex(cohort, model.ontology, count, model.starts, model.random_state)
            for count in {subtypes, searched}
        }
        yield "top_terms", _top_terms(indexes[subtypes], members.set_index("patient")["subtype"]).assign(cohort=name)
        features = features_of(cohort, name, listed.get(name), USUAL_FEATURES)
        yield "examples", _example(name, cohort, indexes[searched], features, queries.get(name, ""))
        profiler = GOProfiles(model.ontology)
        spaces = {"raw": Raw().represent(cohort), "go_mp": profiler.represent(cohort)}
        varying = features.loc[:, features.nunique() > 1]
        yield from _accuracies(name, spaces | {"go_onmf": indexes[searched].loadings}, varying)
        times = _search_times(inputs, cohort, indexes[subtypes], profiler, spaces)
        yield (
            "speed",
            times.assign(cohort=name, published=times["representation"].map(paper.MILLISECONDS.get(name, {}))),
        )


def _top_terms(index: PatientIndex, labels: pd.Series) -> pd.DataFrame:
    """Each subtype gets the terms of the component that most of its patients have."""
    components = pd.Series(index.model.labels_, index.patients)[labels.index].groupby(labels)
    subtypes = components.agg(component=lambda own: own.mode().iloc[0], patients="size").reset_index()
    return subtypes.merge(index.model.top_terms()).sort_values(["subtype", "rank"], key=pd.to_numeric)


def _example(name: str, cohort: Cohort, index: PatientIndex, features: pd.DataFrame, ending: str) -> pd.DataFrame:
    """`first` is the query, and `second` the nearest other patient."""
    mutations = cohort.mutations.loc[:, cohort.mutations.columns.isin(index.model.ontology.genes)]
    candidates = mutations.index[mutations.any(axis=1) & mutations.index.str.endswith(ending)]
    if ending and len(candidates) != 1:
        raise InputError(
            f"In papers > go-onmf > queries: {len(candidates)} patients of {name} with an annotated mutation end in "
            f"{ending!r}. Name exactly one."
        )
    query = candidates[0]
    found = index.query(mutations.columns[mutations.loc[query] > 0], len(cohort.patients))
    others = pd.Series(found.distances, found.patients).drop(query)
    pair = features.loc[[query, others.index[0]]].dropna(axis=1)
    texts = {feature: f"{str(feature).replace('_', ' ')}: {' / '.join(own.unique())}" for feature, own in pair.items()}
    published = paper.NEAREST.get((name, query[-4:]))
    ranks = [rank for rank, patient in enumerate(others.index, 1) if published and patient.endswith(published)]
    row = {
        "cohort": name,
        "first": query,
        "second": others.index[0],
        "distance": others.iloc[0],
        "same": "; ".join(text for feature, text in texts.items() if pair[feature].nunique() == 1),
        "different": "; ".join(text for feature, text in texts.items() if pair[feature].nunique() > 1),
        "published": published and f"...-{published}",
        "rank_of_published": min(ranks, default=np.nan),
    }
    return pd.DataFrame([row])


def _accuracies(name: str, spaces: dict[str, Matrix], features: pd.DataFrame) -> Pieces:
    tests = {paper.FIRST_FEATURE: (features.iloc[:, :1], 1.0)} if features.shape[1] else {}
    if features.shape[1] > 1:
        tests |= {f"{threshold:.0%} of features": (features, threshold) for threshold in THRESHOLDS}
    for agreement, (compared, threshold) in tests.items():
        table = search_accuracy(spaces, compared, threshold)
        keys = zip(table["neighbours"], table["representation"], strict=True)
        table["published"] = [paper.ACCURACY.get((name, agreement, k), {}).get(space, np.nan) for k, space in keys]
        yield "accuracy", table.assign(cohort=name, agreement=agreement, features=", ".join(compared))


def _search_times(
    inputs: AnalysisInputs, cohort: Cohort, index: PatientIndex, profiler: GOProfiles, spaces: dict[str, Matrix]
) -> pd.DataFrame:
    """Measure the CPU time from a patient's genes to the ten nearest in a cohort enlarged by simulation.

    Each simulated patient is the mean of two of the cohort's profiles. `spaces` holds those of `raw`, sparse, and of
    `go_mp`, which `profiler` made; both are scanned by a matrix product.
    """
    random, patients = stream(inputs.seed, "enlarged cohort"), inputs.settings["search_patients"]
    parents = np.repeat(np.arange(patients), 2), random.integers(len(cohort.patients), size=2 * patients)
    mixing = sparse.csr_array((np.full(2 * patients, 0.5, np.float32), parents), (patients, len(cohort.patients)))
    mutations = cohort.mutations
    annotated = mutations.index[mutations.loc[:, mutations.columns.isin(profiler.ontology.genes)].any(axis=1)]
    queries = [list(mutations.columns[mutations.loc[name] > 0]) for name in random.choice(annotated, TIMED_QUERIES)]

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
