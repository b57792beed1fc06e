"""Fig 10: what quantile normalisation, distant neighbours and the mutation count each contribute."""

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from mutbench.names import CLUSTERING
from mutbench.papers.netnorm.analyses.comparisons import compared
from mutbench.papers.netnorm.analyses.results import (
    as_conditions,
    highlighted,
    in_cohorts_with,
    results,
    shown_clustering,
)
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs

CONDITIONS = ("burden", "raw", "ns", "nsqn", "simpnsqn", "netnorm")
PAIRS = [("ns", "raw"), ("nsqn", "ns"), ("simpnsqn", "nsqn"), ("netnorm", "burden")]
CONSENSUS_COLUMNS = ["cohort", "representation", "clusters", "row", "column", "consensus"]
CONFUSION_COLUMNS = ["cohort", "representation", "clusters", "nsqn_subtype", "subtype", "patients", "ari"]


def levers(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """A cohort's subtypes are compared at one number of clusters, which NSQN's results decide."""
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
                confusions.append(table.assign(**other[["cohort", "representation", "clusters"]]))
    return compared("levers", scores[scores["cohort"].isin(cohorts)], CONDITIONS, PAIRS) | {
        "lever_subtypes": clustering[clustering["cohort"].isin(cohorts)],
        "lever_consensus": stacked(consensus[:1], CONSENSUS_COLUMNS),
        "lever_confusion": stacked(confusions, CONFUSION_COLUMNS),
    }


def confusion(nsqn: pd.Series, other: pd.Series) -> pd.DataFrame:
    """The patients in each pair of subtypes, and the adjusted Rand index, among those that both assign."""
    both = pd.DataFrame({"nsqn_subtype": nsqn, "subtype": other}).dropna()
    counts = both.groupby(["nsqn_subtype", "subtype"]).size().reset_index(name="patients")
    return counts.assign(ari=adjusted_rand_score(both["nsqn_subtype"], both["subtype"]))
