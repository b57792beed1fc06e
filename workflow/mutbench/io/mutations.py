"""Mutation calls to a patients by genes matrix."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import TypedDict

import numpy as np
import pandas as pd

from mutbench.data.cohort import mutation_table
from mutbench.errors import examples
from mutbench.io.formats import effects
from mutbench.io.formats.call_tables import KNOWN, call_chunks, sequenced_samples
from mutbench.io.formats.gene_tables import clean_symbols
from mutbench.io.patients import Identifiers, add_owners, choose_samples
from mutbench.io.source import Intake, Source
from mutbench.io.text.sheets import LARGEST_MATRIX
from mutbench.io.text.table import Table, interpret, key, read_list
from mutbench.io.text.values import MISSING

PASSING_FILTERS = ("PASS", "wga", "native_wga_mix")
"""MC3 flags amplified DNA, which is all that most of its ovarian tumours have."""
MOST_EMPTIED = 0.1
PLACEHOLDER_SAMPLES = {"tumor", "tumour", "normal", "sample"}


class CallRules(TypedDict, total=False):
    """The settings of a cohort that say which calls and patients count."""

    variant_classes: Sequence[str]
    ignored_classes: Sequence[str]
    keep_silent: bool
    passing_filters: Sequence[str]
    min_mutations: int


def read_mutations(
    sources: Sequence[Source],
    rules: CallRules,
    ids: Identifiers,
    current: Mapping[str, str],
    intake: Intake,
    sequenced: Collection[str],
    panels: Sequence[Source],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Read the calls of one or more files, keeping one tumour sample for each patient.

    Parameters
    ----------
    current
        The current symbol of each old symbol or id.
    sequenced
        Samples to keep even if they have no call.
    panels
        Lists of genes. Only the genes on all of them are kept.

    Returns
    -------
    matrix : DataFrame of shape (n_patients, n_genes)
        0/1 int16, with both axes sorted.
    calls : DataFrame
        The `patient`, `gene` and `variant_class` of the distinct calls behind it.
    """
    source = sources[0]
    tables = []
    for each in sources:
        table, rows = interpret(each, KNOWN, lambda table: (table, _distinct_rows(table, ids)))
        tables.append(rows)
        table.note_oddities(intake)
    if len({"variant_class" in table for table in tables if len(table)}) > 1:
        raise source.fault("only some of the folder's files have a column of variant classes. Add it to the others.")
    rows = pd.concat(tables, ignore_index=True).fillna("")
    if (unnamed := rows["sample"] == "").any():
        raise source.fault(f"some calls have no sample, such as those in {examples(rows['gene'][unnamed])}.")
    samples = {*rows["sample"].unique(), *sequenced}
    if placeholders := [sample for sample in samples if sample.lower() in PLACEHOLDER_SAMPLES]:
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
    rows = _with_clean_symbols(source, rows[rows["sample"].isin(chosen) & (rows["gene"] != "")], current, intake)
    calls = _counted_calls(source, rows.assign(patient=rows["sample"].map(chosen)), rules, intake)
    used_panels = {*rows.get("panel", ()), *map(ids.panel, [*chosen, *chosen.values()])}
    used_panels = {panel for panel in used_panels if key(panel) not in MISSING}
    if panels:
        listed = ({*clean_symbols(each, read_list(each), current, intake)} for each in panels)
        shared = set.intersection(*listed)
        intake.note(source, "genes outside the shared panel left out", set(calls["gene"]) - shared)
        calls = calls[calls["gene"].isin(shared)]
        if calls.empty:
            raise source.fault(
                f"no call is in a gene that every file under `panel:` lists ({examples(sorted(shared))})."
            )
    elif len(used_panels) > 1:
        raise source.fault(
            f"its samples were sequenced on several gene panels ({examples(sorted(used_panels))}), so an absent "
            "call may be a gene that was not looked at. List each panel's file of genes under `panel:`."
        )
    matrix = _as_matrix(source, calls, sorted(set(chosen.values())))
    counts, least = matrix.sum(axis=1), rules.get("min_mutations", 0)
    enough = counts >= least
    intake.note(source, f"patients with fewer than {least} mutations left out", counts.index[~enough])
    intake.note(source, "patients kept with an empty profile", counts.index[enough & (counts == 0)])
    if not enough.any():
        raise source.fault(f"no patient has {least} mutations. Lower `min_mutations:`.")
    matrix = matrix.loc[enough, matrix[enough].any()]
    calls = calls.loc[calls["patient"].isin(matrix.index), ["patient", "gene", "variant_class"]].drop_duplicates()
    return matrix, calls.sort_values(list(calls.columns), ignore_index=True)


def _distinct_rows(table: Table, ids: Identifiers) -> pd.DataFrame:
    chunks = [chunk.drop_duplicates() for chunk in call_chunks(table, ids)]
    if listed := sequenced_samples(table):
        chunks.append(pd.DataFrame({"sample": listed, "gene": ""}, dtype=object))
    return pd.concat(chunks or [pd.DataFrame({"sample": [], "gene": []}, dtype=object)])


def _with_clean_symbols(source: Source, rows: pd.DataFrame, current: Mapping[str, str], intake: Intake) -> pd.DataFrame:
    # ANNOVAR lists overlapping genes in one cell.
    if several := [cell for cell in rows["gene"].unique() if ";" in cell or "," in cell]:
        shared = rows["gene"].isin(several)
        apart = rows[shared].assign(gene=rows["gene"][shared].str.split("[;,]")).explode("gene")
        rows = pd.concat([rows[~shared], apart], ignore_index=True)
    cells = rows["gene"] + "|" + rows["entrez"] if "entrez" in rows else rows["gene"]
    return rows.assign(gene=np.array(clean_symbols(source, cells.tolist(), current, intake), object))


def _counted_calls(source: Source, rows: pd.DataFrame, rules: CallRules, intake: Intake) -> pd.DataFrame:
    def leave_out(rows: pd.DataFrame, unwanted: pd.Series, what: str, shown: str) -> pd.DataFrame:
        intake.note(source, what, rows.loc[unwanted].drop_duplicates(["patient", "gene", shown])[shown].tolist())
        return rows[~unwanted]

    rows = leave_out(rows, rows["gene"] == "", "patients with calls outside any gene", "patient")
    if "variant_class" in rows:
        # ANNOVAR gives the effect of exonic calls in one column, and says "splicing" in another.
        cells = rows["variant_class"] + "," + rows["region"] if "region" in rows else rows["variant_class"]
        counted = list(rules.get("variant_classes", effects.NON_SILENT))
        if rules.get("keep_silent"):
            counted.append("Silent")
        classes = effects.classify(source, cells.unique(), counted, rules.get("ignored_classes", ()))
        rows = rows.assign(variant_class=cells.map({cell: name for cell, (name, _) in classes.items()}))
        uncounted = ~cells.isin([cell for cell, (_, counts) in classes.items() if counts])
        with_fusions = set(rows["patient"][rows["variant_class"] == "Fusion"])
        rows = leave_out(rows, uncounted, "calls of classes that do not count left out", "variant_class")
    else:
        rows, with_fusions = rows.assign(variant_class="Unknown"), set()
    mutated = len(with_fusions.union(rows["patient"].unique()))
    if "status" in rows:
        germline = [cell for cell in rows["status"].unique() if key(cell) == "germline"]
        rows = leave_out(rows, rows["status"].isin(germline), "germline calls left out", "gene")
    flags = rows.get("filter", pd.Series("", rows.index))
    failed = [cell for cell in flags.unique() if not _passes(cell, rules.get("passing_filters", PASSING_FILTERS))]
    rows = leave_out(rows.assign(filter=flags), flags.isin(failed), "calls that failed a filter left out", "filter")
    if (emptied := mutated - rows["patient"].nunique()) > MOST_EMPTIED * mutated:
        message = f"leaving out germline, fusion and filtered calls empties {emptied} of {mutated} profiles."
        if failed:
            message += f" To keep calls flagged {examples(failed)}, list the flags under `passing_filters:`."
        raise source.fault(message)
    return rows


def _passes(cell: str, passing: Collection[str]) -> bool:
    return {key(flag) for flag in re.split(r"[,;]", cell)} <= {"", "na", *map(key, passing)}


def _as_matrix(source: Source, calls: pd.DataFrame, patients: list[str]) -> pd.DataFrame:
    index = pd.Index(patients, dtype=object, name="patient")
    genes = pd.Index(sorted(calls["gene"].unique()), dtype=object, name="gene")
    if len(index) * len(genes) > LARGEST_MATRIX:
        raise source.fault(f"{len(index):,} patients by {len(genes):,} genes is past the limit of {LARGEST_MATRIX:,}.")
    return mutation_table([index.get_indexer(calls["patient"]), genes.get_indexer(calls["gene"])], index, genes)
