"""Box plots of concordance: Figs 2, 3, 6 and S1 to S5."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mutbench.names import NONE, SIGNIFICANT
from mutbench.papers.netnorm.figures.remarks import KINDS, paper_says, remarked
from mutbench.plotting.distributions import fold_boxes
from mutbench.plotting.style import PUBLISHED, colour_of, columns_for, grouped_figure, in_order, stars, title_of
from mutbench.results.collecting import rows_where

LABELS = {
    "with_silent": "{} + silent",
    "with_count": "{} + count",
    "with_proxies": "{} + proxies",
    "with_clinical": "{} + clinical, joined",
    "averaged": "{} + clinical, averaged",
    "best_gene": "Best gene",
}
DRAWN = "#777777"
FAMILY = ["cohort", "representation", "randomisation"]


def by_cohort(scores: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    """Draw a panel of boxes for each cohort."""
    cohorts, boxes = in_order(scores["cohort"]), scores["condition"].nunique()
    size = (2.5, 2.6) if boxes <= 4 else (0.42 * boxes + 0.4, 3.2)
    figure, groups = grouped_figure(scores, "cohort", columns_for(len(cohorts)), size, sharey=True)
    for own, panel in groups:
        condition_boxes(panel, own, tests)
    return remarked(figure, cohorts, published_remark(scores))


def figs2(scores: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    """Draw a panel for each cohort, with the boxes grouped by network."""
    cohorts, width = in_order(scores["cohort"]), 0.33 * scores["condition"].nunique() + 1
    figure, groups = grouped_figure(scores, "cohort", 2 if len(cohorts) <= 12 else 3, (width, 2.4), sharey=True)
    for own, panel in groups:
        condition_boxes(panel, own, tests)
        middles = divide_boxes(panel, own, "network")
        panel.set_xticks(list(middles.values()), middles, rotation=0, ha="center")
    handles = [Patch(color=colour_of(name), label=title_of(name)) for name in in_order(scores["representation"])]
    figure.legend(handles=handles, loc="outside right center")
    return remarked(figure, cohorts, published_remark(scores))


def fig3(scores: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    """Draw the real network beside its draws, for each cohort, representation and kind of randomisation."""
    size, top = (max(3.2, min(0.3 * tests["draw"].nunique() + 1, 9)), 2.6), scores["c_index"].max() + 0.02
    figure, groups = grouped_figure(tests, FAMILY, 2 if tests.groupby(FAMILY).ngroups <= 8 else 4, size, sharey=True)
    for family, panel in groups:
        cohort, name, kind = family.iloc[0][FAMILY]
        own = rows_where(scores, cohort=cohort, representation=name)
        draws = own[own["randomisation"].isin([NONE, kind])].groupby("draw")
        labels = [str(draw or "Real") for draw in draws.groups]
        fold_boxes(panel, [rows["c_index"] for _, rows in draws], labels, [colour_of(name), *[DRAWN] * len(family)])
        panel.plot(0, own["published_median"].max(), **PUBLISHED)
        for place, row in enumerate(family.sort_values("draw").itertuples(), 1):
            if row.beaten:
                panel.text(place, top, stars(row.q) or "*", ha="center", va="center")
        panel.update_datalim([(0, top)])
        beaten = f"real beats {family['beaten'].sum()} of {len(family)}{paper_says(family['published'])}"
        panel.set(title=f"{cohort}, {title_of(name)}\n{beaten}", xlabel=f"Network, with {KINDS[kind]}")
    return remarked(figure, scores["cohort"], published_remark(scores))


def condition_boxes(panel: Axes, scores: pd.DataFrame, tests: pd.DataFrame) -> None:
    """Draw one cohort's conditions, with the paper's medians and the significant tests. Controls are hatched."""
    conditions, cohort = scores.drop_duplicates("condition").set_index("condition"), scores["cohort"].iloc[0]
    folds = scores.groupby("condition", sort=False)["c_index"]
    labels = [LABELS.get(row.variant, "{}").format(title_of(row.representation)) for row in conditions.itertuples()]
    fold_boxes(panel, [values for _, values in folds], labels, [*map(colour_of, conditions["representation"])])
    for box, variant in zip(panel.patches, conditions.loc[folds.count() > 0, "variant"], strict=True):
        box.set_hatch("///" if variant in LABELS else "")
    panel.plot(range(len(labels)), conditions["published_median"], **PUBLISHED)
    panel.set_title(cohort)
    significant = tests[(tests["cohort"] == cohort) & (tests["p"] < SIGNIFICANT)]
    _brackets(panel, significant, list(conditions.index), scores["c_index"].max())


def divide_boxes(panel: Axes, scores: pd.DataFrame, column: str) -> dict[str, float]:
    """Rule lines between the boxes that differ in `column`, and return the middle of each group."""
    groups = scores.drop_duplicates("condition").groupby(column, sort=False).indices
    for places in list(groups.values())[1:]:
        panel.axvline(places[0] - 0.5, color="#DDDDDD", linewidth=0.6)
    return {name: places.mean() for name, places in groups.items()}


def published_remark(scores: pd.DataFrame) -> str:
    """Explain the marks of the paper's medians, if there are any."""
    return "Red stars are the paper's medians." if scores["published_median"].notna().any() else ""


def _brackets(panel: Axes, tests: pd.DataFrame, conditions: list[str], above: float) -> None:
    """Join the two boxes of each test with its stars. Short brackets come first, and each lies above those it spans."""
    brackets = [
        (*sorted([conditions.index(row.first), conditions.index(row.second)]), row.p)
        for row in tests.itertuples()
        if row.first in conditions and row.second in conditions
    ]
    heights = np.full(len(conditions), above)
    for left, right, p in sorted(brackets, key=lambda bracket: bracket[1] - bracket[0]):
        heights[left : right + 1] = height = heights[left : right + 1].max() + 0.025
        panel.plot([left, right], [height, height], color="black", linewidth=0.6)
        panel.text((left + right) / 2, height, stars(p), ha="center", va="center_baseline", fontsize=9)
        panel.update_datalim([(left, height + 0.01)])
