"""The values in the paper's text, and ours beside them."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from mutbench.names import SIGNIFICANT
from mutbench.papers.claims import Claim, claims_table
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs


class Exclusivity(NamedTuple):
    """Whether carriers of a functional mutation have the pathway's term less often than other carriers."""

    fewer: bool
    text: str


BREAST = "BRCA"
CANCERS = (BREAST, "OV", "GBM")
PUBLISHED_PATIENTS = {BREAST: 516, "OV": 441}
VARIABLE_GENES = 2000
PUBLISHED_GENES = {(BREAST, "PIK3CA"): (123, 175), (BREAST, "TP53"): (107, 188), (BREAST, "TTN"): (3, 90)}
"""Functional mutations, and all."""
PUBLISHED_CLASSES = {(BREAST, "TP53"): {"Nonsense_Mutation": (0.16, 0.07), "Frame_Shift_Ins": (0.06, 0.01)}}
"""Shares of the functional mutations, and of the others."""
PUBLISHED_TERM_SHARES = {(BREAST, "TP53"): (6 / 107, 12 / 81)}
PUBLISHED_EXCLUSIVITY = {
    (BREAST, "TP53"): Exclusivity(True, "6 of 107 against 12 of 81, p < 0.03"),
    (BREAST, "MAP3K1"): Exclusivity(True, "p < 0.01"),
    ("GBM", "EGFR"): Exclusivity(True, "p < 0.08"),
    (BREAST, "PIK3CA"): Exclusivity(False, "p < 0.02"),
}
PUBLISHED_PAIRS = {("MAP3K1", "PIK3CA"): "p < 9.1e-22", ("CDH1", "PIK3CA"): "p < 3.7e-15"}
TOP_GENES = 10
ENOUGH_DATA = 0.9
LOOSEST_P = 0.12
"""The largest p-value that the paper offers as support."""
SIZE_RULE = f"At least {ENOUGH_DATA:.0%} of the paper's."
SHARE_RULE = "Within 10 points; partly within 20."
CONTRAST_RULE = f"In the paper's direction with p < {SIGNIFICANT}; partly with p < {LOOSEST_P}."


def published_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    counts, genes = inputs.table("counts"), inputs.table("genes")

    def breast(name: str) -> pd.DataFrame:
        return rows_where(inputs.table(name), cohort=BREAST)

    claims = [
        *_sizes(counts),
        *_shares(genes),
        _shared_genes(genes),
        _tree(breast("tree_groups")),
        _coverage(breast("calls"), breast("genes"), breast("counts")),
        *_classes(breast("variant_classes")),
        _terms(breast("terms")),
        *_exclusivity(inputs.table("exclusivity")),
        *_network(rows_where(inputs.table("cooccurrence"), panel=BREAST), BREAST in set(genes["cohort"])),
    ]
    return {"published": claims_table(claims)}


def _sizes(counts: pd.DataFrame) -> Iterator[Claim]:
    for row in counts[counts["cohort"].isin(CANCERS) & counts["skipped"].isna()].itertuples():
        claim, ours = f"{row.cohort}: patients with mutations and expression", f"{row.patients:,}"
        if size := PUBLISHED_PATIENTS.get(row.cohort):
            yield Claim(claim, str(size), SIZE_RULE).tested(ours, row.patients >= ENOUGH_DATA * size)
        else:
            yield Claim(claim, "not given", "", ours)
        yield Claim(
            f"{row.cohort}: genes behind the neighbourhoods", f"{VARIABLE_GENES:,} of a whole array", SIZE_RULE
        ).tested(f"{row.genes_used:,.0f} of {row.expression_genes:,}", row.genes_used >= ENOUGH_DATA * VARIABLE_GENES)
        note = (
            "More than in every shuffle, and twice their mean. With the patient left out: "
            f"{row.functional_left_out:,.0f} and {row.shuffled_left_out:,.0f}."
        )
        yield Claim(f"{row.cohort}: calls reflect expression", "assumed", note).tested(
            f"{row.functional:,.0f} calls; {row.shuffled:,.0f} with shuffled expression",
            row.functional > row.shuffled_most,
            row.functional > max(row.shuffled_most, 2 * row.shuffled),
        )


def _share(claim: Claim, published: float, part: int, whole: int) -> Claim:
    gap = abs(part / whole - published)
    return claim.tested(f"{part / whole:.0%} ({part} of {whole})", gap <= 0.1, gap <= 0.2)


def _shares(genes: pd.DataFrame) -> Iterator[Claim]:
    for (cohort, gene), (part, whole) in PUBLISHED_GENES.items():
        claim = Claim(f"{cohort}: functional share of {gene}", f"{part / whole:.0%} ({part} of {whole})", SHARE_RULE)
        for row in rows_where(genes, cohort=cohort, gene=gene).itertuples():
            claim = _share(claim, part / whole, row.functional, row.mutated)
        yield claim


def _shared_genes(genes: pd.DataFrame) -> Claim:
    note = "At most two of the first ten genes are shared, and TP53 is in all."
    claim = Claim("Top genes shared between the three cancers", "TP53 by all; NF1 by OV and GBM", note)
    if not set(CANCERS) <= set(genes["cohort"]):
        return claim
    top = genes[genes["cohort"].isin(CANCERS) & (genes["functional"] > 0)].groupby("cohort").head(TOP_GENES)
    shared = {gene: list(names) for gene, names in top.groupby("gene")["cohort"] if len(names) > 1}
    ours = "; ".join(f"{gene} by {' and '.join(names)}" for gene, names in shared.items()) or "none"
    return claim.tested(ours, len(shared) <= 2, len(shared.get("TP53", ())) == len(CANCERS))


def _tree(groups: pd.DataFrame) -> Claim:
    note = f"p < {SIGNIFICANT} after Bonferroni's correction for the groups."
    claim = Claim("BRCA: CDH1 mutations gather in one expression group", "22 of 120, p < 4.4e-8", note)
    if (groups := rows_where(groups, gene="CDH1")).empty:
        return claim
    best = groups.loc[groups["p"].idxmin()]
    ours = f"{best['mutated']} of {best['patients']}, p = {best['p']:.2g}"
    return claim.tested(ours, best["p"] * len(groups) < SIGNIFICANT)


def _coverage(calls: pd.DataFrame, genes: pd.DataFrame, counts: pd.DataFrame) -> Claim:
    note = f"{SHARE_RULE} Any mutation of those genes counts."
    claim = Claim("BRCA: patients mutated in the ten most functional genes", "79% (408 of 516)", note)
    if genes.empty:
        return claim
    covered = calls.loc[calls["gene"].isin(genes["gene"].head(TOP_GENES)), "patient"].nunique()
    return _share(claim, 408 / 516, covered, counts["patients"].item())


def _contrast(claim: Claim, rows: pd.DataFrame, fewer: bool) -> Claim:
    """`rows` has at most one row of `CONTRAST_COLUMNS`."""
    if rows.empty or rows["p"].isna().all():
        return claim
    row = next(rows.itertuples())
    difference = row.functional_with / row.functional - row.other_with / row.other
    agrees = difference < 0 if fewer else difference > 0
    ours = f"{row.functional_with} of {row.functional} against {row.other_with} of {row.other}, p = {row.p:.2g}"
    return claim.tested(ours, agrees and row.p < SIGNIFICANT, agrees and row.p < LOOSEST_P)


def _classes(classes: pd.DataFrame) -> Iterator[Claim]:
    for name, (functional, other) in PUBLISHED_CLASSES[BREAST, "TP53"].items():
        text = f"BRCA: functional TP53 mutations are more often {name}"
        claim = Claim(text, f"{functional:.0%} against {other:.0%}", CONTRAST_RULE)
        yield _contrast(claim, rows_where(classes, gene="TP53", variant_class=name), fewer=False)


def _terms(terms: pd.DataFrame) -> Claim:
    note = "90% of patients have it; partly 50%. Untested if none does: the term is the Gene Ontology's."
    claim = Claim("BRCA: the commonest term", "cell adhesion, 99.4% of patients", note)
    if terms.empty:
        return claim
    first = terms.iloc[0]
    ours = f"{first['name']}, {first['share']:.1%}; {first['shuffled_share']:.1%} with shuffled expression"
    for share in terms.loc[terms["name"].str.lower() == "cell adhesion", "share"]:
        return claim.tested(f"{ours}. Cell adhesion: {share:.1%}", share >= 0.9, share >= 0.5)
    return claim._replace(ours=ours)


def _exclusivity(exclusivity: pd.DataFrame) -> Iterator[Claim]:
    for (cohort, gene), (fewer, text) in PUBLISHED_EXCLUSIVITY.items():
        claim = f"{cohort}: functional {gene} carriers have its pathway's term {'less' if fewer else 'more'} often"
        rows = rows_where(exclusivity, cohort=cohort, gene=gene, measure="term")
        term = f" The term is {rows['name'].iloc[0]}." if len(rows) else ""
        yield _contrast(Claim(claim, text, CONTRAST_RULE + term), rows, fewer)


def _network(edges: pd.DataFrame, studied: bool) -> Iterator[Claim]:
    degrees = pd.concat([edges["first"], edges["second"]]).value_counts()
    tp53, pik3ca, map3k1 = (degrees.get(gene, 0) for gene in ("TP53", "PIK3CA", "MAP3K1"))
    note = "TP53 has more than the other two, and no gene has more."
    hub = Claim("BRCA: partners of TP53, PIK3CA and MAP3K1", "149, 7 and 5", note)
    ours = f"{tp53}, {pik3ca} and {map3k1}"
    yield hub.tested(ours, tp53 > max(pik3ca, map3k1), tp53 == degrees.max()) if studied else hub
    for (first, second), text in PUBLISHED_PAIRS.items():
        claim = Claim(f"BRCA: {first} and {second} co-occur", text, "The network has that edge.")
        pair = rows_where(edges, first=first, second=second)
        ours = f"{pair['shared'].item()} patients, p = {pair['p'].item():.2g}" if len(pair) else "no edge"
        yield claim.tested(ours, len(pair)) if studied else claim
