"""A table of calls, a patient-gene list or a 0/1 matrix, each to one long table. No column's role is guessed."""

from collections.abc import Callable, Collection, Iterator, Mapping

import numpy as np
import pandas as pd

from mutbench.errors import examples
from mutbench.io.formats import effects
from mutbench.io.formats.call_formats import FOR_ONE_SAMPLE, GENOTYPE, OWN_TABLE, call_format, columns_of, unpacked
from mutbench.io.formats.gene_tables import GENE_ID, familiar_genes, is_heading
from mutbench.io.formats.matrix import samples_by_features
from mutbench.io.patients import Identifiers
from mutbench.io.source import Intake
from mutbench.io.text import column_names as names
from mutbench.io.text.header import NO_COLUMN, key
from mutbench.io.text.table import Table
from mutbench.io.text.values import MISSING

MAF_ONLY_COLUMNS = {"chromosome", "start_position", "variant_type", "reference_allele", "protein_change"}
BINARY = {"0", "1", "0_0", "1_0", "true", "false"}
ABSENT = {"0", "false", "no", "n", "neg", "negative", "absent", "not_detected", "wt", "wildtype", "wild_type"}
ORIGINS = {"somatic", "germline"}
STATUS_WORDS = (
    "mut",
    "status",
    "value",
    "call",
    "present",
    "alter",
    "result",
    "detect",
    "silent",
    "synonym",
    "germline",
    "somatic",
)
WILD_TYPE = [
    "WT",
    "wt",
    "Wt",
    *(
        f"{wild}{mark}{kind}"
        for wild, kind in (("wild", "type"), ("Wild", "type"), ("Wild", "Type"), ("WILD", "TYPE"))
        for mark in ("", " ", "-")
    ),
]
MOST_LEVELS = 300
"""A column with more distinct values than this is no class, status or filter."""


def read_calls(table: Table, ids: Identifiers, intake: Intake) -> pd.DataFrame:
    """Return a row for each call, with the roles of `OWN_TABLE` that the table has. One without a gene lists a sample.

    A format that names no sample has no column `sample`.
    """
    if layout := call_format(table):
        found = columns_of(table, layout)
        # Users add columns to a format too, but its own many columns are no reason to stop.
        first = {at: {row[at] for row in table.sample if len(row) > at} for at in range(len(table.header))}
        _check_unused(
            table, found, {at: cells for at, cells in first.items() if set(map(key, cells)) >= ORIGINS}, set()
        )
        table.say_columns(intake, layout.name, found)
        if "sample" not in found and layout.name not in FOR_ONE_SAMPLE:
            raise table.lacks("sample", layout.names["sample"])
        if "sample" not in found and table.sample and sum(map(bool, map(GENOTYPE.fullmatch, table.sample[0]))) > 2:
            raise table.source.fault("it has the genotypes of many samples. Give their VCF, or a file for each sample.")
        chunks = [unpacked(chunk, layout.name) for chunk in table.chunks(found)]
        calls = pd.concat(
            chunks or [unpacked(pd.DataFrame(columns=list(found), dtype=object), layout.name)], ignore_index=True
        )
        if "sample_number" in calls:  # COSMIC's names are each study's own, so two patients can share one.
            shared = calls.groupby("sample")["sample_number"].transform("nunique") > 1
            calls["sample"] = calls["sample"].mask(shared, calls["sample"] + " " + calls.pop("sample_number"))
    elif _samples_in(table) and table.candidates("gene", names.GENE):
        calls = _own_calls(table, ids, intake)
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
    return next(iter(_samples_in(table)), None) if table.candidates("gene", names.GENE) else None


def _samples_in(table: Table) -> list[int]:
    kinds = names.SAMPLE[:2], names.SAMPLE, names.PATIENT, names.OTHER_IDENTIFIERS
    return next(filter(None, (table.candidates("sample", kind) for kind in kinds)), [])


def _own_calls(table: Table, ids: Identifiers, intake: Intake) -> pd.DataFrame:
    """Every column is looked at, since one with an unknown name can say that a row is no mutation."""
    found = columns_of(table, OWN_TABLE)
    rivals = {role: table.candidates(role, OWN_TABLE.names[role]) for role in ("gene", "variant_class")}
    rivals["sample"] = _samples_in(table)
    kept = sorted({*found.values()}.union(*rivals.values()))
    levels, denying, pieces = {at: set[str]() for at in range(len(table.header))}, set[int](), []
    for chunk in table.chunks({at: at for at in levels}):
        pieces.append(chunk[kept])
        denying.update(_denying_calls(table, chunk, rivals["sample"][0], rivals["gene"][0]))
        for at, seen in levels.items():
            seen.update(chunk[at].unique()[: MOST_LEVELS + 1] if len(seen) <= MOST_LEVELS else ())
    cells = pd.concat(pieces or [pd.DataFrame(columns=kept, dtype=object)], ignore_index=True)
    fits: dict[str, Callable[[Collection[str]], bool]] = {
        "sample": lambda values: any(map(ids.knows, values)),
        "gene": lambda values: not any(map(GENE_ID.fullmatch, values)),
        "variant_class": effects.are_effects,
    }
    for role, positions in rivals.items():
        if positions := [at for at in positions if fits[role](cells[at].unique())] or positions:
            found[role] = _agreed(table, role, positions, cells)
    _check_unused(table, found, levels, denying)
    table.say_columns(intake, OWN_TABLE.name, found)
    return unpacked(pd.DataFrame({role: cells[at] for role, at in found.items()}), OWN_TABLE.name)


def _agreed(table: Table, role: str, positions: list[int], cells: pd.DataFrame) -> int:
    """The first of a role's candidates, if it makes no difference which is taken."""
    if len(positions) == 1 or table.keys[positions[0]] in ("hugo_symbol", "variant_classification"):
        return positions[0]

    def meaning(cell: str) -> object:
        found = effects.classify(cell, effects.NON_SILENT, ()) if role == "variant_class" else None
        return found[1] if found else key(cell)

    distinct = cells[positions].drop_duplicates()
    if (differing := distinct[distinct.map(meaning).nunique(axis=1) > 1]).empty:
        return positions[0]
    raise table.undecided(role, positions, f"they differ, as in {examples(differing.iloc[0])}")


def _denying_calls(table: Table, chunk: pd.DataFrame, sample: int, gene: int) -> Iterator[int]:
    """Yield the columns that say of some of a sample's genes, and not of all, that they are not mutated.

    What is the same in all of a sample's rows, such as its ER status, says nothing of a call.
    """
    for at in set(chunk.columns) - {sample, gene}:
        is_status = len(table.header) == 3 or any(word in table.keys[at] for word in STATUS_WORDS)
        values = chunk[at].unique() if is_status else ()
        is_yes_or_no = len(set(map(key, values[:10])) - MISSING) <= 3
        absent = chunk[at].isin([*WILD_TYPE, *(each for each in values[:10] if is_yes_or_no and key(each) in ABSENT)])
        if absent.any() and (chunk[gene].nunique() == 1 or absent.groupby(chunk[sample]).nunique().max() > 1):
            yield at


def _check_unused(table: Table, found: Mapping[str, int], levels: Mapping[int, set[str]], denying: set[int]) -> None:
    """Stop if a role has no column while another column's values look like it."""
    for at in sorted(levels.keys() - {found.get(role) for role in ("sample", "gene", "variant_class", "status")}):
        few = levels[at] if len(levels[at]) <= MOST_LEVELS else set()
        words = set(map(key, few)) - MISSING
        looks = {
            "variant_class": effects.are_effects(few) or at in denying,
            "status": any("germline" in word for word in words),
            "filter": "pass" in words and len(words) > 1,
        }
        for role in sorted(looks.keys() - found.keys() - table.source.columns.keys()):
            if looks[role]:
                raise table.source.fault(
                    f"column {table.header[at]!r} has {examples(sorted(levels[at]), 6)}, so some rows may be no "
                    f"somatic mutations. To use it, set `columns: {{{role}: {table.header[at]}}}`; to count every "
                    f"row, `columns: {{{role}: {NO_COLUMN}}}`."
                )
    if "variant_class" not in {*found, *table.source.columns} and MAF_ONLY_COLUMNS.intersection(table.keys):
        raise table.source.fault(
            f"no variant class column was found among {examples(table.header, 12)}. Name it with "
            f"`columns: {{variant_class: ...}}`, or count every row with `columns: {{variant_class: {NO_COLUMN}}}`."
        )


def sequenced_samples(table: Table) -> list[str]:
    """Return the samples of cBioPortal's `#sequenced_samples:` lines, anywhere among the rows read so far."""
    lines = [line for line in table.preamble if line.lower().startswith("#sequenced_samples")]
    return [sample for line in lines for sample in line.partition(":")[2].split()]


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
