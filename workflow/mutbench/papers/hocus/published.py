"""The values that the HOCUS paper gives. Those that are only quoted, and never compared, are text."""

SIZES = {
    "GBM": {"patients": 283, "genes": 7874, "mutations": 14910},
    "OV": {"patients": 316, "genes": 8258, "mutations": 14810},
    "BLCA": {"patients": 394, "genes": 15553, "mutations": 84048},
}
BEST_ORDERS = {("OV", "mutations"): 1, ("BLCA", "mutations"): 2, ("GBM", "voxels"): 3}
"""The order that best separates survival, by cohort and layer."""
CLUSTERS = {"GBM": 3, "BLCA": 3}
LOGRANK_P = {("BLCA", "mutations"): 1.59e-5}
"""The only log-rank test of clusters whose p-value the text gives."""
GBM_ORDER, TP53_CLUSTER_SIZE, TP53_ELSEWHERE = 3, 65, 14
"""Of GBM's other two clusters, one has no TP53 mutant and one has `TP53_ELSEWHERE`."""
IN_TP53_CLUSTER = "14 of 14 IDH1; 11 of 16 ATRX"
BLCA_FIVE_YEAR_SURVIVAL = [0.56, 0.33, 0.25]
BLCA_GENE_P = {"TP53": 3.9e-8, "PIK3CA": 3.6e-4}
BLCA_COUNT_P = 4.7e-5
POOLED = "3,394 patients of 12 types on 313 driver genes"
IMAGED_PATIENTS = 184
OVEREXPRESSED = ["AKT1", "IGF1", "MAPK1", "MAPK8", "PLK1"]
"""In the image cluster with the poorest survival."""
