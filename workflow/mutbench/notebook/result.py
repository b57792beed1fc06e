"""What `compare` returns."""

import html
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

from mutbench.overview.figures import intervals
from mutbench.plotting.style import RC

SHOWN = {
    "label": "method",
    "c_index": "concordance",
    "against": "against",
    "difference": "difference",
    "low": "95% from",
    "high": "to",
    "p_holm": "adjusted p",
    "shown": "shown to beat it",
}


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The result of `compare`. Printed, or shown in a notebook, it gives the verdicts and the leaderboard.

    Attributes
    ----------
    leaderboard, comparisons, verdicts, survival, predictions : DataFrame
        As the tables of those names that a study writes.
    skipped : mapping of str to str
        Why a method has no results.
    """

    leaderboard: pd.DataFrame
    comparisons: pd.DataFrame
    verdicts: pd.DataFrame
    survival: pd.DataFrame
    predictions: pd.DataFrame
    skipped: Mapping[str, str]

    def plot(self) -> Figure:
        """Draw each method's gain over the mutation count, with its interval.

        Returns
        -------
        matplotlib.figure.Figure
        """
        with rc_context(RC):
            return intervals.leaderboard(self.leaderboard)

    def __repr__(self) -> str:
        answers = ["\n  ".join([question, *sentences]) for question, sentences in self._answers()]
        return "\n".join([*answers, "", self._table().to_string(index=False, float_format="{:.3f}".format, na_rep="")])

    def _repr_html_(self) -> str:
        answers = [
            f"<p><strong>{html.escape(question)}</strong> {html.escape(' '.join(sentences))}</p>"
            for question, sentences in self._answers()
        ]
        return "".join(answers) + self._table().to_html(index=False, float_format="{:.3f}".format, na_rep="")

    def _answers(self) -> Iterator[tuple[str, list[str]]]:
        for question, rows in self.verdicts.groupby("question", sort=False):
            yield question, list(rows["sentence"])
        if self.skipped:
            yield "What did not run?", [f"{name}: {reason}" for name, reason in self.skipped.items()]

    def _table(self) -> pd.DataFrame:
        return self.leaderboard[list(SHOWN)].rename(columns=SHOWN)
