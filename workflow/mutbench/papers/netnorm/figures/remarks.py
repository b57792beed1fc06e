"""Remarks that the figures of this paper share."""

from collections.abc import Iterable

import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.netnorm.published import COHORTS, EDGES
from mutbench.plotting.style import footnote

DIFFERENT_DATA = (
    f"The paper had earlier follow-up, other mutation calls and a Pathway Commons of {EDGES / 1e6:.1f} million edges, "
    "so its values are not expected here."
)
SAW_OUTCOME = "The parameters were chosen on these patients' outcomes, so the subtypes have seen them."
KINDS = {"labels": "shuffled labels", "degrees": "rewired edges"}


def remarked(figure: Figure, cohorts: Iterable[str], *remarks: str) -> Figure:
    """Put the remarks under the figure and, if one of `cohorts` is the paper's, say how the data differ."""
    different = DIFFERENT_DATA if COHORTS.keys() & set(cohorts) else ""
    if text := " ".join(filter(None, [*remarks, different])):
        footnote(figure, text)
    return figure


def paper_says(values: pd.Series) -> str:
    """Return the paper's value in brackets, from a column that repeats it, or nothing if there is none."""
    return "".join(f" (paper: {text})" for text in values.dropna().unique())
