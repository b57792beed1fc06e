"""Join the pieces that an analysis yields into tables that have their columns even when they are empty."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

import pandas as pd

Pieces: TypeAlias = Iterator[tuple[str, pd.DataFrame]]
"""The name of a table, and some of its rows."""


def stacked(tables: Iterable[pd.DataFrame], columns: Sequence[str]) -> pd.DataFrame:
    """Join the `columns` of tables, one below the other. Without any rows, the result still has those columns."""
    filled = [table[list(columns)] for table in tables if len(table)]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=list(columns))


def collected(
    pieces: Iterable[tuple[str, pd.DataFrame]], columns: Mapping[str, Sequence[str]]
) -> dict[str, pd.DataFrame]:
    """Stack the pieces of each table. `columns` names every table, so one without pieces is empty."""
    found: dict[str, list[pd.DataFrame]] = {name: [] for name in columns}
    for name, rows in pieces:
        found[name].append(rows)
    return {name: stacked(tables, columns[name]) for name, tables in found.items()}


def rows_where(table: pd.DataFrame, /, **values: object) -> pd.DataFrame:
    """Return the rows with these values. An optional table that the study does not make has none."""
    if table.empty:
        return table
    for column, value in values.items():
        table = table[table[column] == value]
    return table
