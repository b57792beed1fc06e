"""Carriers of a gene's functional mutations against its other carriers."""

from typing import Any

import pandas as pd
from scipy.stats import fisher_exact

CONTRAST_COLUMNS = ["functional_with", "functional", "other_with", "other", "p"]


def contrast(functional: pd.Series, marked: Any) -> dict[str, float]:
    """How many carriers of each kind are `marked`, with the two-sided Fisher test. It needs both kinds."""
    cells = [[int((kind & mark).sum()) for mark in (marked, ~marked)] for kind in (functional, ~functional)]
    sizes = [sum(row) for row in cells]
    p = fisher_exact(cells).pvalue if all(sizes) else float("nan")
    return dict(zip(CONTRAST_COLUMNS, (cells[0][0], sizes[0], cells[1][0], sizes[1], p), strict=True))
