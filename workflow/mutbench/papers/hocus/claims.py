"""The rules that judge the HOCUS paper's claims."""

from collections.abc import Iterator

import pandas as pd

from mutbench.names import DEFAULT, SIGNIFICANT
from mutbench.papers.claims import Claim, claims_table, is_near, size_claim
from mutbench.papers.hocus import published as paper
from mutbench.papers.hocus.analyses.solutions import BURDEN, HOCUS, PEARSON, RULE
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

BEST_RULE = f"It has the lowest hazard, and log-rank p < {SIGNIFICANT}."
PRAD_FEATURES = {
    "gleason_score": "Gleason",
    "pathologic_T_combined": "T stage",
    "number_of_lymphnodes_positive_by_he": "nodes",
}


def compare(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the table `published`: each of the paper's claims beside our result."""
    chosen, orders = rows_where(inputs.table("solutions"), chosen_by=RULE), inputs.table("orders")
    claims = [
        *(size_claim(inputs.table("cohorts"), name, sizes) for name, sizes in paper.SIZES.items()),
        *_gbm(inputs, rows_where(chosen, cohort="GBM", variant=DEFAULT)),
        _best_order(orders, "OV", "mutations"),
        _most_mutated(inputs, rows_where(chosen, cohort="OV", variant=DEFAULT), "OV, the rule's clusters"),
        _best_order(orders, "BLCA", "mutations", f", p = {paper.LOGRANK_P['BLCA', 'mutations']:.2g}"),
        *_blca(inputs),
        *_alignments(rows_where(inputs.table("alignments"), variant=DEFAULT)),
        _prad(inputs, rows_where(chosen, cohort="PRAD", layer="copy_number")),
        *_pooled(inputs.table("map_tests")),
        _best_order(orders, "GBM", "voxels", f", in {paper.IMAGED_PATIENTS} patients"),
        _overexpressed(inputs, rows_where(inputs.table("solutions"), cohort="GBM", layer="voxels")),
    ]
    return {"published": claims_table(claims)}


def _rows(inputs: AnalysisInputs, table: str, solution: pd.DataFrame) -> pd.DataFrame:
    """Return what a table says of the first of some rows of `solutions`, if there is one."""
    return rows_where(inputs.table(table), panel=solution["panel"].iloc[0]) if len(solution) else pd.DataFrame()


def _as_published(inputs: AnalysisInputs, name: str, order: int) -> tuple[pd.DataFrame, str]:
    """Return our solution at the paper's order and number of clusters, if there is one, and its description."""
    count = paper.CLUSTERS[name]
    solution = rows_where(inputs.table("solutions"), cohort=name, variant=DEFAULT, order=order, clusters=count)
    return solution, f"{name}, order {order}, {count} clusters"


def _gbm(inputs: AnalysisInputs, chosen: pd.DataFrame) -> Iterator[Claim]:
    count, size, elsewhere = paper.CLUSTERS["GBM"], paper.TP53_CLUSTER_SIZE, paper.TP53_ELSEWHERE
    claim = Claim("GBM: number of clusters", str(count), f"The rule, which sees no outcome, chooses {count}.")
    for row in chosen.itertuples():
        claim = claim.tested(f"{row.clusters}, at order {row.order}", row.clusters == count)
    solution, label = _as_published(inputs, "GBM", paper.GBM_ORDER)
    published = f"{size} patients, all with TP53; {paper.IN_TP53_CLUSTER}"
    note = "All of the cluster has TP53, it holds all IDH1 mutants, and its size is within 10%."
    mutant = Claim(f"{label}: a TP53 cluster holds the IDH1 mutants", published, note)
    note = f"One has none, and the other within 25% of {elsewhere}."
    others = Claim("GBM: TP53 mutants in the other two", f"0 and {elsewhere}", note)
    best = Claim("GBM: the TP53 cluster survives best", "yes", BEST_RULE)
    if len(genes := _rows(inputs, "genes", solution)) and {"TP53", "IDH1"} <= set(genes["gene"]):
        cluster = rows_where(genes, gene="IDH1").nlargest(1, "mutated")["subtype"].item()
        own = rows_where(genes, subtype=cluster).set_index("gene")
        patients, tp53 = own.loc["TP53", ["patients", "mutated"]]
        held = own[own.index.isin(["IDH1", "ATRX"])]
        shares = [f"{row.mutated} of {row.mutated + row.mutated_elsewhere} {row.Index}" for row in held.itertuples()]
        ours = "; ".join([f"{patients} patients, {tp53} with TP53", *shares])
        mutant = mutant.tested(ours, tp53 == patients, own["mutated_elsewhere"]["IDH1"] == 0, is_near(patients, size))
        fewer, more = sorted(genes.loc[(genes["gene"] == "TP53") & (genes["subtype"] != cluster), "mutated"])
        others = others.tested(f"{fewer} and {more}", fewer == 0, is_near(more, elsewhere, 0.25))
        best = _survives_best(best, inputs, solution, cluster)
    yield from (claim, mutant, others, best)


def _blca(inputs: AnalysisInputs) -> Iterator[Claim]:
    solution, label = _as_published(inputs, "BLCA", paper.BEST_ORDERS["BLCA", "mutations"])
    yield _most_mutated(inputs, solution, label)
    survival, three, two = paper.BLCA_FIVE_YEAR_SURVIVAL, "{:.2f}, {:.2f}, {:.2f}", "p = {:.2g} and {:.2g}"
    claim = Claim("BLCA: five-year survival of those clusters", three.format(*survival), "Each is within 0.1, by rank.")
    if len(prognosis := _rows(inputs, "prognosis", solution)) == len(survival):
        ours = prognosis["five_year_survival"].sort_values(ascending=False)
        claim = claim.tested(three.format(*ours), *((ours - survival).abs() <= 0.1))
    yield claim
    note = (
        f"Each has p < {SIGNIFICANT} in some cluster. The clusters come from these genes, so this only describes them."
    )
    claim = Claim("BLCA: TP53 and PIK3CA go with those clusters", two.format(*paper.BLCA_GENE_P.values()), note)
    if len(genes := _rows(inputs, "genes", solution)):
        ours = genes.groupby("gene")["p"].min().reindex(list(paper.BLCA_GENE_P))
        claim = claim.tested(two.format(*ours), *(ours < SIGNIFICANT))
    yield claim
    note = f"Thirds by count have log-rank p < {SIGNIFICANT}."
    claim = Claim("BLCA: mutation count alone separates survival too", f"p = {paper.BLCA_COUNT_P}", note)
    for row in _rows(inputs, "count_tests", solution).itertuples():
        ours = f"p = {row.p_of_thirds:.2g}; the clusters beyond count, p = {row.p_beyond_size:.2g}"
        claim = claim.tested(ours, row.p_of_thirds < SIGNIFICANT)
    yield claim


def _alignments(alignments: pd.DataFrame) -> Iterator[Claim]:
    note = f"Some order above 1 has p < {SIGNIFICANT} against shuffled times, and Pearson has not."
    for name in paper.SIZES:
        claim = Claim(f"{name}: a higher order aligns with co-survival, and Pearson does not", "yes", note)
        rows = rows_where(alignments, cohort=name).set_index("metric").dropna(subset="p")
        if len(higher := (p := rows["p"])[rows["with_order_below"].notna()]):
            ours = f"{higher.idxmin()}, p = {higher.min():.2g}; Pearson, p = {p[PEARSON]:.2g}"
            aligned = higher.min() < SIGNIFICANT
            claim = claim.tested(ours, aligned, aligned and p[PEARSON] >= SIGNIFICANT)
        yield claim


def _prad(inputs: AnalysisInputs, solution: pd.DataFrame) -> Claim:
    claim = Claim(
        "PRAD: one copy-number cluster is the most aggressive",
        "higher Gleason score, stage and number of invaded nodes",
        "Of the rule's clusters, that with the highest Gleason score is highest in each, with chi-square p < 0.05. "
        "It needs copy numbers of your own: those of copy_number_prad appear not to be its patients'.",
    )
    levels, tests = _rows(inputs, "clinical_levels", solution), _rows(inputs, "clinical_tests", solution)
    if tests.empty or not set(PRAD_FEATURES) <= set(tests["feature"]):
        return claim
    sums = levels.assign(total=levels["level_rank"] * levels["patients"]).groupby(["subtype", "feature"])
    highest, p = (sums["total"].sum() / sums["patients"].sum()).unstack().idxmax(), tests.set_index("feature")["p"]
    ours = "; ".join(f"{label}: cluster {highest[name]}, p = {p[name]:.2g}" for name, label in PRAD_FEATURES.items())
    every = rows_where(inputs.table("clinical_by_order"), cohort="PRAD", layer="copy_number", feature="gleason_score")
    ours += f". Gleason has p < {SIGNIFICANT} in {(every['p'] < SIGNIFICANT).sum()} of all {len(every)} clusterings"
    held = (highest[name] == highest["gleason_score"] and p[name] < SIGNIFICANT for name in PRAD_FEATURES)
    return claim.tested(ours, *held)


def _pooled(map_tests: pd.DataFrame) -> list[Claim]:
    note = "Adjusted mutual information is higher with those genes than with the cancer type."
    tissue = Claim("Pooled: clusters follow TP53 and PIK3CA, not tissue", f"yes, in {paper.POOLED}", note)
    note = "On the map, most of their ten nearest neighbours have both too."
    together = Claim("Pooled: tumours with both mutations group together", "yes", note)
    note = f"One-sided Mann-Whitney p < {SIGNIFICANT}, not adjusted for cancer type."
    later = Claim("Pooled: those tumours are at later stages", "yes", note)
    for _, row in map_tests.iterrows():
        if row["cohorts"] > 1 and {row["first"], row["second"]} == {"TP53", "PIK3CA"}:
            ours = "{ami_with_genes:.2f} against {ami_with_cohort:.2f}, in {patients:,} patients of {cohorts} types"
            tissue = tissue.tested(ours.format(**row), row["ami_with_genes"] > row["ami_with_cohort"])
            ours = "{neighbours_with_both:.0%} of the neighbours of {with_both} tumours"
            together = together.tested(ours.format(**row), row["neighbours_with_both"] > 0.5)
            if pd.notna(row["stage_p"]):
                ours = "mean stage {mean_stage_with_both:.2f} against {mean_stage_otherwise:.2f}, p = {stage_p:.2g}"
                later = later.tested(ours.format(**row), row["stage_p"] < SIGNIFICANT)
    return [tissue, together, later]


def _overexpressed(inputs: AnalysisInputs, solution: pd.DataFrame) -> Claim:
    note = "Each is higher, and selected for the subnetwork. It needs tumour masks."
    claim = Claim("GBM images: genes higher in the poorest cluster", ", ".join(paper.OVEREXPRESSED), note)
    if (genes := _rows(inputs, "differential", solution)).empty:
        return claim
    higher = set(genes["gene"][genes["selected"] & (genes["statistic"] > 0)]).intersection(paper.OVEREXPRESSED)
    return claim.tested(", ".join(sorted(higher)) or "none", *(gene in higher for gene in paper.OVEREXPRESSED))


def _best_order(orders: pd.DataFrame, name: str, layer: str, detail: str = "") -> Claim:
    order, data = paper.BEST_ORDERS[name, layer], f"{name} images" if layer == "voxels" else name
    note = "It has the smallest log-rank p over all numbers of clusters. Being picked, that p is too small."
    claim = Claim(f"{data}: the order that best separates survival", f"order {order}{detail}", note)
    rows = rows_where(orders, cohort=name, layer=layer).dropna(subset="p")
    if (own := rows_where(rows, method=HOCUS)).empty:
        return claim
    best = own.loc[own["p"].idxmin()]
    rivals = rows[rows["method"] != HOCUS].groupby("method")["p"].min().rename({PEARSON: "Pearson", BURDEN: "count"})
    ours = [f"order {best['order']:.0f}, {best['clusters']} clusters, p = {best['p']:.2g}"]
    ours += [f"{rival}, p = {p:.2g}" for rival, p in rivals.items()]
    return claim.tested("; ".join(ours), best["order"] == order)


def _most_mutated(inputs: AnalysisInputs, solution: pd.DataFrame, label: str) -> Claim:
    claim = Claim(f"{label}: the most mutated survives best", "yes", BEST_RULE)
    if (counts := _rows(inputs, "counts", solution)).empty:
        return claim
    return _survives_best(claim, inputs, solution, counts.groupby("subtype")["size"].median().idxmax())


def _survives_best(claim: Claim, inputs: AnalysisInputs, solution: pd.DataFrame, cluster: str) -> Claim:
    if cluster not in (clusters := list(_rows(inputs, "prognosis", solution)["subtype"])):
        return claim
    place, p = clusters.index(cluster) + 1, solution["p"].iloc[0]
    return claim.tested(f"place {place} of {len(clusters)}, p = {p:.2g}", place == 1, place == 1 and p < SIGNIFICANT)
