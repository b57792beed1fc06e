"""Figs 8 and S6: subtypes with the real network, and with randomised ones."""

import pandas as pd

from mutbench.names import CLUSTERING, NONE
from mutbench.overview.verdicts.contenders import TUNED
from mutbench.papers.netnorm.analyses.results import in_cohorts_with, results, shown_clustering
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves

MEASURES = ["subsamples", "parameters", "pac", "largest_share", "degenerate", "logrank_chi2", "logrank_p"]


def random_networks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    clustering = beside_draws(results(inputs, "clustering"))
    return {"random_subtypes": in_cohorts_with(clustering, clustering["randomisation"] != NONE)}


def tuned_on_survival(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    clustering, subtypes = beside_draws(results(inputs, "clustering")), inputs.results("subtypes")
    real = clustering[(clustering["randomisation"] == NONE) & (clustering["representation"] == "netnorm")]
    curves = [
        survival_curves(inputs.cohort(name), inputs.labels(subtypes, shown), f"{name}, {shown.clusters} subtypes")
        for name, rows in real.groupby("cohort", sort=False)
        for _, shown in shown_clustering(inputs, rows).iterrows()
    ]
    return {"tuned_subtypes": clustering, "tuned_curves": stacked(curves, CURVE_COLUMNS).assign(saw_outcome=True)}


def beside_draws(clustering: pd.DataFrame) -> pd.DataFrame:
    """A real row gains its number of sound `draws`, and how many of them have a lower log-rank statistic."""
    table = clustering.reindex(columns=[*CLUSTERING, *MEASURES])
    real, degenerate = table["randomisation"] == NONE, table["degenerate"].astype(bool)
    same = [table[column] for column in ("cohort", "representation", "variant", "clusters")]
    statistic = table["logrank_chi2"].astype(float).mask(degenerate)
    drawn, observed = statistic.mask(real), statistic.where(real).groupby(same).transform("max")
    return table.assign(
        draws=drawn.groupby(same).transform("count").where(real),
        draws_below=(drawn < observed).groupby(same).transform("sum").where(real),
        saw_outcome=table["variant"] == TUNED,
    )
