"""The paper's main claims, each beside our result in the cohorts that it names."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from mutbench.names import SIGNIFICANT
from mutbench.papers.claims import Claim, claims_table, is_near
from mutbench.papers.netnorm import published as paper
from mutbench.papers.netnorm.analyses import rules
from mutbench.papers.netnorm.analyses.results import MAIN
from mutbench.papers.netnorm.analyses.rules import Rule, counted, differences, of_representation, prognostic
from mutbench.results.inputs import AnalysisInputs

ALL, BEST_TWO = tuple(paper.COHORTS), ("LUAD", "SKCM")


@dataclass(frozen=True)
class Check:
    """How to judge a claim: by `rule`, on the rows of `table` for each of `cohorts`."""

    text: str
    published: str
    cohorts: Sequence[str]
    table: str
    rule: Rule


OVER_CHANCE = [(name, "chance") for name in MAIN]
MOST_DRAWS = Rule(
    "It beats more than half of the shuffled networks, at a false discovery rate of 5%.",
    lambda tests: counted(tests.loc[tests["randomisation"] == "labels", "beaten"], 0.5),
)
ABOVE_DRAWS = Rule(
    "At its most significant number of subtypes, p is at most 0.05 and the statistic exceeds three quarters of the "
    "draws'. Picking that number favours the real network.",
    rules.above_draws,
)
CHECKS = [
    Check("Cohort sizes (patients/deaths)", "; ".join(f"{name} {n}/{d}" for name, (n, d) in paper.COHORTS.items()),
          ALL, "cohort_sizes", Rule("Patients with survival and deaths are both within 10%.", rules.cohort_size)),
    Check("NetNorM's median concordance exceeds 0.6 (Fig 2)", "LUAD 0.62; SKCM 0.61", BEST_TWO, "concordance",
          of_representation("netnorm", Rule("The median over folds is above 0.6.", rules.high_median))),
    Check("NetNorM beats raw and NSQN (Fig 2)", "In medians: LUAD +0.06, +0.09; SKCM +0.13, +0.09", BEST_TWO,
          "concordance_tests", differences([("netnorm", "raw"), ("netnorm", "nsqn")], "better")),
    Check("All three representations beat chance (Fig 2)", "Significant, but below 0.56", ("OV", "BRCA", "KIRC", "GBM"),
          "concordance_tests", differences(OVER_CHANCE, "better")),
    Check("No representation beats chance (Fig 2)", "None significant", ("LUSC", "HNSC"), "concordance_tests",
          differences(OVER_CHANCE, "not better")),
    Check("Silent calls do not help (S1)", "No gain in any cohort", ALL, "silent_tests",
          differences([(f"{name}.with_silent", name) for name in MAIN], "not better")),
    Check("NetNorM with Pathway Commons is the best of all (S2)", "LUAD 0.62; SKCM 0.61", BEST_TWO, "by_network",
          Rule("NetNorM with the study's first network has the highest median.", rules.first_network_best)),
    Check("TP53 is the best single gene (Table S1)", "HNSC 17 of 20 folds; BRCA 19 of 20", tuple(paper.BEST_GENE),
          "best_genes", Rule("More than half of the folds choose TP53.", rules.tp53_leads)),
    Check("The raw model beats the best single gene (S3)", "Significant", ("LUAD",), "single_gene_tests",
          differences([("raw", "raw.best_gene")], "better")),
    Check("NetNorM needs the real network (Fig 3)", "LUAD 8 of 10; SKCM 10 of 10", BEST_TWO, "random_survival_tests",
          of_representation("netnorm", MOST_DRAWS)),
    Check("NSQN needs the real network (Fig 3)", "SKCM 7 of 10", ("SKCM",), "random_survival_tests",
          of_representation("nsqn", MOST_DRAWS)),
    Check("Some frequently selected genes are proxy genes (Fig 4)", "LUAD 9 of 21; SKCM 1 of 10", BEST_TWO,
          "gene_models", Rule("There is at least one.", rules.has_proxy_genes)),
    Check("Proxy genes carry more than the mutation count", "LUAD 5 of 9; SKCM 1 of 1", BEST_TWO, "proxy_genes",
          Rule("At least one has p at most 0.05 both by log-rank and against its null. They were chosen on the "
               "outcome, so this is descriptive.",
               lambda genes: counted((genes["logrank_p"] <= SIGNIFICANT) & (genes["null_p"] <= SIGNIFICANT), 0))),
    Check("NetNorM gains in the less mutated half (Fig 5a)", "Most of its gain", ("LUAD",), "burden_halves_tests",
          differences([("netnorm.fewer", "raw.fewer")], "better")),
    Check("The count does not help the raw model (S4)", "No gain in any cohort", ALL, "count_features_tests",
          differences([("raw.with_count", "raw")], "not better")),
    Check("The proxies feature helps the raw model (S4)", "Significant", ("OV", "KIRC", "LUAD"), "count_features_tests",
          differences([("raw.with_proxies", "raw")], "better")),
    Check("NetNorM adds to clinical data (Fig 6)", "LUAD 0.64 to 0.66 (p = 0.048); SKCM 0.66 to 0.70 (p = 0.057)",
          BEST_TWO, "averaged_tests", differences([("netnorm.averaged", "clinical")], "better")),
    Check("Concatenating does not beat averaging (S5)", "No gain", BEST_TWO, "concatenated_tests",
          differences([("netnorm.with_clinical", "netnorm.averaged")], "not better")),
    Check("Raw profiles give one giant cluster (Fig 7)", "At 2 to 6 clusters", ("LUSC", "HNSC", "SKCM"),
          "stratification", of_representation("raw", Rule("Every number of clusters is degenerate.",
                                                          lambda rows: counted(rows["degenerate"], 1)))),
    Check("NetNorM's subtypes are stable (Fig 7)", "PAC at most 0.3 throughout", ALL, "stratification",
          of_representation("netnorm", Rule("Every number of clusters is non-degenerate, with PAC at most 0.3.",
                                            lambda rows: counted((rows["pac"] <= 0.3) & ~rows["degenerate"], 1)))),
    Check("NetNorM's subtypes differ in survival (Fig 7)", "Significant", ("HNSC", "OV", "KIRC", "SKCM"),
          "stratification", of_representation("netnorm", prognostic(True))),
    Check("NSQN's subtypes differ in survival (Fig 7)", "Significant", ("OV",), "stratification",
          of_representation("nsqn", prognostic(True))),
    Check("Raw subtypes never differ in survival (Fig 7)", "None significant", ALL, "stratification",
          of_representation("raw", prognostic(False))),
    Check("NetNorM's subtypes add to clinical data", "SKCM, 5 subtypes, p = 0.024", ("SKCM",), "beyond_clinical",
          of_representation("netnorm", Rule("Cox's likelihood-ratio p is at most 0.05 with 5 subtypes.",
                                            rules.beyond_at_five))),
    Check("NetNorM's subtypes need the real network (Fig 8)", "KIRC above all draws; OV above three quarters",
          ("KIRC", "OV"), "random_subtypes", of_representation("netnorm", ABOVE_DRAWS)),
    Check("At the k that survival chose, subtypes differ in survival (S6; k has seen the outcome)",
          "LUAD at 4 to 6 subtypes; SKCM at any number", BEST_TWO, "tuned_subtypes",
          of_representation("netnorm", prognostic(True))),
    Check("Gene clusters are unevenly mutated across subtypes (Fig 9; k has seen the outcome)", "17 of 20", ("LUAD",),
          "gene_clusters", Rule("More than half have chi-square p < 0.05. The subtypes come from those genes, so this "
                                "is descriptive.", lambda rows: counted(rows["chi2_p"] < SIGNIFICANT, 0.5))),
    Check("Smoothing without quantile normalisation does not help (Fig 10)", "No gain", BEST_TWO, "levers_tests",
          differences([("ns", "raw")], "not better")),
    Check("One step of smoothing predicts as well (Fig 10)", "No significant difference", BEST_TWO, "levers_tests",
          differences([("simpnsqn", "nsqn")], "same")),
    Check("One step of smoothing finds NSQN's subtypes (Fig 10)", "Very similar", BEST_TWO, "lever_confusion",
          of_representation("simpnsqn", Rule("The adjusted Rand index is at least 0.5.", rules.similar_subtypes))),
    Check("NetNorM predicts better than the count alone (Fig 10)", "The count is a poor predictor", BEST_TWO,
          "concordance_tests", differences([("netnorm", "burden")], "better")),
]  # fmt: skip


def published(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    claims = [judged(check, inputs.table(check.table)) for check in CHECKS]
    claims.insert(1, _network_size(inputs))
    return {"published": claims_table(claims)}


def judged(check: Check, table: pd.DataFrame) -> Claim:
    """`yes` if it holds in every cohort that it names, `no` if in none that was tested, and else `partly`."""
    own = dict(list(table.groupby("cohort"))) if len(table) else {}
    found = {name: finding for name in check.cohorts if name in own and (finding := check.rule.judge(own[name]))}
    holding = [name for name, (_, holds) in found.items() if holds]
    note = check.rule.text + f" Holds in {', '.join(holding)}." * (0 < len(holding) < len(check.cohorts))
    if missing := [name for name in check.cohorts if name not in found]:
        note += f" No result for {', '.join(missing)}."
    claim = Claim(check.text, check.published, note)
    ours = "; ".join(f"{name} {text}" for name, (text, _) in found.items())
    return claim.tested(ours, *(name in holding for name in check.cohorts)) if found else claim


def _network_size(inputs: AnalysisInputs) -> Claim:
    networks, size = inputs.table("networks"), "{:,.0f} genes, {:,.0f} edges"
    claim = Claim("Size of the network", size.format(*paper.NETWORK), "The first network is within 10% in both.")
    if networks.empty or not set(inputs.cohorts) & set(ALL):
        return claim._replace(note=f"{claim.note} It needs a network and one of the paper's cohorts.")
    ours = networks["genes"].iloc[0], networks["edges"].iloc[0]
    return claim.tested(size.format(*ours), all(map(is_near, ours, paper.NETWORK)))
