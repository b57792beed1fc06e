"""Tables 1 to 5, and the top terms of each subtype."""

import math

import pandas as pd
from matplotlib.figure import Figure

from mutbench.papers.go_onmf.published import FIRST_FEATURE
from mutbench.plotting.style import NothingToDraw, footnote, in_order, title_of
from mutbench.plotting.tables import table_figure, under_headings

TERMS_SHOWN = 4
STAR_DECADES = 10
MOST_STARS = 3


def table1(examples: pd.DataFrame) -> Figure:
    headings = {
        "cohort": "Cohort",
        "first": "Query",
        "second": "Nearest",
        "same": "The same",
        "different": "Different (query / nearest)",
        "published": "Paper's nearest",
        "rank_of_published": "Its rank here",
    }
    return table_figure(under_headings(examples, headings))


def table2(accuracy: pd.DataFrame) -> Figure:
    keys = {
        "cohort": "Cohort",
        "agreement": "Agreement on",
        "patients": "Patients",
        "neighbours": "Top",
        "chance": "Chance",
    }
    single = accuracy["agreement"] == FIRST_FEATURE
    rows = accuracy[single | (accuracy["neighbours"] == accuracy["neighbours"].max())].assign(
        agreement=accuracy["features"].str.replace("_", " ").where(single, accuracy["agreement"]),
        chance=accuracy["chance"].map("{:.1f}".format),
    )
    figure = _by_method(rows, keys, rows["accuracy"].map("{:.1f}".format), rows["accuracy"], list(keys))
    footnote(figure, _by_cohort(accuracy[~single], "features"))
    return figure


def table3(speed: pd.DataFrame) -> Figure:
    texts = speed.apply("{0[milliseconds]:.2f} ± {0[deviation]:.2f} ms, {0[dimensions]:,} columns".format, axis=1)
    keys = {"cohort": "Cohort", "patients": "Simulated patients"}
    return _by_method(speed, keys, texts, -speed["milliseconds"], list(keys))


def table4(associations: pd.DataFrame) -> Figure:
    return _chi_squares(associations[associations["table"] == "table4"])


def table5(associations: pd.DataFrame) -> Figure:
    return _chi_squares(associations[associations["table"] == "table5"])


def top_terms(top_terms: pd.DataFrame) -> Figure:
    shown = top_terms[top_terms["rank"] <= TERMS_SHOWN]
    texts = shown["name"] + shown["weight"].map(" ({:.2f})".format)
    table = (
        texts.groupby([shown["cohort"], shown["subtype"], shown["patients"]], sort=False).agg("; ".join).reset_index()
    )
    return table_figure(table.set_axis(["Cohort", "Subtype", "Patients", "Terms (weight)"], axis=1), wrap=115)


def _chi_squares(rows: pd.DataFrame) -> Figure:
    if rows.empty:
        raise NothingToDraw("No cohort has the clinical features of this table. The paper's settings can name others.")
    stars = rows["p"].map(lambda p: sum(p <= 10 ** (-STAR_DECADES * star) for star in range(1, MOST_STARS + 1)))
    texts = rows["chi2"].map("{:.1f}".format, na_action="ignore").fillna("no test") + stars.map("*".__mul__)
    keys = {"cohort": "Cohort", "clusters": "Subtypes"}
    figure = _by_method(rows, keys, texts, rows["chi2"], ["cohort", "representation"])
    footnote(figure, _by_cohort(rows, "feature"))
    return figure


def _by_method(
    rows: pd.DataFrame, keys: dict[str, str], texts: pd.Series, merit: pd.Series, among: list[str]
) -> Figure:
    """A column for each method, with the paper's value in brackets. The highest `merit` `among` rows is bold."""
    rows = rows.assign(
        text=texts + rows["published"].map(lambda value: "" if math.isnan(value) else f"  [{value:,.1f}]"),
        best=merit == merit.groupby([rows[key] for key in among]).transform("max"),
    ).set_index([*keys, "representation"])
    methods, index = in_order(rows.index.get_level_values(-1)), rows.index.droplevel(-1).unique()
    table, best = (rows[column].unstack().reindex(index=index, columns=methods) for column in ("text", "best"))
    table = table.rename(columns=title_of).rename_axis(list(keys.values())).reset_index()
    bold = (
        best.eq(True).rename(columns=title_of).reset_index(drop=True).reindex(columns=table.columns, fill_value=False)
    )
    return table_figure(table, bold=bold)


def _by_cohort(rows: pd.DataFrame, column: str) -> str:
    """As in `LUAD, OV: stage. UCEC: grade.`"""
    cohorts = rows.drop_duplicates("cohort").groupby(column, sort=False)["cohort"].agg(", ".join)
    return " ".join(f"{names}: {value.replace('_', ' ')}." for value, names in cohorts.items())
