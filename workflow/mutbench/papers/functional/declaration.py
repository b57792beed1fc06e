"""The tables and figures of the functional-mutations paper."""

from mutbench.papers.functional.published import VARIABLE_GENES
from mutbench.results.declarations import Analysis, Figure, Maybe, Paper

LAYERS = ("mutations", "expression")
PARAMETERS = ("neighbours", "variable_genes", "min_correlation", "ranks", "significance")
PAPERS_TEST = (
    "Calls are by the paper's test, which counts the very mutation that it tests, and so also calls mutations "
    "when expression is shuffled among patients. "
)

ANALYSES = [
    Analysis("calls", "papers.functional.analyses.calls:call_tables",
             [*("calls", "counts", "genes", "variant_classes", "tree", "tree_patients", "tree_groups"),
              *("cooccurrence", "cooccurring_genes", "cooccurrence.graphml")], layers=LAYERS,
             settings=[*PARAMETERS, "shuffles", "tree_groups", "tree_genes", "class_genes"], cohorts="cohorts",
             pairwise=True),
    Analysis("terms", "papers.functional.analyses.terms:term_tables", ["patient_terms", "terms", "exclusivity"],
             layers=LAYERS, reads=["calls", "genes"], files=["gene_sets"], settings=[*PARAMETERS, "pathways"],
             cohorts="cohorts",
             pairwise=True),
    Analysis("published", "papers.functional.claims:compare", ["published"],
             reads=["counts",
              "calls",
              "genes",
              "tree_groups",
              "variant_classes",
              "cooccurrence",
              Maybe("terms"),
              Maybe("exclusivity")]),
]  # fmt: skip

FIGURES = [
    Figure("counts", "Functional mutations, with real and with shuffled expression",
           PAPERS_TEST + "The other test leaves the patient out of its own table. Shuffled counts are means.",
           "papers.functional.figures.calls:counts", ["counts"]),
    Figure("fig1", "Fig 1. Mutations on the tree of expression, and the most mutated genes",
           "Left: Ward's tree of the patients, cut into groups. Ticks are the carriers of one gene; under each "
           "group are its carriers, its size and a one-sided Fisher p-value, which is descriptive if the gene was "
           "picked for its functional calls. Right: the functional part of each gene's mutations. " + PAPERS_TEST,
           "papers.functional.figures.calls:fig1", ["genes", "tree", "tree_patients", "tree_groups"]),
    Figure("fig3", "Fig 3. Variant classes of functional and other mutations",
           "The share of one gene's carriers with a call of each class; a carrier can have several. P-values are "
           "two-sided Fisher tests, not adjusted. " + PAPERS_TEST,
           "papers.functional.figures.calls:fig3", ["variant_classes", "counts"]),
    Figure("fig4", "Fig 4. The genes with the most functional mutations",
           "Genes in bold are among the first ten of more than one cohort. " + PAPERS_TEST,
           "papers.functional.figures.calls:fig4", ["genes", "counts"]),
    Figure("fig5", "Fig 5. The terms of the most patients",
           "A patient has a term if it is enriched among the genes mutated in the patient's neighbourhood. A term "
           "that is as common with shuffled expression, as sets of long genes are, says nothing about expression.",
           "papers.functional.figures.terms:fig5", ["terms"]),
    Figure("fig6", "Fig 6. Mutual exclusivity within a gene's pathway",
           "Carriers of one gene, split by whether their mutation is functional. Left pair, the paper's measure: "
           "those with the pathway as a term. Neighbours share both calls and terms, so its p-value is descriptive. "
           "Right pair: those with a mutation of their own in another gene of the pathway. Exclusivity would make "
           "the functional bar the lower. P-values are two-sided Fisher tests. " + PAPERS_TEST,
           "papers.functional.figures.terms:fig6", ["exclusivity", "counts"]),
    Figure("fig7", "Fig 7. Genes whose functional mutations occur together",
           "An edge joins genes that are both functional in two patients or more, and more often than by chance. "
           "Neighbours get the same calls, so the p-values are circular. Larger genes have more functional "
           "mutations. Each panel has the 40 joined genes with the most; tables/functional/cooccurrence.graphml "
           "has all, for Cytoscape. " + PAPERS_TEST,
           "papers.functional.figures.calls:fig7", ["cooccurring_genes", "cooccurrence", "counts"]),
]  # fmt: skip

PAPER = Paper(
    "Functional mutations",
    "functional",
    f"The paper chose its {VARIABLE_GENES:,} most variable genes from whole arrays, had earlier mutation calls, and "
    "used Gene Ontology terms. The catalogued expression files hold subsets of genes, and GBM's has few patients.",
    ANALYSES,
    FIGURES,
)
