"""Subtypes against survival (Figs 2 and 3) and against clinical features (Tables 4 and 5, Fig 4)."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError
from mutbench.names import CLUSTERING, NONE
from mutbench.overview.composition import COMPOSITION_COLUMNS, composition
from mutbench.overview.subtype_survival import subtype_survival
from mutbench.papers.go_onmf.analyses.settings import by_cohort, features_of
from mutbench.papers.go_onmf.published import BEST_LOGRANK, CHI_SQUARE
from mutbench.representations.registry import METHODS
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import Association, association
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.prognosis import Prognosis

COMPARED = ["nbs", "raw", "go_mp", "go_onmf"]
USUAL_FEATURES = {"table4": ["histology", "grade"], "table5": ["stage"]}
RESULT = ["cohort", "representation", "network", "clusters"]
COLUMNS = {
    "shown": ["cohort", "clusters"],
    "members": ["cohort", "patient", "subtype"],
    "survival_tests": [*RESULT, "degenerate", "logrank_chi2", "logrank_p", "p_beyond_clinical", "published_best"],
    "extremes": [*RESULT, "extreme", "subtype", "patient", "time", "unit", "event"],
    "extreme_curves": ["cohort", "representation", *CURVE_COLUMNS],
    "associations": ["table", *RESULT, "feature", *Association._fields, "published"],
    "composition": COMPOSITION_COLUMNS,
    "composition_tests": ["panel", "feature", *Association._fields],
}


def compare_subtypes(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    return collected(_pieces(inputs), COLUMNS)


def crossed(features: pd.DataFrame, merged: Mapping[str, Mapping[str, Sequence[str]]]) -> pd.Series:
    """One level for each combination, over the patients that have every feature. `merged` joins levels first."""
    known = features.dropna()
    for feature in known.columns.intersection(list(merged)):
        names = {str(old).casefold(): new for new, olds in merged[feature].items() for old in olds}
        known = known.assign(**{feature: known[feature].str.casefold().map(names).fillna(known[feature])})
    return pd.Series([", ".join(levels) for levels in known.to_numpy()], known.index, dtype=object)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    clustering, subtypes = inputs.results("clustering"), inputs.results("subtypes")
    grouped = subtypes.groupby(CLUSTERING)
    named, followed = by_cohort(inputs, "subtypes"), by_cohort(inputs, "survival_cohorts") or inputs.cohorts
    for name, own in clustering.groupby("cohort", sort=False):
        cohort, rows = inputs.cohort(name), _one_run_each(own)
        labels = [inputs.labels(grouped.get_group(tuple(row[CLUSTERING])), row) for _, row in rows.iterrows()]
        count = named.get(name) or _best_for_nbs(rows)
        if count not in set(rows["clusters"]):
            raise InputError(
                f"In papers > go-onmf > subtypes: {name} was not clustered into {count} subtypes. "
                f"Choose from {sorted(set(rows['clusters']))}."
            )
        yield "shown", pd.DataFrame({"cohort": [name], "clusters": count})
        for index in rows_where(rows, representation="go_onmf", clusters=count).index:
            yield "members", labels[index].reset_index().assign(cohort=name)
        if name in followed and rows["logrank_p"].notna().any():
            yield from _survival(name, cohort, rows, labels, count)
        for table in USUAL_FEATURES:
            listed = by_cohort(inputs, table)
            if name in (listed or inputs.cohorts):
                features = features_of(cohort, name, listed.get(name), USUAL_FEATURES[table])
                levels = crossed(features, inputs.settings["merged_levels"])
                yield from _associations(table, levels.rename(" by ".join(features)), rows, labels, count)


def _one_run_each(rows: pd.DataFrame) -> pd.DataFrame:
    """Each method once, in the paper's order: without a network if it ran so, and with its own clusterer."""
    runs = []
    for name in COMPARED:
        own = rows_where(rows, representation=name)
        for column, preferred in ("network", NONE), ("clusterer", METHODS[name].clusterer):
            values = list(own[column])
            own = own[own[column].isin([preferred] if preferred in values else values[:1])]
        runs.append(own)
    return pd.concat(runs, ignore_index=True)


def _best_for_nbs(rows: pd.DataFrame) -> int:
    """The paper compares methods where NBS has its highest log-rank statistic. Without NBS, the first stands in."""
    own = rows_where(rows, representation=rows["representation"].iloc[0])
    return int(own["clusters"][own["logrank_chi2"].mask(own["degenerate"]).fillna(-1).idxmax()])


def _survival(name: str, cohort: Cohort, rows: pd.DataFrame, labels: Sequence[pd.Series], count: int) -> Pieces:
    prognosis = Prognosis(cohort)
    beyond = [prognosis.beyond(each)["p_beyond_clinical"] for each in labels]
    published = rows["representation"].map(BEST_LOGRANK.get(name, {}))
    yield "survival_tests", rows.assign(p_beyond_clinical=beyond, published_best=published)
    unit, length = cohort.shown_unit
    for index, row in rows_where(rows, clusters=count).iterrows():
        # A median that is not reached sorts last, as the longest; hazards break ties.
        ranked = subtype_survival(cohort, labels[index])[::-1].sort_values("median_survival", kind="stable")["subtype"]
        if ranked.empty:
            continue
        members = labels[index][labels[index].isin(ranked.iloc[[0, -1]])]
        outcome = cohort.outcome.join(members, how="inner").rename_axis("patient")
        extreme = np.where(outcome["subtype"] == ranked.iloc[0], "min", "max")
        outcome = outcome.assign(**row[RESULT], extreme=extreme, time=outcome["time"] / length, unit=unit)
        yield "extremes", outcome.reset_index()
        panel = f"{name}, {METHODS[row['representation']].title}, {count} subtypes"
        curves = survival_curves(cohort, outcome["extreme"], panel)
        yield "extreme_curves", curves.assign(cohort=name, representation=row["representation"])


def _associations(table: str, levels: pd.Series, rows: pd.DataFrame, labels: Sequence[pd.Series], count: int) -> Pieces:
    if levels.nunique() < 2:
        return
    for (_, row), own in zip(rows.iterrows(), labels, strict=True):
        published = dict(enumerate(CHI_SQUARE.get((table, row["cohort"], row["representation"]), ()), 2))
        test = pd.DataFrame([association(own, levels)]).assign(feature=levels.name)
        yield "associations", test.assign(**row[RESULT], table=table, published=published.get(row["clusters"], np.nan))
        if row["representation"] == "go_onmf" and row["clusters"] == count:
            panel = f"{row['cohort']}, {count} subtypes"
            yield "composition", composition(own, levels.astype("category"), panel, str(levels.name))
            yield "composition_tests", test.assign(panel=panel)
