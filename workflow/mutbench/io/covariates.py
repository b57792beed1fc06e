"""The columns of a clinical table that may enter a model."""

from collections.abc import Sequence

import pandas as pd

from mutbench.data.cohort import DAYS_IN_A_YEAR
from mutbench.errors import examples
from mutbench.io.text.table import Table, key, plain
from mutbench.io.text.values import NUMBER, blank_missing, numbers

USUAL = {
    "age": ("age", "age_at_initial_pathologic_diagnosis", "age_at_index", "diagnosis_age", "age_years",
            "age_at_diagnosis"),
    "sex": ("sex", "gender"),
    "stage": ("stage", "ajcc_pathologic_tumor_stage", "ajcc_pathologic_stage", "pathologic_stage", "tumor_stage",
              "tumour_stage", "clinical_stage", "figo_stage"),
    "grade": ("grade", "histological_grade", "neoplasm_histologic_grade", "tumor_grade", "tumour_grade"),
}  # fmt: skip
UNDETERMINED = {"X", "GX"}
OLDEST_AGE = 130


def read_covariates(table: Table, cells: pd.DataFrame, listed: Sequence[str] | None) -> pd.DataFrame:
    """Floats or text levels. By default, whichever of age, sex, stage and grade exist."""
    covariates = {}
    for name in USUAL if listed is None else listed:
        positions = [table.keys.index(usual) for usual in USUAL.get(key(name), [key(name)]) if usual in table.keys]
        if not positions:
            if listed is None:
                continue
            raise table.source.fault(f"it has no covariate {name!r}. Its columns are {examples(table.header, 12)}.")
        # TCGA-CDR has both kinds of stage, and each cancer type fills in only one.
        position = max(positions, key=lambda at: blank_missing(cells[at]).count())
        values = blank_missing(cells[position])
        if values.count():
            covariates[name] = _interpret(table, key(name), table.header[position], values)
    return pd.DataFrame(covariates, cells.index)


def _interpret(table: Table, role: str, column: str, values: pd.Series) -> pd.Series:
    if role == "age":
        age = numbers(
            table.source,
            column,
            values.str.lower().str.replace(r"^[<>≥≤=\s]+|\s*(\+|y|yrs|years|or older)$", "", regex=True),
        )
        return age / DAYS_IN_A_YEAR if age.median() > OLDEST_AGE else age  # The GDC counts age in days.
    known = values.dropna()
    if role not in USUAL and known.str.fullmatch(NUMBER).mean() > 0.5:
        return numbers(table.source, column, values)
    levels = known.map(plain).str.upper().str.replace(r"^(STAGE|GRADE)\s*|\.0$", "", regex=True)
    if role == "sex":
        levels = levels.replace({"F": "FEMALE", "M": "MALE"})
    return levels[~levels.isin(UNDETERMINED if role in USUAL else ())].reindex(values.index).astype(object)
