"""Whatever is done to the test patients, the fitted model must stay the same, for everything in the registries."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from mutbench import Raw, read_cohort, read_network, read_ontology
from mutbench.data.gene_sets import GeneSets
from mutbench.data.simulation import Simulation
from mutbench.names import COEXPRESSION, DEFAULT, NONE
from mutbench.paths import ROOT
from mutbench.representations.registry import CONTROLS, METHODS
from mutbench.study.grid import Grid
from mutbench.study.study import Study
from mutbench.survival.folds import outer_folds
from mutbench.survival.registry import MODELS
from mutbench.tasks import priors as priors_module
from mutbench.tasks.jobs import method_key
from mutbench.tasks.priors import Priors
from mutbench.tasks.survival import fit_folds
from tests.unit.files import with_variants

OWN = f"{ROOT}/docs/examples/my_method.py:NeighbourhoodBurden"
LISTED = [
    *({"name": name, "models": ["svm", "count_ridge"]} for name in METHODS),
    *({"name": "netnorm", "control": name} for name, control in CONTROLS.items() if "survival" in control.tasks),
    *({"name": "hocus", "variant": layer, "layer": layer} for layer in ("expression", "copy_number", "voxels")),
    {"name": "raw", "variant": "every_model", "control": "with_clinical", "models": list(MODELS)},
    {"name": "own", "transformer": OWN, "grid": {"genes": [5, 9]}, "models": ["svm", "count_ridge"]},
]
SIMULATED = {"mutations": "demo_mutations", "clinical": "demo_clinical", "expression": "demo_expression"}
STUDY = {
    "cohorts": [{"name": "S", **SIMULATED, "copy_number": "demo_copy_number", "voxels": "demo_copy_number"}],
    "networks": [{"name": "fixed", "edges": "demo_network"}, COEXPRESSION],
    "ontology": {"obo": "demo_ontology", "annotations": "demo_annotations"},
    "representations": LISTED,
    "survival": {"inner_folds": 2},
}
JOBS = {
    f"{method_key(job.representation, job.variant)}-{job.network}-{job.algorithm}": job
    for job in Grid(Study(STUDY)).jobs.values()
    if job.task == "survival" and (job.variant != "with_expression" or job.representation == "netnorm")
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder, simulation = tmp_path_factory.mktemp("leakage"), Simulation(patients=100, genes=160, passengers=5)
    simulation.write(folder)
    simulation.write_further_layers(folder)
    layers = {name: folder / f"{name}.tsv" for name in ("expression", "copy_number")}
    cohort = read_cohort(folder / "mutations.maf", folder / "clinical.tsv", **layers)
    masks = np.random.default_rng(0).random((100, 50)) < np.linspace(0.1, 0.3, 50)
    further = {
        "voxels": pd.DataFrame(masks.astype(np.uint8), cohort.patients),
        "coexpressed": cohort.layers["expression"],
    }
    ontology = read_ontology(folder / "ontology.obo", folder / "annotations.gaf")
    cohort = with_variants(replace(cohort, layers={**cohort.layers, **further}))
    genes = simulation.gene_names
    sets = GeneSets.from_members({str(number): genes[8 * number : 8 * number + 6] for number in range(12)})
    return cohort, read_network(folder / "network.sif"), ontology, sets


def altered(cohort, patients):
    random = np.random.default_rng(1)

    def with_rows(table, change):
        table, rows = table.copy(), table.index.isin(patients)
        table.loc[rows] = change(table.loc[rows])
        return table

    def scrambled(rows):
        values = rows.to_numpy()
        noise = random.normal(5, 9, rows.shape) if values.min() < 0 else random.random(rows.shape) < 0.5
        return noise.astype(values.dtype)

    changed = replace(
        cohort,
        layers={name: with_rows(layer, scrambled) for name, layer in cohort.layers.items()},
        covariates=with_rows(cohort.covariates, lambda rows: rows.assign(age=5.0, sex="OTHER", stage="V", grade="G1")),
        outcome=with_rows(cohort.outcome, lambda rows: rows.assign(time=rows["time"] / 7 + 1, event=~rows["event"])),
    )
    theirs = with_variants(changed.select(patients), 2).variants.assign(position=9.0)
    return replace(changed, variants=pd.concat([cohort.variants[~cohort.variants["patient"].isin(patients)], theirs]))


def fit(job, world, cohort, folds):
    _, network, ontology, sets = world
    priors = Priors(None if job.network in (NONE, COEXPRESSION) else network, ontology if job.ontology else None)
    priors = replace(priors, gene_sets=sets if getattr(METHODS.get(job.representation), "gene_sets", ()) else None)
    return [result for result, _ in fit_folds(job, cohort.having(*job.layers), priors, folds)]


def assert_no_leak(job, world):
    cohort = world[0]
    folds = outer_folds(cohort.outcome, 1, 4, 0)[:1]
    (before,), (after,) = (fit(job, world, data, folds) for data in (cohort, altered(cohort, folds[0].test)))
    training = ~before.held_out
    assert np.ptp(before.risk[training]) > 0, "an empty model would prove nothing"
    assert np.array_equal(before.risk[training], after.risk[training]), "leak"
    assert np.array_equal(getattr(before.model, "coefficients", ()), getattr(after.model, "coefficients", ())), "leak"
    assert (before.setting, before.model.setting) == (after.setting, after.model.setting), "leak"
    assert before.inner_score == after.inner_score, "leak"
    if job.with_clinical:
        assert np.array_equal(before.with_clinical.risk[training], after.with_clinical.risk[training]), "leak"


def test_every_input_of_the_test_patients_is_altered(world):
    cohort, patients = world[0], world[0].patients[:20]
    for before, after in zip(
        *([c.covariates, c.outcome, *c.layers.values()] for c in (cohort, altered(cohort, patients))), strict=True
    ):
        assert (before != after).any(axis=1).equals(pd.Series(before.index.isin(patients), before.index))
    variants = [
        each.variants.groupby("patient")["allele_fraction"].sum() for each in (cohort, altered(cohort, patients))
    ]
    assert list(variants[0].index[variants[0] != variants[1]]) == list(patients)


def test_every_method_and_model_is_walked():
    assert {job.representation for job in JOBS.values()} >= set(METHODS)
    assert {job.algorithm for job in JOBS.values()} >= set(MODELS)


@pytest.mark.parametrize("name", JOBS)
def test_nothing_leaks(name, world):
    assert_no_leak(JOBS[name], world)


class ScaledOnEveryone(Raw):
    def profile(self, X):
        calls = super().profile(X)
        return replace(calls, matrix=(calls.matrix / (1 + calls.matrix.sum(axis=0))).tocsr())


class SelectedOnEveryonesOutcome(Raw):
    def profile(self, X):
        calls = super().profile(X)
        died = calls.matrix.T @ (X.y["event"] - X.y["event"].mean())
        return replace(calls, matrix=(calls.matrix * (died > 0).astype(np.float32)).tocsr())


@pytest.mark.parametrize("leaky", [ScaledOnEveryone, SelectedOnEveryonesOutcome])
def test_a_leaky_method_is_caught(leaky, world, monkeypatch):
    monkeypatch.setattr(priors_module, "load", lambda reference: leaky)
    with pytest.raises(AssertionError, match=r"^leak"):
        assert_no_leak(JOBS["raw-fixed-svm"], world)


@pytest.mark.parametrize("method", METHODS)
def test_shuffled_outcomes_score_a_half(method, world):
    """One fold of 25 patients has a standard deviation of about 0.075, so the mean of 16 has about 0.02."""
    cohort, scores = world[0], []
    job = next(job for job in JOBS.values() if (job.representation, job.variant) == (method, DEFAULT))
    for seed in range(16):
        outcome = cohort.outcome.sample(frac=1, random_state=seed).set_axis(cohort.outcome.index)
        folds = outer_folds(outcome, 1, 4, seed)[:1]
        scores += [result.c_index for result in fit(job, world, replace(cohort, outcome=outcome), folds)]
    assert abs(np.mean(scores) - 0.5) < 0.06
