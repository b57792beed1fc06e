"""The study's tables, cut down to what a reader of the page needs."""

from collections.abc import Iterable, Mapping

import pandas as pd

from mutbench.names import DEFAULT, NONE
from mutbench.overview.verdicts.contenders import CHANCE, CLINICAL, PRIORS, main_rival
from mutbench.overview.verdicts.leaderboard import added_to_clinical
from mutbench.overview.verdicts.pools import POOLED, is_pool
from mutbench.overview.verdicts.sentences import RIVALS
from mutbench.results.jobs import SourceSummary
from mutbench.tasks.rows import LISTED_VARIANT

Tables = Mapping[str, pd.DataFrame]
METHOD = ["representation", "variant", "network"]
WHO = {"cohort": "cohort", "label": "method"}
COSTS = {"cpu_seconds": "CPU seconds", "peak_memory_mb": "peak MB"}
INTERVAL = {"low": "95% from", "high": "to"}
FITS = WHO | {
    "patients": "patients",
    "c_index": "concordance",
    "uno_c_index": "Uno's C",
    "brier": "Brier",
    "brier_kaplan_meier": "Brier of Kaplan-Meier",
    "empty": "share of empty models",
    "on_edge": "share at the grid's edge",
}
ADDED = WHO | {
    "c_index": "concordance together",
    "comparator_c_index": "clinical data alone",
    "difference": "gain",
    **INTERVAL,
    "p_holm": "adjusted p",
    "shown": "shown to add",
}
VALIDATION = {
    "validation": "tested on",
    "endpoint": "tested endpoint",
    "cohort": "trained on",
    "trained_endpoint": "trained endpoint",
    **{name: name for name in [*METHOD, "model", "patients", "events"]},
    "higher_risk_means": "a higher score means",
    "also_in_training": "left out, as trained on",
    "c_index": "concordance",
    **INTERVAL,
    "cv_c_index": "concordance in cross-validation",
}
SUBTYPES = WHO | {
    "clusters": "subtypes",
    "pac": "PAC",
    "null_pac": "PAC of null cohorts",
    **COSTS,
    "prognostic_p_holm": "outcome differs: p",
    "beyond_count_p_holm": "beyond mutation count: p",
    "beyond_clinical_p_holm": "beyond clinical data too: p",
    "replication_p_holm": "beyond the count in the other half: p",
    "known_ami": "agreement with known subtypes",
    "patients": "patients",
    "largest_share": "largest subtype's share",
    "seed_ari": "agreement between seeds",
}
SHOWN_DIFFERENCE, GENES_IN_A_ROW, GENES_OF_A_MODEL = 0.1, 5, 8
SUBTYPE_GENES = WHO | {
    "subtype": "subtype",
    "name": "name",
    "patients": "patients",
    "genes": "mutated here (and elsewhere)",
    "pathways": "pathways",
    "median_mutations": "median mutations",
    "follows": "the subtypes only follow",
}
RISK_GENES = WHO | {
    "gene": "gene",
    "direction": "risk if mutated",
    "effect": "effect",
    "carriers": "patients",
    "steadiness": "share of folds that agree",
}
SOLUTIONS = WHO | {
    "clusters": "subtypes",
    "reported": "reported",
    "degenerate": "nearly all in one",
    "largest_share": "largest subtype's share",
    "pac": "PAC",
    "logrank_p": "log-rank p",
    "p_permutation": "permutation p",
    "p_any_clusters": "allowing for every number: p",
}
SURVIVAL_PRIORS = WHO | {
    "comparator": "against",
    "draws": "draws",
    "c_index": "real",
    "comparator_c_index": "mean of the draws",
    "best_draw": "best draw",
    "difference": "real less the mean",
    **INTERVAL,
    "p_holm": "adjusted p",
    "shown": "shown to matter",
}
SUBTYPE_PRIORS = WHO | {
    "clusters": "subtypes",
    "randomisation": "against",
    "draws": "draws",
    "draws_as_stable": "draws as stable",
    "draws_as_prognostic": "draws as prognostic",
    "ari_with_draws": "agreement with the draws",
    "p_holm": "adjusted p",
    "shown": "shown to matter",
}


def spelled_out(table: pd.DataFrame) -> pd.DataFrame:
    """Turn the names of columns into words."""
    return table.rename(columns=lambda name: name.replace("_", " "))


def cohort_view(tables: Tables) -> pd.DataFrame:
    """Show each cohort's size."""
    cohorts = tables["cohorts"].drop(columns="simulated").rename(columns={"with_survival": "with_outcome"})
    return spelled_out(cohorts.dropna(axis=1, how="all"))


def cohorts_with(tables: Tables, column: str) -> list[str]:
    """Name the cohorts with a count in `yes`, whose outcome is a yes or a no, or with one in `delayed_entries`."""
    return list(tables["cohorts"].dropna(subset=column)["cohort"])


def intake_view(tables: Tables) -> pd.DataFrame:
    """Show only the counts. The examples are often patients, and so are the names of a folder's files."""
    return tables["intake"].groupby(["kind", "name", "what"], sort=False, as_index=False)["number"].sum()


def survival_view(tables: Tables) -> pd.DataFrame:
    """Show each method's concordance and verdicts, with what its jobs cost."""
    board = tables["leaderboard"]
    if board.empty:
        return pd.DataFrame()
    keys, rival = ["cohort", *METHOD, "model"], RIVALS[main_rival(board)]
    board = board.join(_costs(tables, "survival", keys), on=keys)
    pooled = board["cohort"] == POOLED
    totals = _total_costs(board[board["in_pool"] & ~is_pool(board["cohort"])], keys[1:])
    board.loc[pooled, list(COSTS)] = board.loc[pooled, keys[1:]].join(totals, on=keys[1:])[list(COSTS)]
    # A pooled score over fewer cohorts cannot be ranked with the others.
    fewer = board["cohorts"] < board.groupby("cohort")["cohorts"].transform("max")
    board["label"] += board["cohorts"].map(", {} cohorts".format).where(fewer, "")
    board.loc[board["against"] == CLINICAL, ["difference", *INTERVAL, "p_holm"]] = float("nan")
    board["shown"] = board["shown"].astype(object).mask(board["difference"].isna())
    headings = WHO | {"c_index": "concordance", **COSTS, "difference": f"difference from {rival}", **INTERVAL}
    verdicts = {"p_holm": "adjusted p", "beats_chance": "shown to beat chance", "shown": f"shown to beat {rival}"}
    if rival == CHANCE:
        del verdicts["beats_chance"]
    return _shown(board, headings | verdicts)


def headline_view(tables: Tables) -> pd.DataFrame:
    """The rows that the first verdict is about: its cohort's planned methods or, without any, all of them."""
    board, scores = tables["leaderboard"], survival_view(tables)
    own = board["cohort"] == tables["verdicts"]["cohort"].iloc[0]
    planned = own & ~board["exploratory"]
    planned &= board["against"] != CLINICAL
    return scores[planned if planned.any() else own].drop(columns="cohort").dropna(axis=1, how="all")


def clinical_view(tables: Tables) -> pd.DataFrame:
    """Show each method together with the clinical data, against those alone."""
    return _shown(added_to_clinical(tables["comparisons"]), ADDED)


def fit_view(tables: Tables) -> pd.DataFrame:
    """Show the further scores, and how often a model was empty or at the edge of its grid."""
    folds, keys = _real(tables["survival"]), ["cohort", *METHOD, "model"]
    folds = folds.assign(
        empty=folds["selected"].eq(0).astype(float).mask(folds["selected"].isna()),
        on_edge=folds["on_edge"].astype(float),
        patients=folds["train_patients"] + folds["test_patients"],
    )
    fits = folds.groupby(keys)[["empty", "on_edge", "patients"]].mean()
    return _shown(tables["leaderboard"].join(fits, on=keys), FITS)


def validation_view(tables: Tables) -> pd.DataFrame:
    """Show each saved model's concordance in the validation cohorts."""
    return _shown(tables["validation"], VALIDATION)


def subtype_view(tables: Tables) -> pd.DataFrame:
    """Show each method's reported subtypes, with what its jobs cost."""
    tests, keys = tables["subtype_tests"], ["cohort", *METHOD, "clusterer", "clusters"]
    reported = tests[tests["reported"].astype(bool)].join(
        _real(tables["clustering"]).set_index(keys)["patients"], on=keys
    )
    job = ["cohort", *METHOD]
    reported["variant"] = reported[LISTED_VARIANT]
    return _shown(reported.join(_costs(tables, "clustering", job), on=job), SUBTYPES)


def subtype_gene_view(tables: Tables) -> pd.DataFrame:
    """Show a row for each reported subtype of the planned methods, with its name and its first few genes."""
    if (genes := tables["subtype_genes"]).empty:
        return genes
    genes = genes[~genes["exploratory"].astype(bool) | genes["exploratory"].all()]
    marked = genes[(genes["share"] - genes["share_elsewhere"]).abs() >= SHOWN_DIFFERENCE]
    keys = ["cohort", "label", "subtype"]
    words = pd.Series(
        [f"{row.gene} {row.share:.0%} ({row.share_elsewhere:.0%})" for row in marked.itertuples()], marked.index
    )
    lists = words.groupby([marked[key] for key in [*keys, "kind"]]).agg(lambda own: ", ".join(own[:GENES_IN_A_ROW]))
    subtypes = genes.drop_duplicates(keys)
    for kind in "gene", "pathway":
        subtypes = subtypes.assign(**{f"{kind}s": [lists.get((*key, kind)) for key in subtypes[keys].to_numpy()]})
    return _shown(subtypes, SUBTYPE_GENES)


def risk_gene_view(tables: Tables) -> pd.DataFrame:
    """Show the genes behind each cohort's best planned representation of mutations."""
    genes, board = tables["risk_genes"], tables["leaderboard"]
    if genes.empty:
        return genes
    traced = board[~board["exploratory"].astype(bool)].merge(genes[["cohort", *METHOD, "model"]].drop_duplicates())
    best = traced.sort_values("c_index", ascending=False, kind="stable").drop_duplicates("cohort")
    return _shown(genes[genes["rank"] <= GENES_OF_A_MODEL].merge(best[["cohort", *METHOD, "model"]]), RISK_GENES)


def solution_view(tables: Tables) -> pd.DataFrame:
    """Show every number of subtypes."""
    return _shown(tables["subtype_tests"], SOLUTIONS)


def survival_prior_view(tables: Tables) -> pd.DataFrame:
    """Show the real networks and ontology against their randomised versions, in survival."""
    drawn = tables["comparisons"].dropna(subset="draws")
    return _shown(drawn.assign(comparator=drawn["comparator"].map(PRIORS)), SURVIVAL_PRIORS)


def subtype_prior_view(tables: Tables) -> pd.DataFrame:
    """Show the real networks and ontology against their randomised versions, in subtypes."""
    drawn = tables["subtype_priors"]
    return _shown(drawn.assign(randomisation=drawn["randomisation"].map(PRIORS)), SUBTYPE_PRIORS)


def grid_view(tables: Tables) -> pd.DataFrame:
    """A column for each cohort, so that the whole design fits on a page."""
    grid = tables["grid"]
    if grid.empty:
        return grid
    statuses = grid.pivot_table("status", ["task", *METHOD, "randomisation"], "cohort", aggfunc="first", sort=False)
    return statuses.reset_index(allow_duplicates=True)  # A cohort can be called `network`.


def reasons_view(tables: Tables, *statuses: str) -> pd.DataFrame:
    """Show why jobs did not run, with all that share a reason on one row."""
    grid = tables["grid"].dropna(subset="reason").query("status in @statuses")
    variant = (" (" + grid["variant"].astype(str) + ")").mask(grid["variant"] == DEFAULT, "")
    grouped = grid.assign(method=grid["representation"].astype(str) + variant).groupby(["status", "reason"], sort=False)
    listed = ["method", "cohort", "network", "task"]
    return grouped[listed].agg(lambda names: ", ".join(names.unique())).reset_index()[[*listed, "status", "reason"]]


def source_view(sources: Iterable[SourceSummary], checksums: Mapping[str, str]) -> pd.DataFrame:
    """Show the study's files with their credits, and the checksums of what the jobs read. A folder has none."""
    rows = []
    for source in sources:
        entry, described = source.entry, ("A local file", "", "")
        if entry and source.replaced:
            described = f"A local file, in place of {entry.id}", "", ""
        elif entry:
            described = entry.title, entry.citation, entry.licence
        rows.append((source.name, *described, checksums.get(source.path, "")))
    return pd.DataFrame(rows, columns=["source", "content", "credit", "licence", "SHA-256"])


def _real(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["randomisation"] == NONE]


def _costs(tables: Tables, task: str, keys: list[str]) -> pd.DataFrame:
    costs = _real(tables["costs"]).query("task == @task").reindex(columns=[*keys, *COSTS])
    return _total_costs(costs.astype(dict.fromkeys(keys, str)), keys)


def _total_costs(costs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    grouped = costs.groupby(keys)
    return grouped[["cpu_seconds"]].sum(min_count=1).join(grouped["peak_memory_mb"].max().round())


def _shown(table: pd.DataFrame, headings: Mapping[str, str]) -> pd.DataFrame:
    """An exploratory row is marked as it is in the figures."""
    if table.empty:
        return pd.DataFrame()
    if "exploratory" in table:
        table = table.assign(label=table["label"].astype(str).mask(table["exploratory"], lambda label: label + " †"))
    return table[list(headings)].rename(columns=headings).dropna(axis=1, how="all")
