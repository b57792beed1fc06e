"""A table's values as text, written alike down each column."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from mutbench.plotting.tables import cell_text

LONGEST_UNWRAPPED = 40
SMALLEST_PLAIN_P = 0.001


@dataclass(frozen=True)
class Column:
    """One column of a table on the page."""

    heading: str
    kind: Literal["number", "word", "prose"]
    cells: list[str]


def columns(table: pd.DataFrame) -> list[Column]:
    """Write a table's values as text, column by column."""
    return [_column(str(heading), values) for heading, values in table.items()]


def _column(heading: str, values: pd.Series) -> Column:
    if pd.api.types.is_numeric_dtype(values) and not pd.api.types.is_bool_dtype(values):
        return Column(heading, "number", _numbers(values.astype(float), are_p_values=heading.endswith(" p")))
    cells = [cell_text(value) for value in values]
    return Column(heading, "prose" if max(map(len, cells)) > LONGEST_UNWRAPPED else "word", cells)


def _numbers(values: pd.Series, are_p_values: bool) -> list[str]:
    finite = values[np.isfinite(values)]
    whole = not are_p_values and (finite % 1 == 0).all()
    decimals = 0 if whole else 1 if finite.abs().max() > 1 else 3

    def text(value: float) -> str:
        return f"{value:.1e}" if are_p_values and 0 < value < SMALLEST_PLAIN_P else f"{value:z,.{decimals}f}"

    return ["" if np.isnan(value) else text(value) for value in values]
