"""The paper's main claims, each judged by a rule in the cohorts that it names."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, TypeAlias

import pandas as pd

from mutbench.names import NONE, SIGNIFICANT
from mutbench.overview.verdicts.contenders import CHANCE
from mutbench.papers.claims import Claim, claims_table, is_near
from mutbench.papers.netnorm import published as paper
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

Finding: TypeAlias = tuple[str, bool] | None
"""What we measured and whether the claim holds; None if the study did not run what it needs."""
Rule: TypeAlias = tuple[str, Callable[[pd.DataFrame], Finding]]
"""A rule in words, and the function that applies it to one cohort's rows."""


class Check(NamedTuple):
    """A claim, judged by `rule` on the rows of `table` for each of `cohorts`, and for `representation` if given."""

    text: str
    published: str
    cohorts: Collection[str]
    table: str
    rule: Rule
    representation: str | None = None


def _differences(pairs: list[tuple[str, str]], expect: str) -> Rule:
    """`expect` is `better` (every first beats its second), `not better` (none does) or `same`."""

    def judge(tests: pd.DataFrame) -> Finding:
        rows = tests.set_index(["first", "second"]).reindex(pairs)
        if rows["p"].isna().any():
            return None
        differs = rows["p"] < SIGNIFICANT
        better = differs & (rows["difference"] > 0)
        held = {"better": better.all(), "not better": not better.any(), "same": not differs.any()}[expect]
        return ", ".join(f"{row.difference:+.3f} (p = {row.p:.2g})" for row in rows.itertuples()), held

    needed = {"better": "each is positive", "not better": "none is positive", "same": "none differs from 0"}[expect]
    listed = ", ".join(f"{first} less {second}" for first, second in pairs)
    return f"Mean differences in concordance ({listed}); {needed} at signed-rank p < 0.05.", judge


def _prognostic(expected: bool) -> Rule:
    def judge(clustering: pd.DataFrame) -> Finding:
        real = rows_where(clustering, randomisation=NONE)
        if real["logrank_p"].isna().all():
            return None
        least = real.loc[~real["degenerate"], "logrank_p"].min()
        return "all degenerate" if pd.isna(least) else f"p = {least:.2g}", (least <= SIGNIFICANT) == expected

    side = "at most" if expected else "above"
    return f"The least log-rank p over non-degenerate numbers of subtypes is {side} 0.05, unadjusted.", judge


def _counted(flags: pd.Series, share: float) -> Finding:
    """Holds if more than `share` of the flags are true, or all of them."""
    return (f"{flags.sum()} of {len(flags)}", flags.mean() > share or flags.all()) if len(flags) else None


def _cohort_size(sizes: pd.DataFrame) -> Finding:
    row = sizes.iloc[0]
    same = is_near(row["with_survival"], row["published_patients"]) and is_near(row["events"], row["published_events"])
    return f"{row['with_survival']}/{row['events']}", same


def _high_median(scores: pd.DataFrame) -> Finding:
    median = scores["c_index"].median()
    return f"{median:.3f}", median > paper.HIGH_CONCORDANCE


def _first_network_best(scores: pd.DataFrame) -> Finding:
    if scores["network"].nunique() < 2:
        return None
    medians = scores.groupby("condition")["c_index"].median()
    return f"{medians.idxmax()} {medians.max():.3f}", medians.idxmax() == f"{scores['network'].iloc[0]}/netnorm"


def _best_gene_leads(genes: pd.DataFrame) -> Finding:
    gene, folds, of_folds = genes.iloc[0][["gene", "folds", "of_folds"]]
    return f"{gene} ({folds} of {of_folds})", gene == paper.BEST_GENE and 2 * folds > of_folds


def _has_proxy_genes(models: pd.DataFrame) -> Finding:
    row = models.iloc[0]
    return f"{row['proxy_genes']} of {row['genes']}", row["proxy_genes"] > 0


def _beyond_clinical(tests: pd.DataFrame) -> Finding:
    p = rows_where(tests, clusters=paper.BEYOND_SUBTYPES)["p"].dropna()
    return (f"p = {p.iloc[0]:.2g}", p.iloc[0] <= SIGNIFICANT) if len(p) else None


def _above_draws(clustering: pd.DataFrame) -> Finding:
    rows = clustering[(clustering["draws"] > 0) & clustering["logrank_p"].notna()]
    if rows.empty:
        return None
    best = rows.sort_values(["degenerate", "logrank_p"]).iloc[0]
    text = "above {draws_below:.0f} of {draws:.0f} ({clusters} subtypes, p = {logrank_p:.2g})".format(**best)
    return text, best["logrank_p"] <= SIGNIFICANT and best["draws_below"] >= paper.SHARE_OF_DRAWS * best["draws"]


def _similar_subtypes(confusion: pd.DataFrame) -> Finding:
    ari = confusion["ari"].iloc[0]
    return f"{ari:.2f}", ari >= 0.5


def _listed(values: Mapping[str, object]) -> str:
    """Each cohort with its value, as in `A 1; B 2`."""
    return "; ".join(f"{cohort} {value}" for cohort, value in values.items())


ALL, BEST_TWO = paper.COHORTS, paper.MEDIAN_CONCORDANCE["netnorm"]
RAW, NSQN, CLINICAL, BOTH = (paper.MEDIAN_CONCORDANCE[name] for name in ("raw", "nsqn", "clinical", "netnorm.averaged"))
SIZES = {name: f"{patients}/{deaths}" for name, (patients, deaths) in paper.COHORTS.items()}
GAINS = {name: f"{median - RAW[name]:+.2f}, {median - NSQN[name]:+.2f}" for name, median in BEST_TWO.items()}
AVERAGED = {name: f"{CLINICAL[name]:.2f} to {BOTH[name]:.2f} (p = {p})" for name, p in paper.AVERAGED_P.items()}
PROXIES = {name: f"{proxies} of {genes}" for name, (genes, proxies, _) in paper.FREQUENT_GENES.items()}
BEYOND_COUNT = {name: f"{beyond} of {proxies}" for name, (_, proxies, beyond) in paper.FREQUENT_GENES.items()}
EXAMPLE = paper.EXAMPLE_COHORT
NSQN_DRAWS = {paper.NSQN_NEEDS_NETWORK: paper.DRAWS_BEATEN["nsqn"][paper.NSQN_NEEDS_NETWORK]}
OVER_CHANCE = [(name, CHANCE) for name in paper.MAIN]
MOST_DRAWS: Rule = (
    "It beats more than half of the shuffled networks, at a false discovery rate of 5%.",
    lambda tests: _counted(rows_where(tests, randomisation="labels")["beaten"], 0.5),
)
CHECKS = [
    Check("Cohort sizes (patients/deaths)", _listed(SIZES), ALL, "cohort_sizes",
          ("Patients with survival and deaths are both within 10%.", _cohort_size)),
    Check(f"NetNorM's median concordance exceeds {paper.HIGH_CONCORDANCE} (Fig 2)", _listed(BEST_TWO), BEST_TWO,
          "concordance", (f"The median over folds is above {paper.HIGH_CONCORDANCE}.", _high_median), "netnorm"),
    Check("NetNorM beats raw and NSQN (Fig 2)", f"In medians: {_listed(GAINS)}", BEST_TWO,
          "concordance_tests", _differences([("netnorm", "raw"), ("netnorm", "nsqn")], "better")),
    Check("All three representations beat chance (Fig 2)", f"Significant, but below {paper.LOW_CONCORDANCE}",
          paper.BARELY_PREDICTED, "concordance_tests", _differences(OVER_CHANCE, "better")),
    Check("No representation beats chance (Fig 2)", "None significant", paper.UNPREDICTED, "concordance_tests",
          _differences(OVER_CHANCE, "not better")),
    Check("Silent calls do not help (S1)", "No gain in any cohort", ALL, "silent_tests",
          _differences([(f"{name}.with_silent", name) for name in paper.MAIN], "not better")),
    Check("NetNorM with Pathway Commons is the best of all (S2)", _listed(BEST_TWO), BEST_TWO, "by_network",
          ("NetNorM with the study's first network has the highest median.", _first_network_best)),
    Check(f"{paper.BEST_GENE} is the best single gene (Table S1)",
          "HNSC {HNSC} folds; BRCA {BRCA}".format(**paper.BEST_GENE_FOLDS), paper.BEST_GENE_FOLDS, "best_genes",
          (f"More than half of the folds choose {paper.BEST_GENE}.", _best_gene_leads)),
    Check("The raw model beats the best single gene (S3)", "Significant", [EXAMPLE], "single_gene_tests",
          _differences([("raw", "raw.best_gene")], "better")),
    Check("NetNorM needs the real network (Fig 3)", _listed(paper.DRAWS_BEATEN["netnorm"]), BEST_TWO,
          "random_survival_tests", MOST_DRAWS, "netnorm"),
    Check("NSQN needs the real network (Fig 3)", _listed(NSQN_DRAWS), NSQN_DRAWS,
          "random_survival_tests", MOST_DRAWS, "nsqn"),
    Check("Some frequently selected genes are proxy genes (Fig 4)", _listed(PROXIES),
          BEST_TWO, "gene_models", ("There is at least one.", _has_proxy_genes)),
    Check("Proxy genes carry more than the mutation count", _listed(BEYOND_COUNT), BEST_TWO, "proxy_genes",
          ("At least one has p at most 0.05 both by log-rank and against its null. They were chosen on the outcome, "
           "so this is descriptive.",
           lambda genes: _counted((genes["logrank_p"] <= SIGNIFICANT) & (genes["null_p"] <= SIGNIFICANT), 0))),
    Check("NetNorM gains in the less mutated half (Fig 5a)", "Most of its gain", [EXAMPLE], "burden_halves_tests",
          _differences([("netnorm.fewer", "raw.fewer")], "better")),
    Check("The count does not help the raw model (S4)", "No gain in any cohort", ALL, "count_features_tests",
          _differences([("raw.with_count", "raw")], "not better")),
    Check("The proxies feature helps the raw model (S4)", "Significant", paper.PROXIES_HELP, "count_features_tests",
          _differences([("raw.with_proxies", "raw")], "better")),
    Check("NetNorM adds to clinical data (Fig 6)", _listed(AVERAGED),
          BEST_TWO, "averaged_tests", _differences([("netnorm.averaged", "clinical")], "better")),
    Check("Concatenating does not beat averaging (S5)", "No gain", BEST_TWO, "concatenated_tests",
          _differences([("netnorm.with_clinical", "netnorm.averaged")], "not better")),
    Check("Raw profiles give one giant cluster (Fig 7)", paper.GIANT_CLUSTER_AT, paper.GIANT_CLUSTER, "stratification",
          ("Every number of clusters is degenerate.", lambda rows: _counted(rows["degenerate"], 1)), "raw"),
    Check("NetNorM's subtypes are stable (Fig 7)", f"PAC at most {paper.STABLE_PAC} throughout", ALL, "stratification",
          (f"Every number of clusters is non-degenerate, with PAC at most {paper.STABLE_PAC}.",
           lambda rows: _counted((rows["pac"] <= paper.STABLE_PAC) & ~rows["degenerate"], 1)), "netnorm"),
    Check("NetNorM's subtypes differ in survival (Fig 7)", "Significant", paper.PROGNOSTIC["netnorm"],
          "stratification", _prognostic(True), "netnorm"),
    Check("NSQN's subtypes differ in survival (Fig 7)", "Significant", paper.PROGNOSTIC["nsqn"],
          "stratification", _prognostic(True), "nsqn"),
    Check("Raw subtypes never differ in survival (Fig 7)", "None significant", ALL,
          "stratification", _prognostic(False), "raw"),
    Check("NetNorM's subtypes add to clinical data",
          f"{paper.BEYOND_COHORT}, {paper.BEYOND_SUBTYPES} subtypes, p = {paper.BEYOND_P}", [paper.BEYOND_COHORT],
          "beyond_clinical",
          (f"Cox's likelihood-ratio p is at most 0.05 with {paper.BEYOND_SUBTYPES} subtypes.", _beyond_clinical),
          "netnorm"),
    Check("NetNorM's subtypes need the real network (Fig 8)", _listed(paper.ABOVE_DRAWS), paper.ABOVE_DRAWS,
          "random_subtypes",
          ("At its most significant number of subtypes, p is at most 0.05 and the statistic exceeds three quarters of "
           "the draws'. Picking that number favours the real network.", _above_draws), "netnorm"),
    Check("At the k that survival chose, subtypes differ in survival (S6; k has seen the outcome)",
          _listed(paper.TUNED_PROGNOSTIC), BEST_TWO, "tuned_subtypes", _prognostic(True), "netnorm"),
    Check("Gene clusters are unevenly mutated across subtypes (Fig 9; k has seen the outcome)",
          paper.UNEVEN_GENE_CLUSTERS[EXAMPLE], [EXAMPLE], "gene_clusters",
          ("More than half have chi-square p < 0.05. The subtypes come from those genes, so this is descriptive.",
           lambda rows: _counted(rows["chi2_p"] < SIGNIFICANT, 0.5))),
    Check("Smoothing without quantile normalisation does not help (Fig 10)", "No gain", BEST_TWO, "levers_tests",
          _differences([("ns", "raw")], "not better")),
    Check("One step of smoothing predicts as well (Fig 10)", "No significant difference", BEST_TWO, "levers_tests",
          _differences([("simpnsqn", "nsqn")], "same")),
    Check("One step of smoothing finds NSQN's subtypes (Fig 10)", "Very similar", BEST_TWO, "lever_confusion",
          ("The adjusted Rand index is at least 0.5.", _similar_subtypes), "simpnsqn"),
    Check("NetNorM predicts better than the count alone (Fig 10)", "The count is a poor predictor", BEST_TWO,
          "concordance_tests", _differences([("netnorm", "burden")], "better")),
]  # fmt: skip


def published(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Set each claim beside our result."""
    claims = [judged(check, inputs.table(check.table)) for check in CHECKS]
    claims.insert(1, _network_size(inputs))
    return {"published": claims_table(claims)}


def judged(check: Check, table: pd.DataFrame) -> Claim:
    """Judge a claim: `yes` if it holds in all its cohorts, `no` if in none that was tested, and else `partly`."""
    note, judge = check.rule
    if check.representation:
        table = rows_where(table, representation=check.representation)
    own = {name: rows_where(table, cohort=name) for name in check.cohorts}
    found = {name: finding for name, rows in own.items() if len(rows) and (finding := judge(rows))}
    holding = [name for name, (_, holds) in found.items() if holds]
    if 0 < len(holding) < len(own):
        note += f" Holds in {', '.join(holding)}."
    if missing := [name for name in own if name not in found]:
        note += f" No result for {', '.join(missing)}."
    claim = Claim(check.text, check.published, note)
    ours = _listed({name: text for name, (text, _) in found.items()})
    return claim.tested(ours, *(name in holding for name in own)) if found else claim


def _network_size(inputs: AnalysisInputs) -> Claim:
    networks, size, theirs = inputs.table("networks"), "{:,.0f} genes, {:,.0f} edges", (paper.GENES, paper.EDGES)
    claim = Claim("Size of the network", size.format(*theirs), "The first network is within 10% in both.")
    if networks.empty or not set(inputs.cohorts) & set(ALL):
        return claim._replace(note=f"{claim.note} It needs a network and one of the paper's cohorts.")
    ours = networks["genes"].iloc[0], networks["edges"].iloc[0]
    return claim.tested(size.format(*ours), all(map(is_near, ours, theirs)))
