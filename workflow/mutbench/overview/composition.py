"""Clinical features as ordered levels, and how the subtypes divide among them."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.io.text.header import key

COMPOSITION_COLUMNS = ["panel", "feature", "level", "level_rank", "subtype", "patients"]
OTHER_NAMES = {"histology": ("histological_type", "histologic_diagnosis")}
MOST_NUMERIC_LEVELS = 6
BANDS = 5


def clinical_feature(cohort: Cohort, *names: str) -> pd.Series | None:
    """Return the first of `names` that has any value among the covariates or annotations, however it is spelled."""
    for name in names:
        for table in (cohort.covariates, cohort.annotations):
            for column in table.columns[table.columns.map(key) == key(name)]:
                if table[column].count():
                    return table[column]
    return None


def main_stage(stage: pd.Series) -> pd.Series:
    """Return each stage without its letter: IIIA, IIIB and IIIC are all III."""
    return stage.astype(object).str.extract(r"^(IV|I{1,3}|[0-4])(?![SI])", expand=False)


def feature_levels(cohort: Cohort, name: str) -> pd.Series | None:
    """Return a clinical feature as a categorical over the patients that have it, or None if none has.

    Numbers with many values are put in bands.
    """
    values = clinical_feature(cohort, name, *OTHER_NAMES.get(name, ()))
    if values is None:
        return None
    values = values.dropna()
    if name == "stage":
        values = main_stage(values).fillna(values)
    numbers = pd.to_numeric(values, errors="coerce")
    if numbers.isna().any():
        return values.astype("category")
    return bands(numbers, BANDS) if numbers.nunique() > MOST_NUMERIC_LEVELS else _named_by_range(numbers, numbers)


def band_numbers(values: pd.Series, count: int) -> pd.Series:
    """Number bands of about equal size from 1 to `count`. Tied values stay together, so a band can be empty."""
    return np.ceil(count * (values.rank() - 0.5) / len(values)).astype(int)


def bands(values: pd.Series, count: int) -> pd.Series:
    """Return `band_numbers` as a categorical, with each band named by its range."""
    return _named_by_range(values, band_numbers(values, count))


def composition(labels: pd.Series, levels: pd.Series, panel: str, feature: str) -> pd.DataFrame:
    """Count the patients of each subtype at each level, as `COMPOSITION_COLUMNS` for `plotting.composition`.

    `labels` and the categorical `levels` are indexed by patient. The rows follow the order of the categories.
    """
    both = pd.DataFrame({"level": levels, "subtype": labels}).dropna()
    counts = both.groupby(["level", "subtype"], observed=True).size().reset_index(name="patients")
    return counts.assign(panel=panel, feature=feature, level_rank=counts["level"].cat.codes + 1)[COMPOSITION_COLUMNS]


def _named_by_range(values: pd.Series, groups: pd.Series) -> pd.Series:
    ranges = values.groupby(groups).agg(["min", "max"])
    names = {
        group: f"{low:.10g}" if low == high else f"{low:.10g} to {high:.10g}"
        for group, low, high in ranges.itertuples()
    }
    return groups.astype("category").cat.rename_categories(names)
