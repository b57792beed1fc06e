"""The tables and figures of the GO-ONMF paper."""

from mutbench.results.declarations import Analysis, Figure, Paper, Results

GO_ONMF = Results("clustering", ["go_onmf"], networks="none")
RIVALS = Results("clustering", ["go_mp", "raw", "nbs"], networks="all", optional=True)
CHI_SQUARES = (
    "Pearson's chi-square, with the paper's in brackets where it has one. Each star is a factor of 1e-10 in p, up to "
    "three; bold is a method's highest. The statistic tends to grow with the number of subtypes, so compare within "
    "a row. Raw and GO-MP are clustered by plain NMF."
)

ANALYSES = [
    Analysis("subtypes", "papers.go_onmf.analyses.subtypes:compare_subtypes",
             [*("shown", "members", "survival_tests", "extremes", "extreme_curves"),
              *("associations", "composition", "composition_tests")], [GO_ONMF, RIVALS],
             settings=["subtypes", "survival_cohorts", "table4", "table5", "merged_levels"]),
    Analysis("search", "papers.go_onmf.analyses.search:search_cohorts", ["top_terms", "examples", "accuracy", "speed"],
             [GO_ONMF], ["mutations"], ["shown", "members"], ["ontology"],
             ["search_features", "search_components", "search_patients", "queries"], timed=["speed"]),
    Analysis("published", "papers.go_onmf.claims:compare", ["published"],
             reads=["cohorts", "associations", "survival_tests", "examples", "accuracy"]),
]  # fmt: skip

FIGURES = [
    Figure("table1", "Table 1. Examples of the nearest patient",
           "The nearest other patient by GO-ONMF loadings. The query is the one that the study names, or else the "
           "first; it is not picked for a good match. Table 2 says how typical a match is.",
           "papers.go_onmf.figures.tables:table1", ["examples"], names_patients=True),
    Figure("table2", "Table 2. Accuracy of search",
           "The percentage of each patient's nearest others that agree with it, on one clinical feature or on a "
           "share of those listed below. Chance is the agreement of a random other patient: read each value against "
           "it. The paper's values are in brackets, and the best of a row is bold.",
           "papers.go_onmf.figures.tables:table2", ["accuracy"]),
    Figure("table3", "Table 3. Time of one search, in a cohort enlarged by simulation",
           "CPU time from a patient's genes to the ten nearest patients: mean and standard deviation of 20 queries, "
           "with the paper's milliseconds in brackets. Mutations are scanned as a sparse matrix, and GO profiles as "
           "a dense one. Times depend on the machine, and vary from run to run.",
           "papers.go_onmf.figures.tables:table3", ["speed"]),
    Figure("table4", "Table 4. Subtypes against histological features",
           CHI_SQUARES,
           "papers.go_onmf.figures.tables:table4", ["associations"]),
    Figure("table5", "Table 5. Subtypes against a clinical feature",
           CHI_SQUARES,
           "papers.go_onmf.figures.tables:table5", ["associations"]),
    Figure("fig2", "Fig 2. Subtypes and $outcome",
           "(a) A ring marks p ≤ 0.05, unadjusted; stars are the paper's highest statistics, in the colours of their "
           "methods. (b) The likelihood-ratio test of subtypes in a Cox model of the cohort's covariates; the dashed "
           "line is p = 0.05. Gaps are results with 95% of patients in one subtype, or with too few events. (c) "
           "Times to the event or last contact, in the subtypes with the lowest and highest Kaplan-Meier median. They "
           "are left out under delayed entry, which biases them, and for a yes-or-no outcome.",
           "papers.go_onmf.figures.survival:fig2", ["survival_tests", "extremes"]),
    Figure("fig3", "Fig 3. The subtypes with the shortest and longest $outcome",
           "Of the subtypes with five or more patients, those with the lowest (min) and highest (max) median "
           "time. Among more than two they were picked by that outcome, so the p-value is circular.",
           "papers.go_onmf.figures.survival:fig3", ["extreme_curves"],
           if_empty="It needs two subtypes of five patients with times to an event. A yes-or-no outcome has none."),
    Figure("fig4", "Fig 4. Clinical features of GO-ONMF's subtypes",
           "The share of each subtype at each level of the features of Tables 4 and 5.",
           "plotting.composition:composition_figure", {"composition": "composition", "tests": "composition_tests"}),
    Figure("top_terms", "The top terms of each subtype",
           "The heaviest leaf terms of each subtype's component, whose squared weights add up to 1. They describe "
           "the component and are not a test of enrichment; top_terms.tsv has ten for each.",
           "papers.go_onmf.figures.tables:top_terms", ["top_terms"]),
]  # fmt: skip

PAPER = Paper(
    "GO-ONMF",
    "kim2015",
    "The paper had the Gene Ontology of 2014, other mutation calls, earlier follow-up and its authors' NBS. It ran "
    "plain NMF once, where the subtypes of Raw and GO-MP here are a consensus.",
    ANALYSES,
    FIGURES,
)
