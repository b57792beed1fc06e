"""The tables and figures of the NetNorM paper."""

from mutbench.papers.netnorm.published import EDGES, JOINED_TO, MAIN, MOSTLY_PROXIES, STABLE_PAC
from mutbench.results.declarations import Analysis, Figure, Maybe, Paper, Results

COMPARED = (*MAIN, "burden")
WITH_NETWORK = ("nsqn", "netnorm")
SIMPLER = ("ns", "simpnsqn")
TUNED = ("tuned_on_survival",)
PROFILES = ("mutations", Maybe("expression"))
"""NetNorM is recomputed from these; expression is for a co-expression network."""
SURVIVAL, BEST_GENE = Results("survival", MAIN), Results("survival", ["raw"], ["best_gene"])
GENE_TABLES = ("gene_models", "frequent_genes", "gene_coefficients", "proxy_genes")
BURDEN_TABLES = ("burden_halves", "burden_halves_tests", "neighbourhood_burden")
SIMPLER_TABLES = ("lever_subtypes", "lever_consensus", "levers", "levers_tests", "lever_confusion")
METAPATIENT_TABLES = (
    "gene_clusters", "clustered_genes", "metapatients", "gene_cluster_contributions", "subtype_burden",
    "metapatient_curves",
)  # fmt: skip

FOLDS = (
    "Each dot is the concordance on one test fold, and 0.5 (dashed) is chance. Stars mark the paper's test, "
    "Wilcoxon's signed-rank over folds (* p < 0.05, ** p < 0.01). Folds share patients, so that test finds more "
    "differences than there are."
)
RINGS = "one ring marks p ≤ 0.05 and two p ≤ 0.01. Results with 95% of patients in one cluster are left out."
DRAWS = f"Lines are the log-rank statistic with the real network, and boxes span its randomised versions; {RINGS}"
CIRCULAR = "The parameters were chosen on these patients' outcomes, so the log-rank p-values are too small."


def _boxes(name: str, title: str, caption: str, table: str, function: str = "by_cohort") -> Figure:
    """A figure of the folds' concordances in `table`, with their tests."""
    function, tables = f"papers.netnorm.figures.concordance:{function}", {"scores": table, "tests": f"{table}_tests"}
    return Figure(name, title, f"{caption} {FOLDS}".strip(), function, tables)


ANALYSES = [
    Analysis("cohort_sizes", "papers.netnorm.analyses.tables:cohort_sizes", ["cohort_sizes", "mutation_counts"],
             layers=[Maybe("mutations")], reads=["cohorts"]),
    Analysis("concordance", "papers.netnorm.analyses.concordance:concordance", ["concordance", "concordance_tests"],
             [Results("survival", COMPARED)]),
    Analysis("random_survival", "papers.netnorm.analyses.concordance:random_networks",
             ["random_survival", "random_survival_tests"],
             [Results("survival", WITH_NETWORK), Results("survival", WITH_NETWORK, randomised="only")],
             cohorts="cohorts"),
    Analysis("selected_genes", "papers.netnorm.analyses.genes:selected_genes", GENE_TABLES,
             [Results("survival", ["netnorm"])], PROFILES, settings=["cohorts", "permutations"], cohorts="cohorts"),
    Analysis("burden", "papers.netnorm.analyses.genes:burden", BURDEN_TABLES,
             [SURVIVAL, Results("survival", ["netnorm"])], PROFILES, settings=["proxy_gene"],
             cohorts="example_cohorts"),
    Analysis("averaged", "papers.netnorm.analyses.concordance:averaged", ["averaged", "averaged_tests"],
             [SURVIVAL, Results("survival", ["clinical"])], cohorts="cohorts"),
    Analysis("stratification", "papers.netnorm.analyses.subtypes:stratification",
             ["stratification", "stratification_curves", "beyond_clinical"], [Results("clustering", COMPARED)]),
    Analysis("random_subtypes", "papers.netnorm.analyses.subtypes:random_networks", ["random_subtypes"],
             [Results("clustering", WITH_NETWORK), Results("clustering", WITH_NETWORK, randomised="only")],
             cohorts="subtype_cohorts"),
    Analysis("metapatients", "papers.netnorm.analyses.metapatients:characterise",
             [*METAPATIENT_TABLES, "gene_cluster_enrichment"], [Results("clustering", ["netnorm"], TUNED)], PROFILES,
             files=[Maybe("replication_times"), Maybe("gene_sets")],
             settings=["subtypes", "metapatient_genes", "gene_clusters", "permutations"], cohorts="example_cohorts"),
    Analysis("simpler", "papers.netnorm.analyses.subtypes:simpler_relatives", SIMPLER_TABLES,
             [Results("survival", [*COMPARED, *SIMPLER], optional=True), Results("clustering", COMPARED),
              Results("clustering", SIMPLER)], settings=["cohorts", "subtypes"], cohorts="cohorts"),
    Analysis("silent", "papers.netnorm.analyses.concordance:silent_calls", ["silent", "silent_tests"],
             [SURVIVAL, Results("survival", MAIN, ["with_silent"])]),
    Analysis("by_network", "papers.netnorm.analyses.concordance:networks", ["by_network", "by_network_tests"],
             [Results("survival", WITH_NETWORK, networks="all"),
              Results("survival", ["raw"], networks="all", optional=True)]),
    Analysis("single_gene", "papers.netnorm.analyses.concordance:single_gene", ["single_gene", "single_gene_tests"],
             [SURVIVAL, BEST_GENE]),
    Analysis("count_features", "papers.netnorm.analyses.concordance:count_features",
             ["count_features", "count_features_tests"],
             [SURVIVAL, Results("survival", ["raw", "netnorm"], ["with_count", "with_proxies"])]),
    Analysis("concatenated", "papers.netnorm.analyses.concordance:concatenated", ["concatenated", "concatenated_tests"],
             [Results("survival", MAIN, ["with_clinical"])], reads=["averaged"], cohorts="cohorts"),
    Analysis("tuned_subtypes", "papers.netnorm.analyses.subtypes:tuned_on_survival", ["tuned_subtypes", "tuned_curves"],
             [Results("clustering", WITH_NETWORK, TUNED, randomised="too")], settings=["subtypes"], cohorts="cohorts"),
    Analysis("best_genes", "papers.netnorm.analyses.tables:best_genes", ["best_genes"], [BEST_GENE]),
    Analysis("chosen_parameters", "papers.netnorm.analyses.tables:chosen_parameters", ["chosen_parameters"],
             [Results("survival", ["ns", *WITH_NETWORK])]),
]  # fmt: skip
JUDGED = [Maybe("networks"), *(Maybe(table) for analysis in ANALYSES for table in analysis.tables)]
ANALYSES.append(Analysis("published", "papers.netnorm.claims:published", ["published"], reads=JUDGED))

FIGURES = [
    Figure("table1", "Table 1. The cohorts",
           "Patients with an outcome have a known status, and any time is after entry. Genes and mutations are "
           "non-silent, counted before any network.",
           "papers.netnorm.figures.tables:plain", {"table": "cohort_sizes"}),
    _boxes("fig2", "Fig 2. Prediction of $outcome from each representation", "", "concordance"),
    _boxes("fig3", "Fig 3. Prediction of $outcome with randomised networks",
           "The real network is in colour and each draw in grey, on the same folds. A draw is starred if the real "
           "network beats it, after Benjamini-Hochberg over the draws.",
           "random_survival", "fig3"),
    Figure("fig4", "Fig 4. Genes that NetNorM's models select",
           "Genes selected in at least half of the folds. Above: their real mutations, and those that NetNorM adds "
           "and removes at the median chosen k. Below: their coefficients where selected; positive means an earlier "
           "event or a yes, the opposite of the paper's sign. Orange names are proxy genes, with more proxy than real "
           "mutations. Stars mark those whose log-rank statistic exceeds that of proxies dealt by mutation count "
           "alone (* p < 0.05, ** p < 0.01). The genes were chosen on the outcome, so these p-values are descriptive.",
           "papers.netnorm.figures.genes:fig4", GENE_TABLES),
    Figure("fig5", "Fig 5. What proxy mutations stand for",
           "(a) The models of Fig 2, scored within the patients at or below, and above, the median mutation count. "
           f"{FOLDS} (b) A spot's area is its number of patients. The line is the number of mutated neighbours "
           "expected from the count; proxies above it reflect the gene's neighbourhood, and not the count alone. "
           "It shows any gene that the study names, then the most often selected proxy gene or, without one, the "
           "gene with the most proxies.",
           "papers.netnorm.figures.genes:fig5", BURDEN_TABLES),
    _boxes("fig6", "Fig 6. Mutations and clinical data, averaged",
           "A hatched box averages the risks of two models, each standardised on its training patients. NetNorM and "
           "the averages are tested against the clinical model.",
           "averaged"),
    Figure("fig7", "Fig 7. Subtypes from each representation",
           f"(a) The log-rank statistic; {RINGS} (b) The share of ambiguous pairs; the paper calls {STABLE_PAC} "
           "(dashed) or less stable. An empty triangle means balanced clusters, a full one a single giant cluster. "
           "(c) NetNorM's most significant subtypes. Their number was picked by its p-value, which is therefore too "
           "small.",
           "papers.netnorm.figures.subtypes:fig7", ["stratification", "stratification_curves"]),
    Figure("fig8", "Fig 8. Subtypes with randomised networks",
           f"{DRAWS} A line within its boxes owes nothing to the real edges.",
           "papers.netnorm.figures.subtypes:fig8", ["random_subtypes"]),
    Figure("fig9", "Fig 9. The genes behind NetNorM's subtypes (k has seen the outcome)",
           f"(a) {CIRCULAR} (b) One NMF of the whole cohort, on the genes that vary most between its components. "
           "(c) Stars mark gene clusters that replicate later than random genes. (d) Each subtype's part in a test "
           "of whether real mutations fall in a gene cluster evenly across subtypes. The subtypes were made from "
           "these genes, so its stars (* p < 0.05, ** p < 0.01) are descriptive. (e) Whiskers span all patients.",
           "papers.netnorm.figures.genes:fig9", METAPATIENT_TABLES),
    Figure("fig10", "Fig 10. What NSQN and NetNorM owe to each of their steps",
           "NS is NSQN without quantile normalisation, and SimpNSQN smooths for one step. (a) The log-rank statistic; "
           f"{RINGS} (b) How often two patients cluster together, for evenly spaced patients ordered by subtype. "
           f"(c) {FOLDS} (d) An adjusted Rand index (ARI) of 1 means the same subtypes, and 0 unrelated ones.",
           "papers.netnorm.figures.subtypes:fig10", SIMPLER_TABLES),
    _boxes("figs1", "Fig S1. Silent calls, dropped and kept", "A hatched box counts silent calls as mutations.",
           "silent"),
    _boxes("figs2", "Fig S2. Prediction of $outcome with each network",
           "Raw profiles differ between networks because they keep only the network's genes. Tests are within a "
           "network.",
           "by_network", "figs2"),
    _boxes("figs3", "Fig S3. The best single gene",
           "The hatched box uses the one gene that orders each fold's training patients best; the others are tested "
           "against it.",
           "single_gene"),
    _boxes("figs4", "Fig S4. The mutation count as a further feature",
           "A hatched box adds the count, or `proxies` (the count if below k, else 0), and is tested against the "
           "same representation without it.",
           "count_features"),
    _boxes("figs5", "Fig S5. Mutations and clinical data in one model",
           "`Joined` is one model of both kinds of feature, tested against the clinical model and against the "
           "averaged risks of Fig 6.",
           "concatenated"),
    Figure("figs6", "Fig S6. Subtypes at the parameters that $outcome chose (they have seen the outcome)",
           f"{CIRCULAR} They were chosen with the real network, which favours it over the draws. (a) {DRAWS} "
           "(b) Kaplan-Meier curves of NetNorM's subtypes.",
           "papers.netnorm.figures.subtypes:figs6", ["tuned_subtypes", "tuned_curves"]),
    Figure("tables1", "Table S1. The best single gene of each fold",
           "The genes behind Fig S3, each with the number of folds whose training patients chose it.",
           "papers.netnorm.figures.tables:tables1", ["best_genes"]),
    Figure("tables2", "Table S2. Mutated genes per patient",
           "Only the network's genes count. In each fold, NetNorM tunes k between the quartiles of the training "
           "patients; it clusters at the median.",
           "papers.netnorm.figures.tables:plain", {"table": "mutation_counts"}),
    Figure("tables3", "Table S3. The parameters that $outcome chose",
           "The lower median over folds, with the least and greatest value. A wide range means that the inner folds "
           "could not tell the values apart.",
           "papers.netnorm.figures.tables:tables3", ["chosen_parameters"]),
    Figure("tables4", "Table S4. The gene clusters of Fig 9 (k has seen the outcome)",
           "Density is the share of a cluster's gene pairs that the network joins. With a proxy share of "
           f"{MOSTLY_PROXIES} or more, the genes joined to {JOINED_TO:.0%} of the cluster are tested with it. The "
           "subtypes were made from these genes, so the chi-square p-values are descriptive. Gene sets are the first "
           "two with q ≤ 0.05.",
           "papers.netnorm.figures.tables:tables4", ["gene_clusters"]),
]  # fmt: skip

PAPER = Paper(
    "NetNorM",
    "lemorvan2017",
    f"The paper had earlier follow-up, other mutation calls, and a release of Pathway Commons with {EDGES / 1e6:.1f} "
    "million edges, about seven times as many as the catalogued one. Its concordances are not expected to recur.",
    ANALYSES,
    FIGURES,
)
