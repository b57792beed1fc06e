"""The rules that judge the functional-mutations paper's claims."""

from collections.abc import Iterator

import pandas as pd

from mutbench.names import SIGNIFICANT
from mutbench.papers.claims import Claim, claims_table
from mutbench.papers.functional import published as paper
from mutbench.papers.functional.published import BREAST, CANCERS
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

ENOUGH_DATA = 0.9
SIZE_RULE = f"At least {ENOUGH_DATA:.0%} of the paper's."
SHARE_RULE = "Within 10 points; partly within 20."
CONTRAST_RULE = f"In the paper's direction with p < {SIGNIFICANT}; partly with p < {paper.LOOSEST_P}."


def compare(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the table `published`: each of the paper's claims beside our result."""
    counts, genes = inputs.table("counts"), inputs.table("genes")
    claims = [
        *_sizes(counts),
        *_shares(genes),
        _shared_genes(genes),
        _tree(rows_where(inputs.table("tree_groups"), cohort=BREAST, gene=paper.TREE_GENE)),
        _coverage(*(rows_where(table, cohort=BREAST) for table in (inputs.table("calls"), genes, counts))),
        *_classes(inputs.table("variant_classes")),
        _terms(rows_where(inputs.table("terms"), cohort=BREAST)),
        *_exclusivity(inputs.table("exclusivity")),
        *_network(rows_where(inputs.table("cooccurrence"), panel=BREAST), BREAST in set(genes["cohort"])),
    ]
    return {"published": claims_table(claims)}


def _sizes(counts: pd.DataFrame) -> Iterator[Claim]:
    for row in counts[counts["cohort"].isin(CANCERS) & counts["skipped"].isna()].itertuples():
        text, ours = f"{row.cohort}: patients with mutations and expression", f"{row.patients:,}"
        if size := paper.PATIENTS.get(row.cohort):
            yield Claim(text, str(size), SIZE_RULE).tested(ours, row.patients >= ENOUGH_DATA * size)
        else:
            yield Claim(text, "not given", "", ours)
        genes, ours = paper.VARIABLE_GENES, f"{row.genes_used:,.0f} of {row.expression_genes:,}"
        claim = Claim(f"{row.cohort}: genes behind the neighbourhoods", f"{genes:,} of a whole array", SIZE_RULE)
        yield claim.tested(ours, row.genes_used >= ENOUGH_DATA * genes)
        left_out = f"With the patient left out: {row.functional_left_out:,.0f} and {row.shuffled_left_out:,.0f}."
        note = f"More than in every shuffle, and twice their mean. {left_out}"
        yield Claim(f"{row.cohort}: calls reflect expression", "assumed", note).tested(
            f"{row.functional:,.0f} calls; {row.shuffled:,.0f} with shuffled expression",
            row.functional > row.shuffled_most,
            row.functional > max(row.shuffled_most, 2 * row.shuffled),
        )


def _share(text: str, note: str, published: tuple[int, int], ours: tuple[int, int] | None) -> Claim:
    """Judge a share. Both are given as a part and a whole."""

    def written(part: int, whole: int) -> str:
        return f"{part / whole:.0%} ({part} of {whole})"

    claim = Claim(text, written(*published), note)
    if ours is None:
        return claim
    gap = abs(ours[0] / ours[1] - published[0] / published[1])
    return claim.tested(written(*ours), gap <= 0.1, gap <= 0.2)


def _shares(genes: pd.DataFrame) -> Iterator[Claim]:
    ours = {row.gene: (row.functional, row.mutated) for row in rows_where(genes, cohort=BREAST).itertuples()}
    for gene, (part, rest) in paper.CARRIERS[BREAST].items():
        yield _share(f"{BREAST}: functional share of {gene}", SHARE_RULE, (part, part + rest), ours.get(gene))


def _coverage(calls: pd.DataFrame, genes: pd.DataFrame, counts: pd.DataFrame) -> Claim:
    covered = calls.loc[calls["gene"].isin(genes["gene"].head(paper.TOP_GENES)), "patient"].nunique()
    text = f"{BREAST}: patients mutated in the ten most functional genes"
    published, ours = (paper.COVERED, paper.PATIENTS[BREAST]), (covered, counts["patients"].sum())
    return _share(text, f"{SHARE_RULE} Any mutation of those genes counts.", published, ours if len(genes) else None)


def _shared_genes(genes: pd.DataFrame) -> Claim:
    everywhere = next(iter(paper.SHARED_TOP_GENES))
    published = "; ".join(f"{gene} by {names}" for gene, names in paper.SHARED_TOP_GENES.items())
    note = f"At most two of the first ten genes are shared, and {everywhere} is in all."
    claim = Claim("Top genes shared between the three cancers", published, note)
    if not set(CANCERS) <= set(genes["cohort"]):
        return claim
    top = genes[genes["cohort"].isin(CANCERS) & (genes["functional"] > 0)].groupby("cohort").head(paper.TOP_GENES)
    shared = {gene: list(names) for gene, names in top.groupby("gene")["cohort"] if len(names) > 1}
    ours = "; ".join(f"{gene} by {' and '.join(names)}" for gene, names in shared.items()) or "none"
    return claim.tested(ours, len(shared) <= 2, len(shared.get(everywhere, ())) == len(CANCERS))


def _tree(groups: pd.DataFrame) -> Claim:
    note = f"p < {SIGNIFICANT} after Bonferroni's correction for the groups."
    claim = Claim(f"{BREAST}: {paper.TREE_GENE} mutations gather in one expression group", paper.TREE_GROUP, note)
    if groups.empty:
        return claim
    best = groups.loc[groups["p"].idxmin()]
    return claim.tested("{mutated} of {patients}, p = {p:.2g}".format(**best), best["p"] * len(groups) < SIGNIFICANT)


def _contrast(claim: Claim, rows: pd.DataFrame, direction: str) -> Claim:
    """Judge whether functional carriers have something `more` or `less` often, from at most one row of a contrast."""
    if rows.empty or rows["p"].isna().all():
        return claim
    row = next(rows.itertuples())
    difference = row.functional_with / row.functional - row.other_with / row.other
    agrees = difference > 0 if direction == "more" else difference < 0
    ours = f"{row.functional_with} of {row.functional} against {row.other_with} of {row.other}, p = {row.p:.2g}"
    return claim.tested(ours, agrees and row.p < SIGNIFICANT, agrees and row.p < paper.LOOSEST_P)


def _classes(classes: pd.DataFrame) -> Iterator[Claim]:
    for (cohort, gene), shares in paper.CLASSES.items():
        for name, (functional, other) in shares.items():
            text = f"{cohort}: functional {gene} mutations are more often {name}"
            claim = Claim(text, f"{functional:.0%} against {other:.0%}", CONTRAST_RULE)
            yield _contrast(claim, rows_where(classes, cohort=cohort, gene=gene, variant_class=name), "more")


def _terms(terms: pd.DataFrame) -> Claim:
    term = paper.COMMONEST_TERM
    note = "90% of patients have it; partly 50%. Untested if none does: the term is the Gene Ontology's."
    claim = Claim(f"{BREAST}: the commonest term", f"{term}, {paper.COMMONEST_SHARE:.1%} of patients", note)
    if terms.empty:
        return claim
    ours = "{name}, {share:.1%}; {shuffled_share:.1%} with shuffled expression".format(**terms.iloc[0])
    for share in terms.loc[terms["name"].str.lower() == term, "share"]:
        return claim.tested(f"{ours}. {term.capitalize()}: {share:.1%}", share >= 0.9, share >= 0.5)
    return claim._replace(ours=ours)


def _exclusivity(exclusivity: pd.DataFrame) -> Iterator[Claim]:
    for (cohort, gene), (direction, p) in paper.EXCLUSIVITY.items():
        text, published = f"{cohort}: functional {gene} carriers have its pathway's term {direction} often", f"p < {p}"
        if parts := paper.WITH_TERM.get((cohort, gene)):
            published = "{0} of {2} against {1} of {3}, ".format(*parts, *paper.CARRIERS[cohort][gene]) + published
        rows = rows_where(exclusivity, cohort=cohort, gene=gene, measure="term")
        term = f" The term is {rows['name'].iloc[0]}." if len(rows) else ""
        yield _contrast(Claim(text, published, CONTRAST_RULE + term), rows, direction)


def _network(edges: pd.DataFrame, studied: bool) -> Iterator[Claim]:
    degrees, three = pd.concat([edges["first"], edges["second"]]).value_counts(), "{}, {} and {}".format
    hub, *others = (degrees.get(gene, 0) for gene in paper.PARTNERS)
    note = f"{next(iter(paper.PARTNERS))} has more than the other two, and no gene has more."
    claim = Claim(f"{BREAST}: partners of {three(*paper.PARTNERS)}", three(*paper.PARTNERS.values()), note)
    yield claim.tested(three(hub, *others), hub > max(others), hub == degrees.max()) if studied else claim
    for (first, second), published in paper.PAIRS.items():
        claim = Claim(f"{BREAST}: {first} and {second} co-occur", published, "The network has that edge.")
        pair = rows_where(edges, first=first, second=second)
        ours = f"{pair['shared'].item()} patients, p = {pair['p'].item():.2g}" if len(pair) else "no edge"
        yield claim.tested(ours, len(pair)) if studied else claim
