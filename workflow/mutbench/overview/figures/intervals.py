"""Forest plots of differences in concordance: a panel for each cohort, a row for each method."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mutbench.names import DIFFERENT_ENDPOINTS, capitalised
from mutbench.overview.verdicts.comparisons import is_no_win_over_noise
from mutbench.overview.verdicts.contenders import CLINICAL, COUNT, PRIORS, main_rival, unusual_endpoint
from mutbench.overview.verdicts.pools import POOLED, is_pool
from mutbench.plotting.style import (
    GUIDE,
    NothingToDraw,
    Part,
    colour_of,
    footnote,
    in_order,
    panels,
    panels_in,
    stacked_parts,
)
from mutbench.statistics.paired import LEVEL

ROW_HEIGHT = 0.19
MOST_ROWS = 30
MOST_PANELS = 10
"""With more cohorts, only the pools get intervals, and the single cohorts share a heat map."""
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
            f"; count {c:.3f}" for c in counted[:1]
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
    height, drawn = ROW_HEIGHT * len(names) + 0.85, rows[rows["row"].isin(names)]
    pooled = in_order(drawn["cohort"][is_pool(drawn["cohort"])])
    if len(cohorts) > MOST_PANELS and pooled:
        columns = min(len(pooled), 5)
        figure, (top, bottom) = stacked_parts(11, [height * -(-len(pooled) // columns) + 0.3, height + 0.7])
        _intervals(panels_in(top, len(pooled), columns, True, True), drawn, pooled, names, axis, titles, columns, 2.0)
        _heat_map(bottom, drawn[~is_pool(drawn["cohort"])], names, axis)
        note += " Below: each cohort with its events; a dot marks what is shown there."
    else:
        columns = 3 if len(cohorts) <= 9 else 5
        width = 6.5 if len(cohorts) == 1 else 2.9 if columns == 3 else 2.3
        figure, plots = panels(len(cohorts), columns, (width, height), sharex=True, sharey=True)
        _intervals(plots, drawn, cohorts, names, axis, titles, columns, width)
    if drawn["exploratory"].any():
        note += " †: exploratory."
    if len(every) > MOST_ROWS:
        note += f" The first {MOST_ROWS} of {len(every)} rows; the table has them all."
    footnote(figure, FILLED + note)
    return figure


def _intervals(
    plots: list[Axes],
    rows: pd.DataFrame,
    cohorts: list[str],
    names: list[str],
    axis: str,
    titles: dict[str, str],
    columns: int,
    width: float,
) -> None:
    for position, (axes, cohort) in enumerate(zip(plots, cohorts, strict=True)):
        for row in rows[rows["cohort"] == cohort].itertuples():
            y, colour = names.index(row.row), colour_of(row.representation)
            axes.plot([row.low, row.high], [y, y], color=colour)
            axes.plot(
                row.difference, y, "o", color=colour, markerfacecolor=colour if row.shown else "white", markersize=5
            )
            if pd.notna(best := getattr(row, "best_draw", None)):
                axes.plot(best - row.comparator_c_index, y, "|", color="black", markersize=8)
        axes.axvline(0, **GUIDE)
        axes.set_yticks(range(len(names)), names)
        axes.set(ylim=(len(names) - 0.4, -0.6), facecolor="#F2F2F2" if cohort.startswith("(") else "white")
        title = _title(cohort, rows[rows["cohort"] == cohort])
        axes.set_title(textwrap.fill(title, int(width * 11), break_long_words=False) + titles.get(cohort, ""))
        if position >= len(cohorts) - columns:
            axes.set_xlabel(textwrap.fill(axis, int(width * 13)))
            axes.locator_params("x", nbins=5 if width < 3 else 8)


def _title(cohort: str, rows: pd.DataFrame) -> str:
    if not is_pool(rows["cohort"]).any():
        return cohort + unusual_endpoint(rows)
    name = "Pooled" if cohort == POOLED else capitalised(cohort.strip("()").replace("_", " "))
    endpoints = unusual_endpoint(rows).replace(DIFFERENT_ENDPOINTS, "")
    return f"{name}, {rows['cohorts'].max():.0f} cohorts{endpoints}"


def _heat_map(part: Part, rows: pd.DataFrame, names: list[str], axis: str) -> None:
    """The cohorts with the most events come first, since the others' colours are mostly noise."""
    events = rows.groupby("cohort", sort=False)["events"].max().sort_values(ascending=False, kind="stable")
    values, shown = (
        rows.pivot_table(column, "row", "cohort", aggfunc="first").reindex(index=names, columns=events.index)
        for column in ("difference", "shown")
    )
    # The largest cohorts set the scale.
    limit = max(0.02, np.nanpercentile(values.iloc[:, : -(-len(events) // 2)].abs().fillna(0), 97))
    axes = part.subplots()
    picture = axes.imshow(values.to_numpy(float), "RdBu", vmin=-limit, vmax=limit, aspect="auto")
    axes.plot(*np.nonzero(shown.eq(True).to_numpy())[::-1], "o", color="black", markeredgecolor="white", markersize=4)
    axes.set_yticks(range(len(names)), names)
    axes.set_xticks(range(len(events)), [f"{name} ({count:,.0f})" for name, count in events.items()], rotation=90)
    axes.tick_params(axis="x", labelsize=7)
    part.colorbar(picture, ax=axes, label=axis, extend="both", pad=0.01, fraction=0.03)
