"""Describe the cohorts and networks, and refuse a network that does not fit a cohort."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import count_events, event_time_entry
from mutbench.errors import InputError, examples
from mutbench.io.stored import load_intake
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.kaplan_meier import median_follow_up

LEAST_SHARED = 0.05
"""Of the smaller of a prior's genes and a cohort's mutated genes."""
INTAKE_COLUMNS = ["kind", "name", "file", "what", "number", "examples"]
COVERAGE_COLUMNS = ["cohort", "network", "mutations", "inside", "share_inside", "most_mutated_outside"]


def describe_inputs(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the tables `cohorts`, `networks`, `coverage` and `intake`."""
    networks = {name: inputs.network(name) for name in inputs.fixed_networks}
    cohorts, coverage = [], []
    intake: list[tuple[object, ...]] = []
    for name in inputs.cohorts:
        cohort = inputs.cohort(name)
        cohorts.append({"cohort": name} | _summary(cohort) | {"simulated": inputs.job.simulated})
        intake += [("cohort", name, *note) for note in cohort.intake]
        if "mutations" not in cohort.layers:
            continue
        counts = cohort.mutations.sum()
        for label, network in networks.items():
            _check_overlap(f"Network {label}", network.genes, name, counts)
            inside = counts.index.isin(network.genes)
            outside = ", ".join(f"{gene} ({count})" for gene, count in counts[~inside].nlargest(5).items())
            coverage.append(
                (name, label, counts.sum(), counts[inside].sum(), np.average(inside, weights=counts), outside)
            )
        if inputs.ontology is not None:
            _check_overlap("The ontology", inputs.ontology.genes, name, counts)
    for name in networks:
        intake += [("network", name, *note) for note in load_intake(inputs.paths[inputs.job.network_files[name]])]
    if inputs.ontology is not None:
        counted = inputs.ontology.counts.items()
        intake += [
            ("ontology", "GO", "", f"annotations: {what.replace('_', ' ')}", count, "") for what, count in counted
        ]
    sizes = [(name, len(network.genes), network.n_edges) for name, network in networks.items()]
    return {
        "cohorts": pd.DataFrame(cohorts),
        "networks": pd.DataFrame(sizes, columns=["network", "genes", "edges"]),
        "coverage": pd.DataFrame(coverage, columns=COVERAGE_COLUMNS),
        "intake": pd.DataFrame(intake, columns=INTAKE_COLUMNS),
    }


def _summary(cohort: Cohort) -> dict[str, object]:
    mutations = cohort.layers.get("mutations", pd.DataFrame(index=cohort.patients))
    counts = mutations.sum(axis=1)
    other_layers = {name: layer for name, layer in cohort.layers.items() if name != "mutations"}
    return {
        "patients": len(cohort.patients),
        "with_survival": len(cohort.outcome),
        "events": count_events(cohort.outcome),
        "endpoint": cohort.endpoint,
        "genes": mutations.shape[1],
        "mutations": int(counts.sum()),
        "median_mutations": counts.median(),
        "median_follow_up": median_follow_up(cohort.outcome),
        "time_unit": None if cohort.yes_or_no else "days" if cohort.time_in_days else "unknown",
        "covariates": ", ".join(cohort.covariates),
        "expression_genes": other_layers["expression"].shape[1] if "expression" in other_layers else 0,
        "other_layers": "; ".join(
            f"{name}: {len(layer)} samples ({len(cohort.having(name).patients)} in the cohort) by {layer.shape[1]}"
            for name, layer in other_layers.items()
        ),
        "yes": cohort.outcome["event"].sum() if cohort.yes_or_no else np.nan,
        "delayed_entries": np.count_nonzero(event_time_entry(cohort.outcome)[2]) or np.nan,
    }


def _check_overlap(prior: str, genes: pd.Index, cohort: str, counts: pd.Series) -> None:
    shared = counts.index.isin(genes).sum()
    if shared < LEAST_SHARED * min(len(genes), len(counts)):
        raise InputError(
            f"{prior} shares only {shared} genes with the mutations of cohort {cohort}. It has "
            f"{examples(genes[:4])}; the cohort has {examples(counts.nlargest(4).index)}. If one uses ids, map them "
            "to symbols with a gene table under `genes:`."
        )
