"""Cancer genes that the HGNC has renamed, which every file's symbols go through, with or without a gene table.

They are the drivers and the genes of the usual panels. NCBI's table cannot stand in, since it lists previous symbols
among loose synonyms: there MLL2 is both KMT2D and KMT2B.
"""

PREVIOUS_SYMBOLS = {
    "MLL": "KMT2A", "MLL2": "KMT2D", "MLL3": "KMT2C", "MLL5": "KMT2E", "SETD8": "KMT5A", "WHSC1": "NSD2",
    "WHSC1L1": "NSD3", "MYST3": "KAT6A", "MYST4": "KAT6B", "FAM123B": "AMER1", "FAM175A": "ABRAXAS1",
    "FAM46C": "TENT5C", "FAM46D": "TENT5D", "FAM58A": "CCNQ", "MRE11A": "MRE11", "PAK7": "PAK5", "PARK2": "PRKN",
    "RFWD2": "COP1", "MYCL1": "MYCL", "TCEB1": "ELOC", "SFRS2": "SRSF2", "SFRS3": "SRSF3", "RAD51L1": "RAD51B",
    "RAD51L3": "RAD51D", "BTBD12": "SLX4", "C11orf30": "EMSY", "C15orf23": "KNSTRN", "C15orf55": "NUTM1",
    "CASC5": "KNL1", "EIF2C1": "AGO1", "EIF2C2": "AGO2", "RNASEN": "DROSHA", "GRLF1": "ARHGAP35", "JUB": "AJUBA",
    "KIAA1267": "KANSL1", "RQCD1": "CNOT9", "MLLT4": "AFDN", "GPR124": "ADGRA2", "LARGE": "LARGE1", "TMEM195": "AGMO",
    "BAI1": "ADGRB1", "BAI3": "ADGRB3", "LPHN2": "ADGRL2", "LPHN3": "ADGRL3", "MKL1": "MRTFA", "CXCR7": "ACKR3",
    "WISP3": "CCN6", "TMEM173": "STING1", "H2AFX": "H2AX", "H3F3A": "H3-3A", "H3F3B": "H3-3B", "H3F3C": "H3-5",
    "HIST3H3": "H3-4", "HIST1H1B": "H1-5", "HIST1H1C": "H1-2", "HIST1H1D": "H1-3", "HIST1H1E": "H1-4",
    "HIST1H2BC": "H2BC4", "HIST1H2BD": "H2BC5", "HIST1H3A": "H3C1", "HIST1H3B": "H3C2", "HIST1H3C": "H3C3",
    "HIST1H3D": "H3C4", "HIST1H3E": "H3C6", "HIST1H3F": "H3C7", "HIST1H3G": "H3C8", "HIST1H3H": "H3C10",
    "HIST1H3I": "H3C11", "HIST1H3J": "H3C12", "HIST2H3C": "H3C14", "HIST2H3D": "H3C13", "PAPD5": "TENT4B",
}  # fmt: skip
