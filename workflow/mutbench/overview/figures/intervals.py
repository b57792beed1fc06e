"""Forest plots of differences in concordance: a panel for each cohort, a row for each method."""

import textwrap

import pandas as pd
from matplotlib.figure import Figure

from mutbench.overview.verdicts.comparisons import is_no_win_over_noise
from mutbench.overview.verdicts.contenders import CLINICAL, COUNT, POOLED, PRIORS, main_rival, unusual_endpoint
from mutbench.plotting.style import GUIDE, NothingToDraw, colour_of, footnote, in_order, panels
from mutbench.statistics.paired import LEVEL

ROW_HEIGHT = 0.19
MOST_ROWS = 30
FILLED = "Filled: shown, after adjustment; a win over a method must beat chance too. Bars: unadjusted 95% intervals."


def leaderboard(leaderboard: pd.DataFrame) -> Figure:
    """Draw each method against the mutation count or, in a study without it, against chance."""
    against = main_rival(leaderboard)
    rows = leaderboard[leaderboard["against"] == against].dropna(subset="difference")
    if rows.empty:
        raise NothingToDraw("No two methods were scored on the same patients.")
    rival = "mutation count" if against == COUNT else "chance"
    titles = {}
    for cohort, own in leaderboard.groupby("cohort", sort=False):
        counted = own["c_index"][(own["representation"] == COUNT) & own["difference"].isna()]
        note = "" if own["in_pool"].iloc[0] else ", not pooled"
        titles[cohort] = f"\n{own['events'].iloc[0]:,.0f} events{note}" + "".join(
            f"; count scores {c:.3f}" for c in counted[:1]
        )
    last = rows["representation"].eq(CLINICAL)
    rows = rows.assign(last=last).sort_values(["exploratory", "last"], kind="stable")
    return _forest(
        rows.assign(row=rows["label"]), in_order(leaderboard["cohort"]), f"Concordance less that of {rival}", titles
    )


def network(comparisons: pd.DataFrame) -> Figure:
    """Draw each real network or ontology against its randomised versions."""
    rows = comparisons[comparisons["comparator"].isin(PRIORS)]
    if rows.empty:
        raise NothingToDraw("No model was fitted with a randomised prior. Set `randomisation: {draws: 10}` to ask.")
    rows = rows.assign(row=rows["label"] + ", " + rows["comparator"].map(PRIORS))
    axis, note = "Real prior less the\nmean of its draws", " The black tick is the best draw, which must be beaten too."
    return _forest(rows.sort_values("exploratory", kind="stable"), in_order(rows["cohort"]), axis, {}, note)


def focus(focus: pd.DataFrame) -> Figure:
    """Draw the study's `focus:` method against each rival."""
    shown = (focus["p_focus"] < LEVEL) & ~(focus["best_draw"] >= focus["c_index"]) & is_no_win_over_noise(focus)
    rows = focus.assign(row=focus["rival"], representation=focus["comparator"], shown=shown)
    axis = f"{focus['label'].iloc[0]} less the rival"
    return _forest(rows.sort_values("exploratory", kind="stable"), in_order(focus["cohort"]), axis, {})


def _forest(rows: pd.DataFrame, cohorts: list[str], axis: str, titles: dict[str, str], note: str = "") -> Figure:
    rows = rows.assign(row=rows["row"].mask(rows["exploratory"], rows["row"] + " †"))
    every = in_order(rows["row"])
    names, cohorts = every[:MOST_ROWS], [cohort for cohort in cohorts if cohort in set(rows["cohort"])]
    columns = 3 if len(cohorts) <= 9 else 5
    size = (6.5 if len(cohorts) == 1 else 2.9 if columns == 3 else 2.3, ROW_HEIGHT * len(names) + 0.85)
    figure, plots = panels(len(cohorts), columns, size, sharex=True, sharey=True)
    for position, (axes, cohort) in enumerate(zip(plots, cohorts, strict=True)):
        for row in rows[(rows["cohort"] == cohort) & rows["row"].isin(names)].itertuples():
            y, colour = names.index(row.row), colour_of(row.representation)
            axes.plot([row.low, row.high], [y, y], color=colour)
            axes.plot(
                row.difference, y, "o", color=colour, markerfacecolor=colour if row.shown else "white", markersize=5
            )
            if pd.notna(best := getattr(row, "best_draw", None)):
                axes.plot(best - row.comparator_c_index, y, "|", color="black", markersize=8)
        axes.axvline(0, **GUIDE)
        axes.set_yticks(range(len(names)), names)
        axes.set(ylim=(len(names) - 0.4, -0.6), facecolor="#F2F2F2" if cohort == POOLED else "white")
        title = ("Pooled" if cohort == POOLED else cohort) + unusual_endpoint(rows[rows["cohort"] == cohort])
        axes.set_title(textwrap.fill(title, int(size[0] * 11), break_long_words=False) + titles.get(cohort, ""))
        if position >= len(cohorts) - columns:
            axes.set_xlabel(axis)
    if rows["exploratory"][rows["row"].isin(names)].any():
        note += " †: exploratory."
    if len(every) > MOST_ROWS:
        note += f" The first {MOST_ROWS} of {len(every)} rows; the table has them all."
    footnote(figure, FILLED + note)
    return figure
