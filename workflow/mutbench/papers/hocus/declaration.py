"""The tables and figures of the HOCUS paper."""

from mutbench.results.declarations import ANY_LAYER, Analysis, Figure, Maybe, Paper, Results

HOCUS = Results("clustering", ["hocus"], None, "none")
SOLUTIONS = ["solutions", "members"]
CLINICAL = ["clinical_levels", "clinical_tests", "clinical_by_order"]
BY_ORDER = (
    "(a) The log-rank test at each order and number of clusters; the dashed line is p = 0.05, unadjusted. A circle "
    "marks the choice of the rule, which sees no outcome, and a square a solution that the study names. (b) The "
    "marked solutions. As in the paper, clusters with fewer than five patients are left out of both."
)
ONLY_TIMES = "Times are not compared under delayed entry, which hides early events, or for a yes-or-no outcome."
DENSITIES = (
    "Pairs of patients with an event are put in fifths by their similarity, the most similar at the top; tied pairs "
    "stay together. Each histogram shows a band's differences in time, under the outline of all pairs; its last bin "
    "holds the tail. If similar patients have similar times, the upper ones lean left. p compares the kernel "
    f"alignment with that of 199 shuffles of the times. {ONLY_TIMES}"
)
SIZES = (
    "Above: {size} in each cluster, with its median and quartiles. The second p-value tests the clusters in a Cox "
    "model that already has a spline of it. Below: $outcome by thirds of it alone, 1 being the lowest."
)

ANALYSES = [
    Analysis("solutions", "papers.hocus.analyses.solutions:find_solutions",
             ["orders", *SOLUTIONS, "curves", "prognosis", *CLINICAL],
             [HOCUS, Results("clustering", ["burden"], optional=True)], settings=["solutions", "features"]),
    Analysis("mutations", "papers.hocus.analyses.clusters:describe_mutations",
             ["genes", "oncoprint", "counts", "count_tests", "count_curves"], layers=["mutations"], reads=SOLUTIONS,
             settings=["min_mutated"]),
    Analysis("kernels", "papers.hocus.analyses.kernels:compare_kernels", ["alignments", "densities"], [HOCUS],
             ANY_LAYER, ["orders"],
             pairwise=True),
    Analysis("images", "papers.hocus.analyses.clusters:describe_images",
             ["views", "volumes", "volume_tests", "volume_curves"], layers=["voxels"], reads=SOLUTIONS),
    Analysis("expression", "papers.hocus.analyses.clusters:poor_cluster_subnetworks",
             ["differential", "subnetwork_genes", "subnetwork_edges", "subnetworks.graphml"], layers=["expression"],
             reads=[*SOLUTIONS, "prognosis"]),
    Analysis("map", "papers.hocus.analyses.tumour_map:map_patients", ["map", "map_tests"], [HOCUS], ["mutations"],
             SOLUTIONS, settings=["map_genes"],
             pairwise=True),
    Analysis("published", "papers.hocus.claims:compare", ["published"],
             reads=[*("cohorts", "orders", "solutions", "prognosis", *CLINICAL, "alignments"),
              *(Maybe("genes"), Maybe("counts"), Maybe("count_tests"), Maybe("differential"), Maybe("map_tests"))]),
]  # fmt: skip

FIGURES = [
    Figure("choice", "The choice of order and number of clusters",
           "The rule takes the highest order whose centred kernel alignment with the one below is under 0.95 "
           "(dashed), and there the number of clusters with the highest silhouette. The change in area under the "
           "consensus distribution is shown, but chooses nothing; its first value is the area itself.",
           "papers.hocus.figures.orders:choice", ["orders"]),
    Figure("fig2", "Fig 2. $Outcome by order and number of clusters",
           BY_ORDER,
           "papers.hocus.figures.orders:fig2", ["orders", "curves"]),
    Figure("fig3", "Figs 3, S3, S4 and S6. Genes associated with the clusters",
           "Each cluster's leading genes by chi-square against the rest, under each patient's number of mutated "
           "genes and its median (dashed). The clusters were made from these genes, so the p-values in genes.tsv "
           "only describe them.",
           "papers.hocus.figures.clusters:fig3", ["oncoprint", "counts"]),
    Figure("fig4", "Fig 4. Similarity of images and of $outcome",
           DENSITIES,
           "papers.hocus.figures.orders:fig4", ["volumes", "densities", "alignments"]),
    Figure("fig5ab", "Fig 5a-b. $Outcome of image clusters",
           BY_ORDER,
           "papers.hocus.figures.orders:fig5ab", ["volumes", "orders", "curves"]),
    Figure("fig5c", "Fig 5c. Where the tumours of each image cluster lie",
           "Along each line of sight, the largest share of the cluster that has tumour in one voxel. Grey lines "
           "of sight meet no voxel with tumour in 15 patients. Coordinates are the atlas's.",
           "papers.hocus.figures.clusters:fig5c", ["views"]),
    Figure("fig5d", "Figs 5d and S13. Image clusters and tumour volume",
           SIZES.format(size="the volume of the whole mask"),
           "papers.hocus.figures.clusters:fig5d", ["volumes", "volume_tests", "volume_curves"]),
    Figure("fig6", "Fig 6. Expression in the cluster with the poorest $outcome",
           "Genes whose absolute SAM statistic is over one standard deviation above the mean, joined by the study's "
           "first network; the strongest 45 are drawn. Red is higher in the cluster with the highest hazard. That "
           "threshold selects genes even where none differs, so see how many have q < 0.05.",
           "papers.hocus.figures.clusters:fig6", ["differential", "subnetwork_genes", "subnetwork_edges"],
           if_empty="It needs clusters with expression and times to an event. A yes-or-no outcome has no poorest one."),
    Figure("figs2", "Fig S2. Similarity of tumours and of $outcome",
           DENSITIES,
           "papers.hocus.figures.orders:figs2", ["densities", "alignments"],
           if_empty=f"No cohort has ten times of events to compare. {ONLY_TIMES}"),
    Figure("figs8", "Figs S3a and S8a. Clusters and mutation count",
           SIZES.format(size="the number of mutated genes"),
           "papers.hocus.figures.clusters:figs8", ["counts", "count_tests", "count_curves"]),
    Figure("figs9", "Fig S9. A map of the patients",
           "t-SNE of the rows that HOCUS clustered, for each pooled cohort, or else for the first. The same map is "
           "coloured by cohort, by cluster and by two genes. Distances between groups say little.",
           "papers.hocus.figures.clusters:figs9", ["map"]),
    Figure("figs10", "Figs S10 and 5e. Clinical features of copy-number and image clusters",
           "Above: the share of each cluster at each level, with Pearson's chi-square test. Numbers with over six "
           "values are put in up to five bands. Below: that test at every order and number of clusters; the dashed "
           "line is p = 0.05, unadjusted.",
           "papers.hocus.figures.orders:figs10", CLINICAL),
    Figure("tables1", "Tables S1 and S3. Clusters against clinical features",
           "Pearson's chi-square test, over the patients that have the feature. The p-values are not adjusted.",
           "papers.hocus.figures.orders:tables1", ["clinical_tests"]),
    Figure("tables2", "Table S2. Kernel alignments",
           "Centred alignments of each similarity with the order below, with closeness in time among the patients with "
           "an event, and with closeness in age. Unrelated kernels align above 0, the more so the larger their "
           "diagonals, so read p, from 199 shuffles of the times, before the alignment itself. "
           + ONLY_TIMES,
           "papers.hocus.figures.orders:tables2", ["alignments"]),
]  # fmt: skip

PAPER = Paper(
    "HOCUS",
    "graim2017",
    "The paper picked its order and clusters by their survival p-values; here a rule that sees no outcome does. "
    "Mutations are compared by shared genes, since the Hamming similarity that the paper names only sorts patients "
    "by mutation count. Follow-up is longer than the paper's, and its tumour masks are not catalogued. The "
    "values in the catalogued PRAD copy-number file appear not to be those of its patients.",
    ANALYSES,
    FIGURES,
)
