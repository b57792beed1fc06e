"""Every order and number of clusters, and the solutions that the other analyses describe."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.names import CLUSTERING, DEFAULT, UNASSIGNED
from mutbench.overview.composition import COMPOSITION_COLUMNS, composition, feature_levels
from mutbench.overview.subtype_survival import SURVIVAL_COLUMNS, followed, subtype_survival
from mutbench.papers.hocus.analyses.series import (
    BURDEN,
    HOCUS,
    NAMED,
    RULE,
    SERIES,
    distinct_jobs,
    method_of,
    series_of,
)
from mutbench.results.choosing import by_silhouette, parameter_values
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import Association, association
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.logrank import logrank

COLUMNS = {
    "orders": [*SERIES, "method", "order", "clusters", "p", "alignment", "silhouette", "area_change", "chosen_by"],
    "solutions": [*SERIES, "order", "clusters", "p", "chosen_by"],
    "members": ["panel", "patient", "subtype"],
    "curves": [*CURVE_COLUMNS, "layer"],
    "prognosis": ["panel", *SURVIVAL_COLUMNS],
    "clinical_tests": ["panel", "feature", *Association._fields],
    "clinical_by_order": [*SERIES, "feature", "order", "clusters", "p", "chosen_by"],
    "clinical_levels": [*COMPOSITION_COLUMNS, "layer"],
}


def find_solutions(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    _check_named(inputs)
    return collected(_pieces(inputs), COLUMNS)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    clustering, subtypes = inputs.results("clustering"), inputs.results("subtypes")
    assigned = subtypes[subtypes["subtype"] != UNASSIGNED].set_index("patient").groupby(CLUSTERING)["subtype"]
    labellings = dict(iter(assigned))
    for job in distinct_jobs(inputs):
        name, representation = job.cohort, job.representation
        rows = rows_where(clustering, cohort=name, representation=representation, clusterer=job.clusterers[0])
        rows = rows[rows["variant"].isin(list(job.variants))]
        if rows.empty or not (method := method_of(job)):
            continue
        cohort, series = inputs.cohort(name), series_of(job)
        labels = {index: labellings[tuple(key)] for index, key in rows[CLUSTERING].iterrows()}
        table = rows.reindex(columns=[*COLUMNS["orders"], "cdf_area"]).assign(
            **series,
            method=method,
            order=np.nan if method == BURDEN else parameter_values(rows, "order"),
            p=[logrank(cohort.outcome, followed(cohort, each)).p for each in labels.values()],
            chosen_by="",
        )
        # As in ConsensusClusterPlus, the first change is the area itself.
        below = table.groupby("order", dropna=False)["cdf_area"].shift()
        table["area_change"] = (table["cdf_area"] / below - 1).where(below.notna(), table["cdf_area"])
        if method == HOCUS:
            for named in _named(inputs):
                table.loc[rows_where(table, **named).index, "chosen_by"] = NAMED
            table.loc[by_silhouette(rows), "chosen_by"] = RULE
            found = {feature: feature_levels(cohort, feature) for feature in inputs.settings["features"]}
            features = {feature: each for feature, each in found.items() if each is not None and each.nunique() > 1}
            for feature, levels in features.items():
                p = [association(each, levels.astype(object)).p for each in labels.values()]
                yield "clinical_by_order", table.assign(feature=feature, p=p)
            for index, solution in table[table["chosen_by"] != ""].iterrows():
                yield from _describe(solution, cohort, labels[index], features)
        yield "orders", table


def _describe(solution: pd.Series, cohort: Cohort, labels: pd.Series, features: Mapping[str, pd.Series]) -> Pieces:
    panel = "{panel}, order {order}, {clusters} clusters".format(**solution)
    panel += " (named)" * (solution["chosen_by"] == NAMED)
    yield "solutions", pd.DataFrame([{**solution, "panel": panel}])
    yield "members", labels.reset_index().assign(panel=panel)
    yield "curves", survival_curves(cohort, followed(cohort, labels), panel).assign(layer=solution["layer"])
    yield "prognosis", subtype_survival(cohort, labels).assign(panel=panel)
    for feature, levels in features.items():
        if (test := association(labels, levels.astype(object))).df:
            yield "clinical_tests", pd.DataFrame([test]).assign(panel=panel, feature=feature)
            yield "clinical_levels", composition(labels, levels, panel, feature).assign(layer=solution["layer"])


def _named(inputs: AnalysisInputs) -> list[dict[str, Any]]:
    return [{"variant": DEFAULT, **named} for named in inputs.settings["solutions"]]


def _check_named(inputs: AnalysisInputs) -> None:
    planned = [
        {"cohort": job.cohort, "variant": job.variant, "clusters": count, **order}
        for job in inputs.job.clustering_jobs
        if method_of(job) == HOCUS
        for order in job.variants.values()
        for count in job.clusters
    ]
    for named in _named(inputs):
        if named not in planned:
            raise InputError(
                "In papers > hocus > solutions: the study does not cluster {cohort} with hocus as variant {variant}, "
                "at order {order} with {clusters} clusters. Name one that it does, without a network.".format(**named)
            )
