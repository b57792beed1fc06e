"""The tables that judge subtypes."""

from collections.abc import Hashable, Iterator, Mapping

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.outcome import count_events
from mutbench.names import CLUSTERING, HALF, NONE, NULL_COHORT, SIGNIFICANT, SOLUTION, UNASSIGNED
from mutbench.overview.verdicts.contenders import COUNT, Planned
from mutbench.results.choosing import against_nulls, reported
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import agreement, agreements, shared_information
from mutbench.statistics.cox import hazard_ratios
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.paired import holm
from mutbench.statistics.permutation import LEFT_OUT, permutation_logrank
from mutbench.statistics.prognosis import Prognosis
from mutbench.tasks.rows import LISTED_VARIANT

METHOD = ["representation", LISTED_VARIANT, "network", "clusterer"]
STEPS = {"prognostic": "p_permutation", "beyond_count": "p_beyond_count", "beyond_clinical": "p_beyond_clinical"}
COLUMNS = {
    "subtype_tests": [
        *(*SOLUTION, "label", "reported", "exploratory", "degenerate", "largest_share", "pac", "nulls", "null_pac"),
        *("p_stability", "seed_ari", "events", "logrank_p", "p_permutation", "monte_carlo_error", "permutations"),
        *("p_any_clusters", "p_beyond_count", "p_beyond_clinical", *(f"{step}_p_holm" for step in STEPS), *STEPS),
        *(
            "endpoint",
            "clarity",
            "known_ami",
            "replication_patients",
            "p_replication",
            "replication_p_holm",
            "replicates",
        ),
    ],
    "hazard_ratios": [*SOLUTION, "subtype", "patients", "events", "hazard_ratio", "low", "high", "odds_ratio"],
    "subtype_agreement": ["cohort", "first", "second", "ari"],
    "subtype_priors": [
        *(*SOLUTION, "label", "exploratory", "randomisation", "draws", "pac", "draws_pac", "draws_as_stable"),
        *("logrank_chi2", "draws_logrank_chi2", "draws_as_prognostic", "p", "p_holm", "shown", "ari_with_draws"),
        "endpoint",
    ],
    "subtype_curves": CURVE_COLUMNS,
}
Labels = Mapping[Hashable, pd.Series]


def subtype_verdict_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Judge the study's clusterings, and return the tables of `COLUMNS`."""
    cohorts = map(inputs.cohort, inputs.cohorts)
    clustering = inputs.results("clustering")
    tuned = [(job.representation, job.variant) for job in inputs.job.clustering_jobs if job.tuned]
    clustering["tuned"] = pd.MultiIndex.from_frame(clustering[["representation", LISTED_VARIANT]]).isin(tuned)
    tables = clustering, inputs.results("subtypes")
    return judge_subtypes(zip(inputs.cohorts, cohorts, strict=True), *tables, Planned.of(inputs), inputs.seed)


def judge_subtypes(
    cohorts: Iterator[tuple[str, Cohort]],
    clustering: pd.DataFrame,
    subtypes: pd.DataFrame,
    plan: Planned,
    seed: int,
) -> dict[str, pd.DataFrame]:
    """Judge the clusterings, among which are any of null cohorts. Cohorts come one at a time, to save memory."""
    placed = subtypes[subtypes["subtype"] != UNASSIGNED]
    every, rows_of = placed.set_index("patient")["subtype"], placed.groupby(CLUSTERING).indices
    keys = clustering[CLUSTERING].itertuples(name=None)
    labels = {key[0]: every.iloc[rows_of.get(key[1:], [])] for key in keys}
    nulls, clustering = (clustering[(clustering["randomisation"] == NULL_COHORT) == null] for null in (True, False))

    def pieces() -> Pieces:
        for name, cohort in cohorts:
            own = clustering[clustering["cohort"] == name]
            if (own["randomisation"] == NONE).any():
                for table, piece in _judge_cohort(cohort, own, labels, nulls[nulls["cohort"] == name], plan, seed):
                    yield table, piece.assign(cohort=name, endpoint=cohort.endpoint).reindex(columns=COLUMNS[table])

    return collected(pieces(), COLUMNS)


def _judge_cohort(
    cohort: Cohort, rows: pd.DataFrame, labels: Labels, nulls: pd.DataFrame, plan: Planned, seed: int
) -> Pieces:
    prognosis, real = Prognosis(cohort), rows[rows["randomisation"] == NONE]
    followed = {row: labels[row][labels[row].index.isin(cohort.outcome.index)] for row in real.index}
    methods = []
    for method, own in real.groupby(METHOD, sort=False):
        tests = own.join(against_nulls(own, nulls[(nulls[METHOD] == list(method)).all(axis=1)]))
        tests["exploratory"] = not plan.covers(method[1], method[2], NONE)
        # Parameters that were chosen on the outcome would keep any test of survival from holding its level.
        tuned = own["tuned"].any()
        tests["reported"] = not tuned and tests.index == reported(tests)
        methods.append(tests if tuned else tests.join(_survival_tests(own, followed, prognosis, seed)))
    tests = pd.concat(methods).reindex(columns=list(dict.fromkeys([*real, *COLUMNS["subtype_tests"]])))
    tests["label"] = plan.labels(tests)
    shared = tests.groupby("label")["clusterer"].transform("nunique") > 1
    tests["label"] = tests["label"].mask(shared, tests["label"] + ", " + tests["clusterer"])
    if cohort.known_subtypes:
        known = cohort.annotations[cohort.known_subtypes].dropna()
        tests["known_ami"] = [shared_information(labels[row], known) for row in tests.index]
    tests = _with_replication(_with_verdicts(tests), rows[rows["randomisation"] == HALF], labels, prognosis)
    yield "subtype_tests", tests

    keys = tests.loc[~tests["tuned"], SOLUTION].to_dict("index")
    ratios = [key | ratio for row, key in keys.items() for ratio in hazard_ratios(cohort.outcome, followed[row])]
    finite = pd.DataFrame(ratios).replace({"hazard_ratio": {0: np.nan, np.inf: np.nan}})
    yield "hazard_ratios", finite.rename(columns={"hazard_ratio": "odds_ratio"}) if cohort.yes_or_no else finite
    chosen = tests[tests["reported"]]
    yield "subtype_agreement", agreements({label: labels[row] for row, label in chosen["label"].sort_values().items()})
    yield "subtype_priors", _against_draws(chosen, rows[~rows["randomisation"].isin([NONE, HALF])], labels)
    candidates = chosen[~chosen["exploratory"]].dropna(subset="p_permutation")
    ranked = candidates.sort_values([*reversed(STEPS), "p_permutation"], ascending=[False] * len(STEPS) + [True])
    for best in ranked.head(1).itertuples():
        panel = f"{best.cohort}: {best.label}; adjusted permutation p = {best.prognostic_p_holm:.2g}"
        yield "subtype_curves", survival_curves(cohort, labels[best.Index], panel)


def _survival_tests(rows: pd.DataFrame, followed: Labels, prognosis: Prognosis, seed: int) -> pd.DataFrame:
    """For the solutions of one method that have two subtypes and an event."""
    outcome = prognosis.outcome
    events = pd.Series({row: count_events(outcome.loc[followed[row].index]) for row in rows.index})
    testable = [row for row in rows.index if events[row] and followed[row].nunique() > 1]
    if not testable:
        return events.to_frame("events")
    codes = np.full((len(testable), len(outcome)), LEFT_OUT)
    for position, row in enumerate(testable):
        codes[position, outcome.index.get_indexer(followed[row].index)] = pd.factorize(followed[row], sort=True)[0]
    p, error, p_any, count = permutation_logrank(outcome, codes, list(~rows["degenerate"][testable]), seed)
    # Subtypes of the count itself could pass only where the spline fits badly.
    beyond = [] if rows["representation"].iloc[0] == COUNT else [prognosis.beyond(followed[row]) for row in testable]
    tests = pd.DataFrame(beyond, testable)
    tests = tests.assign(p_permutation=p, monte_carlo_error=error, p_any_clusters=p_any, permutations=count)
    return events.to_frame("events").join(tests)


def _with_verdicts(tests: pd.DataFrame) -> pd.DataFrame:
    """Each step also needs those before it, so its p-value is the largest so far."""
    so_far, floor = tests["p_permutation"].where(tests["reported"]), pd.Series(0.0, tests.index)
    for step, column in STEPS.items():
        p = np.maximum(so_far, tests[column])
        adjusted = np.maximum(holm(p, tests[["exploratory"]]), floor)
        tests = tests.assign(**{f"{step}_p_holm": adjusted, step: adjusted <= SIGNIFICANT})
        so_far, floor = p.fillna(so_far), adjusted.fillna(floor)
    return tests


def _with_replication(tests: pd.DataFrame, halves: pd.DataFrame, labels: Labels, prognosis: Prognosis) -> pd.DataFrame:
    """Test each solution again, beyond the count, in patients that were only assigned to subtypes found in others."""
    halves = halves[halves["representation"] != COUNT]
    assigned = {row: labels[row][labels[row].index.isin(prognosis.outcome.index)] for row in halves.index}
    found = {
        tuple(halves.loc[row, SOLUTION]): (len(own), prognosis.beyond_count(own))
        for row, own in assigned.items()
        if own.nunique() > 1
    }
    both = [found.get(key, (np.nan, np.nan)) for key in tests[SOLUTION].itertuples(index=False, name=None)]
    tests[["replication_patients", "p_replication"]] = both
    adjusted = holm(tests["p_replication"].where(tests["reported"]), tests[["exploratory"]])
    return tests.assign(replication_p_holm=adjusted, replicates=adjusted <= SIGNIFICANT)


def _against_draws(chosen: pd.DataFrame, drawn: pd.DataFrame, labels: Labels) -> pd.DataFrame:
    """Each reported solution beside the same number of clusters from each randomised prior."""
    rows = []
    for row, real in chosen.iterrows():
        for kind, draws in drawn[(drawn[SOLUTION] == real[SOLUTION]).all(axis=1)].groupby("randomisation"):
            rivals = int((draws["logrank_chi2"] >= real["logrank_chi2"] - 1e-9).sum())
            against = {
                "randomisation": kind,
                "draws": len(draws),
                "draws_pac": draws["pac"].mean(),
                "draws_as_stable": (draws["pac"] <= real["pac"]).sum(),
                "draws_logrank_chi2": draws["logrank_chi2"].mean(),
                "ari_with_draws": np.mean([agreement(labels[row], labels[draw]) for draw in draws.index]),
            }
            if pd.notna(real["logrank_chi2"]):
                against |= {"draws_as_prognostic": rivals, "p": (1 + rivals) / (1 + len(draws))}
            rows.append(real.to_dict() | against)
    if not rows:
        return pd.DataFrame()
    table = pd.DataFrame(rows).reindex(columns=[*COLUMNS["subtype_priors"], "prognostic"])
    table["p_holm"] = holm(table["p"], table[["randomisation", "exploratory"]])
    return table.assign(shown=(table["p_holm"] <= SIGNIFICANT) & table["prognostic"])
