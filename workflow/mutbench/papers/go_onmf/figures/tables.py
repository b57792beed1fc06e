"""Tables 1 to 5, and the top terms of each subtype."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.go_onmf.published import FIRST_FEATURE
from mutbench.plotting.style import NothingToDraw, footnote, in_order, title_of
from mutbench.plotting.tables import table_figure, under_headings

TERMS_SHOWN = 4
STARRED_P = {1e-30: "***", 1e-20: "**", 1e-10: "*"}
HEADINGS = {"agreement": "Agreement on", "neighbours": "Top", "clusters": "Subtypes"}
"""Any other column that identifies a row is headed by its own name."""
EXAMPLE_HEADINGS = {
    "cohort": "Cohort",
    "first": "Query",
    "second": "Nearest",
    "same": "The same",
    "different": "Different (query / nearest)",
    "published": "Paper's nearest",
    "rank_of_published": "Its rank here",
}


def table1(examples: pd.DataFrame) -> Figure:
    """Draw each cohort's example of a nearest patient."""
    return table_figure(under_headings(examples, EXAMPLE_HEADINGS))


def table2(accuracy: pd.DataFrame) -> Figure:
    """Draw the accuracy of search by each method, beside chance."""
    keys = ["cohort", "agreement", "patients", "neighbours", "chance"]
    single = accuracy["agreement"] == FIRST_FEATURE
    rows = accuracy[single | (accuracy["neighbours"] == accuracy["neighbours"].max())].assign(
        agreement=accuracy["features"].str.replace("_", " ").where(single, accuracy["agreement"]),
        chance=accuracy["chance"].map("{:.1f}".format),
    )
    figure = _by_method(rows, keys, rows["accuracy"].map("{:.1f}".format), rows["accuracy"], keys)
    footnote(figure, _by_cohort(accuracy[~single], "features"))
    return figure


def table3(speed: pd.DataFrame) -> Figure:
    """Draw the time of one search by each method."""
    texts = speed.apply("{0[milliseconds]:.2f} ± {0[deviation]:.2f} ms, {0[dimensions]:,} columns".format, axis=1)
    keys = ["cohort", "simulated patients"]
    return _by_method(speed.rename(columns={"patients": keys[1]}), keys, texts, -speed["milliseconds"], keys)


def table4(associations: pd.DataFrame) -> Figure:
    """Draw the chi-squares of the subtypes against the features of the setting `table4`."""
    return _chi_squares(associations[associations["table"] == "table4"])


def table5(associations: pd.DataFrame) -> Figure:
    """Draw the chi-squares of the subtypes against the features of the setting `table5`."""
    return _chi_squares(associations[associations["table"] == "table5"])


def top_terms(top_terms: pd.DataFrame) -> Figure:
    """Draw a table of each subtype's heaviest terms."""
    shown = top_terms[top_terms["rank"] <= TERMS_SHOWN]
    texts = shown["name"] + shown["weight"].map(" ({:.2f})".format)
    terms = texts.groupby([shown["cohort"], shown["subtype"], shown["patients"]], sort=False).agg("; ".join)
    return table_figure(terms.reset_index(name="terms (weight)").rename(columns=str.capitalize), wrap=115)


def _chi_squares(rows: pd.DataFrame) -> Figure:
    if rows.empty:
        raise NothingToDraw("No cohort has the clinical features of this table. The paper's settings can name others.")
    stars = np.select([rows["p"] <= p for p in STARRED_P], list(STARRED_P.values()), "")
    texts = rows["chi2"].map("{:.1f}".format).where(rows["chi2"].notna(), "no test") + stars
    figure = _by_method(rows, ["cohort", "clusters"], texts, rows["chi2"], ["cohort", "representation"])
    footnote(figure, _by_cohort(rows, "feature"))
    return figure


def _by_method(rows: pd.DataFrame, keys: list[str], texts: pd.Series, merit: pd.Series, among: list[str]) -> Figure:
    """A column for each method, with the paper's value in brackets. The highest `merit` `among` rows is bold."""
    rows = rows.assign(
        text=texts + rows["published"].map(lambda value: "" if np.isnan(value) else f"  [{value:,.1f}]"),
        best=merit == merit.groupby([rows[key] for key in among]).transform("max"),
    ).set_index([*keys, "representation"])
    methods, index = in_order(rows.index.get_level_values(-1)), rows.index.droplevel(-1).unique()
    table, best = (rows[column].unstack().reindex(index=index, columns=methods) for column in ("text", "best"))
    headings = [*(HEADINGS.get(key, key.capitalize()) for key in keys), *map(title_of, methods)]
    bold = best.eq(True).reindex(columns=[*keys, *methods], fill_value=False)
    return table_figure(table.reset_index().set_axis(headings, axis=1), bold=bold)


def _by_cohort(rows: pd.DataFrame, column: str) -> str:
    """As in `LUAD, OV: stage. UCEC: grade.`"""
    cohorts = rows.drop_duplicates("cohort").groupby(column, sort=False)["cohort"].agg(", ".join)
    return " ".join(f"{names}: {value.replace('_', ' ')}." for value, names in cohorts.items())
