"""Score a validation cohort with the models of another."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.prediction.saved import SavedModels
from mutbench.prediction.scoring import COLUMNS, score_patients
from mutbench.seeds import stream
from mutbench.survival.pairs import Pairs

MODEL = ["cohort", "representation", "variant", "network", "model"]
SCORES = ["patients", "events", "also_in_training", "c_index", "low", "high", "cv_c_index"]
RESAMPLES = 1000


def validate(saved: SavedModels, name: str, cohort: Cohort, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each model's concordance with a 95% bootstrap interval, and the patients' predictions.

    A patient who is in the training cohort too is left out.
    """
    unseen = cohort.select(cohort.patients.difference(saved.mutations.index))
    scorable = len(unseen.patients) and saved.entries
    predictions = score_patients(saved, unseen.mutations) if scorable else pd.DataFrame(columns=COLUMNS)
    pairs, rows = Pairs.of(unseen.y), []
    resamples = stream(seed, "validation").integers(len(pairs.level) or 1, size=(RESAMPLES, len(pairs.level)))
    for model, own in predictions.groupby(MODEL, sort=False) if pairs.exist else ():
        risk = own.set_index("patient")["risk"][unseen.outcome.index].to_numpy()
        interval = np.nanpercentile([pairs[drawn].concordance(risk[drawn]) for drawn in resamples], [2.5, 97.5])
        sizes = len(risk), pairs.event.sum(), len(cohort.patients) - len(unseen.patients)
        rows.append((name, *model, *sizes, pairs.concordance(risk), *interval, own["cv_c_index"].iloc[0]))
    predictions.insert(0, "validation", name)
    return pd.DataFrame(rows, columns=["validation", *MODEL, *SCORES]), predictions
