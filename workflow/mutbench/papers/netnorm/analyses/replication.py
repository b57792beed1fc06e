"""Whether a group of genes replicates late."""

import numpy as np
import pandas as pd

from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import numbers

COLUMNS = {"gene": names.GENE, "replication_time": ("replication_time", "reptime")}


def read_replication_times(source: Source) -> pd.Series:
    """By gene, sorted. A gene without a time is left out, and one with several takes their median."""

    def read(table: Table) -> pd.Series:
        positions = table.find_all(COLUMNS)
        for role, usual in COLUMNS.items():
            if role not in positions:
                raise source.fault(f"it has no {role} column. Call one of its columns {' or '.join(usual[:2])}.")
        cells = table.read(positions)
        return numbers(source, "replication_time", cells["replication_time"]).groupby(cells["gene"]).median().dropna()

    return interpret(source, [name for usual in COLUMNS.values() for name in usual], read)


def lateness_p(own: pd.Series, everyone: pd.Series, permutations: int, random: np.random.Generator) -> float:
    """How often as many genes, drawn from `everyone`, have a median time at least as late. NaN without times."""
    if not (size := own.count()):
        return np.nan
    times = everyone.to_numpy()
    null = np.median([random.choice(times, size, replace=False) for _ in range(permutations)], axis=1)
    return float(1 + np.sum(null >= own.median())) / (1 + permutations)
