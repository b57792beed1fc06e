"""A table of calls, a patient-gene list or a 0/1 matrix, each to one long table."""

import re

import numpy as np
import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats.call_formats import FOR_ONE_SAMPLE, GENOTYPE, call_format, columns_of, unpacked
from mutbench.io.formats.gene_tables import familiar_genes, is_heading
from mutbench.io.formats.matrix import samples_by_features
from mutbench.io.formats.own_calls import check_unused, own_calls, sample_candidates
from mutbench.io.patients import Identifiers
from mutbench.io.source import Intake
from mutbench.io.text import column_names as names
from mutbench.io.text.header import Format, key
from mutbench.io.text.table import Table
from mutbench.io.text.values import MISSING

BINARY = {"0", "1", "0_0", "1_0", "true", "false"}
ORIGINS = {"somatic", "germline"}


def read_calls(table: Table, ids: Identifiers, intake: Intake) -> pd.DataFrame:
    """Return a row for each call, with the roles of `OWN_TABLE` that the table has. One without a gene lists a sample.

    A format that names no sample has no column `sample`.
    """
    if layout := call_format(table):
        calls = _named_calls(table, layout, intake)
    elif sample_candidates(table) and table.candidates("gene", names.GENE):
        calls = own_calls(table, ids, intake)
    elif _is_matrix(table):
        calls = _matrix_calls(table, ids, intake)
    elif sum(map(bool, table.header)) == 2 and not {*names.ANY_IDENTIFIER, *names.GENE} & set(table.keys):
        intake.say(table.source, "read as a list of samples and genes", "")
        calls = _listed_calls(table, ids)
    elif table.candidates("gene", names.GENE):
        raise table.lacks("sample", names.ANY_IDENTIFIER)
    else:
        raise table.lacks("gene", names.GENE)
    table.note_oddities(intake)
    return calls


def sample_column(table: Table) -> int | None:
    """Return the position of the samples in a table of calls, or None if it is a matrix or has none."""
    if layout := call_format(table):
        return table.find("sample", layout.names["sample"])
    return next(iter(sample_candidates(table)), None) if table.candidates("gene", names.GENE) else None


def sequenced_samples(table: Table) -> list[str]:
    """Return the samples of cBioPortal's `#sequenced_samples:` lines, anywhere among the rows read so far."""
    lines = [line for line in table.preamble if line.lower().startswith("#sequenced_samples")]
    return [sample for line in lines for sample in re.findall(r"[^\s,;]+", line.partition(":")[2])]


def _named_calls(table: Table, layout: Format, intake: Intake) -> pd.DataFrame:
    found = columns_of(table, layout)
    if "sample" not in found and layout.name not in FOR_ONE_SAMPLE:
        raise table.lacks("sample", layout.names["sample"])
    if "sample" not in found and table.sample and sum(map(bool, map(GENOTYPE.fullmatch, table.sample[0]))) > 2:
        raise table.source.fault("it has the genotypes of many samples. Give their VCF, or a file for each sample.")
    table.say_columns(intake, layout.name, found)
    origins, chunks = {at: set[str]() for at in _columns_of_origin(table) - {*found.values()}}, []
    for chunk in table.chunks({**found, **{at: at for at in origins}}):
        for at, seen in origins.items():
            seen.update(cell for cell in chunk.pop(at).unique() if key(cell) in ORIGINS)
        chunks.append(unpacked(chunk, layout.name))
    check_unused(table, found, origins, set())
    calls = pd.concat(
        chunks or [unpacked(pd.DataFrame(columns=list(found), dtype=object), layout.name)], ignore_index=True
    )
    if "sample_number" in calls:  # COSMIC's names are each study's own, so two patients can share one.
        shared = calls.groupby("sample")["sample_number"].transform("nunique") > 1
        calls["sample"] = calls["sample"].mask(shared, calls["sample"] + " " + calls.pop("sample_number"))
    return calls


def _columns_of_origin(table: Table) -> set[int]:
    """A format's own many columns are no reason to stop, but users add one that says somatic or germline."""
    cells = {(at, cell) for row in table.sample for at, cell in enumerate(row[: len(table.header)])}
    return {at for at, cell in cells if cell.lower() in ORIGINS}


def _is_matrix(table: Table) -> bool:
    skipped = 2 if len(table.keys) > 2 and table.keys[1] in names.ENTREZ else 1
    cells = {key(cell) for row in table.sample[:20] for cell in row[skipped:]}
    return bool(cells & BINARY) and all(cell.replace("_", "").isdigit() for cell in cells - BINARY - MISSING)


def _matrix_calls(table: Table, ids: Identifiers, intake: Intake) -> pd.DataFrame:
    matrix = samples_by_features(table, ids, intake)
    values = matrix.to_numpy()
    if (odd := (values != 0) & (values != 1)).any():
        raise table.source.fault(
            f"a matrix of mutations must hold only 0 and 1, but it has {examples(np.unique(values[odd]))}."
        )
    rows, columns = values.nonzero()
    samples = [*matrix.index[rows], *matrix.index]
    return pd.DataFrame({"sample": samples, "gene": [*matrix.columns[columns], *[""] * len(matrix)]}, dtype=object)


def _listed_calls(table: Table, ids: Identifiers) -> pd.DataFrame:
    sample, gene = (position for position, cell in enumerate(table.header) if cell)
    table.as_headerless()
    pairs = table.read({sample: sample, gene: gene})

    def looks_like_samples(position: int) -> int:
        cells = pairs[position].unique()
        return sum(map(ids.knows, cells)) - familiar_genes(cells)

    if looks_like_samples(gene) > looks_like_samples(sample):
        sample, gene = gene, sample
    pairs = pairs.rename(columns={sample: "sample", gene: "gene"})
    first, below = pairs.iloc[0], pairs.iloc[1:]
    is_patient = ids.knows(first["sample"]) or (below["sample"] == first["sample"]).any()
    return below if not is_patient and is_heading(first["gene"], below["gene"].unique()) else pairs
