"""The top terms of each subtype, and similar-patient search: examples (Table 1) and accuracy (Table 2)."""

import numpy as np
import pandas as pd
from sklearn.metrics import euclidean_distances
from sklearn.utils import gen_batches

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix
from mutbench.papers.go_onmf.analyses.settings import by_cohort, features_of
from mutbench.papers.go_onmf.analyses.speed import SPEED_COLUMNS, search_times
from mutbench.papers.go_onmf.published import ACCURACY, FIRST_FEATURE, MILLISECONDS, NEAREST
from mutbench.prediction.search import PatientIndex
from mutbench.representations.baselines import Raw
from mutbench.representations.gene_ontology import GOProfiles
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs

USUAL_FEATURES = ["histology", "grade", "stage"]
NEIGHBOURS = (1, 10)
THRESHOLDS = (0.5, 0.75)
QUERIES_AT_ONCE = 1000
COLUMNS = {
    "top_terms": ["cohort", "subtype", "patients", "rank", "term", "name", "weight"],
    "examples": ["cohort", "first", "second", "distance", "same", "different", "published", "rank_of_published"],
    "accuracy": [
        *("cohort", "agreement", "features", "patients", "neighbours"),
        *("representation", "accuracy", "chance", "published"),
    ],
    "speed": ["cohort", *SPEED_COLUMNS, "published"],
}


def search_cohorts(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    return collected(_pieces(inputs), COLUMNS)


def nearest_others(profiles: Matrix, count: int) -> Array:
    """Patients by their `count` nearest others, or by all others if they are fewer. Among ties the earlier wins."""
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
    """Leave-one-out accuracy in percent, among the patients that have every feature.

    A neighbour is right if it shares at least `threshold` of them. `chance` is that of a random other patient.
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
        rows += [(name, k, 100 * right[:, :k].mean(), chance, len(known)) for k in NEIGHBOURS if k < len(known)]
    return pd.DataFrame(rows, columns=["representation", "neighbours", "accuracy", "chance", "patients"])


def _pieces(inputs: AnalysisInputs) -> Pieces:
    listed, queries = by_cohort(inputs, "search_features"), by_cohort(inputs, "queries")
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
        yield "examples", _example(name, cohort, indexes[searched], features, queries.get(name))
        profiler = GOProfiles(model.ontology)
        spaces = {"raw": Raw().represent(cohort), "go_mp": profiler.represent(cohort)}
        varying = features.loc[:, features.nunique() > 1]
        yield from _accuracies(name, spaces | {"go_onmf": indexes[searched].loadings}, varying)
        times = search_times(
            cohort, indexes[subtypes], profiler, spaces, inputs.settings["search_patients"], inputs.seed
        )
        yield "speed", times.assign(cohort=name, published=times["representation"].map(MILLISECONDS.get(name, {})))


def _top_terms(index: PatientIndex, labels: pd.Series) -> pd.DataFrame:
    """Each subtype gets the terms of the component that most of its patients have."""
    components = pd.Series(index.model.labels_, index.patients)[labels.index].groupby(labels)
    subtypes = components.agg(component=lambda own: own.mode().iloc[0], patients="size").reset_index()
    return subtypes.merge(index.model.top_terms()).sort_values(["subtype", "rank"], key=pd.to_numeric)


def _example(
    name: str, cohort: Cohort, index: PatientIndex, features: pd.DataFrame, ending: str | None
) -> pd.DataFrame:
    """`first` is the query, and `second` the nearest other patient."""
    mutations = cohort.mutations.loc[:, cohort.mutations.columns.isin(index.model.ontology.genes)]
    candidates = mutations.index[mutations.any(axis=1) & mutations.index.str.endswith(ending or "")]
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
    published = NEAREST.get((name, query[-4:]))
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
    tests = {FIRST_FEATURE: (features.iloc[:, :1], 1.0)} if features.shape[1] else {}
    if features.shape[1] > 1:
        tests |= {f"{threshold:.0%} of features": (features, threshold) for threshold in THRESHOLDS}
    for agreement, (compared, threshold) in tests.items():
        table = search_accuracy(spaces, compared, threshold)
        cells = zip(table["neighbours"], table["representation"], strict=True)
        published = [ACCURACY.get((name, agreement, k), {}).get(space, np.nan) for k, space in cells]
        yield (
            "accuracy",
            table.assign(cohort=name, agreement=agreement, features=", ".join(compared), published=published),
        )
