"""The tab-separated tables that a study writes, singly or bundled in an archive."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO

import pandas as pd

NAMES = ("cohort", "representation", "variant", "network", "randomisation", "model", "clusterer", "patient")
TEXT_COLUMNS = dict.fromkeys(
    [*NAMES, "listed_variant", "subtype", "gene", "feature", "term", "name", "panel", "first", "second"], str
)
"""Read as text even if they look like numbers, as a patient called 007 does."""
FORMULA = r"^(?='*[=+\-@\t\r])(?![-+][\d.]+([eE][-+]?\d+)?$)"
"""A spreadsheet would run such a cell, so it is written behind an apostrophe, which reading removes."""


def write_table(table: pd.DataFrame, target: Path | str | IO[str]) -> None:
    """Write a table as tab-separated text without its index, with numbers to ten significant digits."""
    guarded = _replace_text(table, FORMULA, "'")
    guarded.to_csv(target, sep="\t", index=False, float_format="%.10g", lineterminator="\n")


def read_table(source: Path | str | IO[str] | IO[bytes]) -> pd.DataFrame:
    """Read a table that a study wrote.

    Parameters
    ----------
    source : path or open file
        A tab-separated table, such as `results/STUDY/tables/survival.tsv`.

    Returns
    -------
    DataFrame
        Names are text, even if they look like numbers, and lose the apostrophe that guards them from
        spreadsheets. Only an empty cell is missing: `NA` can be a name. An empty file gives an empty table.
    """
    try:
        table = pd.read_table(source, dtype=TEXT_COLUMNS, keep_default_na=False, na_values=[""], low_memory=False)
    except pd.errors.EmptyDataError:
        return pd.DataFrame()
    return _replace_text(table, r"^'(?='*[=+\-@\t\r])", "")


def _replace_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    changed = {}
    for name, column in table.select_dtypes(exclude=["number", "bool"]).items():
        texts = pd.Series([cell for cell in column.unique() if isinstance(cell, str)], dtype=object)
        replaced = texts.str.replace(pattern, replacement, regex=True)
        if (differs := replaced != texts).any():
            changed[name] = column.replace(dict(zip(texts[differs], replaced[differs], strict=True)))
    return table.assign(**changed)


def write_bundle(tables: Mapping[str, pd.DataFrame], path: Path | str) -> None:
    """Write a job's tables as one archive, so that they are there whole or not at all, and carry checksums."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, table in tables.items():
            with io.TextIOWrapper(archive.open(f"{name}.tsv", "w"), "utf-8", newline="") as text:
                write_table(table, text)


def read_bundle(path: Path | str, name: str) -> pd.DataFrame | None:
    """Read one table of an archive of `write_bundle`, or return None if it has no such table."""
    with zipfile.ZipFile(path) as archive:
        if f"{name}.tsv" not in archive.namelist():
            return None
        with archive.open(f"{name}.tsv") as member:
            return read_table(member)
