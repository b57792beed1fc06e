"""The rules that judge the GO-ONMF paper's claims."""

from collections.abc import Iterator

import pandas as pd

from mutbench.papers.claims import Claim, claims_table, is_near, size_claim
from mutbench.papers.go_onmf import published as paper
from mutbench.representations.registry import METHODS
from mutbench.results.collecting import rows_where
from mutbench.results.inputs import AnalysisInputs

ACCURACY_POINTS = 5


def compare(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the table `published`: each of the paper's claims beside our result."""
    claims = [
        *(size_claim(inputs.table("cohorts"), name, sizes) for name, sizes in paper.SIZES.items()),
        *_associations(inputs.table("associations")),
        *_survival(inputs.table("survival_tests")),
        *_accuracy(inputs.table("accuracy")),
        _examples(inputs.table("examples")),
        _speed(),
    ]
    return {"published": claims_table(claims)}


def _associations(associations: pd.DataFrame) -> Iterator[Claim]:
    for (table, name), feature in paper.TESTED_FEATURES.items():
        rows = rows_where(associations, table=table, cohort=name)
        published = paper.CHI_SQUARE[table, name, "go_onmf"][1:3]
        text = f"{name}: GO-ONMF's chi-square for {feature}, 3 and 4 subtypes"
        claim = Claim(text, "{:.0f} and {:.0f}".format(*published), "Each is within 10%.")
        ours = rows_where(rows, representation="go_onmf").set_index("clusters")["chi2"].reindex([3, 4])
        if ours.notna().all():
            claim = claim.tested("{:.0f} and {:.0f}".format(*ours), *map(is_near, ours, published))
        yield claim
        best = pd.Series({method: max(paper.CHI_SQUARE[table, name, method]) for method in ("go_onmf", "go_mp", "nbs")})
        note = "The highest chi-square of each GO method is above NBS's."
        claim = Claim(f"{name}: GO subtypes follow {feature} better than NBS's", _listed(best), note)
        ours = rows.groupby("representation")["chi2"].max()
        if ours.reindex(best.index).notna().all():
            shown = ours.reindex([*best.index, "raw"]).dropna()
            claim = claim.tested(_listed(shown), *(ours[["go_onmf", "go_mp"]] > ours["nbs"]))
        yield claim


def _survival(tests: pd.DataFrame) -> Iterator[Claim]:
    for name, best in paper.BEST_LOGRANK.items():
        winner = next(iter(best))
        note = "Its highest is above NBS's, and within 25% of the paper's, which may include clinical covariates."
        claim = Claim(f"{name}: {METHODS[winner].title} has a higher log-rank statistic than NBS", _listed(best), note)
        rows = rows_where(tests, cohort=name, degenerate=False)
        ours = rows.groupby("representation")["logrank_chi2"].max().reindex(list(best))
        if ours.notna().all():
            above = ours[winner] > ours["nbs"]
            claim = claim.tested(_listed(ours), above, above and is_near(ours[winner], best[winner], 0.25))
        yield claim


def _accuracy(accuracy: pd.DataFrame) -> Iterator[Claim]:
    for (name, agreement, neighbours), published in paper.ACCURACY.items():
        compared = paper.FIRST_FEATURES[name] if agreement == paper.FIRST_FEATURE else agreement
        note = f"Each is within {ACCURACY_POINTS} points."
        claim = Claim(f"{name}: top-{neighbours} accuracy (%), {compared}", _listed(published), note)
        if len(rows := rows_where(accuracy, cohort=name, agreement=agreement, neighbours=neighbours)):
            ours = rows.set_index("representation")["accuracy"]
            near = [abs(ours[method] - value) <= ACCURACY_POINTS for method, value in published.items()]
            claim = claim.tested(f"{_listed(ours)}, chance {rows['chance'].iloc[0]:.0f}", *near)
        yield claim


def _examples(examples: pd.DataFrame) -> Claim:
    claim = Claim("Table 1's pairs are nearest neighbours", "rank 1 in each cohort", "Each is among our ten nearest.")
    if examples.empty or (ranks := examples.set_index("cohort")["rank_of_published"].dropna()).empty:
        return claim
    return claim.tested(", ".join(f"{name} {rank:.0f}" for name, rank in ranks.items()), *(ranks <= 10))


def _speed() -> Claim:
    ratios = [times["go_mp"] / times["go_onmf"] for times in paper.MILLISECONDS.values()]
    return Claim(
        f"Among {paper.SEARCHED_PATIENTS:,} patients, searching loadings is faster than searching GO profiles",
        f"{min(ratios):.0f} to {max(ratios):.0f} times",
        "Times differ from run to run, so ours are not judged here. Table 3 sets them beside the paper's.",
    )


def _listed(values: pd.Series | dict[str, float]) -> str:
    return ", ".join(f"{METHODS[name].title} {value:.0f}" for name, value in values.items())
