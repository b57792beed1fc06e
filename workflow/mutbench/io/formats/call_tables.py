"""The layouts that mutations come in, each to one long table: a MAF, a patient-gene list or a 0/1 matrix."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats.gene_tables import familiar_genes, is_heading
from mutbench.io.formats.matrix import samples_by_features
from mutbench.io.patients import Identifiers
from mutbench.io.text import column_names as names
from mutbench.io.text.table import Table, key
from mutbench.io.text.values import MISSING

COLUMNS = {
    "sample": names.ANY_IDENTIFIER,
    "gene": names.GENE,
    "variant_class": (
        "variant_classification", "consequence", "effect", "exonicfunc_refgene", "mutation_type",
        "variant_effect", "annotation",
    ),
    "region": ("func_refgene",),
    "owner": names.PATIENT,
    "entrez": names.ENTREZ,
    "status": ("mutation_status",),
    "filter": ("filter",),
    "panel": names.PANEL,
}  # fmt: skip
KNOWN = {name for usual in COLUMNS.values() for name in usual}
MAF_ONLY_COLUMNS = {"chromosome", "start_position", "variant_type", "reference_allele", "protein_change"}
BINARY = {"0", "1", "0_0", "1_0", "true", "false"}


def call_chunks(table: Table, ids: Identifiers) -> Iterator[pd.DataFrame]:
    """Yield rows with `sample`, `gene` and whichever other `COLUMNS` exist. A row without a gene lists a sample."""
    found = table.find_all(COLUMNS)
    if "sample" in found and "gene" in found:
        if "variant_class" not in found and MAF_ONLY_COLUMNS.intersection(table.keys):
            raise table.lacks("variant_class", COLUMNS["variant_class"])
        yield from table.chunks(found)
    elif _is_matrix(table):
        yield _matrix_calls(table, ids)
    elif sum(map(bool, table.header)) == 2 and not KNOWN.intersection(table.keys):
        yield _listed_calls(table, ids)
    else:
        role = "sample" if "gene" in found else "gene"
        raise table.lacks(role, COLUMNS[role])


def sequenced_samples(table: Table) -> list[str]:
    """Return the samples of cBioPortal's `#sequenced_samples:` lines, anywhere among the rows read so far."""
    lines = [line for line in table.preamble if line.lower().startswith("#sequenced_samples")]
    return [sample for line in lines for sample in line.partition(":")[2].split()]


def _is_matrix(table: Table) -> bool:
    skipped = 2 if len(table.keys) > 2 and table.keys[1] in names.ENTREZ else 1
    cells = {key(cell) for row in table.sample[:20] for cell in row[skipped:]}
    return bool(cells & BINARY) and all(cell.replace("_", "").isdigit() for cell in cells - BINARY - MISSING)


def _matrix_calls(table: Table, ids: Identifiers) -> pd.DataFrame:
    matrix = samples_by_features(table, ids)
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
