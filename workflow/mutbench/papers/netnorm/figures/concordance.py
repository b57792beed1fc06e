"""Box plots of concordance: Figs 2, 3, 6 and S1 to S5."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from mutbench.names import NONE
from mutbench.papers.netnorm.figures.notes import KINDS, remarked
from mutbench.plotting.distributions import fold_boxes
from mutbench.plotting.style import PUBLISHED, colour_of, columns_for, in_order, panels, stars, title_of

LABELS = {
    "with_silent": "{} + silent",
    "with_count": "{} + count",
    "with_proxies": "{} + proxies",
    "with_clinical": "{} + clinical, joined",
    "averaged": "{} + clinical, averaged",
    "best_gene": "Best gene",
}
DRAWN = "#777777"


def by_cohort(scores: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    cohorts, boxes = in_order(scores["cohort"]), scores["condition"].nunique()
    size = (2.5, 2.6) if boxes <= 4 else (0.42 * boxes + 0.4, 3.2)
    figure, axes = panels(len(cohorts), columns_for(len(cohorts)), size, sharey=True)
    for cohort, panel in zip(cohorts, axes, strict=True):
        condition_boxes(panel, scores[scores["cohort"] == cohort], tests)
    return remarked(figure, cohorts, published_remark(scores))


def figs2(scores: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    cohorts, width = in_order(scores["cohort"]), 0.33 * scores["condition"].nunique() + 1
    figure, axes = panels(len(cohorts), 2 if len(cohorts) <= 12 else 3, (width, 2.4), sharey=True)
    for cohort, panel in zip(cohorts, axes, strict=True):
        own = scores[scores["cohort"] == cohort]
        condition_boxes(panel, own, tests)
        places = own.drop_duplicates("condition").reset_index(drop=True).groupby("network", sort=False).groups
        panel.set_xticks([(group[0] + group[-1]) / 2 for group in places.values()], places, rotation=0, ha="center")
        for group in list(places.values())[1:]:
            panel.axvline(group[0] - 0.5, color="#DDDDDD", linewidth=0.6)
    names = in_order(scores["representation"])
    handles = [Patch(color=colour_of(name), label=title_of(name)) for name in names]
    figure.legend(handles=handles, loc="outside right center")
    return remarked(figure, cohorts, published_remark(scores))


def fig3(scores: pd.DataFrame, tests: pd.DataFrame) -> Figure:
    families = list(tests.groupby(["cohort", "representation", "randomisation"], sort=False))
    size = (max(3.2, min(0.3 * tests["draw"].nunique() + 1, 9)), 2.6)
    figure, axes = panels(len(families), 2 if len(families) <= 8 else 4, size, sharey=True)
    for ((cohort, name, kind), family), panel in zip(families, axes, strict=True):
        own = scores[(scores["cohort"] == cohort) & (scores["representation"] == name)]
        draws = own[own["randomisation"].isin([NONE, kind])].groupby("draw")
        labels = [str(draw or "Real") for draw in draws.groups]
        fold_boxes(panel, [rows["c_index"] for _, rows in draws], labels, [colour_of(name), *[DRAWN] * len(family)])
        panel.plot(0, own["published_median"].max(), **PUBLISHED)
        top = scores["c_index"].max() + 0.02
        for position, row in enumerate(family.sort_values("draw").itertuples(), 1):
            panel.text(position, top, (stars(row.q) or "*") * row.beaten, ha="center", va="center")
        panel.update_datalim([(0, top)])
        published = "".join(f" (paper: {text})" for text in family["published"].dropna().unique())
        beaten = f"real beats {family['beaten'].sum()} of {len(family)}{published}"
        panel.set(title=f"{cohort}, {title_of(name)}\n{beaten}", xlabel=f"Network, with {KINDS[kind]}")
        _label_first_column(panel)
    return remarked(figure, scores["cohort"], published_remark(scores))


def condition_boxes(panel: Axes, scores: pd.DataFrame, tests: pd.DataFrame) -> None:
    """One cohort's conditions, with the paper's medians and the significant tests. Controls are hatched."""
    conditions, cohort = scores.drop_duplicates("condition").set_index("condition"), scores["cohort"].iloc[0]
    folds = [scores.loc[scores["condition"] == name, "c_index"] for name in conditions.index]
    labels = [LABELS.get(row.variant, "{}").format(title_of(row.representation)) for row in conditions.itertuples()]
    fold_boxes(panel, folds, labels, [*map(colour_of, conditions["representation"])])
    for box, variant in zip(panel.patches, conditions["variant"], strict=True):
        box.set_hatch("///" * (variant in LABELS))
    panel.plot(range(len(labels)), conditions["published_median"], **PUBLISHED)
    place = {name: position for position, name in enumerate(conditions.index)}
    pairs = tests.loc[tests["cohort"] == cohort, ["first", "second", "p"]].itertuples(index=False)
    drawn = [(place[first], place[second], p) for first, second, p in pairs if first in place and second in place]
    for group in _apart(drawn):
        _brackets(panel, group, scores["c_index"].max())
    panel.set_title(cohort)
    _label_first_column(panel)


def published_remark(scores: pd.DataFrame) -> str:
    return "Red stars are the paper's medians." * bool(scores["published_median"].notna().any())


def _brackets(axes: Axes, tests: list[tuple[int, int, float]], above: float) -> None:
    """Join the boxes at two positions with stars, for each test whose p-value is below 0.05."""
    significant = sorted((test for test in tests if stars(test[2])), key=lambda test: abs(test[1] - test[0]))
    for level, (first, second, p) in enumerate(significant, 1):
        height = above + 0.025 * level
        axes.plot([first, second], [height, height], color="black", linewidth=0.6)
        axes.text((first + second) / 2, height, stars(p), ha="center", va="center_baseline", fontsize=9)
        axes.update_datalim([(first, height + 0.01)])


def _apart(tests: list[tuple[int, int, float]]) -> list[list[tuple[int, int, float]]]:
    """Groups of brackets that do not overlap each other, and so can start at the same height."""
    groups: list[list[tuple[int, int, float]]] = []
    reached = -1
    for test in sorted(tests, key=lambda test: min(test[:2])):
        if min(test[:2]) > reached:
            groups.append([])
        groups[-1].append(test)
        reached = max(reached, *test[:2])
    return groups


def _label_first_column(panel: Axes) -> None:
    if panel.get_subplotspec().is_first_col():  # type: ignore[union-attr]
        panel.set_ylabel("Test concordance")
