"""New patients' risks, subtypes and most similar patients, and how well the risks hold in a validation cohort."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.isotonic import IsotonicRegression

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import count_events
from mutbench.errors import InputError, examples
from mutbench.io.formats.gene_tables import current_symbol
from mutbench.io.formats.previous_symbols import PREVIOUS_SYMBOLS
from mutbench.io.stored import load_cohort
from mutbench.io.tidy import write_table
from mutbench.loading import load
from mutbench.names import UNASSIGNED, Files, Settings, higher_risk_means, outcome_name
from mutbench.numerics.arrays import Array, dense
from mutbench.prediction.saved import Entry, RiskModel, SavedModels, load_models
from mutbench.representations.registry import METHODS
from mutbench.results.jobs import ValidationJob
from mutbench.seeds import stream
from mutbench.survival.pairs import Pairs
from mutbench.tasks.priors import Priors

RESEARCH_USE = "research use only; not for decisions about care"
SAME_RISK = 1e-4
"""Relative to the spread of the training risks: far above rounding, and far below any real difference."""
COLUMNS = [
    *("patient", "mutations", "cohort", "representation", "variant", "network", "model", "risk", "percentile"),
    *("cv_c_index", "subtype", "subtype_confidence", "similar_patients", "use"),
]
MODEL = ["cohort", "representation", "variant", "network", "model"]
SCORES = ["patients", "events", "also_in_training", "c_index", "low", "high", "cv_c_index"]
RESAMPLES = 1000


def score_patients(saved: SavedModels, mutations: pd.DataFrame, similar: int = 5) -> pd.DataFrame:
    """Give new patients their risks, subtypes and most similar training patients, for research use only.

    Parameters
    ----------
    saved : SavedModels
        From `load_models`.
    mutations : DataFrame of shape (n_patients, n_genes)
        0/1, with gene symbols as columns, in any order. A gene that it lacks is not mutated.
    similar : int, default 5
        How many similar patients to name.

    Returns
    -------
    DataFrame
        A row for each patient and model, sorted by patient; no patient's row depends on another's. A higher `risk`
        means an earlier event or, for a yes-or-no outcome, a yes; `use` says which, unless the endpoint is overall
        survival. `percentile` places it among the training patients', from 0 to 100.
        `cv_c_index` is the model's cross-validated concordance. `subtype` has the nearest mean, and
        `subtype_confidence` is how often that rule is right at such a margin. A patient with exactly a training
        patient's mutations has that patient's subtype. `similar_patients` are nearest first.

    Raises
    ------
    InputError
        If no model was saved, the genes are named in another way than the cohort's, or a model no longer gives its
        training patients their stored risks.
    """
    if not saved.entries:
        raise InputError(f"No model of {saved.cohort} could be saved: only built-in methods on mutations alone are.")
    mutations, strangers = _as_in_training(saved, mutations)
    tables = []
    for entry in saved.entries:
        about = {"patient": mutations.index, "mutations": mutations.sum(axis=1).to_numpy(), "cohort": saved.cohort}
        about |= {name: getattr(entry, name) for name in ("representation", "variant", "network")}
        about |= _neighbourhood(saved, entry, mutations, strangers, similar)
        risks = [_risks(saved, entry, model, mutations) for model in entry.models]
        tables += [pd.DataFrame(about | risk) for risk in risks or [{}]]
    use = f"{RESEARCH_USE}; trained on simulated data" if saved.simulated else RESEARCH_USE
    if outcome_name([saved.endpoint]) != "survival":
        use += f"; a higher risk means {saved.higher_risk_means}"
    table = pd.concat(tables).assign(use=use).reindex(columns=COLUMNS)
    return table.sort_values("patient", kind="stable", ignore_index=True)


def _as_in_training(saved: SavedModels, mutations: pd.DataFrame) -> tuple[pd.DataFrame, Array]:
    """The mutations under the model's names for genes, and who has mutations but none in a gene that it knows."""
    known, table = _known_genes(saved), saved.reading.get("renamed", {})
    # A model can spell a gene as it was before a renaming. Its cohort's spelling is preferred, and then today's.
    spellings = sorted(known, key=lambda gene: (gene in saved.mutations, gene not in PREVIOUS_SYMBOLS, gene))
    own = {current_symbol(gene, {}): gene for gene in spellings}
    renamed = mutations.rename(
        columns=lambda gene: gene if gene in saved.mutations else own.get(current_symbol(gene, table), gene)
    )
    if renamed.columns.has_duplicates:
        renamed = renamed.T.groupby(level=0).max().T
    renamed_genes = renamed.columns[renamed.any()]
    strangers = (renamed.any(axis=1) & ~renamed.loc[:, renamed.columns.isin(known)].any(axis=1)).to_numpy()
    if panel := saved.reading.get("panel"):
        renamed = renamed.loc[:, renamed.columns.isin(panel)]
    if renamed_genes.size and not renamed_genes.isin(known).any():
        raise InputError(
            f"No mutated gene is known in {saved.cohort}: the file has {examples(renamed_genes[:4])}, and the "
            f"cohort {examples(saved.mutations.columns[:4])}. Name genes by their symbols."
        )
    return renamed.reindex(columns=renamed.columns.union(saved.mutations.columns), fill_value=np.int16(0)), strangers


def _known_genes(saved: SavedModels) -> set[str]:
    own = {*saved.mutations.columns, *saved.reading.get("panel", ()), *(saved.ontology.genes if saved.ontology else ())}
    return own.union(*(network.genes for network in saved.networks.values()))


def _features(
    saved: SavedModels,
    entry: Entry,
    parameters: Settings,
    training: pd.DataFrame,
    new: pd.DataFrame,
    model: str | None = None,
) -> tuple[Array, Array]:
    method = METHODS[entry.representation]
    priors = Priors(saved.networks.get(entry.network), saved.ontology if method.ontology else None)
    representation = priors.representation(method.estimator, parameters, model=model)
    known = representation.represent(training)
    return dense(known), representation.transform(new)


def _risks(saved: SavedModels, entry: Entry, model: RiskModel, new: pd.DataFrame) -> dict[str, object]:
    features = _features(
        saved, entry, model.parameters, saved.mutations.loc[list(saved.with_outcome)], new, model.model
    )
    again, risks = (matrix[:, model.columns].astype(float) @ np.array(model.coefficients) for matrix in features)
    stored = np.array(model.risks)
    tolerance = SAME_RISK * (stored.std() + 0.01 * np.abs(stored).max())
    if np.abs(again - stored).max() > 100 * tolerance:
        raise InputError(
            f"The saved {entry.representation} model does not give its training patients their stored risks here. "
            "Run its study again to refit it."
        )
    below = np.searchsorted(np.sort(stored), risks - tolerance)
    not_above = np.searchsorted(np.sort(stored), risks + tolerance, "right")
    percentile = np.round(50 * (below + not_above) / len(stored), 1)
    return {"model": model.model, "risk": risks, "percentile": percentile, "cv_c_index": round(model.c_index, 3)}


def _neighbourhood(
    saved: SavedModels, entry: Entry, new: pd.DataFrame, strangers: Array, similar: int
) -> dict[str, object]:
    parameters = dict(entry.subtypes.parameters if entry.subtypes else entry.models[0].parameters)
    labels = np.array(entry.subtypes.labels if entry.subtypes else [])
    if entry.subtypes and (components := METHODS[entry.representation].components):
        parameters[components] = len(set(labels) - {UNASSIGNED})
    known, features = _features(saved, entry, parameters, saved.mutations, new)
    # Rounding to single precision leaves tied patients tied, and so in the order of their names.
    nearest = np.argsort(cdist(features, known).astype(np.float32), axis=1, kind="stable")[:, :similar]
    found: dict[str, object] = {"similar_patients": [", ".join(saved.mutations.index[rows]) for rows in nearest]}
    if len(set(labels) - {UNASSIGNED}) < 2:
        return found
    # A gene that the model has never met says nothing of a subtype, unless subtypes go by the count.
    blank = ~features.any(axis=1) | strangers
    if (method := METHODS[entry.representation]).features == "single":
        known, features = (dense(load(method.estimator)().to_cluster(each)) for each in (saved.mutations, new))
        blank = strangers = np.zeros(len(new), bool)
    subtype, confidence = nearest_subtype(known[labels != UNASSIGNED], labels[labels != UNASSIGNED], features)
    subtype, confidence = np.where(blank, UNASSIGNED, subtype), np.where(blank, np.nan, confidence.round(2))
    twins = np.where(strangers, -1, _twins(saved.mutations, new))
    return found | {
        "subtype": np.where(twins < 0, subtype, labels[twins]),
        "subtype_confidence": np.where(twins < 0, confidence, np.where(labels[twins] == UNASSIGNED, np.nan, 1)),
    }


def _twins(training: pd.DataFrame, new: pd.DataFrame) -> Array:
    """For each new patient, the row of a training patient with the same mutations, by choice a namesake; or -1."""
    rows, asked = (
        [row.tobytes() for row in np.packbits(each.to_numpy(bool), axis=1)]
        for each in (training.reindex(columns=new.columns, fill_value=0), new)
    )
    first = {profile: row for row, profile in reversed(list(enumerate(rows)))}
    namesakes = zip(training.index.get_indexer(new.index), asked, strict=True)
    return np.array([row if row >= 0 and rows[row] == own else first.get(own, -1) for row, own in namesakes], int)


def nearest_subtype(known: Array, labels: Array, new: Array) -> tuple[Array, Array]:
    """Assign each new patient to the subtype with the nearest mean.

    Parameters
    ----------
    known : ndarray of shape (n_training, n_features)
    labels : ndarray of shape (n_training,)
    new : ndarray of shape (n_new, n_features)

    Returns
    -------
    subtype, confidence : ndarray of shape (n_new,)
        The second is how often the rule is right for training patients with as clear a margin, each left out of
        its own subtype's mean.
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


def validate_models(job: ValidationJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Score every validation cohort, and write the scores and the predictions."""
    results = []
    for name in job.cohorts:
        cohort = load_cohort({"mutations": inputs[f"{name}/mutations"]}, inputs[f"{name}/clinical"])
        results.append(validate(load_models(inputs[f"{name}/models"]), name, cohort, job.seed))
        endpoints = {"endpoint": cohort.endpoint, "trained_endpoint": job.trained_endpoints[name]}
        results[-1]["scores"] = results[-1]["scores"].assign(**endpoints)
    for table, path in zip(("scores", "predictions"), outputs, strict=True):
        write_table(pd.concat([tables[table] for tables in results]), path)


def validate(saved: SavedModels, name: str, cohort: Cohort, seed: int) -> dict[str, pd.DataFrame]:
    """Score the cohort called `name` with another's models, leaving out any patient who is in both.

    Returns
    -------
    dict of DataFrame
        `scores` has each model's concordance with a 95% bootstrap interval, what its `higher_risk_means`, and what
        this cohort's outcome has it `scored_as`. `predictions` has the rows of `score_patients`.
    """
    unseen = cohort.select(cohort.patients.difference(saved.mutations.index))
    scorable = len(unseen.patients) and saved.entries
    predictions = score_patients(saved, unseen.mutations) if scorable else pd.DataFrame(columns=COLUMNS)
    pairs, rows = Pairs.of(unseen.y), []
    resamples = stream(seed, "validation").integers(len(pairs.level) or 1, size=(RESAMPLES, len(pairs.level)))
    for model, own in predictions.groupby(MODEL, sort=False) if pairs.exist else ():
        risk = own.set_index("patient")["risk"][unseen.outcome.index].to_numpy()
        interval = np.nanpercentile([pairs[drawn].concordance(risk[drawn]) for drawn in resamples], [2.5, 97.5])
        sizes = len(risk), count_events(unseen.outcome), len(cohort.patients) - len(unseen.patients)
        rows.append((name, *model, *sizes, pairs.concordance(risk), *interval, own["cv_c_index"].iloc[0]))
    predictions.insert(0, "validation", name)
    scores = pd.DataFrame(rows, columns=["validation", *MODEL, *SCORES])
    scores["higher_risk_means"] = saved.higher_risk_means
    scores["scored_as"] = higher_risk_means(cohort.endpoint, cohort.yes_or_no)
    return {"scores": scores, "predictions": predictions}
