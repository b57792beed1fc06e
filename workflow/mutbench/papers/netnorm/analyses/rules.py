"""The rules by which a claim of the paper is judged in one cohort."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from mutbench.names import NONE, SIGNIFICANT
from mutbench.papers.claims import is_near

Finding = tuple[str, bool] | None
"""What we measured and whether the claim holds; None if the study did not run what it needs."""


@dataclass(frozen=True)
class Rule:
    """`judge` gets a cohort's rows of one table; `text` states it for the reader."""

    text: str
    judge: Callable[[pd.DataFrame], Finding]


def differences(pairs: list[tuple[str, str]], expect: str) -> Rule:
    """`expect` is `better` (every first beats its second), `not better` (none does) or `same`."""

    def judge(tests: pd.DataFrame) -> Finding:
        rows = tests.set_index(["first", "second"]).reindex(pairs)
        if rows["p"].isna().any():
            return None
        differs = rows["p"] < SIGNIFICANT
        better = differs & (rows["difference"] > 0)
        held = {"better": better.all(), "not better": not better.any(), "same": not differs.any()}[expect]
        return ", ".join(f"{row.difference:+.3f} (p = {row.p:.2g})" for row in rows.itertuples()), bool(held)

    needed = {"better": "each is positive", "not better": "none is positive", "same": "none differs from 0"}[expect]
    listed = ", ".join(f"{first} less {second}" for first, second in pairs)
    return Rule(f"Mean differences in concordance ({listed}); {needed} at signed-rank p < 0.05.", judge)


def of_representation(name: str, rule: Rule) -> Rule:
    def judge(table: pd.DataFrame) -> Finding:
        rows = table[table["representation"] == name]
        return rule.judge(rows) if len(rows) else None

    return Rule(rule.text, judge)


def prognostic(expected: bool) -> Rule:
    def judge(clustering: pd.DataFrame) -> Finding:
        real = clustering[clustering["randomisation"] == NONE]
        if real["logrank_p"].isna().all():
            return None
        least = real.loc[~real["degenerate"], "logrank_p"].min()
        return "all degenerate" if pd.isna(least) else f"p = {least:.2g}", bool(least <= SIGNIFICANT) == expected

    side = "at most" if expected else "above"
    return Rule(f"The least log-rank p over non-degenerate numbers of subtypes is {side} 0.05, unadjusted.", judge)


def counted(flags: pd.Series, share: float) -> Finding:
    """Holds if more than `share` of the flags are true, or all of them."""
    return (f"{flags.sum()} of {len(flags)}", bool(flags.mean() > share or flags.all())) if len(flags) else None


def cohort_size(sizes: pd.DataFrame) -> Finding:
    row = sizes.iloc[0]
    same = is_near(row["with_survival"], row["published_patients"]) and is_near(row["events"], row["published_events"])
    return f"{row['with_survival']}/{row['events']}", same


def high_median(scores: pd.DataFrame) -> Finding:
    median = scores["c_index"].median()
    return f"{median:.3f}", bool(median > 0.6)


def first_network_best(scores: pd.DataFrame) -> Finding:
    if scores["network"].nunique() < 2:
        return None
    medians = scores.groupby("condition")["c_index"].median()
    return f"{medians.idxmax()} {medians.max():.3f}", medians.idxmax() == f"{scores['network'].iloc[0]}/netnorm"


def tp53_leads(genes: pd.DataFrame) -> Finding:
    first = genes.iloc[0]
    text = f"{first['gene']} ({first['folds']} of {first['of_folds']})"
    return text, bool(first["gene"] == "TP53" and 2 * first["folds"] > first["of_folds"])


def has_proxy_genes(models: pd.DataFrame) -> Finding:
    row = models.iloc[0]
    return f"{row['proxy_genes']} of {row['genes']}", bool(row["proxy_genes"] > 0)


def beyond_at_five(tests: pd.DataFrame) -> Finding:
    p = tests.loc[tests["clusters"] == 5, "p"].dropna()
    return (f"p = {p.iloc[0]:.2g}", bool(p.iloc[0] <= SIGNIFICANT)) if len(p) else None


def above_draws(clustering: pd.DataFrame) -> Finding:
    rows = clustering[(clustering["draws"] > 0) & clustering["logrank_p"].notna()].sort_values(
        ["degenerate", "logrank_p"]
    )
    if rows.empty:
        return None
    best = rows.iloc[0]
    held = best["logrank_p"] <= SIGNIFICANT and best["draws_below"] >= 0.75 * best["draws"]
    return (
        f"above {best['draws_below']:.0f} of {best['draws']:.0f} ({best['clusters']} subtypes, "
        f"p = {best['logrank_p']:.2g})",
        bool(held),
    )


def similar_subtypes(confusion: pd.DataFrame) -> Finding:
    ari = confusion["ari"].iloc[0]
    return f"{ari:.2f}", bool(ari >= 0.5)
