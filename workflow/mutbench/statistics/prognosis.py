"""Whether subtypes say something about survival, and whether mutation count and clinical data already said it."""

from contextlib import suppress

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.representations.clinical import Clinical
from mutbench.statistics.cox import count_spline, groups_beyond


class Prognosis:
    """The Cox tests of one cohort's subtypes.

    `count` and `clinical` are patients by the columns that the tests adjust for, or None where the cohort lacks them.
    """

    def __init__(self, cohort: Cohort):
        self.outcome = cohort.outcome
        self.count: pd.DataFrame | None = None
        self.clinical: pd.DataFrame | None = None
        patients = self.outcome.index
        if len(patients) and "mutations" in cohort.layers:
            counts = cohort.layers["mutations"].sum(axis=1).reindex(patients).dropna()
            self.count = pd.DataFrame(count_spline(counts.to_numpy(float)), counts.index)
        with suppress(NotEnoughData):
            covariates = pd.DataFrame(Clinical().represent(cohort.covariates.reindex(patients)), patients)
            self.clinical = pd.concat([self.count, covariates], axis=1, join="inner")

    def beyond(self, labels: pd.Series) -> dict[str, float]:
        """Return the p-values of a Series of labels beyond mutation count, and beyond that and the clinical data.

        Each is NaN if the cohort lacks those data or has too few events.
        """
        return {
            "p_beyond_count": self._beyond(self.count, labels),
            "p_beyond_clinical": self._beyond(self.clinical, labels),
        }

    def _beyond(self, known: pd.DataFrame | None, labels: pd.Series) -> float:
        if known is None:
            return np.nan
        labels = labels[labels.index.isin(known.index)]
        return groups_beyond(known.loc[labels.index].to_numpy(float), labels, self.outcome.loc[labels.index]).p
