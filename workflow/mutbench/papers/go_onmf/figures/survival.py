"""Figs 2 and 3."""

import math
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mutbench.names import SIGNIFICANT
from mutbench.plotting.kaplan_meier import kaplan_meier_figure
from mutbench.plotting.style import (
    PUBLISHED,
    colour_of,
    columns_for,
    heading,
    in_order,
    minus_log10,
    panels_in,
    rings,
    significance_line,
    title_of,
)

STYLES = {"go_mp": "--", "raw": ":"}
"""The two GO methods have similar colours."""


def fig2(survival_tests: pd.DataFrame, extremes: pd.DataFrame) -> Figure:
    cohorts = in_order(survival_tests["cohort"])
    columns = columns_for(len(cohorts))
    figure = Figure(figsize=(max(3.1 * columns, 5.5), 3 * (2.0 * math.ceil(len(cohorts) / columns) + 0.3) + 0.7))
    parts: Any = figure.subfigures(3)
    grids = [panels_in(part, len(cohorts), columns) for part in parts]
    for cohort, logrank, beyond, boxes in zip(cohorts, *grids, strict=True):
        own = survival_tests[survival_tests["cohort"] == cohort]
        for name, rows in own.groupby("representation", sort=False):
            _draw_tests(logrank, beyond, rows, _line(name))
        significance_line(beyond)
        for axes, label in (logrank, "Log-rank statistic"), (beyond, "-log10 p"):
            axes.set(title=cohort, xlabel="Subtypes", ylabel=label, xticks=sorted(own["clusters"].unique()))
            axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
        _draw_extremes(boxes, extremes[extremes["cohort"] == cohort])
    titles = (
        "a  Association with survival",
        "b  Beyond clinical covariates",
        "c  Shortest (min) and longest (max) lived",
    )
    for part, title in zip(parts, titles, strict=True):
        heading(part, title)
    handles = [
        Line2D([], [], label=title_of(name), **_line(name)) for name in in_order(survival_tests["representation"])
    ]
    if survival_tests["published_best"].notna().any():
        handles.append(Line2D([], [], label="Paper's highest", **PUBLISHED))
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))
    return figure


def fig3(extreme_curves: pd.DataFrame) -> Figure:
    return kaplan_meier_figure(extreme_curves, extreme_curves["representation"].nunique())


def _line(name: str) -> dict[str, Any]:
    return {"color": colour_of(name), "linestyle": STYLES.get(name, "-"), "marker": "."}


def _draw_tests(logrank: Axes, beyond: Axes, rows: pd.DataFrame, line: dict[str, Any]) -> None:
    statistic = rows["logrank_chi2"].mask(rows["degenerate"])
    logrank.plot(rows["clusters"], statistic, **line)
    rings(logrank, rows["clusters"], statistic.where(rows["logrank_p"] <= SIGNIFICANT), line["color"], 7)
    beyond.plot(rows["clusters"], minus_log10(rows["p_beyond_clinical"].mask(rows["degenerate"])), **line)
    if pd.notna(published := rows["published_best"].iloc[0]):
        # The text does not say at which number of subtypes, so the marks stand to the right of all.
        offset = 0.4 if rows["representation"].iloc[0] == "nbs" else 0.9
        logrank.plot(rows["clusters"].max() + offset, published, **PUBLISHED | {"color": line["color"]})


def _draw_extremes(axes: Axes, rows: pd.DataFrame) -> None:
    if rows.empty:
        axes.set_axis_off()
        return
    names = in_order(rows["representation"])
    for (name, extreme), own in rows.groupby(["representation", "extreme"]):
        colour, position = colour_of(name), names.index(name) + (0.2 if extreme == "max" else -0.2)
        axes.boxplot(
            own["time"],
            positions=[position],
            widths=0.32,
            manage_ticks=False,
            patch_artist=True,
            boxprops={"facecolor": (colour, 0.6 if extreme == "max" else 0.15), "edgecolor": colour},
            medianprops={"color": "black"},
            flierprops={"markersize": 2},
        )
    axes.set_xticks(range(len(names)), [f"min  max\n{title_of(name)}" for name in names], fontsize=7)
    title = "{cohort}, {clusters} subtypes".format(**rows.iloc[0])
    axes.set(title=title, ylabel=f"Observed time ({rows['unit'].iloc[0]})", xlim=(-0.5, len(names) - 0.5))
