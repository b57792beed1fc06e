"""The HOCUS paper's results beside ours."""

from collections.abc import Iterator
from functools import cache

import pandas as pd

from mutbench.names import DEFAULT, SIGNIFICANT
from mutbench.papers.claims import Claim, claims_table, is_near, size_claim
from mutbench.papers.hocus.analyses.series import BURDEN, HOCUS, PEARSON, RULE
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

SIZES = {
    "GBM": {"patients": 283, "genes": 7874, "mutations": 14910},
    "OV": {"patients": 316, "genes": 8258, "mutations": 14810},
    "BLCA": {"patients": 394, "genes": 15553, "mutations": 84048},
}
GBM = {"cohort": "GBM", "variant": DEFAULT, "order": 3, "clusters": 3}
BLCA = {"cohort": "BLCA", "variant": DEFAULT, "order": 2, "clusters": 3}
OVEREXPRESSED = ["AKT1", "IGF1", "MAPK1", "MAPK8", "PLK1"]


def compare(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    results = Results(inputs)
    claims = [size_claim(inputs.table("cohorts"), name, sizes) for name, sizes in SIZES.items()]
    for part in _gbm, _ov, _blca, _alignments, _prad, _pooled, _images:
        claims += part(results)
    return {"published": claims_table(claims)}


class Results:
    def __init__(self, inputs: AnalysisInputs):
        self.table = cache(inputs.table)

    def rows(self, table: str, **where: object) -> pd.DataFrame:
        return rows_where(self.table(table), **where)

    def of_solution(self, table: str, **where: object) -> pd.DataFrame:
        """The rows of a table for the first solution with these values, if there is one."""
        solutions = self.rows("solutions", **where)
        return self.rows(table, panel=solutions["panel"].iloc[0]) if len(solutions) else pd.DataFrame()


def _gbm(results: Results) -> Iterator[Claim]:
    claim = Claim("GBM: number of clusters", "3", "The rule, which sees no outcome, chooses 3.")
    for _, row in results.rows("solutions", cohort="GBM", variant=DEFAULT, chosen_by=RULE).iterrows():
        claim = claim.tested(f"{row['clusters']}, at order {row['order']}", row["clusters"] == 3)
    yield claim
    mutant = Claim(
        "GBM, order 3, 3 clusters: a TP53 cluster holds the IDH1 mutants",
        "65 patients, all with TP53; 14 of 14 IDH1; 11 of 16 ATRX",
        "All of the cluster has TP53, it holds all IDH1 mutants, and its size is within 10%.",
    )
    others = Claim("GBM: TP53 mutants in the other two", "0 and 14", "One has none, and the other within 25% of 14.")
    best = Claim("GBM: the TP53 cluster survives best", "yes", "It has the lowest hazard, and log-rank p < 0.05.")
    genes = results.of_solution("genes", **GBM)
    if len(genes) and {"TP53", "IDH1"} <= set(genes["gene"]):
        cluster = rows_where(genes, gene="IDH1").nlargest(1, "mutated")["subtype"].item()
        own = rows_where(genes, subtype=cluster).set_index("gene")
        size, tp53 = own.loc["TP53", ["patients", "mutated"]]
        held = own[own.index.isin(["IDH1", "ATRX"])]
        shares = [f"{row.mutated} of {row.mutated + row.mutated_elsewhere} {row.Index}" for row in held.itertuples()]
        ours = "; ".join([f"{size} patients, {tp53} with TP53", *shares])
        mutant = mutant.tested(ours, tp53 == size, own["mutated_elsewhere"]["IDH1"] == 0, is_near(size, 65))
        fewer, more = sorted(genes.loc[(genes["gene"] == "TP53") & (genes["subtype"] != cluster), "mutated"])
        others = others.tested(f"{fewer} and {more}", fewer == 0, is_near(more, 14, 0.25))
        best = _survives_best(best, results, cluster, **GBM)
    yield from (mutant, others, best)


def _ov(results: Results) -> Iterator[Claim]:
    yield _best_order(results, "OV", "mutations", 1, "")
    yield _most_mutated(results, "OV, the rule's clusters", cohort="OV", variant=DEFAULT, chosen_by=RULE)


def _blca(results: Results) -> Iterator[Claim]:
    yield _best_order(results, "BLCA", "mutations", 2, ", p = 1.6e-05")
    yield _most_mutated(results, "BLCA, order 2, 3 clusters", **BLCA)
    claim = Claim("BLCA: five-year survival of those clusters", "0.56, 0.33, 0.25", "Each is within 0.1, by rank.")
    if len(prognosis := results.of_solution("prognosis", **BLCA)) == 3:
        ours = prognosis["five_year_survival"].sort_values(ascending=False)
        claim = claim.tested(", ".join(map("{:.2f}".format, ours)), *((ours - [0.56, 0.33, 0.25]).abs() <= 0.1))
    yield claim
    claim = Claim(
        "BLCA: TP53 and PIK3CA go with those clusters",
        "p = 3.9e-08 and 0.00036",
        "Each has p < 0.05 in some cluster. The clusters come from these genes, so this only describes them.",
    )
    if len(genes := results.of_solution("genes", **BLCA)):
        ours = genes.groupby("gene")["p"].min().reindex(["TP53", "PIK3CA"])
        claim = claim.tested("p = {:.2g} and {:.2g}".format(*ours), *(ours < SIGNIFICANT))
    yield claim
    claim = Claim(
        "BLCA: mutation count alone separates survival too", "p = 4.7e-05", "Thirds by count have log-rank p < 0.05."
    )
    for _, row in results.of_solution("count_tests", **BLCA).iterrows():
        ours = f"p = {row['p_of_thirds']:.2g}; the clusters beyond count, p = {row['p_beyond_size']:.2g}"
        claim = claim.tested(ours, row["p_of_thirds"] < SIGNIFICANT)
    yield claim


def _alignments(results: Results) -> Iterator[Claim]:
    for name in SIZES:
        claim = Claim(
            f"{name}: a higher order aligns with co-survival, and Pearson does not",
            "yes",
            "Some order above 1 has p < 0.05 against shuffled times, and Pearson has not.",
        )
        rows = results.rows("alignments", cohort=name, variant=DEFAULT)
        if len(rows) and (p := rows.set_index("metric")["p"].dropna()).index.difference([PEARSON, "order 1"]).size:
            higher = p.drop([PEARSON, "order 1"], errors="ignore")
            ours = f"{higher.idxmin()}, p = {higher.min():.2g}; Pearson, p = {p[PEARSON]:.2g}"
            aligned = higher.min() < SIGNIFICANT
            claim = claim.tested(ours, aligned, aligned and p[PEARSON] >= SIGNIFICANT)
        yield claim


def _prad(results: Results) -> Iterator[Claim]:
    claim = Claim(
        "PRAD: one copy-number cluster is the most aggressive",
        "higher Gleason score, stage and number of invaded nodes",
        "Of the rule's clusters, that with the highest Gleason score is highest in each, with chi-square p < 0.05. "
        "The values in the catalogued copy_number_prad appear not to be those of its patients: with that file, "
        "this row says nothing about the paper.",
    )
    where = {"cohort": "PRAD", "layer": "copy_number", "chosen_by": RULE}
    levels, tests = (results.of_solution(table, **where) for table in ("clinical_levels", "clinical_tests"))
    features = {
        "gleason_score": "Gleason",
        "pathologic_T_combined": "T stage",
        "number_of_lymphnodes_positive_by_he": "nodes",
    }
    if len(tests) and set(features) <= set(tests["feature"]):
        sums = levels.assign(total=levels["level_rank"] * levels["patients"]).groupby(["subtype", "feature"])
        highest = (sums["total"].sum() / sums["patients"].sum()).unstack().idxmax()
        p = tests.set_index("feature")["p"]
        ours = "; ".join(f"{label}: cluster {highest[name]}, p = {p[name]:.2g}" for name, label in features.items())
        everywhere = results.rows("clinical_by_order", cohort="PRAD", layer="copy_number", feature="gleason_score")["p"]
        ours += f". Gleason has p < 0.05 in {(everywhere < SIGNIFICANT).sum()} of all {len(everywhere)} clusterings"
        claim = claim.tested(
            ours, *(highest[name] == highest["gleason_score"] and p[name] < SIGNIFICANT for name in features)
        )
    yield claim


def _pooled(results: Results) -> Iterator[Claim]:
    tissue = Claim(
        "Pooled: clusters follow TP53 and PIK3CA, not tissue",
        "yes, in 3,394 patients of 12 types on 313 driver genes",
        "Adjusted mutual information is higher with those genes than with the cancer type.",
    )
    together = Claim(
        "Pooled: tumours with both mutations group together",
        "yes",
        "On the map, most of their ten nearest neighbours have both too.",
    )
    later = Claim(
        "Pooled: those tumours are at later stages",
        "yes",
        "One-sided Mann-Whitney p < 0.05, not adjusted for cancer type.",
    )
    for _, row in results.table("map_tests").iterrows():
        if row["cohorts"] > 1 and {row["first"], row["second"]} == {"TP53", "PIK3CA"}:
            ours = "{ami_with_genes:.2f} against {ami_with_cohort:.2f}, in {patients:,} patients of {cohorts} types"
            tissue = tissue.tested(ours.format(**row), row["ami_with_genes"] > row["ami_with_cohort"])
            ours = "{neighbours_with_both:.0%} of the neighbours of {with_both} tumours"
            together = together.tested(ours.format(**row), row["neighbours_with_both"] > 0.5)
            if pd.notna(row["stage_p"]):
                ours = "mean stage {mean_stage_with_both:.2f} against {mean_stage_otherwise:.2f}, p = {stage_p:.2g}"
                later = later.tested(ours.format(**row), row["stage_p"] < SIGNIFICANT)
    yield from (tissue, together, later)


def _images(results: Results) -> Iterator[Claim]:
    yield _best_order(results, "GBM", "voxels", 3, ", in 184 patients")
    claim = Claim(
        "GBM images: genes higher in the poorest cluster",
        ", ".join(OVEREXPRESSED),
        "Each is higher, and selected for the subnetwork. It needs tumour masks.",
    )
    if len(genes := results.of_solution("differential", cohort="GBM", layer="voxels")):
        higher = set(genes["gene"][genes["selected"] & (genes["statistic"] > 0)]).intersection(OVEREXPRESSED)
        claim = claim.tested(", ".join(sorted(higher)) or "none", *(gene in higher for gene in OVEREXPRESSED))
    yield claim


def _best_order(results: Results, name: str, layer: str, order: int, more: str) -> Claim:
    claim = Claim(
        f"{name}{' images' * (layer == 'voxels')}: the order that best separates survival",
        f"order {order}{more}",
        "It has the smallest log-rank p over all numbers of clusters. Being picked, that p is too small.",
    )
    rows = results.rows("orders", cohort=name, layer=layer).dropna(subset="p")
    if (own := rows_where(rows, method=HOCUS)).empty:
        return claim
    best = own.loc[own["p"].idxmin()]
    rivals = rows[rows["method"] != HOCUS].groupby("method")["p"].min().rename({PEARSON: "Pearson", BURDEN: "count"})
    ours = [f"order {best['order']:.0f}, {best['clusters']} clusters, p = {best['p']:.2g}"]
    ours += [f"{rival}, p = {p:.2g}" for rival, p in rivals.items()]
    return claim.tested("; ".join(ours), best["order"] == order)


def _most_mutated(results: Results, label: str, **where: object) -> Claim:
    claim = Claim(f"{label}: the most mutated survives best", "yes", "It has the lowest hazard, and log-rank p < 0.05.")
    if (counts := results.of_solution("counts", **where)).empty:
        return claim
    return _survives_best(claim, results, counts.groupby("subtype")["size"].median().idxmax(), **where)


def _survives_best(claim: Claim, results: Results, cluster: str, **where: object) -> Claim:
    ranked = results.of_solution("prognosis", **where)
    if ranked.empty or cluster not in (clusters := list(ranked["subtype"])):
        return claim
    place, p = clusters.index(cluster) + 1, results.rows("solutions", **where)["p"].iloc[0]
    return claim.tested(f"place {place} of {len(clusters)}, p = {p:.2g}", place == 1, place == 1 and p < SIGNIFICANT)
