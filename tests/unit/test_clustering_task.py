"""Every method with every clusterer, as a study's job runs them."""

from dataclasses import replace

import pandas as pd
import pytest

from mutbench import Cohort, InputError, read_cohort, read_network, read_ontology
from mutbench.clustering.registry import CLUSTERERS
from mutbench.data.gene_sets import GeneSets
from mutbench.data.simulation import Simulation
from mutbench.names import HALF, NONE
from mutbench.representations.registry import METHODS
from mutbench.statistics.association import agreement
from mutbench.study.grid import Grid
from mutbench.study.study import Study
from mutbench.tasks.clustering import clustering_rows
from mutbench.tasks.priors import Priors
from mutbench.tasks.rows import ClusteringScore, Subtypes

CLUSTERED = [name for name, method in METHODS.items() if "clustering" in method.tasks]
SMOOTHED = {"nsqn", "simpnsqn", "nbs", "scn"}


def planned(method, clusterer, **clustering):
    study = {
        "cohorts": [{"name": "S", "mutations": "demo_mutations", "expression": "demo_expression"}],
        "networks": [{"name": "fixed", "edges": "demo_network"}],
        "ontology": {"obo": "demo_ontology", "annotations": "demo_annotations"},
        "representations": [{"name": method, "tasks": ["clustering"]}],
        "clustering": {"clusterers": [clusterer], "subsamples": 4, "clusters": [2], "iterations": 5} | clustering,
    }
    return Grid(Study(study))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder, simulation = tmp_path_factory.mktemp("task"), Simulation(patients=100, genes=160, drivers=10)
    simulation.write(folder)
    simulation.write_further_layers(folder)
    cohort = read_cohort(folder / "mutations.maf", expression=folder / "expression.tsv")
    network = read_network(folder / "network.sif")
    ontology = read_ontology(folder / "ontology.obo", folder / "annotations.gaf")

    genes = simulation.gene_names
    sets = GeneSets.from_members({str(number): genes[4 * number : 4 * number + 3] for number in range(30)})

    def rows(job, identical=False):
        same = cohort.mutations.iloc[[0] * 40].set_axis(cohort.patients[:40])
        studied = Cohort(same.index, {"mutations": same}) if identical else cohort
        priors = Priors(None if job.network == NONE else network, ontology if job.ontology else None)
        priors = replace(priors, gene_sets=sets if METHODS[job.representation].gene_sets else None)
        return [row for _, row in clustering_rows(job, studied, priors, None, job.draws[0])]

    return rows


def is_planned(method, clusterer):
    return {"netnmf": method in SMOOTHED, "kmeans_1d": method == "burden"}.get(clusterer.removesuffix("_hc"), True)


@pytest.mark.parametrize("clusterer", CLUSTERERS)
@pytest.mark.parametrize("method", CLUSTERED)
def test_a_pair_gives_subtypes_or_says_why_not(method, clusterer, run):
    grid = planned(method, clusterer)
    if not is_planned(method, clusterer):
        assert not grid.jobs
        assert all(row.status == "skipped" and f"cannot cluster {method}" in row.reason for row in grid.rows)
        return
    job = next(iter(grid.jobs.values()))
    if (method, clusterer) in {("burden", "nmf"), ("hocus", "nmf"), ("hocus", "onmf")}:
        with pytest.raises(InputError):
            run(job)
        return
    found = [row for row in run(job) if isinstance(row, Subtypes)]
    assert found
    assert all("1" in row.subtype and set(row.subtype) <= {"1", "2", "unassigned"} for row in found)


@pytest.mark.parametrize("method", [name for name in CLUSTERED if METHODS[name].layers == ("mutations",)])
def test_identical_patients_have_no_subtypes(method, run):
    grid = planned(method, METHODS[method].clusterer, clusters=[2, 4, 6], subsamples=20)
    scores = [row for row in run(next(iter(grid.jobs.values())), identical=True) if isinstance(row, ClusteringScore)]
    assert scores
    assert all(row.degenerate for row in scores)


@pytest.mark.parametrize("method", CLUSTERED)
def test_subtypes_of_one_half_are_given_to_the_other(method, run):
    whole = next(iter(planned(method, METHODS[method].clusterer, clusters=[3], subsamples=20).jobs.values()))
    found = [
        [row for row in run(job) if isinstance(row, Subtypes)] for job in (whole, replace(whole, randomisation=HALF))
    ]
    everyone, assigned = (pd.Series(rows[0].subtype, rows[0].patient) for rows in found)
    assert len(assigned) == len(everyone) // 2 and assigned.nunique() > 1
    if method in ("burden", "nsqn", "netnorm"):
        assert agreement(everyone, assigned) > 0.5
