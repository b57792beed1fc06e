"""Which patient has a mutation in which gene, as the tidy table of an oncoprint."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

ONCOPRINT_COLUMNS = ["panel", "subtype", "patient", "position", "gene", "kind"]


def oncoprint_table(mutations: pd.DataFrame, genes: Sequence[str], subtypes: pd.Series, panel: str) -> pd.DataFrame:
    """Return `ONCOPRINT_COLUMNS` for `plotting.oncoprint`, from `mutations`, which is patients by genes.

    There is a row for each mutation, and one without a gene for each patient of `subtypes`. Within each subtype,
    patients are sorted by their mutations in the order of `genes`.
    """
    if not len(genes) or subtypes.empty:
        return pd.DataFrame(columns=ONCOPRINT_COLUMNS)
    shown = mutations.loc[subtypes.index, list(genes)]
    mutated = shown.to_numpy().astype(bool)
    order = np.lexsort((*(~mutated).T[::-1], pd.factorize(subtypes, sort=True)[0]))
    patients = pd.DataFrame({"subtype": subtypes.to_numpy(), "patient": subtypes.index, "position": np.argsort(order)})
    columns, rows = mutated.T.nonzero()
    marks = patients.iloc[rows].assign(gene=shown.columns[columns], kind="mutated")
    return pd.concat([patients, marks], ignore_index=True).assign(panel=panel)[ONCOPRINT_COLUMNS]
