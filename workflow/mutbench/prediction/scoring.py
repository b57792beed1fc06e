"""New patients' risks, subtypes and most similar patients."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.isotonic import IsotonicRegression

from mutbench.errors import InputError, examples
from mutbench.names import UNASSIGNED
from mutbench.numerics.arrays import Array, dense
from mutbench.prediction.saved import Entry, RiskModel, SavedModels
from mutbench.representations.registry import METHODS
from mutbench.tasks.priors import Priors

RESEARCH_USE = "research use only; not for decisions about care"
SAME_RISK = 1e-4
"""Relative to the spread of the training risks: far above rounding, and far below any real difference."""
COLUMNS = [
    *("patient", "mutations", "cohort", "representation", "variant", "network", "model", "risk", "percentile"),
    *("cv_c_index", "subtype", "subtype_confidence", "similar_patients", "use"),
]


def score_patients(saved: SavedModels, mutations: pd.DataFrame, similar: int = 5) -> pd.DataFrame:
    """A row for each patient and model. `mutations` is patients by genes; no patient's row depends on another's."""
    if not saved.entries:
        raise InputError(f"No model of {saved.cohort} could be saved: only built-in methods on mutations alone are.")
    mutations = _as_in_training(saved, mutations)
    tables = []
    for entry in saved.entries:
        about = {"patient": mutations.index, "mutations": mutations.sum(axis=1).to_numpy(), "cohort": saved.cohort}
        about |= {name: getattr(entry, name) for name in ("representation", "variant", "network")}
        about |= _neighbourhood(saved, entry, mutations, similar)
        risks = [_risks(saved, entry, model, mutations) for model in entry.models]
        tables += [pd.DataFrame(about | risk) for risk in risks or [{}]]
    use = RESEARCH_USE + "; trained on simulated data" * saved.simulated
    table = pd.concat(tables).assign(use=use).reindex(columns=COLUMNS)
    return table.sort_values("patient", kind="stable", ignore_index=True)


def _as_in_training(saved: SavedModels, mutations: pd.DataFrame) -> pd.DataFrame:
    renamed = mutations.rename(columns=saved.reading.get("renamed", {}))
    if renamed.columns.has_duplicates:
        renamed = renamed.T.groupby(level=0).max().T
    if panel := saved.reading.get("panel"):
        renamed = renamed.loc[:, renamed.columns.isin(panel)]
    # A lone patient may well share no gene with the cohort, but dozens of genes all unknown are other names.
    if mutations.shape[1] >= 50 and not renamed.columns.isin(saved.mutations.columns).any():
        raise InputError(
            f"No mutated gene is known in {saved.cohort}: the file has {examples(mutations.columns[:4])}, and the "
            f"cohort {examples(saved.mutations.columns[:4])}. Name genes by their symbols."
        )
    return renamed.reindex(columns=renamed.columns.union(saved.mutations.columns), fill_value=np.int16(0))


def _features(
    saved: SavedModels, entry: Entry, parameters: Mapping[str, Any], training: pd.DataFrame, new: pd.DataFrame
) -> tuple[Array, Array]:
    method = METHODS[entry.representation]
    priors = Priors(saved.networks.get(entry.network), saved.ontology if method.ontology else None)
    representation = priors.representation(method.estimator, parameters)
    known = representation.represent(training)
    return dense(known), representation.transform(new)


def _risks(saved: SavedModels, entry: Entry, model: RiskModel, new: pd.DataFrame) -> dict[str, Any]:
    features = _features(saved, entry, model.parameters, saved.mutations.loc[list(saved.with_outcome)], new)
    again, risks = (matrix[:, model.columns].astype(float) @ np.array(model.coefficients) for matrix in features)
    stored = np.array(model.risks)
    tolerance = SAME_RISK * (stored.std() + 0.01 * np.abs(stored).max())
    if np.abs(again - stored).max() > 100 * tolerance:
        raise InputError(
            f"The saved {entry.representation} model does not give its training patients their stored risks here. "
            "Run its study again to refit it."
        )
    below, not_above = (
        np.searchsorted(np.sort(stored), risks - tolerance),
        np.searchsorted(np.sort(stored), risks + tolerance, "right"),
    )
    percentile = 50 * (below + not_above) / len(stored)
    return {
        "model": model.model,
        "risk": risks,
        "percentile": percentile.round(1),
        "cv_c_index": round(model.c_index, 3),
    }


def _neighbourhood(saved: SavedModels, entry: Entry, new: pd.DataFrame, similar: int) -> dict[str, Any]:
    parameters = dict(entry.subtypes.parameters if entry.subtypes else entry.models[0].parameters)
    labels = np.array(entry.subtypes.labels if entry.subtypes else [])
    if entry.subtypes and (components := METHODS[entry.representation].components):
        parameters[components] = len(set(labels) - {UNASSIGNED})
    known, features = _features(saved, entry, parameters, saved.mutations, new)
    # Rounding to single precision leaves tied patients tied, and so in the order of their names.
    nearest = np.argsort(cdist(features, known).astype(np.float32), axis=1, kind="stable")[:, :similar]
    found = {"similar_patients": [", ".join(saved.mutations.index[rows]) for rows in nearest]}
    if len(set(labels) - {UNASSIGNED}) < 2:
        return found
    subtype, confidence = nearest_subtype(known[labels != UNASSIGNED], labels[labels != UNASSIGNED], features)
    empty = ~features.any(axis=1)
    return found | {
        "subtype": np.where(empty, UNASSIGNED, subtype),
        "subtype_confidence": np.where(empty, np.nan, confidence.round(2)),
    }


def nearest_subtype(known: Array, labels: Array, new: Array) -> tuple[Array, Array]:
    """The subtype with the nearest mean, and how often that rule is right for patients with as clear a margin.

    The second comes from the training patients, each left out of its own subtype's mean.
    """
    names, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    means = np.array([known[codes == code].mean(axis=0, dtype=float) for code in range(len(names))])
    left_out = cdist(known, means)
    own = np.arange(len(codes)), codes
    left_out[own] = np.where(
        sizes[codes] > 1, left_out[own] * sizes[codes] / np.maximum(sizes[codes] - 1, 1), left_out.max() + 1
    )

    def margin(distances: Array) -> Array:
        return np.diff(np.sort(distances, axis=1)[:, :2]).ravel()

    calibration = IsotonicRegression(out_of_bounds="clip").fit(margin(left_out), left_out.argmin(axis=1) == codes)
    distances = cdist(new, means)
    return names[distances.argmin(axis=1)], calibration.predict(margin(distances))
