"""The values that the functional-mutations paper gives. Those that are only quoted, and never compared, are text."""

BREAST = "BRCA"
CANCERS = (BREAST, "OV", "GBM")
PATIENTS = {BREAST: 516, "OV": 441}
VARIABLE_GENES = 2000
TOP_GENES = 10
"""How many genes with the most functional mutations it lists for each cancer."""
SHARED_TOP_GENES = {"TP53": "all", "NF1": "OV and GBM"}
COVERED = 408
"""Breast cancers with a mutation in one of the top genes."""
CARRIERS = {BREAST: {"PIK3CA": (123, 52), "TP53": (107, 81), "TTN": (3, 87)}}
"""Those with a functional mutation, and the others."""
CLASSES = {(BREAST, "TP53"): {"Nonsense_Mutation": (0.16, 0.07), "Frame_Shift_Ins": (0.06, 0.01)}}
"""Shares of the functional mutations, and of the others."""
WITH_TERM = {(BREAST, "TP53"): (6, 12)}
"""Those of both kinds of `CARRIERS` who have the term of the gene's pathway."""
EXCLUSIVITY = {
    (BREAST, "TP53"): ("less", 0.03),
    (BREAST, "MAP3K1"): ("less", 0.01),
    ("GBM", "EGFR"): ("less", 0.08),
    (BREAST, "PIK3CA"): ("more", 0.02),
}
"""Whether carriers of a functional mutation have that term less or more often, and the bound on p."""
LOOSEST_P = 0.12
"""The largest p-value that it offers as support."""
TREE_GENE, TREE_GROUP = "CDH1", "22 of 120, p < 4.4e-8"
COMMONEST_TERM, COMMONEST_SHARE = "cell adhesion", 0.994
PARTNERS = {"TP53": 149, "PIK3CA": 7, "MAP3K1": 5}
"""In the network of breast cancer, with its hub first."""
PAIRS = {("MAP3K1", "PIK3CA"): "p < 9.1e-22", ("CDH1", "PIK3CA"): "p < 3.7e-15"}
