"""Every order and number of clusters, and the solutions that the other analyses describe.

A series is HOCUS on one cohort as one variant that the study lists. A solution is one order and number of
clusters of a series: the one that HOCUS's rule chooses, and any that the study names.
"""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.names import DEFAULT
from mutbench.overview.composition import COMPOSITION_COLUMNS, composition, feature_levels
from mutbench.results.choosing import METHOD, by_silhouette, main_runs, parameter_values
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import Association, association
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.logrank import logrank
from mutbench.statistics.prognosis import SURVIVAL_COLUMNS, followed, subtype_survival
from mutbench.tasks.jobs import ClusteringJob

HOCUS, PEARSON, BURDEN = "hocus", "pearson", "burden"
RULE, NAMED = "rule", "named"
SERIES = ["panel", "cohort", "variant", "layer"]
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
    """Return the tables of `COLUMNS`. The `panel` of a solution names it in every later table."""
    named = [{"variant": DEFAULT, **solution} for solution in inputs.settings["solutions"]]
    planned = [
        {"cohort": job.cohort, "variant": job.variant, "clusters": count, **order}
        for job in inputs.job.clustering_jobs
        if _method_of(job) == HOCUS
        for order in job.variants.values()
        for count in job.clusters
    ]
    if unknown := [solution for solution in named if solution not in planned]:
        raise InputError(
            "In papers > hocus > solutions: the study does not cluster {cohort} with hocus as variant {variant}, "
            "at order {order} with {clusters} clusters. Name one that it does, without a network.".format(**unknown[0])
        )
    return collected(_pieces(inputs, named), COLUMNS)


def each_solution(inputs: AnalysisInputs, **where: str) -> Iterator[tuple[pd.Series, Cohort, pd.Series]]:
    """Yield the rows of `solutions` with these values, each with its cohort and its patients' clusters."""
    solutions, members = inputs.table("solutions"), inputs.table("members")
    for name in inputs.cohorts:
        if len(own := rows_where(solutions, cohort=name, **where)):
            cohort = inputs.cohort(name)
            for _, solution in own.iterrows():
                yield solution, cohort, rows_where(members, panel=solution["panel"]).set_index("patient")["subtype"]


def series_name(cohort: str, variant: str) -> str:
    """Return the title of a series, such as `GBM` or `PRAD (copy number)`."""
    return cohort if variant in (DEFAULT, cohort.lower()) else f"{cohort} ({variant.replace('_', ' ')})"


def _method_of(job: ClusteringJob) -> str | None:
    """Return None for a control, whose patients or mutations are not the cohort's own."""
    layer = job.parameters.get("layer", "mutations")
    if job.layers != {layer: layer}:
        return None
    baseline = {"similarity": PEARSON, "order": 1}.items() <= job.parameters.items()
    return PEARSON if baseline else job.representation


def _pieces(inputs: AnalysisInputs, named: list[dict[str, str | int]]) -> Pieces:
    jobs = {(job.cohort, job.representation, job.variant, job.network): job for job in inputs.job.clustering_jobs}
    subtypes = inputs.results("subtypes").groupby(METHOD)
    for key, rows in main_runs(inputs.results("clustering")).groupby(METHOD, sort=False):
        if not (method := _method_of(job := jobs[key])):
            continue
        cohort, own = inputs.cohort(job.cohort), subtypes.get_group(key)
        labels = {index: inputs.labels(own, row) for index, row in rows.iterrows()}
        table = rows.reindex(columns=[*COLUMNS["orders"], "cdf_area"]).assign(
            panel=series_name(job.cohort, job.variant),
            variant=job.variant,
            layer=next(iter(job.layers)),
            method=method,
            order=np.nan if method == BURDEN else parameter_values(rows, "order"),
            p=[logrank(cohort.outcome, followed(cohort, each)).p for each in labels.values()],
            chosen_by="",
        )
        # As in ConsensusClusterPlus, the first change is the area itself.
        below = table.groupby("order", dropna=False)["cdf_area"].shift()
        table["area_change"] = (table["cdf_area"] / below - 1).where(below.notna(), table["cdf_area"])
        if method == HOCUS:
            for wanted in named:
                table.loc[rows_where(table, **wanted).index, "chosen_by"] = NAMED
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
    if solution["chosen_by"] == NAMED:
        panel += " (named)"
    yield "solutions", pd.DataFrame([{**solution, "panel": panel}])
    yield "members", labels.reset_index().assign(panel=panel)
    yield "curves", survival_curves(cohort, followed(cohort, labels), panel).assign(layer=solution["layer"])
    yield "prognosis", subtype_survival(cohort, labels).assign(panel=panel)
    for feature, levels in features.items():
        if (test := association(labels, levels.astype(object))).df:
            yield "clinical_tests", pd.DataFrame([test]).assign(panel=panel, feature=feature)
            yield "clinical_levels", composition(labels, levels, panel, feature).assign(layer=solution["layer"])
