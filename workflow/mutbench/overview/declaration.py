"""The tables and figures of every study, whatever papers it follows."""

from mutbench.results.declarations import ANY_LAYER, Analysis, Figure, Maybe, Paper, Results

ALL_SURVIVAL = Results("survival", None, None, "all", "too", first_model_only=False, optional=True)
REAL_SURVIVAL = Results("survival", networks="all", first_model_only=False, optional=True)
ALL_CLUSTERING = Results("clustering", None, None, "all", "too", optional=True)
NULL_COHORTS = Results("clustering", None, None, "all", "nulls", optional=True)
HALVES = Results("clustering", None, None, "all", "halves", optional=True)
INTERVALS = (
    "Points are mean differences in Harrell's concordance over shared folds, with 95% intervals corrected for "
    "overlapping training sets. A pool is the mean over its cohorts with 20 events or more, weighted by their events. "
)

ANALYSES = [
    Analysis("inputs", "overview.inputs:describe_inputs", ["cohorts", "networks", "coverage", "intake"],
             layers=ANY_LAYER, files=[Maybe("ontology")]),
    Analysis("survival", "overview.gather_survival:survival_tables", ["survival", "predictions", "coefficients"],
             [ALL_SURVIVAL]),
    Analysis("clustering", "overview.gather:clustering_tables", ["clustering", "subtypes"], [ALL_CLUSTERING]),
    Analysis("folds", "overview.gather:folds_table", ["folds"], settings=["survival"]),
    Analysis("grid", "overview.gather:grid_table", ["grid", "costs"], [ALL_SURVIVAL, ALL_CLUSTERING], grid=True,
             timed=["costs"]),
    Analysis("comparisons", "overview.verdicts.leaderboard:survival_verdict_tables", ["comparisons", "leaderboard"],
             layers=[Maybe("mutations")], reads=["survival"], settings=["survival", "pools"]),
    Analysis("subtype_tests", "overview.verdicts.subtypes:subtype_verdict_tables",
             ["subtype_tests", "hazard_ratios", "subtype_agreement", "subtype_priors", "subtype_curves"],
             [ALL_CLUSTERING, NULL_COHORTS, HALVES], layers=[Maybe("mutations")], settings=["survival"]),
    Analysis("subtype_genes", "overview.subtype_genes:subtype_gene_table", ["subtype_genes"],
             layers=[Maybe("mutations")], reads=["subtype_tests", "subtypes"], files=[Maybe("gene_sets")]),
    Analysis("risk_genes", "overview.risk_genes:risk_gene_table", ["risk_genes"], [REAL_SURVIVAL],
             layers=[Maybe("mutations")], settings=["survival"]),
    Analysis("verdicts", "overview.verdicts.sentences:verdict_table", ["verdicts"],
             reads=["leaderboard", "comparisons", "subtype_tests", "subtype_priors"]),
    Analysis("focus", "overview.verdicts.focus:focus_tables", ["focus", "focus_table.tex"], reads=["comparisons"],
             settings=["focus", "survival"], needs="focus"),
]  # fmt: skip

FIGURES = [
    Figure("leaderboard", "Which representation predicts $outcome best?",
           INTERVALS + "An open point is not shown to beat the rival, which does not make it no better.",
           "overview.figures.intervals:leaderboard", ["leaderboard"]),
    Figure("network", "Does the real network matter for $outcome?",
           INTERVALS + "A prior matters if it passes the test against the mean of its draws and beats every draw.",
           "overview.figures.intervals:network", ["comparisons"]),
    Figure("subtypes", "Are the subtypes stable, and do they differ in $outcome?",
           "Each method's number of clusters, after its name, was chosen without outcomes. Left: the share of "
           "ambiguous pairs. Right: the permutation log-rank test, then Cox tests, each of which also needs those "
           "before it, with Holm's adjustment over a cohort's methods. Filled marks pass at 0.05; † is exploratory, "
           "and left out of a figure that would pass 200 rows.",
           "overview.figures.subtypes:reported_solutions", ["subtype_tests"]),
    Figure("subtype_survival", "$Outcome of each cohort's best-supported subtypes",
           "The reported solution that passes the most tests, and then has the smallest p-value. It was picked for "
           "that, so the plain p-value is descriptive: read the adjusted one.",
           "overview.figures.subtypes:best_supported", ["subtype_curves"]),
    Figure("focus", "The focus method against every rival",
           INTERVALS + "Holm's adjustment is over the rivals in a cohort. tables/focus_table.tex has the numbers.",
           "overview.figures.intervals:focus", ["focus"]),
]  # fmt: skip

PAPER = Paper("Overview", "", "", ANALYSES, FIGURES)
