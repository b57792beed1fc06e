"""Subtypes and survival: Figs 2 and 3."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.names import SIGNIFICANT
from mutbench.plotting import style
from mutbench.plotting.distributions import boxes
from mutbench.plotting.kaplan_meier import kaplan_meier_figure

LINES = {"go_mp": ".--", "raw": ".:"}
"""The two GO methods have similar colours."""
HEADINGS = [
    "a  Association with the outcome",
    "b  Beyond clinical covariates",
    "c  Shortest (min) and longest (max) times",
]


def fig2(survival_tests: pd.DataFrame, extremes: pd.DataFrame) -> Figure:
    """Draw each cohort's log-rank and Cox tests by number of subtypes, and the times of its extreme subtypes."""
    cohorts = survival_tests.groupby("cohort", sort=False)
    columns = style.columns_for(len(cohorts))
    figure = Figure(figsize=(max(3.1 * columns, 5.5), 3 * (2.0 * math.ceil(len(cohorts) / columns) + 0.3) + 0.7))
    grids = []
    for part, text in zip(figure.subfigures(3, squeeze=False).flat, HEADINGS, strict=True):
        style.heading(part, text)
        grids.append(style.panels_in(part, len(cohorts), columns))
    for (cohort, own), logrank, beyond, times in zip(cohorts, *grids, strict=True):
        for name, rows in own.groupby("representation", sort=False):
            _draw_tests(logrank, beyond, name, rows)
        if own["published_best"].notna().any():
            beyond.plot([], label="Paper's highest", **style.PUBLISHED)
        style.significance_line(beyond)
        for axes, label in (logrank, "Log-rank statistic"), (beyond, "-log10 p"):
            axes.set(title=cohort, xlabel="Subtypes", ylabel=label, xticks=sorted(own["clusters"].unique()))
            axes.set_ylim(0, 1.08 * axes.get_ylim()[1])
        _draw_extremes(times, extremes[extremes["cohort"] == cohort])
    style.shared_legend(figure, 1.05)
    return figure


def fig3(extreme_curves: pd.DataFrame) -> Figure:
    """Draw the Kaplan-Meier curves of the extreme subtypes, with a column for each method."""
    return kaplan_meier_figure(extreme_curves, extreme_curves["representation"].nunique())


def _draw_tests(logrank: Axes, beyond: Axes, name: str, rows: pd.DataFrame) -> None:
    colour, line, counts = style.colour_of(name), LINES.get(name, ".-"), rows["clusters"]
    statistic = rows["logrank_chi2"].mask(rows["degenerate"])
    logrank.plot(counts, statistic, line, color=colour, label=style.title_of(name))
    style.rings(logrank, counts, statistic.where(rows["logrank_p"] <= SIGNIFICANT), colour, 7)
    beyond.plot(counts, style.minus_log10(rows["p_beyond_clinical"].mask(rows["degenerate"])), line, color=colour)
    if pd.notna(published := rows["published_best"].iloc[0]):
        # The text does not say at which number of subtypes, so the marks stand to the right of all.
        logrank.plot(
            counts.max() + (0.4 if name == "nbs" else 0.9), published, "*", color=colour, markersize=8, zorder=5
        )


def _draw_extremes(axes: Axes, rows: pd.DataFrame) -> None:
    if rows.empty:
        axes.text(0.5, 0.5, "Needs two subtypes with times\nand no delayed entry", ha="center", va="center")
        axes.set_axis_off()
        return
    names = style.in_order(rows["representation"])
    places = rows["representation"].map(names.index) + rows["extreme"].map({"min": -0.2, "max": 0.2})
    colours = rows["representation"].groupby(places).first().map(style.colour_of)
    boxes(axes, dict(list(rows["time"].groupby(places))), list(colours), 0.32, whiskers=1.5)
    axes.set_xticks(range(len(names)), [f"min  max\n{style.title_of(name)}" for name in names], fontsize=7)
    title = "{cohort}, {clusters} subtypes".format(**rows.iloc[0])
    axes.set(title=title, ylabel=f"Observed time ({rows['unit'].iloc[0]})", xlim=(-0.5, len(names) - 0.5))
