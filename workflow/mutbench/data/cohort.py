"""A cohort: patients, their layers of data, covariates and outcome. Several can be pooled into one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd

from mutbench.data.outcome import has_delayed_entry
from mutbench.errors import InputError, examples
from mutbench.numerics.arrays import Array

DAYS_IN_A_YEAR = 365.25


def no_outcome() -> pd.DataFrame:
    """Return an outcome without patients, which has the columns and types of any other."""
    return pd.DataFrame({"entry": np.zeros(0), "time": np.zeros(0), "event": np.zeros(0, bool)})


def mutation_table(ones: Iterable[Array], patients: pd.Index, genes: pd.Index) -> pd.DataFrame:
    """Return a 0/1 table of patients by genes. `ones` holds the rows and the columns of its ones."""
    # 16 bits, because products of the matrix with itself would overflow 8 without a warning.
    values = np.zeros((len(patients), len(genes)), np.int16)
    values[tuple(ones)] = 1
    return pd.DataFrame(values, patients, genes, copy=False)


@dataclass(frozen=True, eq=False, repr=False)
class Cohort:
    """Patients, with their layers of data, covariates and outcome. `read_cohort` makes one from files.

    Every table is indexed by patient and sorted by code point.

    Attributes
    ----------
    patients : Index of shape (n_patients,)
        The patients under study.
    layers : mapping of str to DataFrame
        Patients by features, under the names `mutations`, `expression` and so on. A layer can lack some
        patients, and can hold others, such as expression samples that were never sequenced.
    outcome : DataFrame
        `entry`, `time` (days) and `event` (True if observed, False if censored), for the patients with a known
        status and a time above 0. A patient is at risk after `entry`, which is 0 unless the study gives it.
    covariates : DataFrame
        What was known at diagnosis, and so may enter a model: floats, or levels as text.
    annotations : DataFrame
        Every column of the clinical table, as text, to describe patients and subtypes.
    known_subtypes : str or None
        The column of `annotations` that clusterings are scored against.
    endpoint : str
        What `outcome` measures, such as "OS", or "none" without a clinical table.
    time_in_days : bool
        False if the clinical table gives no unit of time, which then stays as it was written.
    yes_or_no : bool
        Whether the outcome is a response. A yes is then an event at time 1, and a no is censored at time 2, so that
        the comparable pairs are those of a yes and a no.
    variants : DataFrame
        The calls behind the mutations: `patient`, `gene`, `variant_class`, `chromosome`, `position`,
        `protein_change` and `allele_fraction` (0 to 1). What the file does not give is missing.
    panel : tuple of str
        The genes that were sequenced in every patient, or none for exomes and genomes.
    samples : mapping of str to str
        The sample whose calls stand for each patient.
    intake : tuple
        What the readers repaired, merged and left out, each as (file, what, number, examples).
    """

    patients: pd.Index
    layers: Mapping[str, pd.DataFrame]
    outcome: pd.DataFrame = field(default_factory=no_outcome)
    covariates: pd.DataFrame = field(default_factory=pd.DataFrame)
    annotations: pd.DataFrame = field(default_factory=pd.DataFrame)
    endpoint: str = "none"
    time_in_days: bool = True
    yes_or_no: bool = False
    variants: pd.DataFrame = field(default_factory=pd.DataFrame)
    panel: tuple[str, ...] = ()
    samples: Mapping[str, str] = field(default_factory=dict)
    intake: tuple[tuple[str, str, int, str], ...] = ()
    known_subtypes: str | None = None

    @property
    def mutations(self) -> pd.DataFrame:
        """The mutations as a DataFrame of shape (n_patients, n_genes): 1 where a gene is mutated, else 0."""
        return self.layer("mutations")

    def layer(self, name: str) -> pd.DataFrame:
        """Return one layer of the patients under study.

        Parameters
        ----------
        name : str
            A key of `layers`. Every patient must be in it: see `having`.

        Returns
        -------
        DataFrame of shape (n_patients, n_features)
            One row for each of `patients`, in their order.

        Raises
        ------
        InputError
            If the cohort has no such layer.
        """
        if name not in self.layers:
            raise InputError(f"The cohort has no {name}. Give it a file under `{name}:`.")
        table = self.layers[name]
        return table if table.index.equals(self.patients) else table.loc[self.patients]

    def select(self, patients: Iterable[str]) -> Self:
        """Keep only some patients.

        Parameters
        ----------
        patients : iterable of str
            In any order. Those that the cohort lacks are ignored.

        Returns
        -------
        Cohort
            A new cohort, in the old order. Its `layers` stay whole.
        """
        kept = self.patients[self.patients.isin(list(patients))]
        outcome, covariates, annotations = (
            table[table.index.isin(kept)] for table in (self.outcome, self.covariates, self.annotations)
        )
        return replace(self, patients=kept, outcome=outcome, covariates=covariates, annotations=annotations)

    def having(self, *layers: str) -> Self:
        """Keep only the patients that have all of some layers.

        Parameters
        ----------
        *layers : str
            Keys of `layers`.

        Returns
        -------
        Cohort
            A new cohort, as from `select`.
        """
        kept = self.patients
        for name in layers:
            kept = kept.intersection(self.layers[name].index)
        return self.select(kept)

    def with_survival(self) -> Self:
        """Keep only the patients that have an outcome.

        Returns
        -------
        Cohort
            A new cohort, whose `mutations` and `y` have the same rows.
        """
        return self.select(self.outcome.index)

    @property
    def shown_unit(self) -> tuple[str, float]:
        """The unit in which figures give times, and its length in the outcome's own."""
        return ("years", DAYS_IN_A_YEAR) if self.time_in_days else ("unit not given", 1)

    @property
    def y(self) -> Array:
        """The outcome as scikit-survival's array of (`event`, `time`), one row for each of `outcome.index`.

        With delayed entry it has a third field, `entry`. `SparseSurvivalSVM` honours that, and scikit-survival, whose
        models would ignore it, refuses the array.
        """
        times = ["time", "entry"] if has_delayed_entry(self.outcome) else ["time"]
        y = np.empty(len(self.outcome), dtype=[("event", bool), *((name, float) for name in times)])
        for name in ("event", *times):
            y[name] = self.outcome[name]
        return y

    def __repr__(self) -> str:
        layers = ", ".join(self.layers)
        return f"Cohort({len(self.patients)} patients, {len(self.outcome)} with survival; {layers})"


def pooled(members: Mapping[str, Cohort], top_genes: int | None = None) -> Cohort:
    """Join cohorts' mutations, on their `top_genes` most often mutated genes, with the annotation `cohort`.

    It has no outcome: the cancer type alone predicts survival far better than any mutation.
    """
    counts = pd.concat([cohort.mutations.sum() for cohort in members.values()]).groupby(level=0).sum()
    commonest = counts.sort_values(ascending=False, kind="stable").index[:top_genes]
    genes = pd.Index(sorted(commonest), dtype=object, name="gene")
    mutations = pd.concat([each.mutations.reindex(columns=genes, fill_value=np.int16(0)) for each in members.values()])
    if mutations.index.has_duplicates:
        twice = examples(mutations.index[mutations.index.duplicated()])
        raise InputError(f"The cohorts {', '.join(members)} cannot be pooled: {twice} are in more than one.")
    origin = np.repeat(list(members), [len(cohort.patients) for cohort in members.values()])
    annotations = pd.DataFrame({"cohort": origin}, mutations.index, dtype=object).sort_index()
    return Cohort(annotations.index, {"mutations": mutations.sort_index()}, annotations=annotations)
