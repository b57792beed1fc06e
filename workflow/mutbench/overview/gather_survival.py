"""The survival jobs' rows, gathered and scored. Apart from `gather`, whose jobs need no scikit-survival."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import pandas as pd

from mutbench.data.outcome import is_right_censored
from mutbench.names import FOLD
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import COLUMNS, AnalysisInputs
from mutbench.survival.metrics import FoldScorer, Metrics, horizon_of
from mutbench.tasks.rows import LISTED_VARIANT

LEFT_OUT = (LISTED_VARIANT, "held_out")
Scorers = dict[tuple[bytes, bytes], FoldScorer]


def survival_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Gather the tables `survival`, with its further metrics, `predictions` and `coefficients`.

    A job's predictions cover its training patients too, so those of all jobs would not fit in memory at once.
    """

    by_job = inputs.results_by_job(["survival", "predictions"], "survival")
    tables = scored_folds(by_job, lambda name: inputs.cohort(name).outcome)
    return tables | {"coefficients": inputs.results("coefficients").drop(columns=LISTED_VARIANT)}


def scored_folds(
    jobs: Iterable[Sequence[pd.DataFrame]], outcome_of: Callable[[str], pd.DataFrame]
) -> dict[str, pd.DataFrame]:
    """Return the tables `survival` and `predictions`, from each job's own two and each cohort's outcome."""

    @lru_cache(1)
    def of_cohort(name: str) -> tuple[pd.DataFrame, Scorers]:
        return outcome_of(name), {}

    def pieces() -> Pieces:
        for survival, predictions in jobs:
            if len(survival):
                yield "survival", survival.join(_metrics(survival, predictions, *of_cohort(survival["cohort"].iloc[0])))
                yield "predictions", predictions[predictions["held_out"].astype(bool)]

    scores, risks = ([each for each in COLUMNS[name] if each not in LEFT_OUT] for name in ("survival", "predictions"))
    after = scores.index("c_index") + 1
    return collected(pieces(), {"survival": [*scores[:after], *Metrics._fields, *scores[after:]], "predictions": risks})


def _metrics(
    survival: pd.DataFrame, predictions: pd.DataFrame, outcome: pd.DataFrame, scorers: Scorers
) -> pd.DataFrame:
    """Jobs with a randomised prior keep no predictions, so their rows have Harrell's concordance only.

    So have those of a cohort with delayed entry or a yes-or-no outcome, which the censoring weights do not fit.
    """
    folds = predictions.groupby(FOLD, sort=False).indices if is_right_censored(outcome) else {}
    held_out, risk = predictions["held_out"].to_numpy(bool), predictions["risk"].to_numpy(float)
    patients, scored = outcome.index.get_indexer(predictions["patient"]), {}
    for position, *fold in survival[FOLD].itertuples(name=None):
        if (rows := folds.get(tuple(fold))) is None:
            continue
        if (split := (patients[rows].tobytes(), held_out[rows].tobytes())) not in scorers:
            scorers[split] = FoldScorer(outcome.iloc[patients[rows]], held_out[rows], horizon_of(outcome))
        scored[position] = scorers[split].score(risk[rows])
    return pd.DataFrame(list(scored.values()), list(scored), Metrics._fields, float)
