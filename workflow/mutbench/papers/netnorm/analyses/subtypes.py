"""Figs 7, 8, 10 and S6: each representation's subtypes, against survival, random networks and each other."""

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.names import CLUSTERING, NONE, SIGNIFICANT
from mutbench.papers.netnorm.analyses.concordance import as_conditions, compared
from mutbench.papers.netnorm.analyses.runs import METHOD, highlighted, in_cohorts_with, results, shown_clustering
from mutbench.papers.netnorm.declaration import TUNED
from mutbench.representations.clinical import Clinical
from mutbench.results.collecting import rows_where, stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.cox import groups_beyond
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves

MEASURES = ["subsamples", "parameters", "pac", "largest_share", "degenerate", "logrank_chi2", "logrank_p"]
SHOWN = ["cohort", "representation", "clusters"]


def stratification(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Test all subtypes beyond clinical data. As in the paper, the curves are of NetNorM's most significant ones."""
    clustering, subtypes = results(inputs, "clustering"), inputs.results("subtypes")
    curves, beyond = [], []
    for name, rows in clustering[~clustering["degenerate"].astype(bool)].groupby("cohort", sort=False):
        cohort, own = inputs.cohort(name), subtypes[subtypes["cohort"] == name]
        significant = rows[(rows["representation"] == "netnorm") & (rows["logrank_p"] <= SIGNIFICANT)]
        for _, best in significant.nsmallest(1, "logrank_p").iterrows():
            curves.append(survival_curves(cohort, inputs.labels(own, best), f"{name}, {best['clusters']} subtypes"))
        for _, row in rows.iterrows():
            if test := beyond_clinical(cohort, inputs.labels(own, row)):
                beyond.append((*row[SHOWN], *test))
    return {
        "stratification": clustering,
        "stratification_curves": stacked(curves, CURVE_COLUMNS),
        "beyond_clinical": pd.DataFrame(beyond, columns=[*SHOWN, "patients", "covariates", "chi2", "df", "p"]),
    }


def beyond_clinical(cohort: Cohort, subtypes: pd.Series) -> tuple[float, ...] | None:
    """Count the patients and covariates, and add the test of `groups_beyond`. None without events or covariates."""
    cohort = cohort.with_survival().select(subtypes.index)
    if not cohort.outcome["event"].any():
        return None
    try:
        covariates = Clinical().fit_transform(cohort)
    except NotEnoughData:
        return None
    return *covariates.shape, *groups_beyond(covariates, subtypes[cohort.patients], cohort.outcome)


def random_networks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Set the real network's subtypes beside those of its random draws."""
    clustering = beside_draws(results(inputs, "clustering"))
    return {"random_subtypes": in_cohorts_with(clustering, clustering["randomisation"] != NONE)}


def tuned_on_survival(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Tabulate the subtypes at the parameters that survival chose, with NetNorM's curves."""
    clustering, subtypes = beside_draws(results(inputs, "clustering")), inputs.results("subtypes")
    real = rows_where(clustering, randomisation=NONE, representation="netnorm")
    curves = [
        survival_curves(inputs.cohort(name), inputs.labels(subtypes, shown), f"{name}, {shown.clusters} subtypes")
        for name, rows in real.groupby("cohort", sort=False)
        for _, shown in shown_clustering(inputs, rows).iterrows()
    ]
    return {"tuned_subtypes": clustering, "tuned_curves": stacked(curves, CURVE_COLUMNS).assign(saw_outcome=True)}


def beside_draws(clustering: pd.DataFrame) -> pd.DataFrame:
    """Give each real row its number of sound `draws`, and how many of them have a lower log-rank statistic."""
    table = clustering.reindex(columns=[*CLUSTERING, *MEASURES])
    real, degenerate = table["randomisation"] == NONE, table["degenerate"].astype(bool)
    same = [table[column] for column in [*METHOD, "clusters"]]
    statistic = table["logrank_chi2"].astype(float).mask(degenerate)
    drawn, observed = statistic.mask(real), statistic.where(real).groupby(same).transform("max")
    return table.assign(
        draws=drawn.groupby(same).transform("count").where(real),
        draws_below=(drawn < observed).groupby(same).transform("sum").where(real),
        saw_outcome=table["variant"].isin(TUNED),
    )


def simpler_relatives(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Compare NSQN and NetNorM with methods that lack one of their steps, at NSQN's number of subtypes."""
    scores, clustering = as_conditions(results(inputs, "survival")), results(inputs, "clustering")
    clustering = in_cohorts_with(clustering, clustering["representation"].isin(["ns", "simpnsqn"]))
    studied = list(clustering["cohort"].unique())
    ranked = highlighted(inputs, scores[scores["cohort"].isin(studied)]) or studied[:2]
    cohorts = [name for name in ranked if name in studied]
    subtypes, thumbnails = inputs.results("subtypes"), inputs.results("consensus")
    consensus, confusions = [], []
    for name in cohorts:
        own = clustering[clustering["cohort"] == name]
        for _, nsqn in shown_clustering(inputs, own[own["representation"] == "nsqn"]).iterrows():
            alike = own[own["clusters"] == nsqn["clusters"]]
            consensus.append(thumbnails.merge(alike[CLUSTERING]))
            for _, other in alike[alike["representation"].isin(["simpnsqn", "netnorm"])].iterrows():
                table = confusion(inputs.labels(subtypes, nsqn), inputs.labels(subtypes, other))
                confusions.append(table.assign(**other[SHOWN]))
    conditions = ["burden", "raw", "ns", "nsqn", "simpnsqn", "netnorm"]
    pairs = [("ns", "raw"), ("nsqn", "ns"), ("simpnsqn", "nsqn"), ("netnorm", "burden")]
    return compared("levers", scores[scores["cohort"].isin(cohorts)], conditions, pairs) | {
        "lever_subtypes": clustering[clustering["cohort"].isin(cohorts)],
        "lever_consensus": stacked(consensus[:1], [*SHOWN, "row", "column", "consensus"]),
        "lever_confusion": stacked(confusions, [*SHOWN, "nsqn_subtype", "subtype", "patients", "ari"]),
    }


def confusion(nsqn: pd.Series, other: pd.Series) -> pd.DataFrame:
    """Count the patients in each pair of subtypes, with the adjusted Rand index, among those that both assign."""
    both = pd.DataFrame({"nsqn_subtype": nsqn, "subtype": other}).dropna()
    counts = both.groupby(["nsqn_subtype", "subtype"]).size().reset_index(name="patients")
    return counts.assign(ari=adjusted_rand_score(both["nsqn_subtype"], both["subtype"]))
