"""The values that the paper's text gives. They are shown beside results, and never enter one."""

COHORTS = {
    "LUAD": (430, 110), "SKCM": (307, 129), "GBM": (265, 195), "BRCA": (945, 97),
    "KIRC": (411, 136), "HNSC": (388, 140), "LUSC": (169, 70), "OV": (363, 172),
}  # fmt: skip
"""Patients and deaths."""
NETWORK = 16_674, 2_117_955
"""Genes and edges of Pathway Commons v6."""
MEDIAN_CONCORDANCE = {
    ("LUAD", "raw"): 0.56, ("LUAD", "nsqn"): 0.53, ("LUAD", "netnorm"): 0.62,
    ("SKCM", "raw"): 0.48, ("SKCM", "nsqn"): 0.52, ("SKCM", "netnorm"): 0.61,
    ("LUAD", "clinical"): 0.64, ("LUAD", "netnorm.averaged"): 0.66,
    ("SKCM", "clinical"): 0.66, ("SKCM", "netnorm.averaged"): 0.70,
}  # fmt: skip
MEDIAN_MUTATIONS = {"LUAD": 189, "SKCM": 243}
DRAWS_BEATEN = {
    ("LUAD", "netnorm"): "8 of 10", ("SKCM", "netnorm"): "10 of 10",
    ("LUAD", "nsqn"): "0 of 10", ("SKCM", "nsqn"): "7 of 10",
}  # fmt: skip
FREQUENT_GENES = {"LUAD": "21 genes, 9 of them proxy genes", "SKCM": "10 genes, 1 of them a proxy gene"}
BEST_GENE = {"HNSC": "TP53 (17 of 20)", "BRCA": "TP53 (19 of 20)"}
CHOSEN = {("LUAD", "netnorm"): 315, ("SKCM", "netnorm"): 140, ("LUAD", "nsqn"): 0.6, ("SKCM", "nsqn"): 0.25}
"""The median k or alpha over folds. For LUAD, the caption of the paper's Fig 5 says 295 instead."""
UNEVEN_GENE_CLUSTERS = {"LUAD": "17 of 20"}
