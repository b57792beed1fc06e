"""Mutation calls to a patients by genes matrix."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort, mutation_table
from mutbench.errors import Problems, examples
from mutbench.io.folders import VCF, call_files
from mutbench.io.formats import effects
from mutbench.io.formats.call_formats import KNOWN
from mutbench.io.formats.call_tables import read_calls, sequenced_samples
from mutbench.io.formats.gene_tables import clean_symbols, familiar_genes
from mutbench.io.formats.vcf import read_vcf
from mutbench.io.panels import Panels
from mutbench.io.patients import NORMALS, PLACEHOLDERS, Identifiers, add_owners, choose_samples, sample_in_name
from mutbench.io.source import Intake, Source
from mutbench.io.text.header import NO_COLUMN, key
from mutbench.io.text.sheets import LARGEST_MATRIX
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import MISSING

PASSING_FILTERS = ("PASS", "wga", "native_wga_mix", "gapfiller")
"""MC3 puts these flags on every call of some tumours: most ovarian ones, and a tenth of the rectal ones."""
MOST_EMPTIED = 0.1
NOT_SOMATIC = re.compile(
    r"germline|wild_?type|no[nt]_?somatic|^(loh|none|uncalled|reference|redacted|invalid|post_transcr.*)$"
)
"""The values of `Mutation_Status` and `Validation_Status` that cBioPortal and the MAF's specification rule out."""
NUMBERS = ["position", "allele_fraction"]
VARIANT_COLUMNS = ["patient", "gene", "variant_class", "chromosome", "position", "protein_change", "allele_fraction"]


class CallRules(TypedDict, total=False):
    """The settings of a cohort that say which calls and patients count."""

    variant_classes: Sequence[str]
    ignored_classes: Sequence[str]
    keep_silent: bool
    passing_filters: Sequence[str]
    min_mutations: int


@dataclass(frozen=True)
class Sequenced:
    """Samples to keep even without a call. If they are `complete`, a MAF's own list of them is passed over."""

    samples: Collection[str] = ()
    complete: bool = False


def read_mutations(
    source: Source, rules: CallRules, ids: Identifiers, sequenced: Sequenced, panels: Panels, current: Mapping[str, str]
) -> Cohort:
    """Read a file, folder or archive of calls as a cohort with one tumour sample for each patient.

    `current` gives the current symbol of each old symbol or id.
    """
    intake, problems = Intake(), Problems()
    rows, listed = _read_files(source, ids, intake)
    samples = {*rows["sample"].unique(), *sequenced.samples, *([] if sequenced.complete else listed)}
    if placeholders := [sample for sample in samples if sample.lower() in PLACEHOLDERS]:
        raise source.fault(
            f"samples are called {examples(sorted(placeholders))}, which names no patient"
            + (f" (the clinical table has {examples(sorted(ids.listed))})" if ids.listed else "")
            + ". Put each sample's own identifier in that column."
        )
    if "owner" in rows and (rows["owner"] != rows["sample"]).any():
        ids = replace(ids, owners=dict(ids.owners))
        add_owners(source, ids.owners, rows[["sample", "owner"]].drop_duplicates().itertuples(index=False))
    intake.tally(source, "samples read", len(samples))
    chosen = choose_samples(source, samples, ids, intake)
    rows = _with_clean_symbols(source, rows[rows["sample"].isin(chosen)], current, intake)
    calls = rows = rows.assign(patient=rows["sample"].map(chosen))
    with problems.kept():
        calls = _counted_calls(source, rows, rules, intake)
    with problems.kept():
        used = {*rows.get("panel", ()), *panels.used_for(chosen, ids)}
        panel = panels.shared_genes(source, used, set(calls["gene"]), intake)
    problems.stop()
    if panel:
        intake.rank(source, "genes outside the shared panel left out", calls["gene"][~calls["gene"].isin(panel)])
        calls = calls[calls["gene"].isin(panel)]
    matrix = _as_matrix(source, calls, sorted(set(chosen.values())), rules.get("min_mutations", 0), intake)
    return Cohort(
        matrix.index,
        {"mutations": matrix},
        variants=_variants(calls[calls["patient"].isin(matrix.index)]),
        panel=tuple(sorted(panel)),
        samples={patient: sample for sample, patient in sorted(chosen.items(), key=lambda pair: (len(pair[0]), pair))},
        intake=tuple(intake),
    )


def _read_files(source: Source, ids: Identifiers, intake: Intake) -> tuple[pd.DataFrame, list[str]]:
    """The rows of every file, and the samples that their headers list."""
    files, tables, listed, normals, notes = call_files(source), [], [], set[str](), Intake()
    for file in files:
        if VCF.fullmatch(file.filename):
            calls, its_normals = read_vcf(file, ids, notes)
            normals |= its_normals
        else:
            table, calls, own_notes = interpret(file, KNOWN, lambda table: _table_calls(table, ids))
            listed += sequenced_samples(table)
            notes += own_notes
            names = {name.lower() for name in calls["sample"].unique()} if "sample" in calls else None
            if names is None or (len(files) > 1 and len(names) == 1 and names <= PLACEHOLDERS):
                sample = sample_in_name(file, ids)
                calls = pd.concat([calls.assign(sample=sample), pd.DataFrame({"sample": [sample]})])
                notes.note(file, "samples named after their files", [sample])
        tables.append(calls)
    intake += notes if len(files) == 1 else notes.summed(source)
    if len({"variant_class" in table for table in tables if len(table)}) > 1:
        raise source.fault("only some of the folder's files have a column of variant classes. Add it to the others.")
    rows = pd.concat(tables, ignore_index=True)
    rows = rows.fillna(dict.fromkeys(rows.columns.difference(NUMBERS), ""))
    if (unnamed := rows["sample"] == "").any():
        raise source.fault(f"some calls have no sample, such as those in {examples(rows['gene'][unnamed])}.")
    # A germline caller's file looks like any other, but a somatic one names its sample as the normal.
    intake.note(source, f"{NORMALS} with files of their own left out", normals & set(rows["sample"].unique()))
    return rows[~rows["sample"].isin(normals)], listed


def _table_calls(table: Table, ids: Identifiers) -> tuple[Table, pd.DataFrame, Intake]:
    if table.preamble and table.preamble[0].startswith("##fileformat=VCF"):
        raise table.source.fault("it is a VCF, so its name must end in .vcf or .vcf.gz.")
    return table, read_calls(table, ids, notes := Intake()), notes


def _with_clean_symbols(source: Source, rows: pd.DataFrame, current: Mapping[str, str], intake: Intake) -> pd.DataFrame:
    """Without the rows that only list a sample."""
    rows = rows[(rows["gene"] != "") | (rows.get("variant_class", "") != "")]
    # ANNOVAR lists overlapping genes in one cell.
    if several := [cell for cell in rows["gene"].unique() if re.search(r"[;,]|\\x3b", cell)]:
        shared = rows["gene"].isin(several)
        apart = rows[shared].assign(gene=rows["gene"][shared].str.split(r"[;,]|\\x3b"), entrez="").explode("gene")
        rows = pd.concat([rows[~shared], apart], ignore_index=True)
    cells = rows["gene"] + "|" + rows["entrez"].fillna("") if "entrez" in rows else rows["gene"]
    symbols = clean_symbols(source, cells.tolist(), current, intake)
    if crowded := [cell for cell in set(symbols) if re.search("[ /]", cell) and familiar_genes(re.split("[ /]", cell))]:
        raise source.fault(f"the genes {examples(sorted(crowded))} are more than one symbol. Write one gene to a row.")
    return rows.assign(gene=np.array(symbols, object))


def _counted_calls(source: Source, rows: pd.DataFrame, rules: CallRules, intake: Intake) -> pd.DataFrame:
    def leave_out(rows: pd.DataFrame, unwanted: pd.Series, what: str, shown: str) -> pd.DataFrame:
        intake.note(source, what, rows.loc[unwanted].drop_duplicates(["patient", "gene", shown])[shown].tolist())
        return rows[~unwanted]

    rows, counts = _classified(source, rows, rules)
    with_fusions = set(rows["patient"][rows["variant_class"] == "Fusion"])
    rows = leave_out(rows, ~counts, "calls of classes that do not count left out", "variant_class")
    if (nameless := rows["gene"] == "").mean() > 0.5:
        raise source.fault(
            f"{nameless.sum():,} of its {len(rows):,} calls that count have no gene. Annotate it again, with symbols."
        )
    rows = leave_out(rows, nameless, "patients with calls outside any gene", "patient")
    mutated = len(with_fusions.union(rows["patient"].unique()))
    for role in rows.columns.intersection(["status", "validation"]):
        rows = leave_out(
            rows,
            _is_not_somatic(source, role, rows[role]),
            "germline and other calls that are not somatic left out",
            role,
        )
    flags = rows.get("filter", pd.Series("", rows.index))
    failed = [cell for cell in flags.unique() if not _passes(cell, rules.get("passing_filters", PASSING_FILTERS))]
    rows = leave_out(rows.assign(filter=flags), flags.isin(failed), "calls that failed a filter left out", "filter")
    if (emptied := mutated - rows["patient"].nunique()) > MOST_EMPTIED * mutated:
        message = f"leaving out germline, fusion and filtered calls empties {emptied} of {mutated} profiles."
        if failed:
            message += f" To keep calls flagged {examples(failed)}, list the flags under `passing_filters:`."
        if "status" in rows:
            message += f" To pass over the calls' status, set `columns: {{status: {NO_COLUMN}}}`."
        raise source.fault(message)
    return rows


def _classified(source: Source, rows: pd.DataFrame, rules: CallRules) -> tuple[pd.DataFrame, pd.Series]:
    """The rows with each class under its name in a MAF, and whether each counts. Without classes, all do."""
    if "variant_class" not in rows:
        return rows.assign(variant_class="Unknown"), pd.Series(True, rows.index)
    # ANNOVAR gives the effect of exonic calls in one column, and says "splicing" in another.
    cells = rows["variant_class"] + "," + rows["region"] if "region" in rows else rows["variant_class"]
    counted = [*rules.get("variant_classes", effects.NON_SILENT), *(["Silent"] if rules.get("keep_silent") else [])]
    found = {cell: effects.classify(cell, counted, rules.get("ignored_classes", ())) for cell in cells.unique()}
    classes = {cell: answer for cell, answer in found.items() if answer}
    if unknown := found.keys() - classes.keys():
        raise source.fault(
            f"it has variant classes that are not known: {examples(sorted(unknown), 8)}. List those that are no "
            "mutations under `ignored_classes:`. If any is one, list every class that counts under `variant_classes:`."
        )
    named = rows.assign(variant_class=cells.map({cell: name for cell, (name, _) in classes.items()}))
    return named, cells.isin([cell for cell, (_, counts) in classes.items() if counts])


def _is_not_somatic(source: Source, role: str, cells: pd.Series) -> pd.Series:
    others = [cell for cell in cells.unique() if not NOT_SOMATIC.search(key(cell))]
    unclear = [
        cell
        for cell in others
        if not re.search("somatic|unknown|not_specified", key(cell)) and key(cell) not in MISSING
    ]
    if role == "status" and unclear:
        raise source.fault(
            f"it is not clear whether calls with the status {examples(sorted(unclear))} are somatic. Write Somatic or "
            f"Germline, or keep every call with `columns: {{status: {NO_COLUMN}}}`."
        )
    return ~cells.isin(others)


def _passes(cell: str, passing: Collection[str]) -> bool:
    return {key(flag) for flag in re.split(r"[,;]", cell)} <= {"", "na", "keep", *map(key, passing)}


def _as_matrix(source: Source, calls: pd.DataFrame, patients: list[str], least: int, intake: Intake) -> pd.DataFrame:
    index = pd.Index(patients, dtype=object, name="patient")
    genes = pd.Index(sorted(calls["gene"].unique()), dtype=object, name="gene")
    if len(index) * len(genes) > LARGEST_MATRIX:
        raise source.fault(f"{len(index):,} patients by {len(genes):,} genes is past the limit of {LARGEST_MATRIX:,}.")
    matrix = mutation_table([index.get_indexer(calls["patient"]), genes.get_indexer(calls["gene"])], index, genes)
    counts = matrix.sum(axis=1)
    intake.note(source, f"patients with fewer than {least} mutations left out", counts.index[counts < least])
    if not (enough := counts >= least).any():
        raise source.fault(f"no patient has {least} mutations. Lower `min_mutations:`.")
    intake.note(source, "patients kept with an empty profile", counts.index[enough & (counts == 0)])
    return matrix.loc[enough, matrix[enough].any()]


def _variants(calls: pd.DataFrame) -> pd.DataFrame:
    """One row for each variant, however many transcripts or callers list it."""
    variants = calls.reindex(columns=VARIANT_COLUMNS).astype(dict.fromkeys(NUMBERS, float))
    if variants["allele_fraction"].median() > 1:
        variants["allele_fraction"] /= 100
    variants["allele_fraction"] = variants["allele_fraction"].where(variants["allele_fraction"].between(0, 1)).round(6)
    for role, start in ("chromosome", r"^chr|\.0$"), ("protein_change", r"^.*:(?=p\.)"):
        codes, cells = pd.factorize(variants[role].astype(object).fillna(""))
        bare = cells.str.replace(start, "", regex=True)
        variants[role] = np.where(bare.isin(["", ".", "-", "NA", "NULL"]), None, bare)[codes]
    variants = variants.sort_values(VARIANT_COLUMNS).drop_duplicates()
    repeated = variants.duplicated(["patient", "gene", "chromosome", "position"]) & variants["position"].notna()
    return variants[~repeated].reset_index(drop=True)
