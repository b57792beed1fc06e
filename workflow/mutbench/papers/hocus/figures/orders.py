"""Results by order: survival, the choice of a solution, clinical features, and similarity against survival."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.papers.hocus import published as paper
from mutbench.plotting import style
from mutbench.plotting.composition import COLUMNS, composition_size, draw_composition
from mutbench.plotting.kaplan_meier import draw_kaplan_meier, kaplan_meier_size
from mutbench.plotting.style import NothingToDraw
from mutbench.plotting.tables import table_figure
from mutbench.results.choosing import REDUNDANT_ALIGNMENT
from mutbench.results.collecting import rows_where

SERIES_IN_A_ROW = 5
BASELINES = {"pearson": ("Pearson", "raw", "--"), "burden": ("Mutation count", "burden", ":")}
"""The label of each, the representation whose colour it has, and its line."""
CHOICES = {"rule": ("The rule's choice", "ko"), "named": ("Named by the study", "ks")}


def fig2(orders: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """Draw the log-rank tests of every order, and the solutions' survival, for all layers but images."""
    return _survival(orders[orders["layer"] != "voxels"], curves[curves["layer"] != "voxels"])


def fig5ab(volumes: pd.DataFrame, orders: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """Draw the same as `fig2` for images. A study without `volumes` has no such figure."""
    return _survival(orders[orders["layer"] == "voxels"], curves[curves["layer"] == "voxels"])


def figs2(densities: pd.DataFrame, alignments: pd.DataFrame) -> Figure:
    """Draw differences in survival by similarity, for all layers but images."""
    return _densities(densities[densities["layer"] != "voxels"], alignments)


def fig4(volumes: pd.DataFrame, densities: pd.DataFrame, alignments: pd.DataFrame) -> Figure:
    """Draw the same as `figs2` for images. A study without `volumes` has no such figure."""
    return _densities(densities[densities["layer"] == "voxels"], alignments)


def choice(orders: pd.DataFrame) -> Figure:
    """Draw the alignments, silhouettes and changes in area of each series."""
    series = orders[orders["method"] == "hocus"].groupby("panel", sort=False)
    if not len(series):
        raise NothingToDraw("Only the baselines were clustered.")
    figure = Figure(figsize=(8, 1.75 * len(series) + 0.9))
    for (panel, rows), axes in zip(series, figure.subplots(len(series), 3, squeeze=False), strict=True):
        alignments = rows.groupby("order")["alignment"].first().dropna()
        axes[0].bar(alignments.index, alignments, color=[_order_colour(order) for order in alignments.index])
        for order, alignment in alignments.items():
            axes[0].text(order, 1.02, f"{alignment:.3f}", ha="center", fontsize=7)
        axes[0].axhline(REDUNDANT_ALIGNMENT, **style.GUIDE | {"zorder": 3})
        axes[0].set(xticks=alignments.index, xlim=(1.4, 4.6), ylim=(0, 1.15), xlabel="Order", title=panel)
        axes[0].set_ylabel("Alignment with\nthe order below")
        _order_lines(axes[1], rows, rows["silhouette"], "Mean silhouette")
        _order_lines(axes[2], rows, rows["area_change"], "Relative change in\narea under the CDF")
    style.shared_legend(figure, 1.25)
    return figure


def tables1(clinical_tests: pd.DataFrame) -> Figure:
    """Draw the table of chi-square tests against clinical features."""
    headings = {"panel": "Clusters", "feature": "Feature", "patients": "Patients", "chi2": "χ²", "df": "df", "p": "p"}
    table = clinical_tests.assign(feature=clinical_tests["feature"].str.replace("_", " "))[list(headings)]
    return table_figure(table.rename(columns=headings), wrap=55)


def tables2(alignments: pd.DataFrame) -> Figure:
    """Draw the table of kernel alignments."""
    headings = {
        "panel": "Cohort",
        "metric": "Similarity",
        "with_order_below": "With the order below",
        "deaths": "Times used",
        "with_survival": "With event times",
        "p": "p (shuffled)",
        "with_age": "With age",
    }
    table = alignments.assign(metric=alignments["metric"].str.capitalize())[list(headings)]
    return table_figure(table.rename(columns=headings))


def figs10(clinical_levels: pd.DataFrame, clinical_tests: pd.DataFrame, clinical_by_order: pd.DataFrame) -> Figure:
    """Draw the clinical features of the clusters of all layers but mutations, and their tests by order."""
    if (clinical_levels := clinical_levels[clinical_levels["layer"] != "mutations"]).empty:
        raise NothingToDraw("No clusters of copy number, images or other measurements have a listed clinical feature.")
    groups = clinical_by_order[clinical_by_order["layer"] != "mutations"].groupby(["panel", "feature"], sort=False)
    width, height = composition_size(clinical_levels)
    heights = [height, 2.2 * math.ceil(len(groups) / COLUMNS) + 0.4]
    figure = Figure(figsize=(width, sum(heights) + 0.5))
    upper, lower = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
    draw_composition(upper, clinical_levels, clinical_tests)
    axes = style.panels_in(lower, len(groups), COLUMNS)
    for ((panel, feature), rows), own in zip(groups, axes, strict=True):
        _p_lines(own, rows, f"{panel}\n{feature.replace('_', ' ')}")
    style.shared_legend(lower, 1.25)
    return figure


def _survival(orders: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    series = orders[orders["method"] == "hocus"].groupby("panel", sort=False)
    tested = [(panel, rows) for panel, rows in series if rows["p"].notna().any()]
    if not tested or curves.empty:
        raise NothingToDraw("No cohort has events and two clusters of five patients with an outcome.")
    columns = min(curves["panel"].nunique(), 4)
    width, curve_height = kaplan_meier_size(curves, columns)
    heights = [2.1 * math.ceil(len(tested) / SERIES_IN_A_ROW) + 0.7, curve_height + 0.3]
    figure = Figure(figsize=(max(width, 6), sum(heights) + 0.4))
    upper, lower = figure.subfigures(2, squeeze=False, height_ratios=heights).flat
    axes = style.panels_in(upper, len(tested), SERIES_IN_A_ROW)
    for (panel, rows), own in zip(tested, axes, strict=True):
        cohort, layer = rows["cohort"].iloc[0], rows["layer"].iloc[0]
        _p_lines(own, rows, panel)
        baselines = rows_where(orders[orders["method"] != "hocus"], cohort=cohort, layer=layer)
        for (method, _), rival in baselines.groupby(["method", "variant"]):
            label, like, line = BASELINES[method]
            own.plot(rival["clusters"], style.minus_log10(rival["p"]), line, color=style.colour_of(like), label=label)
        if p := paper.LOGRANK_P.get((cohort, layer)):
            own.plot(paper.CLUSTERS[cohort], style.minus_log10(p), label="Published", **style.PUBLISHED)
    style.shared_legend(upper, 1.25)
    draw_kaplan_meier(lower, curves.assign(panel=curves["panel"].str.replace("), order", ")\norder")), columns)
    style.heading(upper, "a  Log-rank tests")
    style.heading(lower, "b  The marked clusters")
    return figure


def _densities(densities: pd.DataFrame, alignments: pd.DataFrame) -> Figure:
    if densities.empty:
        raise NothingToDraw("No cohort with these data has ten times of events, without delayed entry.")
    series, metrics = style.in_order(densities["panel"]), style.in_order(densities["metric"])
    figure = Figure(figsize=(max(2.45 * len(metrics), 5), 2.2 * len(series) + 0.5))
    grid, tests = figure.add_gridspec(len(series), len(metrics)), alignments.set_index(["panel", "metric"])
    for (panel, metric), rows in densities.groupby(["panel", "metric"], sort=False):
        axes = figure.add_subplot(grid[series.index(panel), metrics.index(metric)])
        _draw_bands(axes, rows)
        alignment, p = tests.loc[(panel, metric), ["with_survival", "p"]]
        name = "Pearson" if metric == "pearson" else metric
        axes.set_title(f"{panel}, {name}\nalignment {alignment:.3f}, p = {p:.2g}", size=8)
        axes.set_ylabel("Similarity" if metric == metrics[0] else "")
    return figure


def _draw_bands(axes: Axes, rows: pd.DataFrame) -> None:
    scale, width = 0.92 / rows["share"].max(), 2 * rows["difference"].min()
    labels = []
    for level, (_, band) in enumerate(rows.groupby("band")):
        edges = [0, *(band["difference"] + width / 2)]
        axes.stairs(
            level + scale * band["share"], edges, baseline=level, fill=True, color=(style.colour_of("hocus"), 0.45)
        )
        axes.stairs(level + scale * band["share_overall"], edges, baseline=None, color="black", linewidth=0.5)
        labels.append("\nto ".join(style.in_order(f"{band[end].iloc[0]:.2g}" for end in ("lowest", "highest"))))
    axes.set_yticks([level + 0.4 for level in range(len(labels))], labels, fontsize=6.5)
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, None), ylim=(0, len(labels)), xlabel=f"Difference in time ({rows['unit'].iloc[0]})")


def _p_lines(axes: Axes, rows: pd.DataFrame, title: str) -> None:
    _order_lines(axes, rows, style.minus_log10(rows["p"]), "-log10 p")
    style.significance_line(axes)
    axes.update_datalim([(rows["clusters"].iloc[0], 0)])
    axes.set_title(title)


def _order_lines(axes: Axes, rows: pd.DataFrame, values: pd.Series, label: str) -> None:
    for order, own in rows.groupby("order"):
        # Higher orders are drawn smaller, so that orders with the same clusters all stay in sight.
        marks = {"marker": "o", "markersize": 7 - 1.3 * order, "color": _order_colour(order)}
        axes.plot(own["clusters"], values[own.index], label=f"Order {order:.0f}", **marks)
    for reason, own in rows.groupby("chosen_by"):
        name, mark = CHOICES[reason]
        axes.plot(own["clusters"], values[own.index], mark, fillstyle="none", markersize=10, label=name)
    axes.set(xticks=sorted(rows["clusters"].unique()), xlabel="Clusters", ylabel=label)
    axes.margins(0.08)


def _order_colour(order: float) -> str:
    return style.group_colour(int(order) - 1)
