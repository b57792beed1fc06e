"""The clusterings that this paper's tables describe, and their subtypes against survival, grade and stage."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import count_events
from mutbench.errors import InputError, examples
from mutbench.names import COEXPRESSION, DEFAULT, NONE, SOLUTION
from mutbench.overview.composition import feature_levels
from mutbench.papers.scn.published import CLUSTERERS, CLUSTERS, LOGRANK_P, SIZE_NAMES, SIZES
from mutbench.representations.registry import METHODS
from mutbench.results.choosing import METHOD, against_nulls, main_runs, reported
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import association
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, cut_at, survival_curves
from mutbench.statistics.logrank import logrank

FEATURES = ("grade", "stage")
COLUMNS = {
    "sizes": ["cohort", *SIZE_NAMES, "edges", "share_inside", *(f"published_{size}" for size in SIZE_NAMES)],
    "tests": [
        *(*SOLUTION, "label", "featured", "in_table", "patients", "largest_share", "degenerate", "pac", "events"),
        *("logrank_chi2", "logrank_p", "published_p", *(f"{feature}_p" for feature in FEATURES)),
    ],
    "curves": CURVE_COLUMNS,
}


def network_solutions(inputs: AnalysisInputs) -> pd.DataFrame:
    """Return the clustering table of the methods that use a network's edges, with the columns of `chosen`."""
    clustering, settings = inputs.results("clustering"), inputs.settings
    _check("clusters", settings["clusters"], inputs.cohorts)
    _check("method", [settings["method"]], ["scn", *(job.representation for job in inputs.job.clustering_jobs)])
    genes_only = [name for name, method in METHODS.items() if method.network == "genes"]
    rows = clustering[(clustering["network"] != NONE) & ~clustering["representation"].isin(genes_only)]
    if rows.empty:
        return rows.assign(label="", panel="", described=False, featured=False)
    cohorts = rows.groupby("cohort", sort=False)
    return pd.concat(chosen(own, settings["method"], settings["clusters"].get(name)) for name, own in cohorts)


def chosen(rows: pd.DataFrame, preferred: str, clusters: int | None) -> pd.DataFrame:
    """Return one cohort's real clusterings, with their `label` and `panel`, and which of them the tables show.

    Each method has at most one that is `described`. It has the study's number of `clusters` for this cohort, or else
    the number that the method reports, which never depends on an outcome. One of those is `featured`: if possible
    that of the `preferred` representation, in its default variant, on the co-expression network.
    """
    real, nulls = rows[rows["randomisation"] == NONE], rows[rows["randomisation"] != NONE]
    if clusters and clusters not in set(real["clusters"]):
        raise InputError(
            f"In papers > scn > clusters: no network method has {clusters} subtypes of {rows['cohort'].iloc[0]}. "
            f"Choose from {examples(real['clusters'], 10)}, or add it to `clustering: clusters:`."
        )
    described: list[Hashable] = []
    for _, own in main_runs(real).groupby(METHOD, sort=False):
        own_nulls = rows_where(nulls, **own.iloc[0][[*METHOD, "clusterer"]])
        asked = own.index[own["clusters"] == clusters]
        described.append(asked[0] if len(asked) else reported(own.join(against_nulls(own, own_nulls))))

    def remoteness(row: Hashable) -> tuple[bool, ...]:
        name, variant, network = real.loc[row, ["representation", "listed_variant", "network"]]
        return name != preferred, variant != DEFAULT, network != COEXPRESSION

    featured = sorted((row for row in described if row is not None), key=remoteness)[:1]
    variants = (" " + real["variant"]).mask(real["variant"] == DEFAULT, "")
    real = real.assign(label=real["representation"] + variants + " on " + real["network"])
    real["panel"] = real["cohort"] + ", " + real["label"]
    return real.assign(described=real.index.isin(described), featured=real.index.isin(featured))


def clinical_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Tabulate the sizes of the data, the tests of every netNMF clustering, and the featured survival curves."""
    return collected(_pieces(inputs), COLUMNS)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    solutions, subtypes, years = network_solutions(inputs), inputs.results("subtypes"), inputs.settings["years"]
    for name in inputs.cohorts:
        if "mutations" not in (cohort := inputs.cohort(name)).layers:
            continue
        own, placed = rows_where(solutions, cohort=name), rows_where(subtypes, cohort=name)
        yield "sizes", _sizes(inputs, name, cohort, COEXPRESSION in set(own["network"]))
        for _, featured in rows_where(own, featured=True).iterrows():
            yield "curves", survival_curves(cohort, inputs.labels(placed, featured), featured["panel"], years)
        factorised = own[own["clusterer"].isin(CLUSTERERS)]
        # All of a cohort's row in Table 2 has one number of clusters, so that only the method differs.
        count = factorised.sort_values(["featured", "described"], ascending=False, kind="stable")["clusters"].head(1)
        outcome, features = cut_at(cohort, years), {feature: feature_levels(cohort, feature) for feature in FEATURES}
        for _, row in factorised.iterrows():
            labels = inputs.labels(placed, row)
            tests = {"in_table": row["clusters"] == count.item(), "published_p": _published_p(row)}
            tests["events"] = count_events(outcome[outcome.index.isin(labels.index)])
            tests["logrank_chi2"], tests["logrank_p"] = logrank(outcome, labels)
            for feature, levels in features.items():
                tests[f"{feature}_p"] = np.nan if levels is None else association(labels, levels.astype(object)).p
            yield "tests", pd.DataFrame([row.to_dict() | tests])


def _published_p(row: pd.Series) -> float:
    """Return Table 2's value for a row of the clustering table, if it has one."""
    if (row["representation"], row["variant"], row["clusters"]) != ("scn", DEFAULT, CLUSTERS.get(row["cohort"])):
        return np.nan
    return LOGRANK_P[row["cohort"]].get((row["network"].lower(), row["clusterer"]), np.nan)


def _sizes(inputs: AnalysisInputs, name: str, cohort: Cohort, coexpressed: bool) -> pd.DataFrame:
    counts = cohort.mutations.sum()
    shape = cohort.layers["expression"].shape if "expression" in cohort.layers else (np.nan, np.nan)
    row = {"cohort": name} | dict(zip(SIZE_NAMES, [*cohort.mutations.shape, *shape], strict=True))
    row |= {f"published_{size}": value for size, value in zip(SIZE_NAMES, SIZES.get(name, ()), strict=False)}
    if coexpressed:
        network = inputs.network(COEXPRESSION, cohort)
        row |= {"edges": network.n_edges, "share_inside": np.average(counts.index.isin(network.genes), weights=counts)}
    return pd.DataFrame([row], columns=COLUMNS["sizes"])


def _check(setting: str, given: Iterable[str], known: list[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        choices = f"Choose from {examples(known, 30)}."
        raise InputError(f"In papers > scn > {setting}: unknown {examples(unknown)}. {choices}")
