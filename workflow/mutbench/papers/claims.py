"""Rows of a paper's `published` table."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import pandas as pd


class Claim(NamedTuple):
    """A paper's claim beside our result. `note` states the rule that decides `held`, which starts as untested."""

    claim: str
    published: str
    note: str
    ours: str = ""
    held: str = "untested"

    def tested(self, ours: str, *conditions: object) -> "Claim":
        """Return the claim with our result. It held if all conditions are met, and partly if some are."""
        return self._replace(ours=ours, held="yes" if all(conditions) else "partly" if any(conditions) else "no")


def is_near(ours: float, published: float, share: float = 0.1) -> bool:
    """Tell whether our value differs from the published one by at most that share of it."""
    return abs(ours - published) <= share * published


def size_claim(cohorts: pd.DataFrame, name: str, published: Mapping[str, int]) -> Claim:
    """Compare a cohort's size with the paper's. `published` is keyed by columns of the study's table of `cohorts`."""

    def listed(counts: Mapping[str, int]) -> str:
        return ", ".join(f"{counts[what]:,} {what}" for what in published)

    claim = Claim(f"{name}: size of the data", listed(published), "Each count is within 10%.")
    for ours in cohorts[cohorts["cohort"] == name].to_dict("records"):
        return claim.tested(listed(ours), *(is_near(ours[what], count) for what, count in published.items()))
    return claim


def claims_table(claims: Iterable[Claim]) -> pd.DataFrame:
    """Return a paper's `published` table, with a row for each claim."""
    return pd.DataFrame(list(claims), columns=Claim._fields)[["claim", "published", "ours", "held", "note"]]
