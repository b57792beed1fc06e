"""Expression in the form that the methods start from."""

import numpy as np
import pandas as pd

from mutbench.errors import InputError, examples


def checked_expression(expression: pd.DataFrame) -> pd.DataFrame:
    """Samples by genes as finite float64, with the genes sorted by code point."""
    genes = expression.columns
    if genes.has_duplicates:
        repeated = examples(genes[genes.duplicated()])
        raise InputError(f"These genes have more than one column of expression: {repeated}. Keep one.")
    values = expression.to_numpy(dtype=float)
    unknown = ~np.isfinite(values).all(axis=0)
    if unknown.any():
        raise InputError(f"Expression is missing or infinite for {examples(genes[unknown])}. Impute or drop.")
    return pd.DataFrame(values, expression.index, genes).sort_index(axis=1)
