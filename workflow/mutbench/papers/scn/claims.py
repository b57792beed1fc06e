"""The paper's claims, each with our result and the rule that judges it."""

from collections.abc import Iterator

import pandas as pd

from mutbench.names import DEFAULT, SIGNIFICANT, SOLUTION
from mutbench.papers.claims import Claim, claims_table, is_near
from mutbench.papers.scn.published import CLUSTERS, DESCRIBED, FREQUENT_GENES, LOGRANK_P, NBS, OWN, SIZE_NAMES, SIZES
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

OWN_METHOD = {"representation": "scn", "variant": DEFAULT, "network": OWN[0], "clusterer": OWN[1]}


def published_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Set each claim beside our result."""
    sizes, tests = inputs.table("sizes"), inputs.table("tests")
    claims = [claim for name in SIZES for claim in _sizes(name, rows_where(sizes, cohort=name))]
    for name in LOGRANK_P:
        own = rows_where(tests, cohort=name)
        claims += [*_survival(name, own), *_own_method(name, rows_where(own, **OWN_METHOD))]
    shown = {"cohort": DESCRIBED, "clusters": CLUSTERS[DESCRIBED], **OWN_METHOD}
    burdens = rows_where(inputs.table("burdens"), **shown)
    claims += [
        _overlap(inputs.table("defining_genes").merge(burdens[SOLUTION].drop_duplicates())),
        _enrichment(rows_where(inputs.table("enrichment"), **shown)),
        _burdens(burdens),
        _patterns(rows_where(inputs.table("patterns"), **shown)),
    ]
    return {"published": claims_table(claims)}


def _sizes(name: str, rows: pd.DataFrame) -> Iterator[Claim]:
    published, shape = pd.Series(SIZES[name], SIZE_NAMES), "{:,.0f} by {:,.0f}"
    for layer, theirs in ("mutations", published.iloc[:2]), ("expression", published.iloc[2:]):
        claim = Claim(f"{name}: {layer}, samples by genes", shape.format(*theirs), "Each count is within 10%.")
        for ours in rows[theirs.index].dropna().to_numpy():
            claim = claim.tested(shape.format(*ours), *map(is_near, ours, theirs))
        yield claim


def _survival(name: str, tests: pd.DataFrame) -> Iterator[Claim]:
    matched = tests.dropna(subset=["published_p", "logrank_p"])
    ours = {(row.network.lower(), row.clusterer): row.logrank_p for row in matched.itertuples()}
    for method, p in LOGRANK_P[name].items():
        text = f"{name}, {CLUSTERS[name]} subtypes: {' with '.join(method)}"
        claim = Claim(text, f"p = {p:.2g}", "On the same side of 0.05.")
        if method in ours:
            claim = claim.tested(f"p = {ours[method]:.2g}", (ours[method] < SIGNIFICANT) == (p < SIGNIFICANT))
        yield claim

    def compared(values: dict[tuple[str, str], float]) -> str:
        return f"p = {values[OWN]:.2g} against " + " and ".join(f"{values[method]:.2g}" for method in NBS)

    note = "Its p-value is under 0.05, and under that of netnmf on STRING, and on HumanNet."
    claim = Claim(f"{name}: the paper's method beats NBS", compared(LOGRANK_P[name]), note)
    if {OWN, *NBS} <= ours.keys():
        claim = claim.tested(compared(ours), *(ours[OWN] < min(SIGNIFICANT, ours[method]) for method in NBS))
    yield claim


def _own_method(name: str, tests: pd.DataFrame) -> Iterator[Claim]:
    count = CLUSTERS[name]
    note = "Under 0.05 after Bonferroni's correction for the numbers tried; partly without it."
    claim = Claim(f"{name}: its most significant subtypes", f"{count}, p = {LOGRANK_P[name][OWN]:.2g}", note)
    sound = rows_where(tests, degenerate=False).dropna(subset="logrank_p")
    for best in sound.sort_values("logrank_p").head(1).itertuples():
        p = best.logrank_p
        claim = claim.tested(f"{best.clusters}, p = {p:.2g}", p < SIGNIFICANT, p * len(sound) < SIGNIFICANT)
    yield claim

    related = name == DESCRIBED
    rule = "Either p-value is under 0.05." if related else "No p-value is under 0.05."
    claim = Claim(f"{name}: its {count} subtypes go with grade or stage", "yes" if related else "no", rule)
    for row in rows_where(tests, clusters=count).to_dict("records"):
        if known := {key: row[f"{key}_p"] for key in ("grade", "stage") if pd.notna(row[f"{key}_p"])}:
            ours = ", ".join(f"{key} p = {p:.2g}" for key, p in known.items())
            claim = claim.tested(ours, (min(known.values()) < SIGNIFICANT) == related)
    yield claim


def _rarely_shared(claim: Claim, names: pd.Series) -> Claim:
    """`names` has a gene or gene set once for each subtype that has it."""
    shared, total = (names.value_counts() > 1).sum(), names.nunique()
    ours = f"{shared:,} of {total:,} shared"
    return claim.tested(ours, shared < 0.1 * total, shared < 0.25 * total) if total else claim


def _overlap(genes: pd.DataFrame) -> Claim:
    note = "Under 10% define more than one; partly under 25%."
    return _rarely_shared(
        Claim(f"{DESCRIBED}: the subtypes' genes overlap little", "very few shared", note), genes["gene"]
    )


def _enrichment(enrichment: pd.DataFrame) -> Claim:
    note = "Under 10% are enriched in more than one; partly under 25%. It needs two subtypes with any."
    claim = Claim(f"{DESCRIBED}: the subtypes' gene sets differ", "distinct", note)
    return _rarely_shared(claim, enrichment["term"]) if enrichment["subtype"].nunique() > 1 else claim


def _burdens(burdens: pd.DataFrame) -> Claim:
    claim = Claim(f"{DESCRIBED}: one subtype has more mutations", "yes", "Its median is twice that of any other.")
    medians = sorted(burdens["median_mutations"], reverse=True)
    ours = "medians " + ", ".join(f"{median:g}" for median in medians)
    return claim.tested(ours, medians[0] >= 2 * medians[1]) if medians else claim


def _patterns(patterns: pd.DataFrame) -> Claim:
    text = f"{DESCRIBED}: {' and '.join(FREQUENT_GENES)} are frequently mutated"
    claim = Claim(text, "yes", "Each is among the genes of Fig 6.")
    shares = patterns["gene"].value_counts() / patterns["patient"].nunique()
    ours = ", ".join(f"{gene} {shares[gene]:.0%}" for gene in FREQUENT_GENES if gene in shares) or "neither"
    return claim.tested(ours, *(gene in shares for gene in FREQUENT_GENES)) if len(patterns) else claim
