"""The values in the paper's text and tables, and ours beside them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from mutbench.names import COEXPRESSION, DEFAULT, SIGNIFICANT
from mutbench.papers.claims import Claim, claims_table, is_near
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

SIZES = ("patients", "genes", "expression_samples", "expression_genes")
PUBLISHED_SIZES = {"OV": (356, 9850, 430, 20534), "LUAD": (381, 15967, 576, 20199), "UCEC": (248, 17968, 381, 20531)}
PUBLISHED_CLUSTERS = {"OV": 4, "LUAD": 6, "UCEC": 3}
CROSSED = [
    (network, clusterer) for clusterer in ("netnmf", "netnmf_hc") for network in ("string", "humannet", COEXPRESSION)
]
TABLE_2 = {
    "OV": (0.058222, 0.040828, 0.007334, 0.00792, 0.003891, 7.7e-7),
    "LUAD": (0.177624, 0.014901, 0.033739, 0.076693, 0.07448, 0.024237),
    "UCEC": (0.260764, 0.913596, 0.080808, 0.248289, 0.491311, 0.000314),
}
PUBLISHED_P = {cohort: dict(zip(CROSSED, values, strict=True)) for cohort, values in TABLE_2.items()}
NBS, OWN = CROSSED[:2], CROSSED[-1]
SCN = {"representation": "scn", "variant": DEFAULT}
OWN_METHOD = SCN | {"network": OWN[0], "clusterer": OWN[1]}
UTERINE = "UCEC"


def published_p(row: pd.Series) -> float:
    """Table 2's value for a row of the clustering table, if it has one."""
    same = all(row[key] == value for key, value in SCN.items()) and row["clusters"] == PUBLISHED_CLUSTERS.get(
        row["cohort"]
    )
    return PUBLISHED_P[row["cohort"]].get((row["network"].lower(), row["clusterer"]), np.nan) if same else np.nan


def published_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    sizes, tests = inputs.table("sizes"), inputs.table("tests")
    claims = [claim for name in PUBLISHED_SIZES for claim in _sizes(name, rows_where(sizes, cohort=name))]
    for name in PUBLISHED_P:
        own = rows_where(tests, cohort=name, **SCN)
        claims += [*_survival(name, own), *_own_method(name, rows_where(own, **OWN_METHOD))]
    overlap, enrichment, patterns, burdens = (
        rows_where(inputs.table(table), cohort=UTERINE, clusters=PUBLISHED_CLUSTERS[UTERINE], **OWN_METHOD)
        for table in ("overlap", "enrichment", "patterns", "burdens")
    )
    claims += [_overlap(overlap), _enrichment(enrichment), _burdens(burdens), _patterns(patterns)]
    return {"published": claims_table(claims)}


def _sizes(name: str, rows: pd.DataFrame) -> Iterator[Claim]:
    published = dict(zip(SIZES, PUBLISHED_SIZES[name], strict=True))
    for layer, keys in ("mutations", SIZES[:2]), ("expression", SIZES[2:]):
        text = " by ".join(f"{published[key]:,}" for key in keys)
        claim = Claim(f"{name}: {layer}, samples by genes", text, "Each count is within 10%.")
        for row in rows.dropna(subset=list(keys)).to_dict("records"):
            ours = " by ".join(f"{row[key]:,.0f}" for key in keys)
            claim = claim.tested(ours, *(is_near(row[key], published[key]) for key in keys))
        yield claim


def _survival(name: str, tests: pd.DataFrame) -> Iterator[Claim]:
    published, count = PUBLISHED_P[name], PUBLISHED_CLUSTERS[name]
    matched = tests.dropna(subset=["published_p", "logrank_p"])
    ours = {(row.network.lower(), row.clusterer): row.logrank_p for row in matched.itertuples()}
    for cell, p in published.items():
        claim = Claim(f"{name}, {count} subtypes: {' with '.join(cell)}", f"p = {p:.2g}", "On the same side of 0.05.")
        yield (
            claim.tested(f"p = {ours[cell]:.2g}", (ours[cell] < SIGNIFICANT) == (p < SIGNIFICANT))
            if cell in ours
            else claim
        )

    def compared(values: dict[tuple[str, str], float]) -> str:
        return f"p = {values[OWN]:.2g} against " + " and ".join(f"{values[cell]:.2g}" for cell in NBS)

    note = "Its p-value is under 0.05, and under that of netnmf on STRING, and on HumanNet."
    claim = Claim(f"{name}: the paper's method beats NBS", compared(published), note)
    if {OWN, *NBS} <= ours.keys():
        claim = claim.tested(compared(ours), *(ours[OWN] < min(SIGNIFICANT, ours[cell]) for cell in NBS))
    yield claim


def _own_method(name: str, tests: pd.DataFrame) -> Iterator[Claim]:
    count = PUBLISHED_CLUSTERS[name]
    note = "Under 0.05 after Bonferroni's correction for the numbers tried; partly without it."
    claim = Claim(f"{name}: its most significant subtypes", f"{count}, p = {PUBLISHED_P[name][OWN]:.2g}", note)
    sound = rows_where(tests, degenerate=False).dropna(subset="logrank_p")
    for best in sound.sort_values("logrank_p").head(1).itertuples():
        p = best.logrank_p
        claim = claim.tested(f"{best.clusters}, p = {p:.2g}", p < SIGNIFICANT, p * len(sound) < SIGNIFICANT)
    yield claim

    related = name == UTERINE
    rule = "Either p-value is under 0.05." if related else "No p-value is under 0.05."
    claim = Claim(f"{name}: its {count} subtypes go with grade or stage", "yes" if related else "no", rule)
    for row in rows_where(tests, clusters=count).to_dict("records"):
        if known := {key: row[f"{key}_p"] for key in ("grade", "stage") if pd.notna(row[f"{key}_p"])}:
            ours = ", ".join(f"{key} p = {p:.2g}" for key, p in known.items())
            claim = claim.tested(ours, (min(known.values()) < SIGNIFICANT) == related)
    yield claim


def _mostly_single(claim: Claim, shared: int, total: int) -> Claim:
    return (
        claim.tested(f"{shared:,} of {total:,} shared", shared < 0.1 * total, shared < 0.25 * total) if total else claim
    )


def _overlap(overlap: pd.DataFrame) -> Claim:
    note = "Under 10% define more than one; partly under 25%."
    claim = Claim("UCEC: the subtypes' genes overlap little", "very few shared", note)
    shared = overlap.loc[["," in members for members in overlap["members"]], "genes"]
    return _mostly_single(claim, shared.sum(), overlap["genes"].sum())


def _enrichment(enrichment: pd.DataFrame) -> Claim:
    note = "Under 10% are enriched in more than one; partly under 25%. It needs two subtypes with any."
    claim = Claim("UCEC: the subtypes' gene sets differ", "distinct", note)
    counts = enrichment["term"].value_counts()
    return _mostly_single(claim, (counts > 1).sum(), len(counts)) if enrichment["subtype"].nunique() > 1 else claim


def _burdens(burdens: pd.DataFrame) -> Claim:
    claim = Claim("UCEC: one subtype has more mutations", "yes", "Its median is twice that of any other.")
    medians = sorted(burdens["median_mutations"], reverse=True)
    ours = "medians " + ", ".join(f"{median:g}" for median in medians)
    return claim.tested(ours, medians[0] >= 2 * medians[1]) if medians else claim


def _patterns(patterns: pd.DataFrame) -> Claim:
    claim = Claim("UCEC: PTEN and PIK3CA are frequently mutated", "yes", "Each is among the genes of Fig 6.")
    if patterns.empty:
        return claim
    shares = patterns["gene"].value_counts() / patterns["patient"].nunique()
    genes = ("PTEN", "PIK3CA")
    ours = ", ".join(f"{gene} {shares[gene]:.0%}" for gene in genes if gene in shares) or "neither"
    return claim.tested(ours, *(gene in shares for gene in genes))
