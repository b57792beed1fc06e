"""What the paper compares, and the values in its text and tables. No result of ours uses those values."""

from mutbench.names import COEXPRESSION

SIZE_NAMES = ("patients", "genes", "expression_samples", "expression_genes")
SIZES = {"OV": (356, 9850, 430, 20534), "LUAD": (381, 15967, 576, 20199), "UCEC": (248, 17968, 381, 20531)}
"""Table 1, in the order of `SIZE_NAMES`."""
CLUSTERS = {"OV": 4, "LUAD": 6, "UCEC": 3}
CLUSTERERS = ("netnmf", "netnmf_hc")
CROSSED = [(network, clusterer) for clusterer in CLUSTERERS for network in ("string", "humannet", COEXPRESSION)]
NBS, OWN = CROSSED[:2], CROSSED[-1]
TABLE_2 = {
    "OV": (0.058222, 0.040828, 0.007334, 0.00792, 0.003891, 7.7e-7),
    "LUAD": (0.177624, 0.014901, 0.033739, 0.076693, 0.07448, 0.024237),
    "UCEC": (0.260764, 0.913596, 0.080808, 0.248289, 0.491311, 0.000314),
}
LOGRANK_P = {cohort: dict(zip(CROSSED, values, strict=True)) for cohort, values in TABLE_2.items()}
"""By cohort, and then by network and clusterer, at the cohort's number of `CLUSTERS`."""
DESCRIBED, FREQUENT_GENES = "UCEC", ("PTEN", "PIK3CA")
"""The cohort whose subtypes go with grade and stage, and whose genes it describes."""
