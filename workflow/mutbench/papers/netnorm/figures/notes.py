"""Remarks that the figures of this paper share."""

from collections.abc import Iterable

from matplotlib.figure import Figure

from mutbench.papers.netnorm.published import COHORTS
from mutbench.plotting.style import footnote

DIFFERENT_DATA = (
    "The paper had earlier follow-up, other mutation calls and a Pathway Commons of 2.1 million edges, so its "
    "values are not expected here."
)
SAW_OUTCOME = "The parameters were chosen on these patients' survival: the subtypes have seen the outcome."
KINDS = {"labels": "shuffled labels", "degrees": "rewired edges"}


def remarked(figure: Figure, cohorts: Iterable[str], *remarks: str) -> Figure:
    """Beside a cohort of the paper, the footnote also says how the data differ."""
    if text := " ".join(filter(None, [*remarks, DIFFERENT_DATA * any(name in COHORTS for name in cohorts)])):
        footnote(figure, text)
    return figure
