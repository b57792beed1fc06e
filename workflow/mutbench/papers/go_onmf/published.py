"""The values that the GO-ONMF paper gives. Its GO-MP subtypes are those of plain NMF."""

SIZES = {
    "OV": {"patients": 441, "genes": 12431},
    "LUAD": {"patients": 516, "genes": 18067},
    "UCEC": {"patients": 247, "genes": 20446},
    "GBM": {"patients": 291, "genes": 9341},
    "BRCA": {"patients": 772, "genes": 13078},
}
NEAREST = {
    ("OV", "1331"): "2548",
    ("LUAD", "4244"): "7724",
    ("UCEC", "A0GQ"): "A18A",
    ("GBM", "0003"): "5411",
    ("BRCA", "A0SF"): "A0CZ",
}
"""Table 1, by the last four characters of a barcode."""
FIRST_FEATURE = "first feature"
FIRST_FEATURES = {"UCEC": "histology", "BRCA": "ER status"}
ACCURACY = {
    ("UCEC", FIRST_FEATURE, 1): {"go_mp": 42.74, "go_onmf": 79.04},
    ("UCEC", FIRST_FEATURE, 10): {"go_mp": 65.44, "go_onmf": 65.83},
    ("BRCA", FIRST_FEATURE, 1): {"go_mp": 76.01, "go_onmf": 73.42},
    ("BRCA", FIRST_FEATURE, 10): {"go_mp": 77.78, "go_onmf": 80.39},
    ("UCEC", "50% of features", 10): {"raw": 73.95, "go_mp": 83.31, "go_onmf": 87.34},
    ("UCEC", "75% of features", 10): {"raw": 60.12, "go_mp": 67.54, "go_onmf": 71.53},
    ("BRCA", "50% of features", 10): {"raw": 86.54, "go_mp": 90.7, "go_onmf": 89.91},
    ("BRCA", "75% of features", 10): {"raw": 58.37, "go_mp": 64.84, "go_onmf": 65.03},
}
"""Section 3.1.1 and Table 2, in percent, by cohort, what has to agree, and number of neighbours."""
SEARCHED_PATIENTS = 10_000
MILLISECONDS = {
    "OV": {"raw": 6709, "go_mp": 4492, "go_onmf": 167},
    "LUAD": {"raw": 11201, "go_mp": 4650, "go_onmf": 165},
    "UCEC": {"raw": 13208, "go_mp": 4768, "go_onmf": 197},
    "GBM": {"raw": 7150, "go_mp": 4397, "go_onmf": 204},
    "BRCA": {"raw": 8990, "go_mp": 4541, "go_onmf": 185},
}
"""Table 3."""
TESTED_FEATURES = {("table4", "UCEC"): "histology by grade", ("table5", "BRCA"): "ER status"}
CHI_SQUARE = {
    ("table4", "UCEC", "nbs"): (26.20, 47.37, 101.68, 150.82, 102.45, 129.68, 135.83, 124.34, 131.33),
    ("table4", "UCEC", "go_mp"): (59.84, 179.69, 179.52, 155.82, 141.76, 143.88, 132.82, 129.43, 129.57),
    ("table4", "UCEC", "go_onmf"): (67.06, 170.06, 177.12, 175.65, 174.58, 166.12, 170.39, 155.38, 161.4),
    ("table5", "BRCA", "nbs"): (32.49, 33.51, 55.51, 39.91, 43.63, 43.55, 38.92, 42.29, 39.84),
    ("table5", "BRCA", "go_mp"): (108.48, 123.72, 115.31, 96.84, 87.17, 93.94, 81.22, 75.71, 75.43),
    ("table5", "BRCA", "go_onmf"): (101.51, 103.28, 113.5, 100.42, 86.69, 103.8, 91.98, 78.23, 87.23),
}
"""For 2 to 10 subtypes."""
BEST_LOGRANK = {"LUAD": {"go_onmf": 71.26, "nbs": 69.15}, "GBM": {"go_mp": 36.79, "nbs": 36.12}}
"""Section 3.2.1."""
