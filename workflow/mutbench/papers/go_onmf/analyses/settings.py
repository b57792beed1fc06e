"""The paper's settings that name cohorts and their clinical features."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, examples
from mutbench.overview.composition import feature_levels
from mutbench.results.inputs import AnalysisInputs


def by_cohort(inputs: AnalysisInputs, setting: str) -> Any:
    """A list of cohorts, or a mapping from them. It is empty if the study leaves it out."""
    given = inputs.settings.get(setting, {})
    if unknown := set(given).difference(inputs.cohorts):
        raise InputError(
            f"In papers > go-onmf > {setting}: {examples(unknown)} is not a cohort with mutations. "
            f"Choose from {examples(inputs.cohorts, 30)}."
        )
    return given


def features_of(cohort: Cohort, name: str, listed: Sequence[str] | None, usual: Sequence[str]) -> pd.DataFrame:
    """Patients by features, as text. A `listed` feature must exist; without a list, whichever `usual` ones do."""
    found = {feature: feature_levels(cohort, feature) for feature in listed or usual}
    if listed and (missing := [feature for feature, levels in found.items() if levels is None]):
        raise InputError(
            f"In papers > go-onmf: cohort {name} has no value of {examples(missing)}. "
            f"Name columns of its clinical table, such as {examples(cohort.annotations.columns, 12)}."
        )
    columns = {feature: levels.astype(object) for feature, levels in found.items() if levels is not None}
    return pd.DataFrame(columns, cohort.patients)
