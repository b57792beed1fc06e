"""The sizes of the data, and subtypes against survival, grade and stage."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.names import COEXPRESSION, SOLUTION
from mutbench.overview.composition import feature_levels
from mutbench.papers.scn.analyses.solutions import network_solutions, panel_of
from mutbench.papers.scn.claims import PUBLISHED_SIZES, SIZES, published_p
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import association
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, cut_at, survival_curves
from mutbench.statistics.logrank import logrank

NETNMF = ("netnmf", "netnmf_hc")
FEATURES = ("grade", "stage")
COLUMNS = {
    "sizes": ["cohort", *SIZES, "edges", "share_inside", *(f"published_{size}" for size in SIZES)],
    "tests": [
        *(*SOLUTION, "label", "featured", "in_table", "patients", "largest_share", "degenerate", "pac", "events"),
        *("logrank_chi2", "logrank_p", "published_p", *(f"{feature}_p" for feature in FEATURES)),
    ],
    "curves": CURVE_COLUMNS,
}


def clinical_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    return collected(_pieces(inputs), COLUMNS)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    solutions, subtypes, years = network_solutions(inputs), inputs.results("subtypes"), inputs.settings["years"]
    for name in inputs.cohorts:
        cohort, own, placed = (
            inputs.cohort(name),
            rows_where(solutions, cohort=name),
            rows_where(subtypes, cohort=name),
        )
        if "mutations" not in cohort.layers:
            continue
        yield "sizes", _sizes(inputs, name, cohort, COEXPRESSION in set(own["network"]))
        for _, featured in rows_where(own, featured=True).iterrows():
            yield "curves", survival_curves(cohort, inputs.labels(placed, featured), panel_of(featured), years)
        factorised = own[own["clusterer"].isin(NETNMF)]
        # All of a cohort's row in Table 2 has one number of clusters, so that only the method differs.
        count = factorised.sort_values(["featured", "described"], ascending=False, kind="stable")["clusters"].head(1)
        outcome, features = cut_at(cohort, years), {feature: feature_levels(cohort, feature) for feature in FEATURES}
        for _, row in factorised.iterrows():
            labels = inputs.labels(placed, row)
            tests = dict(zip(["logrank_chi2", "logrank_p"], logrank(outcome, labels), strict=True))
            for feature, levels in features.items():
                tests[f"{feature}_p"] = np.nan if levels is None else association(labels, levels.astype(object)).p
            facts = {
                "events": outcome["event"][outcome.index.isin(labels.index)].sum(),
                "in_table": row["clusters"] == count.item(),
                "published_p": published_p(row),
            }
            yield "tests", pd.DataFrame([row.to_dict() | tests | facts])


def _sizes(inputs: AnalysisInputs, name: str, cohort: Cohort, coexpressed: bool) -> pd.DataFrame:
    counts = cohort.mutations.sum()
    shape = cohort.layers["expression"].shape if "expression" in cohort.layers else (np.nan, np.nan)
    row = {"cohort": name} | dict(zip(SIZES, [*cohort.mutations.shape, *shape], strict=True))
    row |= {f"published_{size}": value for size, value in zip(SIZES, PUBLISHED_SIZES.get(name, ()), strict=False)}
    if coexpressed:
        network = inputs.network(COEXPRESSION, cohort)
        row |= {"edges": network.n_edges, "share_inside": np.average(counts.index.isin(network.genes), weights=counts)}
    return pd.DataFrame([row], columns=COLUMNS["sizes"])
