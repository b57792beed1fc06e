"""Refit a cohort's models on all of its patients, as each fold did on its training patients."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.io.formats.gene_tables import read_gene_names
from mutbench.io.stored import load_cohort, load_gene_sets, load_network, load_ontology
from mutbench.io.tidy import read_table
from mutbench.loading import load
from mutbench.names import COEXPRESSION, NONE, UNASSIGNED, Files
from mutbench.prediction.saved import Entry, RiskModel, SavedModels, Subtypes, save_models
from mutbench.results.collecting import rows_where
from mutbench.results.jobs import RefitJob
from mutbench.survival.folds import Fold
from mutbench.survival.models import Linear
from mutbench.tasks.jobs import COEXPRESSION_BUILDER, ClusteringJob, Job, SurvivalJob, method_key
from mutbench.tasks.priors import Priors
from mutbench.tasks.survival import fit_folds

NO_TEST_PATIENTS = Fold(0, 0, pd.Index([]))


def refit(job: RefitJob, files: Files, outputs: Sequence[str]) -> None:
    """Refit each of a cohort's representations and networks that has a result, and save the models."""
    layers = {name: files[name] for name in ("mutations", "coexpressed") if name in files}
    takes_variants = any(each.takes_variants for each in [*job.survival_jobs, *job.clustering_jobs])
    cohort = load_cohort(layers, files["clinical"], takes_variants)
    networks = {name: load_network(files[f"network_{number}"]) for number, name in enumerate(job.networks)}
    ontology = load_ontology(files["ontology"]) if "ontology" in files else None
    tables = {name: read_table(files[name]) for name in job.TABLES}
    entries = []
    grouped: dict[tuple[str, str, str], list[Job]] = {}
    for each in [*job.survival_jobs, *job.clustering_jobs]:
        grouped.setdefault((each.representation, each.variant, each.network), []).append(each)
    for (representation, variant, network), jobs in grouped.items():
        rows = {name: _rows_of(table, jobs) for name, table in tables.items()}
        if rows["survival"].empty and rows["clustering"].empty:
            continue
        if network == COEXPRESSION and COEXPRESSION not in networks:
            networks[COEXPRESSION] = load(COEXPRESSION_BUILDER)(cohort.layers["coexpressed"])
        sets_file = files.get(f"gene_sets/{method_key(representation, variant)}")
        sets = load_gene_sets(sets_file) if sets_file else None
        priors = Priors(networks.get(network), ontology if jobs[0].ontology else None, gene_sets=sets)
        scores = rows["survival"].groupby("model")["c_index"].mean()
        scored = [each for each in jobs if isinstance(each, SurvivalJob) and each.model in scores]
        models = [model for each in scored if (model := _risk_model(each, cohort, priors, scores[each.model]))]
        if (subtypes := _subtypes(cohort, rows)) or models:
            members = sets.members if sets else {}
            entries.append(Entry(representation, variant, network, models, subtypes, representation, members))
    sources = job.reading.sources(files)
    renamed = read_gene_names(sources["genes"]) if "genes" in sources else {}
    reading = {"settings": job.reading.settings, "renamed": renamed, "panel": list(cohort.panel)}
    trained = job.cohort, job.simulated, cohort.mutations, list(cohort.outcome.index)
    outcome = cohort.endpoint, cohort.yes_or_no
    save_models(SavedModels(*trained, entries, networks, ontology, reading, *outcome, cohort.variants), outputs[0])


def _rows_of(table: pd.DataFrame, jobs: Sequence[Job]) -> pd.DataFrame:
    """Return the rows with real priors of some jobs of one listed method on one network."""
    job = jobs[0]
    variants = {job.variant, *(name for each in jobs if isinstance(each, ClusteringJob) for name in each.variants)}
    rows = rows_where(table, cohort=job.cohort, representation=job.representation, network=job.network)
    return rows[rows["variant"].isin(variants) & (rows.get("randomisation", NONE) == NONE)]


def _risk_model(job: SurvivalJob, cohort: Cohort, priors: Priors, c_index: float) -> RiskModel | None:
    # With no test patients, the co-expression network that `priors` holds is already the fold's.
    plain = replace(job, network=NONE, with_clinical=False)
    ((result, _),) = fit_folds(plain, cohort.with_survival(), priors, [NO_TEST_PATIENTS])
    if not isinstance(model := result.model, Linear):
        return None
    arrays = model.columns.tolist(), model.coefficients.tolist(), result.risk.tolist()
    return RiskModel(job.model, {**job.parameters, **result.setting}, *arrays, float(c_index))


def _subtypes(cohort: Cohort, rows: Mapping[str, pd.DataFrame]) -> Subtypes | None:
    """The solution that the study reports, whose number of clusters was chosen without outcomes."""
    reported = rows["subtype_tests"][rows["subtype_tests"]["reported"].astype(bool)]
    if reported.empty:
        return None
    solution = reported.iloc[0][["variant", "clusterer", "clusters"]]
    clustering, subtypes = (
        rows[name][(rows[name][solution.index] == solution).all(axis=1)] for name in ("clustering", "subtypes")
    )
    labels = subtypes.set_index("patient")["subtype"].reindex(cohort.patients).fillna(UNASSIGNED)
    return Subtypes(json.loads(clustering["parameters"].iloc[0]), labels.tolist())
