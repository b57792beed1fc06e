"""New patients' risks, subtypes and most similar patients, and how well the risks hold in a validation cohort."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from mutbench.clustering.assignment import Spaces
from mutbench.data.cohort import Cohort
from mutbench.data.gene_sets import GeneSets
from mutbench.data.outcome import count_events
from mutbench.errors import InputError, examples
from mutbench.io.formats.gene_tables import current_symbol
from mutbench.io.formats.previous_symbols import PREVIOUS_SYMBOLS
from mutbench.io.stored import load_cohort
from mutbench.io.tidy import write_table
from mutbench.names import UNASSIGNED, Files, Settings, higher_risk_means, outcome_name
from mutbench.numerics.arrays import Array, dense
from mutbench.prediction.saved import Entry, RiskModel, SavedModels, load_models
from mutbench.representations.base import AnyRepresentation
from mutbench.representations.registry import METHODS
from mutbench.results.jobs import ValidationJob
from mutbench.seeds import stream
from mutbench.survival.pairs import Pairs
from mutbench.tasks.priors import Priors

RESEARCH_USE = "research use only; not for decisions about care"
DETAILS = ("variant_class", "allele_fraction")
NO_VARIANTS = "; the model uses kinds of variant or allele fractions that this patient lacks, so averages stand in"
SAME_RISK = 1e-4
"""Relative to the spread of the training risks: far above rounding, and far below any real difference."""
COLUMNS = [
    *("patient", "mutations", "cohort", "representation", "variant", "network", "model", "risk", "percentile"),
    *("cv_c_index", "subtype", "subtype_confidence", "similar_patients", "use"),
]
MODEL = ["cohort", "representation", "variant", "network", "model"]
SCORES = ["patients", "events", "also_in_training", "c_index", "low", "high", "cv_c_index"]
RESAMPLES = 1000


def score_patients(saved: SavedModels, mutations: Cohort | pd.DataFrame, similar: int = 5) -> pd.DataFrame:
    """Give new patients their risks, subtypes and most similar training patients, for research use only.

    Parameters
    ----------
    saved : SavedModels
        From `load_models`.
    mutations : Cohort, or DataFrame of shape (n_patients, n_genes)
        0/1, with gene symbols as columns, in any order. A gene that it lacks is not mutated. Only a cohort brings
        the variants that the project's own method uses.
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
    new, strangers = _as_in_training(saved, mutations)
    use = f"{RESEARCH_USE}; trained on simulated data" if saved.simulated else RESEARCH_USE
    if outcome_name([saved.endpoint]) != "survival":
        use += f"; a higher risk means {saved.higher_risk_means}"
    tables = []
    for entry in saved.entries:
        about = {"patient": new.patients, "mutations": new.mutations.sum(axis=1).to_numpy(), "cohort": saved.cohort}
        about |= {name: getattr(entry, name) for name in ("representation", "variant", "network")}
        about |= _neighbourhood(saved, entry, new, strangers, similar)
        about["use"] = np.where(_lack_variants(saved, entry, new), use + NO_VARIANTS, use)
        risks = [_risks(saved, entry, model, new) for model in entry.models]
        tables += [pd.DataFrame(about | risk) for risk in risks or [{}]]
    table = pd.concat(tables).reindex(columns=COLUMNS)
    return table.sort_values("patient", kind="stable", ignore_index=True)


def _lack_variants(saved: SavedModels, entry: Entry, new: Cohort) -> Array:
    """Which patients have mutations, but nothing of a detail that most of the model's training calls had."""
    lacking = np.zeros(len(new.patients), bool)
    if METHODS[entry.method].takes_variants:
        trained, given = (each.reindex(columns=["patient", *DETAILS]) for each in (saved.variants, new.variants))
        for detail in DETAILS:
            if (trained[detail].notna() & (trained[detail] != "Unknown")).mean() > 0.5:
                lacking |= ~new.patients.isin(given["patient"][given[detail].notna() & (given[detail] != "Unknown")])
    return lacking & new.mutations.to_numpy().any(axis=1)


def _as_in_training(saved: SavedModels, given: Cohort | pd.DataFrame) -> tuple[Cohort, Array]:
    """The mutations under the model's names for genes, and who has mutations but none in a gene that it knows."""
    known, table = _known_genes(saved), saved.reading.get("renamed", {})
    # A model can spell a gene as it was before a renaming. Its cohort's spelling is preferred, and then today's.
    spellings = sorted(known, key=lambda gene: (gene in saved.mutations, gene not in PREVIOUS_SYMBOLS, gene))
    own = {current_symbol(gene, {}): gene for gene in spellings}
    mutations, variants = (given.mutations, given.variants) if isinstance(given, Cohort) else (given, pd.DataFrame())
    names = {
        gene: gene if gene in saved.mutations else own.get(current_symbol(gene, table), gene) for gene in mutations
    }
    renamed = mutations.rename(columns=names)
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
    whole = renamed.reindex(columns=renamed.columns.union(saved.mutations.columns), fill_value=np.int16(0))
    variants = variants.assign(gene=variants["gene"].map(names)) if len(variants) else variants
    return Cohort(whole.index, {"mutations": whole}, variants=variants), strangers


def _known_genes(saved: SavedModels) -> set[str]:
    own = {*saved.mutations.columns, *saved.reading.get("panel", ()), *(saved.ontology.genes if saved.ontology else ())}
    own.update(gene for entry in saved.entries for genes in entry.gene_sets.values() for gene in genes)
    return own.union(*(network.genes for network in saved.networks.values()))


def _representation(saved: SavedModels, entry: Entry, parameters: Settings, model: str | None) -> AnyRepresentation:
    method, gene_sets = METHODS[entry.method], GeneSets.from_members(entry.gene_sets) if entry.gene_sets else None
    priors = Priors(saved.networks.get(entry.network), saved.ontology if method.ontology else None, gene_sets=gene_sets)
    return priors.representation(method.estimator, parameters, model=model)


def _risks(saved: SavedModels, entry: Entry, model: RiskModel, new: Cohort) -> dict[str, object]:
    representation = _representation(saved, entry, model.parameters, model.model)
    features = representation.represent(saved.training.select(saved.with_outcome)), representation.transform(new)
    again, risks = (dense(matrix[:, model.columns], float) @ np.array(model.coefficients) for matrix in features)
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


def _neighbourhood(saved: SavedModels, entry: Entry, new: Cohort, strangers: Array, similar: int) -> dict[str, object]:
    parameters = dict(entry.subtypes.parameters if entry.subtypes else entry.models[0].parameters)
    labels, method = np.array(entry.subtypes.labels if entry.subtypes else []), METHODS[entry.method]
    if entry.subtypes and method.components:
        parameters[method.components] = len(set(labels) - {UNASSIGNED})
    spaces = Spaces.of(_representation(saved, entry, parameters, None), saved.training, new)
    # Rounding to single precision leaves tied patients tied, and so in the order of their names.
    nearest = np.argsort(cdist(spaces.new, spaces.known).astype(np.float32), axis=1, kind="stable")[:, :similar]
    found: dict[str, object] = {"similar_patients": [", ".join(saved.mutations.index[rows]) for rows in nearest]}
    if len(set(labels) - {UNASSIGNED}) < 2:
        return found
    # A gene that the model has never met says nothing of a subtype, unless subtypes go by the count.
    strangers = strangers & (method.features != "single")
    subtype, confidence = spaces.assign(labels)
    subtype, confidence = np.where(strangers, UNASSIGNED, subtype), np.where(strangers, np.nan, confidence.round(2))
    twins = np.where(strangers, -1, _twins(saved.mutations, new.mutations))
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


def validate_models(job: ValidationJob, inputs: Files, outputs: Sequence[str]) -> None:
    """Score every validation cohort, and write the scores and the predictions."""
    results = []
    for name in job.cohorts:
        cohort = load_cohort({"mutations": inputs[f"{name}/mutations"]}, inputs[f"{name}/clinical"], variants=True)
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
    predictions = score_patients(saved, unseen) if scorable else pd.DataFrame(columns=COLUMNS)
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
