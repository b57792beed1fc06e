"""Figs 5 and 6."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.functional.figures.calls import FUNCTIONAL, contrast_bars, null_count, shuffled_marks
from mutbench.plotting.style import panels, shared_legend

MOST_TERMS = 15
MEASURES = {"term": "Has the term", "own_mutation": "Another gene mutated"}


def fig5(terms: pd.DataFrame) -> Figure:
    """Draw the terms that most patients have, in each cohort."""
    cohorts = terms.groupby("cohort", sort=False).head(MOST_TERMS).groupby("cohort", sort=False)
    figure, axes = panels(len(cohorts), 1 if len(cohorts) <= 4 else 2, (7, 2.8))
    for (cohort, top), panel in zip(cohorts, axes, strict=True):
        places = range(len(top))
        panel.barh(places, 100 * top["share"], color=FUNCTIONAL, label="With real expression")
        shuffled_marks(panel, 100 * top["shuffled_share"])
        panel.set_yticks(places, [textwrap.shorten(name, 65, placeholder="…") for name in top["name"]], fontsize=7)
        panel.set(title=cohort, xlabel="Patients (%)", xlim=(0, 100))
    shared_legend(figure)
    return figure


def fig6(exclusivity: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    """Draw both measures of mutual exclusivity for each gene and its pathway."""
    groups = list(exclusivity.groupby(["cohort", "gene", "name"], sort=False))
    figure, axes = panels(len(groups), 3, (3.3, 2.8))
    for ((cohort, gene, name), rows), panel in zip(groups, axes, strict=True):
        contrast_bars(panel, rows, [MEASURES[measure] for measure in rows["measure"]])
        pathway = textwrap.fill(f"{gene}: {name}", 44, max_lines=2, placeholder="…")
        panel.set_title(f"{null_count(counts, cohort)}\n{pathway}", fontsize=8)
    shared_legend(figure)
    return figure
