"""What the calls say beyond which genes are mutated, in matrices that folds can share."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort
from mutbench.numerics.arrays import Array
from mutbench.representations.shared.calls import Calls, Data

TRUNCATING = ["Nonsense_Mutation", "Frame_Shift_Del", "Frame_Shift_Ins", "Splice_Site", "Translation_Start_Site"]
UNCLASSIFIED = ["Unknown", "Mutated"]
LOST_ALLELE = 0.55
"""Above this allele fraction, some of the tumour has lost or outnumbered the normal copy."""
COLUMNS = {"patient": object, "gene": object, "variant_class": object, "protein_change": object}
NUMBERS = {"position": float, "allele_fraction": float}


@dataclass(frozen=True)
class Alterations:
    """Each matrix is patients by the genes of `calls`, and 0 wherever the calls do not say.

    Attributes
    ----------
    fractions, measured
        A gene's highest allele fraction, and whether it has one.
    truncating, classified
        Whether a call cuts the protein short, and whether the kind of any call is known.
    second_hits
        Whether a gene has two calls, or one above `LOST_ALLELE`.
    sites
        Not by gene but by place: a residue, as in `TP53 residue 175`, or without one a position.
    """

    calls: Calls
    sites: Calls
    fractions: sparse.csr_array
    measured: sparse.csr_array
    truncating: sparse.csr_array
    classified: sparse.csr_array
    second_hits: sparse.csr_array

    @classmethod
    def of(cls, X: Data, genes: pd.Index | None = None) -> Self:
        """Only a cohort has variants. `genes` names the columns of a bare matrix."""
        calls = Calls.of(X) if isinstance(X, Cohort | pd.DataFrame) else Calls.of(X, genes)
        variants, (patients, width) = _variants_of(X, calls), calls.matrix.shape
        kinds = variants["variant_class"]
        per_gene = (
            variants.assign(cuts=kinds.isin(TRUNCATING), known=kinds.notna() & ~kinds.isin(UNCLASSIFIED))
            .groupby(["row", "column"], as_index=False)
            .agg(
                fraction=("allele_fraction", "max"), cuts=("cuts", "any"), known=("known", "any"), calls=("row", "size")
            )
        )
        highest = per_gene["fraction"]
        values = highest.fillna(0), highest.notna(), per_gene["cuts"], per_gene["known"]
        matrices = [
            _matrix(each, per_gene["row"], per_gene["column"], (patients, width))
            for each in (*values, (per_gene["calls"] > 1) | (highest > LOST_ALLELE))
        ]
        return cls(calls, _sites(variants, patients), *matrices)

    @property
    def highest_fractions(self) -> Array:
        """Each tumour's, which follows its purity. It is 0 without any call, and missing if no call has one."""
        highest = self.fractions.max(axis=1).toarray().ravel() if self.fractions.shape[1] else 0
        return np.where((np.diff(self.measured.indptr) > 0) | (self.calls.counts == 0), highest, np.nan)

    def __getitem__(self, patients: Array) -> Self:
        return type(self)(*(getattr(self, each.name)[patients] for each in fields(self)))


def quantiles_among(ascending: Array, values: Array) -> Array:
    """Return each value's quantile among some known ones. A missing value gets a half, as does any among none."""
    ranks = np.searchsorted(ascending, values) + np.searchsorted(ascending, values, "right")
    return np.where(np.isnan(values) | (len(ascending) == 0), 0.5, ranks / max(2 * len(ascending), 1))


def _variants_of(X: Data, calls: Calls) -> pd.DataFrame:
    """Those behind a 1 of the matrix, with its `row` and `column`."""
    given, patients = (X.variants, X.patients) if isinstance(X, Cohort) else (pd.DataFrame(), pd.Index([]))
    variants = given.reindex(columns=[*COLUMNS, *NUMBERS]).astype(COLUMNS | NUMBERS)
    rows, columns = patients.get_indexer(variants["patient"]), calls.genes.get_indexer(variants["gene"])
    mutated = np.ravel_multi_index(calls.matrix.nonzero(), calls.matrix.shape) if len(variants) else []
    kept = (rows >= 0) & (columns >= 0) & np.isin(rows * len(calls.genes) + columns, mutated)
    return variants.assign(row=rows, column=columns)[kept]


def _sites(variants: pd.DataFrame, patients: int) -> Calls:
    residues = variants["protein_change"].str.extract(r"(\d+)", expand=False)
    places = ("residue " + residues).where(residues.notna(), variants["position"].map("at {:.0f}".format, "ignore"))
    found = pd.DataFrame({"row": variants["row"], "site": variants["gene"] + " " + places}).dropna().drop_duplicates()
    columns, names = pd.factorize(found["site"], sort=True)
    return Calls(_matrix(np.ones(len(found)), found["row"], columns, (patients, len(names))), names)


def _matrix(values: Array, rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    matrix = sparse.csr_array((np.asarray(values, np.float32), places), shape)
    matrix.eliminate_zeros()
    return matrix
