"""What the paper compares, its thresholds, and the results that its text gives. No result of ours uses the last."""

MAIN = ("raw", "nsqn", "netnorm")
"""The representations that it compares."""
STABLE_PAC = 0.3
"""The highest PAC that it calls stable."""
MOSTLY_PROXIES, JOINED_TO = 0.8, 0.9
"""A gene cluster with the first share of proxies is tested together with the genes joined to the second share of it."""

COHORTS = {
    "LUAD": (430, 110), "SKCM": (307, 129), "GBM": (265, 195), "BRCA": (945, 97),
    "KIRC": (411, 136), "HNSC": (388, 140), "LUSC": (169, 70), "OV": (363, 172),
}  # fmt: skip
"""Patients and deaths."""
GENES, EDGES = 16_674, 2_117_955
"""Of Pathway Commons v6."""
MEDIAN_MUTATIONS = {"LUAD": 189, "SKCM": 243}

MEDIAN_CONCORDANCE = {
    "raw": {"LUAD": 0.56, "SKCM": 0.48},
    "nsqn": {"LUAD": 0.53, "SKCM": 0.52},
    "netnorm": {"LUAD": 0.62, "SKCM": 0.61},
    "clinical": {"LUAD": 0.64, "SKCM": 0.66},
    "netnorm.averaged": {"LUAD": 0.66, "SKCM": 0.70},
}
HIGH_CONCORDANCE, LOW_CONCORDANCE = 0.6, 0.56
"""NetNorM is above the first in its best two cohorts. All methods are below the second in `BARELY_PREDICTED`."""
BARELY_PREDICTED, UNPREDICTED = ("OV", "BRCA", "KIRC", "GBM"), ("LUSC", "HNSC")
AVERAGED_P = {"LUAD": 0.048, "SKCM": 0.057}
"""NetNorM's risk averaged with the clinical one, against the clinical one."""
DRAWS_BEATEN = {"netnorm": {"LUAD": "8 of 10", "SKCM": "10 of 10"}, "nsqn": {"LUAD": "0 of 10", "SKCM": "7 of 10"}}
CHOSEN: dict[str, dict[str, float]] = {"netnorm": {"LUAD": 315, "SKCM": 140}, "nsqn": {"LUAD": 0.6, "SKCM": 0.25}}
"""The median k or alpha over folds. For LUAD, the caption of the paper's Fig 5 says 295 instead."""
NSQN_NEEDS_NETWORK = "SKCM"
BEST_GENE, BEST_GENE_FOLDS = "TP53", {"HNSC": "17 of 20", "BRCA": "19 of 20"}
FREQUENT_GENES = {"LUAD": (21, 9, 5), "SKCM": (10, 1, 1)}
"""Frequently selected genes, the proxy genes among them, and those of these that carry more than the count."""
EXAMPLE_COHORT = "LUAD"
"""The cohort of Figs 5, 9 and S3."""
PROXIES_HELP = ("OV", "KIRC", "LUAD")

GIANT_CLUSTER, GIANT_CLUSTER_AT = ("LUSC", "HNSC", "SKCM"), "At 2 to 6 clusters"
PROGNOSTIC = {"netnorm": ("HNSC", "OV", "KIRC", "SKCM"), "nsqn": ("OV",)}
BEYOND_COHORT, BEYOND_SUBTYPES, BEYOND_P = "SKCM", 5, 0.024
"""Where NetNorM's subtypes add to clinical data."""
SHARE_OF_DRAWS = 0.75
ABOVE_DRAWS = {"KIRC": "above all draws", "OV": "above three quarters"}
TUNED_PROGNOSTIC = {"LUAD": "at 4 to 6 subtypes", "SKCM": "at any number"}
UNEVEN_GENE_CLUSTERS = {EXAMPLE_COHORT: "17 of 20"}
