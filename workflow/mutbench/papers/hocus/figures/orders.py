"""Results by order and number of clusters: Figs 2 and 5a-b, the choice of a solution, and Tables S1 and S2."""

import math
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mutbench.plotting.composition import COLUMNS, composition_size, draw_composition
from mutbench.plotting.kaplan_meier import draw_kaplan_meier, kaplan_meier_size
from mutbench.plotting.style import (
    GUIDE,
    PUBLISHED,
    NothingToDraw,
    colour_of,
    group_colour,
    heading,
    minus_log10,
    panels_in,
    significance_line,
)
from mutbench.plotting.tables import table_figure
from mutbench.results.choosing import REDUNDANT_ALIGNMENT

SERIES_IN_A_ROW = 5
RIVALS: dict[str, dict[str, Any]] = {
    "pearson": {"label": "Pearson", "color": colour_of("raw"), "linestyle": "--"},
    "burden": {"label": "Mutation count", "color": colour_of("burden"), "linestyle": ":"},
}
CHOICES: dict[str, dict[str, Any]] = {
    "rule": {"label": "The rule's choice", "marker": "o"},
    "named": {"label": "Named by the study", "marker": "s"},
}
RING: dict[str, Any] = {"color": "black", "fillstyle": "none", "markersize": 10, "linestyle": "none"}
PUBLISHED_P = {("BLCA", "mutations"): (3, 1.59e-5)}
"""The only log-rank test whose number of clusters and p-value the paper's text gives."""


def fig2(orders: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    return _survival(orders[orders["layer"] != "voxels"], curves[curves["layer"] != "voxels"])


def fig5ab(volumes: pd.DataFrame, orders: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    return _survival(orders[orders["layer"] == "voxels"], curves[curves["layer"] == "voxels"])


def choice(orders: pd.DataFrame) -> Figure:
    series = orders[orders["method"] == "hocus"].groupby("panel", sort=False)
    if not len(series):
        raise NothingToDraw("Only the baselines were clustered.")
    figure = Figure(figsize=(8, 1.75 * len(series) + 0.9))
    for (panel, rows), axes in zip(series, figure.subplots(len(series), 3, squeeze=False), strict=True):
        alignments = rows.groupby("order")["alignment"].first().dropna()
        axes[0].bar(alignments.index, alignments, color=[_order_colour(order) for order in alignments.index])
        for order, alignment in alignments.items():
            axes[0].text(order, 1.02, f"{alignment:.3f}", ha="center", fontsize=7)
        axes[0].axhline(REDUNDANT_ALIGNMENT, **GUIDE | {"zorder": 3})
        axes[0].set(xticks=alignments.index, xlim=(1.4, 4.6), ylim=(0, 1.15), xlabel="Order", title=panel)
        axes[0].set_ylabel("Alignment with\nthe order below")
        _order_lines(axes[1], rows, rows["silhouette"], "Mean silhouette")
        _order_lines(axes[2], rows, rows["area_change"], "Relative change in\narea under the CDF")
    _legend(figure, figure.axes)
    return figure


def tables1(clinical_tests: pd.DataFrame) -> Figure:
    headings = {"panel": "Clusters", "feature": "Feature", "patients": "Patients", "chi2": "χ²", "df": "df", "p": "p"}
    table = clinical_tests.assign(feature=clinical_tests["feature"].str.replace("_", " "))[list(headings)]
    return table_figure(table.rename(columns=headings), wrap=55)


def tables2(alignments: pd.DataFrame) -> Figure:
    headings = {
        "panel": "Cohort",
        "metric": "Similarity",
        "with_order_below": "With the order below",
        "deaths": "Deaths",
        "with_survival": "With co-survival",
        "p": "p (shuffled)",
        "with_age": "With age",
    }
    table = alignments.assign(metric=alignments["metric"].str.capitalize())[list(headings)]
    return table_figure(table.rename(columns=headings))


def figs10(clinical_levels: pd.DataFrame, clinical_tests: pd.DataFrame, clinical_by_order: pd.DataFrame) -> Figure:
    if (clinical_levels := clinical_levels[clinical_levels["layer"] != "mutations"]).empty:
        raise NothingToDraw("No clusters of copy number, images or other measurements have a listed clinical feature.")
    groups = clinical_by_order[clinical_by_order["layer"] != "mutations"].groupby(["panel", "feature"], sort=False)
    width, height = composition_size(clinical_levels)
    heights = [height, 2.2 * math.ceil(len(groups) / COLUMNS) + 0.4]
    figure = Figure(figsize=(width, sum(heights) + 0.5))
    parts: Any = figure.subfigures(2, height_ratios=heights)
    upper, lower = parts
    draw_composition(upper, clinical_levels, clinical_tests)
    axes = panels_in(lower, len(groups), COLUMNS)
    for ((panel, feature), rows), own in zip(groups, axes, strict=True):
        _p_lines(own, rows, f"{panel}\n{feature.replace('_', ' ')}")
    _legend(lower, axes)
    return figure


def _survival(orders: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    series = orders[orders["method"] == "hocus"].groupby("panel", sort=False)
    tested = [(panel, rows) for panel, rows in series if rows["p"].notna().any()]
    if not tested or curves.empty:
        raise NothingToDraw("No cohort has deaths and two clusters of five patients with survival.")
    columns = min(curves["panel"].nunique(), 4)
    width, curve_height = kaplan_meier_size(curves, columns)
    heights = [2.1 * math.ceil(len(tested) / SERIES_IN_A_ROW) + 0.7, curve_height + 0.3]
    figure = Figure(figsize=(max(width, 6), sum(heights) + 0.4))
    parts: Any = figure.subfigures(2, height_ratios=heights)
    upper, lower = parts
    axes = panels_in(upper, len(tested), SERIES_IN_A_ROW)
    for (panel, rows), own in zip(tested, axes, strict=True):
        data = rows["cohort"].iloc[0], rows["layer"].iloc[0]
        _p_lines(own, rows, panel)
        alike = orders[(orders["cohort"] == data[0]) & (orders["layer"] == data[1]) & (orders["method"] != "hocus")]
        for (method, _), rival in alike.groupby(["method", "variant"]):
            own.plot(rival["clusters"], minus_log10(rival["p"]), **RIVALS[method])
        if data in PUBLISHED_P:
            own.plot(PUBLISHED_P[data][0], minus_log10(PUBLISHED_P[data][1]), label="Published", **PUBLISHED)
    _legend(upper, axes)
    draw_kaplan_meier(lower, curves.assign(panel=curves["panel"].str.replace("), order", ")\norder")), columns)
    heading(upper, "a  Log-rank tests")
    heading(lower, "b  The marked clusters")
    return figure


def _p_lines(axes: Axes, rows: pd.DataFrame, title: str) -> None:
    _order_lines(axes, rows, minus_log10(rows["p"]), "-log10 p")
    significance_line(axes)
    axes.update_datalim([(rows["clusters"].iloc[0], 0)])
    axes.set_title(title)


def _order_lines(axes: Axes, rows: pd.DataFrame, values: pd.Series, label: str) -> None:
    for order, own in rows.groupby("order"):
        # Higher orders are drawn smaller, so that orders with the same clusters all stay in sight.
        marks = {"marker": "o", "markersize": 7 - 1.3 * order, "color": _order_colour(order)}
        axes.plot(own["clusters"], values[own.index], label=f"Order {order:.0f}", **marks)
    for reason, own in rows.groupby("chosen_by"):
        axes.plot(own["clusters"], values[own.index], **RING, **CHOICES[reason])
    axes.set(xticks=sorted(rows["clusters"].unique()), xlabel="Clusters", ylabel=label)
    axes.margins(0.08)


def _order_colour(order: float) -> str:
    return group_colour(int(order) - 1)


def _legend(figure: Any, axes: list[Axes]) -> None:
    lines: dict[str, Line2D] = {str(line.get_label()): line for own in axes for line in own.lines}
    handles = [line for label, line in lines.items() if not label.startswith("_")]
    figure.legend(handles=handles, loc="outside lower center", ncols=int(figure.bbox.width / figure.dpi / 1.25))
