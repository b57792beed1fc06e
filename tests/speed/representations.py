"""Each representation at one setting, against its definition in NumPy, SciPy and scikit-learn.

NSQN's grid is under `smoothing`, and GO-ONMF's factorisation under `go_onmf`.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import rankdata
from sklearn.preprocessing import StandardScaler

from mutbench.representations.baselines import Burden, Raw
from mutbench.representations.clinical import Clinical
from mutbench.representations.functional import Functional
from mutbench.representations.gene_ontology import GOProfiles
from mutbench.representations.hocus import HOCUS
from mutbench.representations.netnorm import NetNorM
from mutbench.representations.shared.coexpression import coexpression_network
from mutbench.representations.smoothed import NBS, NS, SCN, SimpNSQN
from mutbench.representations.weighted import WeightedProfiles
from tests.speed.inputs import ontology_for, simulated_expression, studied
from tests.speed.timing import Ratio, cpu_time, race
from tests.twins import representations as twin
from tests.twins.coexpression import spearman_edges
from tests.twins.functional import looped_tests
from tests.twins.ontology import iterate_down

FEW = 64
"""Baselines that are linear in the patients run on this many, and are scaled."""
EXPRESSED_GENES = 2000


def ratios():
    for label, cohort, network in studied():
        for compare in (without_network, on_the_network, normalised, with_expression):
            yield from compare(label, cohort, network)


def without_network(label, cohort, network):
    X = cohort.mutations

    def third_order():
        calls = sparse.csr_array(X.to_numpy(), dtype=float)
        with np.errstate(invalid="ignore"):
            second = np.nan_to_num(np.corrcoef((calls @ calls.T).toarray()))
        np.fill_diagonal(second, 1)
        return np.corrcoef(second)

    def standardised():
        known = cohort.covariates.reindex(cohort.patients)
        return np.nan_to_num(StandardScaler().fit_transform(known[["age"]].join(pd.get_dummies(known["sex"]))))[:, 0]

    def quantiles():
        return (rankdata(X.to_numpy().sum(axis=1))[:, None] - 0.5) / len(X)

    yield race(f"Mutation count, {label}", lambda: Burden().represent(X), "rankdata", quantiles, 1e-6)
    yield race(f"HOCUS, order 3, {label}", lambda: HOCUS().to_cluster(X), "SciPy and corrcoef", third_order, 1e-9)
    yield race(f"Clinical, {label}", lambda: Clinical().represent(cohort)[:, 0], "StandardScaler", standardised, 1e-6)


def on_the_network(label, cohort, network):
    X, W = cohort.mutations, twin.operator(network.adjacency)

    def aligned(rows=slice(None)):
        return X[rows].reindex(columns=network.genes, fill_value=0).to_numpy()

    def netnorm():
        calls = aligned()
        scores = np.where(calls, network.degrees + calls.shape[1], calls @ network.adjacency)
        kept = np.zeros(calls.shape, np.float32)
        np.put_along_axis(kept, np.argsort(scores, axis=1, kind="stable")[:, -50:], 1, axis=1)
        return kept

    def own_method():
        model = WeightedProfiles(network)
        features = model.represent(X)
        return features[:, -len(network.genes) :] / model.scales_["neighbourhoods"]

    def neighbourhoods():
        counts = X.to_numpy().sum(axis=1)
        shrunk = (aligned() @ W) * np.sqrt(np.median(counts) / np.maximum(counts, np.median(counts)))[:, None]
        trend = np.vander((rankdata(counts) - 0.5) / len(X), 3)
        return shrunk - trend @ np.linalg.lstsq(trend, shrunk)[0]

    yield race(f"Raw, {label}", lambda: Raw(network).represent(X), "reindex", lambda: sparse.csr_array(aligned()), 0)
    yield race(f"NetNorM, {label}", lambda: NetNorM(network, 50).represent(X), "SciPy and argsort", netnorm, 0)
    yield race(
        f"NS, {label}",
        lambda: NS(network).represent(X),
        "SciPy iteration",
        lambda: twin.fixed_point(aligned(slice(FEW)), W, 0.5, 1e-6),
        1e-4,
        len(X) / FEW,
    )
    yield race(f"The own method, {label}", own_method, "its largest block, by lstsq", neighbourhoods, 1e-4)


def normalised(label, cohort, network):
    """Rounding can swap two nearly equal values, so agreement is a share."""
    X, (ontology, go_label) = cohort.mutations, ontology_for(label, cohort.mutations)
    few = X[:FEW].reindex(columns=network.genes, fill_value=0).to_numpy(float)
    W, walk = twin.operator(network.adjacency), twin.operator(network.adjacency, random_walk=True)
    cases = {
        f"SimpNSQN, {label}": (SimpNSQN(network), lambda: (few @ W + few) / 2, "min"),
        f"NBS, {label}": (NBS(network), lambda: twin.fixed_point(few, walk, 0.7, 1e-6), "average"),
        f"SCN, {label}": (SCN(network), lambda: twin.fixed_point(few, W, 0.7, 1e-6), "min"),
        f"GO-MP, {go_label}": (
            GOProfiles(ontology),
            lambda: iterate_down(ontology, X[:FEW])[:, ontology.leaves].astype(np.float32),
            "min",
        ),
    }
    for work, (model, values, ties) in cases.items():

        def plain(values=values, ties=ties):
            found = values()
            return np.sort(found).mean(axis=0)[rankdata(found, ties, axis=1).astype(int) - 1]

        baseline, expected = cpu_time(plain)
        close = np.mean(np.abs(model.represent(X[:FEW]) - expected) < 1e-3)
        seconds, _ = cpu_time(lambda model=model: model.represent(X))
        scaled = baseline * len(X) / FEW
        yield Ratio(work, "SciPy and rankdata", scaled, seconds, None, f"{close:.2%} within 0.001", close >= 0.995)


def with_expression(label, cohort, network):
    expression = simulated_expression(cohort.patients, EXPRESSED_GENES)
    cohort, label = (
        replace(cohort, layers={**cohort.layers, "expression": expression}),
        f"{label}, simulated expression",
    )
    yield race(
        f"Co-expression network, {label}",
        lambda: coexpression_network(expression).adjacency,
        "spearmanr",
        lambda: spearman_edges(expression)[1],
        0,
    )
    X, first = cohort.mutations, cohort.patients[:8]
    yield race(
        f"Functional mutations, {label}",
        lambda: Functional().fit(cohort).neighbourhoods(cohort).tests()["p_left_out"],
        "a loop over fisher_exact",
        lambda: looped_tests(X, expression, first, cohort.patients)["p_left_out"],
        1e-9,
        X.to_numpy().sum() / X.loc[first].to_numpy().sum(),
    )
