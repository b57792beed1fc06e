"""Subtypes against survival (Figs 2 and 3) and against clinical features (Tables 4 and 5, Fig 4)."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import is_right_censored
from mutbench.errors import InputError, examples
from mutbench.names import NONE
from mutbench.overview.composition import COMPOSITION_COLUMNS, composition, feature_levels
from mutbench.papers.go_onmf import published as paper
from mutbench.representations.registry import METHODS
from mutbench.results.choosing import main_runs
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import Association, association
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.prognosis import Prognosis, subtype_survival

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
    """Return the tables of `COLUMNS`."""
    check_cohorts(inputs, "subtypes", "survival_cohorts", *USUAL_FEATURES)
    return collected(_pieces(inputs), COLUMNS)


def check_cohorts(inputs: AnalysisInputs, *settings: str) -> None:
    """Refuse any of these settings that names a cohort which the analysis does not have."""
    for setting in settings:
        if unknown := set(inputs.settings.get(setting, ())).difference(inputs.cohorts):
            raise InputError(
                f"In papers > go-onmf > {setting}: {examples(unknown)} is not a cohort with mutations. "
                f"Choose from {examples(inputs.cohorts, 30)}."
            )


def features_of(cohort: Cohort, name: str, listed: Sequence[str] | None, usual: Sequence[str]) -> pd.DataFrame:
    """Return patients by features, as text. A `listed` feature must exist; without a list, any `usual` ones that do."""
    found = {feature: feature_levels(cohort, feature) for feature in listed or usual}
    if listed and (missing := [feature for feature, levels in found.items() if levels is None]):
        raise InputError(
            f"In papers > go-onmf: cohort {name} has no value of {examples(missing)}. "
            f"Name columns of its clinical table, such as {examples(cohort.annotations.columns, 12)}."
        )
    columns = {feature: levels.astype(object) for feature, levels in found.items() if levels is not None}
    return pd.DataFrame(columns, cohort.patients)


def crossed(features: pd.DataFrame, merged: Mapping[str, Mapping[str, Sequence[str]]]) -> pd.Series:
    """Return one level for each combination, over the patients that have every feature. `merged` joins levels first."""
    known = features.dropna()
    for feature in known.columns.intersection(list(merged)):
        names = {str(old).casefold(): new for new, olds in merged[feature].items() for old in olds}
        known[feature] = known[feature].str.casefold().map(names).fillna(known[feature])
    return pd.Series([", ".join(levels) for levels in known.to_numpy()], known.index, dtype=object)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    subtypes, settings = inputs.results("subtypes"), inputs.settings
    for name, runs in main_runs(inputs.results("clustering")).groupby("cohort", sort=False):
        cohort, rows, own = inputs.cohort(name), _one_network_each(runs), rows_where(subtypes, cohort=name)
        labels = [inputs.labels(own, row) for _, row in rows.iterrows()]
        count = settings.get("subtypes", {}).get(name) or _best_for_nbs(rows)
        if count not in set(rows["clusters"]):
            raise InputError(
                f"In papers > go-onmf > subtypes: {name} was not clustered into {count} subtypes. "
                f"Choose from {sorted(set(rows['clusters']))}."
            )
        yield "shown", pd.DataFrame({"cohort": [name], "clusters": count})
        for index in rows_where(rows, representation="go_onmf", clusters=count).index:
            yield "members", labels[index].reset_index().assign(cohort=name)
        if name in settings.get("survival_cohorts", [name]) and rows["logrank_p"].notna().any():
            yield from _survival(name, cohort, rows, labels, count)
        for table, usual in USUAL_FEATURES.items():
            if name in (listed := settings.get(table) or {name: None}):
                features = features_of(cohort, name, listed[name], usual)
                if (levels := crossed(features, settings["merged_levels"])).nunique() > 1:
                    yield from _associations(table, levels.rename(" by ".join(features)), rows, labels, count)


def _one_network_each(runs: pd.DataFrame) -> pd.DataFrame:
    """Keep each method once, in the paper's order: without a network if it ran so, and else on the first."""
    preferred = runs.sort_values("network", key=lambda names: names != NONE, kind="stable")
    rows = runs[runs["network"] == runs["representation"].map(preferred.groupby("representation")["network"].first())]
    return pd.concat([rows_where(rows, representation=name) for name in COMPARED], ignore_index=True)


def _best_for_nbs(rows: pd.DataFrame) -> int:
    """The paper compares methods where NBS has its highest log-rank statistic. Without NBS, the first stands in."""
    own = rows_where(rows, representation=rows["representation"].iloc[0])
    return int(own["clusters"][own["logrank_chi2"].mask(own["degenerate"]).fillna(-1).idxmax()])


def _survival(name: str, cohort: Cohort, rows: pd.DataFrame, labels: Sequence[pd.Series], count: int) -> Pieces:
    prognosis, (unit, length) = Prognosis(cohort), cohort.shown_unit
    beyond = [prognosis.beyond(each)["p_beyond_clinical"] for each in labels]
    published = rows["representation"].map(paper.BEST_LOGRANK.get(name, {}))
    yield "survival_tests", rows.assign(p_beyond_clinical=beyond, published_best=published)
    for index, row in rows_where(rows, clusters=count).iterrows():
        # A median that is not reached sorts last, as the longest; hazards break ties.
        ranked = subtype_survival(cohort, labels[index])[::-1].sort_values("median_survival", kind="stable")["subtype"]
        if ranked.empty:
            continue
        extreme = labels[index].map({ranked.iloc[0]: "min", ranked.iloc[-1]: "max"}).dropna()
        outcome = cohort.outcome.join(labels[index][extreme.index], how="inner").rename_axis("patient")
        outcome = outcome.assign(**row[RESULT], extreme=extreme, time=outcome["time"] / length, unit=unit)
        if is_right_censored(cohort.outcome):
            yield "extremes", outcome.reset_index()
        panel = f"{name}, {METHODS[row['representation']].title}, {count} subtypes"
        yield "extreme_curves", survival_curves(cohort, extreme, panel).assign(**row[RESULT])


def _associations(table: str, levels: pd.Series, rows: pd.DataFrame, labels: Sequence[pd.Series], count: int) -> Pieces:
    for (_, row), own in zip(rows.iterrows(), labels, strict=True):
        published = dict(enumerate(paper.CHI_SQUARE.get((table, row["cohort"], row["representation"]), ()), 2))
        test = pd.DataFrame([association(own, levels)]).assign(feature=levels.name)
        yield "associations", test.assign(**row[RESULT], table=table, published=published.get(row["clusters"], np.nan))
        if row["representation"] == "go_onmf" and row["clusters"] == count:
            panel = f"{row['cohort']}, {count} subtypes"
            yield "composition", composition(own, levels.astype("category"), panel, str(levels.name))
            yield "composition_tests", test.assign(panel=panel)
