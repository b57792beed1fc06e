"""The survival jobs' rows, gathered and scored. Apart from `gather`, whose jobs need no scikit-survival."""

import pandas as pd

from mutbench.data.outcome import is_right_censored
from mutbench.names import FOLD
from mutbench.results.inputs import AnalysisInputs
from mutbench.survival.metrics import FoldScorer, Metrics, horizon_of
from mutbench.tasks.rows import LISTED_VARIANT


def survival_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Gather the tables `survival`, with its further metrics, `predictions` and `coefficients`."""
    survival, predictions, coefficients = (
        inputs.results(name).drop(columns=LISTED_VARIANT) for name in ("survival", "predictions", "coefficients")
    )
    return {
        "survival": _with_metrics(survival, predictions, inputs),
        "predictions": predictions[predictions["held_out"].astype(bool)].drop(columns="held_out"),
        "coefficients": coefficients,
    }


def _with_metrics(survival: pd.DataFrame, predictions: pd.DataFrame, inputs: AnalysisInputs) -> pd.DataFrame:
    """Jobs with a randomised prior keep no predictions, so their rows have Harrell's concordance only.

    So have those of a cohort with delayed entry or a yes-or-no outcome, which the censoring weights do not fit.
    """
    folds = predictions.groupby(FOLD, sort=False).indices
    held_out, risk = predictions["held_out"].to_numpy(bool), predictions["risk"].to_numpy(float)
    codes, patients = pd.factorize(predictions["patient"])
    outcomes = {name: inputs.cohort(name).outcome for name in survival["cohort"].unique()}
    outcomes = {name: outcome for name, outcome in outcomes.items() if is_right_censored(outcome)}
    scorers: dict[tuple[str, bytes, bytes], FoldScorer] = {}
    scored = {}
    for position, fold in enumerate(survival[FOLD].itertuples(index=False, name=None)):
        if (rows := folds.get(fold)) is None or fold[0] not in outcomes:
            continue
        if (split := (fold[0], codes[rows].tobytes(), held_out[rows].tobytes())) not in scorers:
            outcome = outcomes[fold[0]]
            scorers[split] = FoldScorer(outcome.loc[patients[codes[rows]]], held_out[rows], horizon_of(outcome))
        scored[position] = scorers[split].score(risk[rows])
    metrics = pd.DataFrame(list(scored.values()), list(scored), Metrics._fields, float).reindex(survival.index)
    leading = survival.columns.get_loc("c_index") + 1
    return pd.concat([survival.iloc[:, :leading], metrics, survival.iloc[:, leading:]], axis=1)
