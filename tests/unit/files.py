"""Small made-up files for the readers' tests. A table is a list of rows."""

import csv
import gzip
import io
from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd

GENES = ["BRAF", "C1orf43", "EGFR", "KRAS", "NF1", "PTEN", "TP53"]
MAF_HEADER = ["Hugo_Symbol", "Variant_Classification", "Tumor_Sample_Barcode"]
PROFILES = {"P1": {"TP53", "KRAS"}, "P2": {"EGFR"}, "P3": {"TP53", "C1orf43"}, "P4": {"BRAF"}}
OUTCOMES = {"P1": (100, True), "P2": (1500, False), "P3": (30, True), "P4": (800, False)}


def maf(profiles=PROFILES):
    calls = [[gene, "Missense_Mutation", sample] for sample, genes in profiles.items() for gene in sorted(genes)]
    return [MAF_HEADER, *calls]


def clinical(outcomes=OUTCOMES):
    return [["patient", "os_days", "event"], *([name, time, int(event)] for name, (time, event) in outcomes.items())]


def with_column(rows, name, cells):
    """`cells` is a list, or one value for every row."""
    cells = cells if isinstance(cells, list) else [cells] * (len(rows) - 1)
    return [[*row, cell] for row, cell in zip(rows, [name, *cells], strict=True)]


def text(rows, separator="\t", **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return buffer.getvalue()


def write(path, content):
    """Rows, text or bytes; for a workbook, rows, or rows by sheet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xlsx" and not isinstance(content, bytes):
        workbook = openpyxl.Workbook(write_only=True)
        for name, rows in (content if isinstance(content, dict) else {"Sheet1": content}).items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        workbook.save(path)
        return path
    content = text(content) if isinstance(content, list) else content
    content = content.encode() if isinstance(content, str) else content
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)
    return path


def profiles(cohort):
    return {patient: set(row.index[row == 1]) for patient, row in cohort.mutations.iterrows()}


def outcomes(cohort):
    return {patient: (row["time"], row["event"]) for patient, row in cohort.outcome.iterrows()}


def edges(network):
    ends = zip(*network.adjacency.nonzero(), strict=True)
    return {(network.genes[first], network.genes[second]) for first, second in ends if first < second}


def noted(intake, words):
    """The number in the one note that has these words."""
    (number,) = (note[2] for note in intake if words in note[1])
    return number


def with_variants(cohort, seed=0):
    """The cohort with simulated details for each of its mutations, a few of which have two calls."""
    random, (rows, columns) = np.random.default_rng(seed), cohort.mutations.to_numpy().nonzero()
    calls = np.r_[: len(rows), random.choice(len(rows), len(rows) // 10)]
    details = {
        "patient": cohort.patients[rows[calls]],
        "gene": cohort.mutations.columns[columns[calls]],
        "variant_class": random.choice(["Missense_Mutation", "Nonsense_Mutation"], len(calls)),
        "position": random.integers(3, size=len(calls)).astype(float),
        "allele_fraction": random.beta(2, 4, len(calls)),
    }
    return replace(cohort, variants=pd.DataFrame(details))
