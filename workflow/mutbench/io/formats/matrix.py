"""Numeric matrices, such as expression and copy number, in either orientation."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats.gene_tables import clean_symbols, familiar_genes
from mutbench.io.patients import Identifiers, choose_samples, patient_of
from mutbench.io.source import Intake, Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import key
from mutbench.io.text.sheets import LARGEST_MATRIX
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import MISSING, may_be_grouped, plain_number, unclear_mark
from mutbench.numerics.arrays import Array

MOST_MISSING = 0.2
DECIMAL = re.compile(r"-?\d+\.\d+")
DESCRIPTIVE_COLUMNS = {*names.GENE, *names.ENTREZ, *names.ANY_IDENTIFIER, "cytoband", "description", ""}


def read_matrix(
    source: Source, ids: Identifiers, patients: Collection[str], current: Mapping[str, str], intake: Intake
) -> pd.DataFrame:
    """Read a matrix of numbers in either orientation. Repeats of a gene or a sample are averaged.

    Parameters
    ----------
    patients
        The cohort's, if it has any yet. They help to tell rows from columns.
    current
        The current symbol of each old symbol or id.

    Returns
    -------
    DataFrame of shape (n_patients, n_genes)
        float32, without missing values, with both axes sorted.
    """
    everyone = replace(ids, listed={*ids.listed, *patients})
    values = interpret(source, (), lambda table: samples_by_features(table, everyone, intake))
    unnamed = values.index.str.lower().isin(["", "total"])
    intake.note(source, "totals and unnamed samples left out", values.index[unnamed])
    intake.tally(source, "samples read", values.index[~unnamed].nunique())
    chosen = choose_samples(source, set(values.index[~unnamed]), ids, intake)
    symbols = pd.Index(clean_symbols(source, list(values.columns), current, intake))
    intake.note(source, "values of no gene left out", values.columns[symbols == ""])
    if not any(symbols):
        raise source.fault("it names no gene. Put their symbols in its first column or first row.")
    values = values.set_axis(symbols, axis=1).loc[values.index.isin(chosen), symbols != ""].rename(index=chosen)
    intake.note(source, "repeated genes averaged", set(values.columns[values.columns.duplicated()]))
    values = _merge_repeats(_merge_repeats(values).T).T
    # Imputing would carry values from test patients to training patients, so gaps are dropped instead.
    gaps = values.isna()
    sparse_samples = gaps.loc[:, gaps.mean() < 0.5].mean(axis=1) > MOST_MISSING
    sparse_genes = gaps[~sparse_samples].any()
    intake.note(source, "patients with many missing values left out", values.index[sparse_samples])
    intake.note(source, "genes with missing values left out", values.columns[sparse_genes])
    if sparse_genes.all():
        raise source.fault("every gene has missing values. Fill them in first.")
    return values.loc[~sparse_samples, ~sparse_genes].rename_axis(index="patient", columns="gene")


def read_features(source: Source, patients: pd.Index) -> pd.DataFrame:
    """Read a method's table of features as it is, in the order of `patients`, all of whom it must have."""
    values = interpret(source, (), lambda table: samples_by_features(table, Identifiers(set(patients)), Intake()))
    values = values.rename(index=patient_of)
    if values.index.has_duplicates:
        raise source.fault(f"it has several rows for {examples(values.index[values.index.duplicated()])}.")
    values = values.reindex(patients)
    if (lacking := values.isna().any(axis=1)).any():
        raise source.fault(f"it lacks values for {examples(values.index[lacking])}. Every patient needs a row.")
    return values


def _merge_repeats(values: pd.DataFrame) -> pd.DataFrame:
    if not values.index.has_duplicates:
        return values.sort_index()
    # Summing in double precision keeps the mean the same in any order of rows.
    return values.astype(float).groupby(level=0).mean().astype(np.float32)


def samples_by_features(table: Table, ids: Identifiers, intake: Intake) -> pd.DataFrame:
    """Return a table's numbers as samples by features, float32, with NaN where missing and labels as written."""
    source = table.source
    label = next(iter(table.positions([*names.GENE, *names.ANY_IDENTIFIER])), 0)
    entrez = next((at for at, name in enumerate(table.keys) if name in names.ENTREZ and at != label), None)
    kept = [
        position
        for position, name in enumerate(table.header)
        if position >= source.first_column - 1
        and position != label
        and table.keys[position] not in DESCRIPTIVE_COLUMNS
        and name.endswith(source.suffix)
    ]
    labels, rows, parser = [], [], _RowParser(source, [table.header[position] for position in kept])
    for row in table.rows(whole=True):
        labels.append(row[label].strip() + ("" if entrez is None else f"|{row[entrez].strip()}"))
        rows.append(parser.numbers(row[label], [row[position] for position in kept]))
        if len(rows) * len(kept) > LARGEST_MATRIX:
            raise source.fault(f"it has more than the limit of {LARGEST_MATRIX:,} values.")
    if not rows or not kept or all(map(DECIMAL.fullmatch, labels)):
        raise source.fault("it must be a matrix of numbers, with names in its first row and first column.")
    if parser.unclear and not parser.has_decimal_commas:
        raise unclear_mark(source, f"the comma of {parser.unclear!r}")
    header = [table.header[position].removesuffix(source.suffix) for position in kept]
    values = pd.DataFrame(np.stack(rows), pd.Index(labels, dtype=object), pd.Index(header, dtype=object))
    in_rows = _samples_are_rows(source, table.keys[label], labels, header, ids)
    intake.say(source, "read as a matrix", f"samples in {'rows' if in_rows else 'columns'}")
    return values if in_rows else values.T


@dataclass
class _RowParser:
    """Reads commas as decimal, and keeps what is needed to judge that once the whole file is read."""

    source: Source
    columns: list[str]
    unclear: str = ""
    has_decimal_commas: bool = False

    def numbers(self, label: str, cells: list[str]) -> Array:
        try:
            row = np.array(cells, dtype=float)
        except ValueError:
            row = np.array([self._number(label, *pair) for pair in zip(self.columns, cells, strict=True)])
        return np.where(np.abs(row) < np.finfo(np.float32).max, row, np.nan).astype(np.float32)

    def _number(self, label: str, column: str, cell: str) -> float:
        if "," in cell and not self.has_decimal_commas:
            self.unclear, self.has_decimal_commas = cell, not may_be_grouped(cell.strip())
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            if key(cell) in MISSING:
                return np.nan
        try:
            return float({"true": "1", "false": "0"}.get(key(cell), plain_number(cell).replace(",", ".")))
        except ValueError:
            raise self.source.fault(
                f"row {label!r} has {cell!r} in column {column!r}, where a number belongs. "
                "Write plain numbers, without thousands separators, and remove columns of text."
            ) from None


def _samples_are_rows(source: Source, corner: str, rows: list[str], columns: list[str], ids: Identifiers) -> bool:
    signs = (
        # Shares, since numbered patients can be found by chance among thousands of Entrez ids.
        sum(map(ids.knows, rows)) / len(rows) - sum(map(ids.knows, columns)) / len(columns),
        familiar_genes(columns) - familiar_genes(rows),
        -(corner in names.GENE),
        {"patients_in_rows": 1, "patients_in_columns": -1, None: 0}[source.orientation],
        # Xena writes `sample` above its genes, to name the row of samples.
        corner in (*names.SAMPLE, *names.PATIENT),
    )
    if not any(signs):
        raise source.fault(
            f"it is not clear whether its rows ({examples(rows, 3)}) or its columns ({examples(columns, 3)}) are "
            "the patients: neither match the cohort's. Set `orientation: patients_in_rows` or `patients_in_columns`."
        )
    return next(filter(None, signs)) > 0
