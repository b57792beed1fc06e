"""Each method's reported subtypes: how stable they are, and what they say about survival."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mutbench.names import outcome_name
from mutbench.overview.verdicts.contenders import unusual_endpoint
from mutbench.plotting.kaplan_meier import kaplan_meier_figure
from mutbench.plotting.style import GUIDE, NothingToDraw, colour_of

ROW_HEIGHT = 0.2
MOST_ROWS = 200
SMALLEST_P = 1e-4
STEPS = {
    "prognostic": ("o", "#000000", "{} differs"),
    "beyond_count": ("s", "#0072B2", "beyond mutation count"),
    "beyond_clinical": ("^", "#D55E00", "beyond that and clinical data"),
}


def reported_solutions(subtype_tests: pd.DataFrame) -> Figure:
    """Draw the PAC and the adjusted p-values of each method's reported subtypes."""
    chosen = subtype_tests[subtype_tests["reported"]]
    if len(chosen) > MOST_ROWS and not chosen["exploratory"].all():
        chosen = chosen[~chosen["exploratory"].astype(bool)]
    if chosen.empty:
        raise NothingToDraw("No method reports subtypes: its solutions are degenerate, or were tuned on the outcome.")
    cohorts = list(chosen.groupby("cohort", sort=False))
    columns = 1 if len(cohorts) < 4 else 2
    lines = -(-len(cohorts) // columns)
    height = ROW_HEIGHT * max(len(rows) for _, rows in cohorts) + 0.75
    figure = Figure(figsize=(7 if columns == 1 else 11, lines * height + 0.9))
    grid = figure.add_gridspec(lines, 2 * columns, width_ratios=[2, 3] * columns)
    for position, (cohort, rows) in enumerate(cohorts):
        line, column = divmod(position, columns)
        stability, survival = (figure.add_subplot(grid[line, 2 * column + side]) for side in (0, 1))
        y, limits = np.arange(len(rows)), (len(rows) - 0.4, -0.6)
        stability.barh(y, rows["pac"], 0.6, color=[colour_of(name) for name in rows["representation"]])
        stability.plot(rows["null_pac"], y, "x", color="#CC3311", markersize=5)
        names = [f"{row.label}{' †' if row.exploratory else ''}: {row.clusters}" for row in rows.itertuples()]
        stability.set_yticks(y, names)
        stability.set(xlim=(0, 1), ylim=limits)
        stability.set_title(cohort + unusual_endpoint(rows), loc="left", fontweight="bold")
        for shift, (step, (marker, colour, _)) in enumerate(STEPS.items(), -1):
            fills = np.where(rows[step], colour, "white")
            p = rows[f"{step}_p_holm"].astype(float).clip(lower=SMALLEST_P)
            survival.scatter(
                p, y + 0.22 * shift, 16, marker=marker, facecolors=fills, edgecolors=colour, linewidths=0.8
            )
        survival.axvline(0.05, **GUIDE)
        survival.set(xlim=(1.4, SMALLEST_P / 1.5), ylim=limits, xscale="log")
        survival.set_xticks([1, 0.05, 0.001], ["1", "0.05", "0.001"])
        survival.set_yticks(y, [""] * len(rows))
        survival.minorticks_off()
        if position >= len(cohorts) - columns:
            stability.set_xlabel("PAC (lower is more stable)")
            survival.set_xlabel("Adjusted p-value")
    outcome = outcome_name(chosen["endpoint"])
    marks = [(marker, colour, text.format(outcome)) for marker, colour, text in STEPS.values()]
    if chosen["null_pac"].notna().any():
        marks.append(("x", "#CC3311", "PAC in null cohorts"))
    handles = [Line2D([], [], marker=marker, color=colour, linestyle="", label=text) for marker, colour, text in marks]
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles))
    return figure


def best_supported(subtype_curves: pd.DataFrame) -> Figure:
    """Draw the Kaplan-Meier curves, or the shares of yes, of each cohort's best-supported subtypes."""
    return kaplan_meier_figure(subtype_curves, 3 if subtype_curves["panel"].nunique() <= 9 else 5)
