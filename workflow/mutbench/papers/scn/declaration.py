"""The tables and figures of the SCN paper, and the genes that define any network method's subtypes."""

from mutbench.papers.scn.published import SIZE_NAMES, SIZES
from mutbench.results.declarations import Analysis, Figure, Maybe, Paper, Results

CLUSTERED = [
    Results("clustering", None, None, "all"),
    Results("clustering", None, None, "all", "nulls", optional=True),
]
LAYERS = ("mutations", Maybe("expression"))
SAMPLES = [sizes[SIZE_NAMES.index("expression_samples")] for sizes in SIZES.values()]
CIRCULAR = "The subtypes were found in the same mutations, so q-values only describe them."

ANALYSES = [
    Analysis("clinical", "papers.scn.analyses.subtypes:clinical_tables", ["sizes", "tests", "curves"], CLUSTERED,
             LAYERS, settings=["method", "clusters", "years"]),
    Analysis("genes", "papers.scn.analyses.genes:gene_tables",
             [*("defining_genes", "subnetwork_genes", "subnetwork_edges", "subnetworks.graphml"),
              *("overlap", "enrichment", "patterns", "burdens")], CLUSTERED, LAYERS, files=[Maybe("gene_sets")],
             settings=["method", "clusters", "permutations", "subnetwork_genes", "pattern_genes"]),
    Analysis("published", "papers.scn.claims:published_table", ["published"],
             reads=["sizes", "tests", "defining_genes", "enrichment", "patterns", "burdens"]),
]  # fmt: skip

FIGURES = [
    Figure("table1", "Table 1. The cohorts and their expression",
           "The paper's sizes are in brackets. A mutation outside the co-expression network's genes is lost to it.",
           "papers.scn.figures.clinical:table1", ["sizes"]),
    Figure("table2", "Table 2. Subtypes against $outcome, grade and stage",
           "P-values, not adjusted, bold under 0.05: the log-rank test on $outcome cut at the study's horizon (ten "
           "years by default), and Pearson's chi-square. Both assignments label the same factorisations.",
           "papers.scn.figures.clinical:table2", ["tests"]),
    Figure("fig2", "Fig 2. Networks crossed with clusterers",
           "The log-rank p-values of Table 2; the dashed line is 0.05. The paper picked each number of subtypes for "
           "its own method's p-value, which favours that method among the published values.",
           "papers.scn.figures.clinical:fig2", ["tests"]),
    Figure("s1", "S1 File. $Outcome p-values for every number of subtypes",
           "The dashed line is 0.05, with no adjustment for the many tests. Degenerate results leave a gap.",
           "papers.scn.figures.clinical:s1", ["tests"]),
    Figure("fig3", "Fig 3. $Outcome of the subtypes",
           "Kaplan-Meier curves up to the study's horizon, with the patients at risk. Subtype 1 is the largest.",
           "plotting.kaplan_meier:kaplan_meier_figure", {"curves": "curves"}),
    Figure("fig4", "Fig 4. Overlap of the genes that define the subtypes",
           "Each bar counts the genes that are higher (SAM, q < 0.05) in exactly the subtypes dotted beneath it. "
           "Each subtype is compared with the rest, which itself keeps the overlap small. " + CIRCULAR,
           "papers.scn.figures.genes:fig4", ["overlap", "defining_genes"]),
    Figure("fig5", "Fig 5. Gene sets enriched in each subtype's defining genes",
           "Up to five sets with q < 0.05 for each subtype, and how many of its genes are in each. Smoothing raises "
           "neighbours together, and neighbours share sets, so these q-values are descriptive.",
           "papers.scn.figures.genes:fig5", ["enrichment"]),
    Figure("fig6", "Fig 6. Mutation patterns of the subtypes",
           "The most mutated genes, before smoothing. Columns are patients, by subtype; dark is mutated.",
           "plotting.oncoprint:oncoprint_figure", {"table": "patterns"}),
    Figure("subnetworks", "Each subtype's defining genes in the network",
           "The genes with the largest effect: the difference between the mean smoothed value in the subtype and in "
           "the rest. Larger genes are mutated in more of its patients; small ones owe their value to neighbours. "
           "tables/scn/subnetworks.graphml has every network method's, for Cytoscape. " + CIRCULAR,
           "papers.scn.figures.genes:subnetworks", ["subnetwork_genes", "subnetwork_edges"]),
]  # fmt: skip

PAPER = Paper(
    "SCN",
    "scn",
    f"The paper built its networks from about 20,000 genes in {min(SAMPLES)} to {max(SAMPLES)} samples. The catalogued "
    "expression files have far fewer genes (OV, LUAD) or samples (UCEC); Table 1 gives their sizes. Its mutation "
    "calls, follow-up and release of STRING were also earlier, and it picked each number of subtypes by its own "
    "method's p-value.",
    ANALYSES,
    FIGURES,
)
