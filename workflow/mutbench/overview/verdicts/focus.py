"""A study's `focus:` method against all the others, as a table for its figure and as LaTeX."""

import re

import pandas as pd

from mutbench.overview.verdicts.contenders import CHANCE, COMPARATOR, ENTRY, PRIORS, Planned, unusual_endpoint
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.paired import holm

ESCAPES = {mark: f"\\{mark}" for mark in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}


def focus_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame | str]:
    """Return the table `focus`, and the same as LaTeX."""
    table = focus_table(inputs.table("comparisons"), inputs.settings["focus"], Planned.of(inputs))
    return {"focus": table, "focus_table.tex": latex(table, inputs.job.simulated)}


def focus_table(comparisons: pd.DataFrame, focus: str, plan: Planned) -> pd.DataFrame:
    """Return the rows of the method's planned entry, or else its first. `p_focus` has Holm's adjustment over rivals."""
    rows = comparisons[comparisons["representation"] == focus]
    chosen = rows.sort_values("exploratory", kind="stable")[ENTRY].head(1)
    rows = rows.merge(chosen)
    rivals = rows[COMPARATOR].set_axis(ENTRY, axis=1)
    names = {CHANCE: "Chance"} | {kind: f"Itself with {words}" for kind, words in PRIORS.items()}
    labels = [names.get(name, label) for name, label in zip(rows["comparator"], plan.labels(rivals), strict=True)]
    return rows.assign(rival=labels, p_focus=holm(rows["p"], rows[["cohort", "exploratory"]]))


def latex(table: pd.DataFrame, simulated: bool) -> str:
    """Write a `longtable` with `booktabs` rules, since a study can have many cohorts."""
    if table.empty:
        return "% The focus method has no survival results in this study.\n"
    caption = ("Simulated data. " if simulated else "") + (
        f"Concordance of {escaped(table['label'].iloc[0])} less that of each rival, "
        "on shared folds. Intervals and one-sided $p$-values are corrected for overlapping training sets. Holm's "
        "adjustment is over the rivals in a cohort; the level is 0.025. $\\dagger$: exploratory."
    )
    lines = [
        r"% Needs \usepackage{booktabs,longtable}",
        r"\begin{longtable}{llrrrcrr}",
        rf"\caption{{{caption}}} \\",
        r"\toprule",
        r"Cohort & Rival & Method's C & Rival's C & Difference & 95\% interval & $p$ & Holm \\",
        r"\endhead",
    ]
    for cohort, rows in table.groupby("cohort", sort=False):
        lines.append(r"\midrule")
        for position, row in enumerate(rows.itertuples()):
            cells = [
                "" if position else escaped(cohort + unusual_endpoint(rows)),
                escaped(row.rival) + (r"$^\dagger$" if row.exploratory else ""),
                *(f"{value:.3f}" for value in (row.c_index, row.comparator_c_index)),
                f"${row.difference:+.3f}$",
                "--" if pd.isna(row.low) else f"$[{row.low:+.3f}, {row.high:+.3f}]$",
                *("$<0.001$" if p < 0.001 else f"{p:.3f}" for p in (row.p, row.p_focus)),
            ]
            lines.append(" & ".join(cells) + r" \\")
    return "\n".join([*lines, r"\bottomrule", r"\end{longtable}", ""])


def escaped(text: str) -> str:
    """Make a user's text safe in LaTeX."""
    return re.sub(".", lambda match: ESCAPES.get(match[0], match[0]), text)
