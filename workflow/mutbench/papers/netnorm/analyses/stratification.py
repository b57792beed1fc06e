"""Fig 7: which representation finds stable subtypes, and whether they add to clinical data."""

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.names import SIGNIFICANT
from mutbench.papers.netnorm.analyses.results import results
from mutbench.representations.clinical import Clinical
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.cox import groups_beyond
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves

BEYOND_COLUMNS = ["cohort", "representation", "clusters", "patients", "covariates", "chi2", "df", "p"]


def stratification(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """The curves are those of NetNorM's most significant number of subtypes, as in the paper."""
    clustering, subtypes = results(inputs, "clustering"), inputs.results("subtypes")
    curves, beyond = [], []
    for name, rows in clustering[~clustering["degenerate"].astype(bool)].groupby("cohort", sort=False):
        cohort, own = inputs.cohort(name), subtypes[subtypes["cohort"] == name]
        significant = rows[(rows["representation"] == "netnorm") & (rows["logrank_p"] <= SIGNIFICANT)]
        for _, best in significant.nsmallest(1, "logrank_p").iterrows():
            curves.append(survival_curves(cohort, inputs.labels(own, best), f"{name}, {best['clusters']} subtypes"))
        for _, row in rows.iterrows():
            if test := beyond_clinical(cohort, inputs.labels(own, row)):
                beyond.append((name, row["representation"], row["clusters"], *test))
    return {
        "stratification": clustering,
        "stratification_curves": stacked(curves, CURVE_COLUMNS),
        "beyond_clinical": pd.DataFrame(beyond, columns=BEYOND_COLUMNS),
    }


def beyond_clinical(cohort: Cohort, subtypes: pd.Series) -> tuple[int, int, float, int, float] | None:
    """The patients, the covariate columns and Cox's likelihood-ratio test. None without events or covariates."""
    cohort = cohort.with_survival().select(subtypes.index)
    if not cohort.outcome["event"].any():
        return None
    try:
        covariates = Clinical().fit_transform(cohort)
    except NotEnoughData:
        return None
    test = groups_beyond(covariates, subtypes[cohort.patients], cohort.outcome)
    return len(cohort.patients), covariates.shape[1], *test
