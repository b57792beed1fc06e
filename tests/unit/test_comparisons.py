import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from mutbench.io.tidy import read_table, write_table
from mutbench.overview.figures import intervals
from mutbench.overview.verdicts import subtypes
from mutbench.overview.verdicts.contenders import Planned
from mutbench.overview.verdicts.focus import escaped, focus_table, latex
from mutbench.overview.verdicts.leaderboard import judge_survival
from mutbench.overview.verdicts.pools import POOLED, Observed
from mutbench.overview.verdicts.sentences import verdicts
from mutbench.report import views
from mutbench.statistics.paired import holm
from tests.calibration.study import FALSE_CLAIMS, too_often, trials

PLAN = Planned("net", "svm")
NO_SUBTYPES = [pd.DataFrame(columns=subtypes.COLUMNS[name]) for name in ("subtype_tests", "subtype_priors")]


def folds(name, mean, cohort="A", noise=0.02, **columns):
    random = np.random.default_rng(list(f"{name}{cohort}{columns}".encode()))
    where = {"cohort": cohort, "representation": name, "variant": "default", "network": "none", "model": "svm"}
    fold = {"randomisation": "none", "draw": 0, "repeat": np.repeat([1, 2], 5), "fold": np.tile(range(1, 6), 2)}
    scores = {"c_index": random.normal(mean, noise, 10), "train_patients": 80, "test_patients": 20}
    return pd.DataFrame(where | fold | scores | columns)


def stored(table):
    write_table(table, text := io.StringIO())
    return read_table(io.StringIO(text.getvalue()))


def judged(*entries, plan=PLAN, **observed):
    survival = pd.concat(entries, ignore_index=True)
    tables = judge_survival(survival, dict.fromkeys(survival["cohort"], Observed(100)) | observed, plan)
    comparisons, board = stored(tables["comparisons"]), stored(tables["leaderboard"])
    sentences = list(verdicts(board, comparisons, *NO_SUBTYPES)["sentence"])
    return comparisons.set_index(["cohort", "representation", "comparator"], drop=False).sort_index(), board, sentences


def test_paired_test_is_scipys_with_the_corrected_variance():
    raw, burden = folds("raw", 0.56), folds("burden", 0.52)
    raw.loc[3, "c_index"] = np.nan
    row = judged(raw, burden)[0].loc["A", "raw", "burden"]
    plain = stats.ttest_rel(raw["c_index"], burden["c_index"], nan_policy="omit")
    statistic = plain.statistic / np.sqrt(1 + 9 / 4)
    assert (row["folds"], row["p"]) == (9, pytest.approx(stats.t.sf(statistic, 8)))
    assert (row["low"], row["high"]) == pytest.approx(
        stats.t.interval(0.95, 8, row["difference"], row["difference"] / statistic)
    )
    assert stats.nct.sf(stats.t.isf(0.025, 8), 8, row["detectable"] / row["standard_error"]) == pytest.approx(
        0.8, abs=0.01
    )


def test_no_variance_gives_p_of_one():
    table, _, sentences = judged(folds("raw", 0.9, noise=0), folds("burden", 0.5, noise=0))
    assert (table["p"] == 1).all()
    assert "no representation is shown" in sentences[0]


def test_holm_matches_its_definition():
    random = np.random.default_rng(0)
    p, families = pd.Series(random.random(40).round(2) ** 3), pd.DataFrame({"family": random.integers(3, size=40)})
    p[5] = np.nan
    adjusted = holm(p, families)
    for row, value in p.dropna().items():
        members = np.sort(p[families["family"] == families["family"][row]].dropna())
        expected = max((len(members) - rank) * other for rank, other in enumerate(members) if other <= value)
        assert adjusted[row] == pytest.approx(min(1, expected))
    assert np.isnan(adjusted[5])


def test_pool_weighs_by_events_and_names_the_small_cohort():
    entries = [folds(name, mean, cohort) for cohort in "ABC" for name, mean in (("raw", 0.6), ("burden", 0.5))]
    table, board, sentences = judged(*entries, B=Observed(300), C=Observed(19))
    pooled, parts = table.loc[POOLED, "raw", "burden"], table.loc[[(name, "raw", "burden") for name in "AB"]]
    assert pooled["difference"] == pytest.approx(np.average(parts["difference"], weights=[100, 300]))
    assert pooled["c_index"] == pytest.approx(np.average(parts["c_index"], weights=[100, 300]))
    assert pooled["standard_error"] == pytest.approx(np.hypot(*parts["standard_error"] * [0.25, 0.75]))
    assert pooled["events"] == 400
    assert 9 < pooled["df"] <= 18
    assert sentences[0].startswith("Pooled over 2 cohorts, Raw is shown to beat mutation count")
    assert any(sentence.endswith("left out of the pool: C.") for sentence in sentences)
    assert len(intervals.leaderboard(board).axes) == 4


def test_the_network_must_also_beat_every_draw():
    def outcome(best):
        draws = [folds("nsqn", mean, randomisation="labels", draw=n) for n, mean in enumerate([0.5, 0.5, 0.5, best], 1)]
        table, _, sentences = judged(folds("nsqn", 0.65), *draws)
        return table.loc["A", "nsqn", "labels"], sentences[-1]

    row, sentence = outcome(0.7)
    assert row["p_holm"] < 0.025 and not row["shown"] and "not shown to matter" in sentence
    row, sentence = outcome(0.55)
    assert row["shown"] and row["draws"] == 4 and "is shown to matter for NSQN" in sentence


def test_functional_meets_its_rivals_on_its_own_patients():
    fewer = {"train_patients": 60, "test_patients": 15}
    refit = folds("burden", 0.7, variant="with_expression", **fewer)
    table, board, _ = judged(folds("functional", 0.6, **fewer), folds("burden", 0.5), refit, folds("raw", 0.5))
    row = table.loc["A", "functional", "burden"]
    assert (row["patients"], row["exploratory"]) == ("with_expression", False)
    assert row["comparator_c_index"] == pytest.approx(refit["c_index"].mean())
    assert ("A", "functional", "raw") not in table.index
    assert board.set_index("representation")["rank"].isna().to_dict() == {
        "functional": True,
        "burden": False,
        "raw": False,
    }


def test_further_models_and_networks_are_exploratory_and_make_no_headline():
    further = folds("nsqn", 0.8, network="other"), folds("netnorm", 0.8, network="net", model="forest")
    _, board, sentences = judged(folds("raw", 0.5), folds("burden", 0.5), *further)
    assert set(board["label"][board["exploratory"]]) == {"NSQN (other)", "NetNorM (forest)"}
    assert "no representation is shown to beat mutation count" in sentences[0]


@pytest.mark.parametrize(
    ("names", "headline"),
    [
        (["raw"], "Raw is shown to beat chance"),
        (["burden"], "count is shown to beat chance"),
        (["clinical"], "Clinical is"),
    ],
)
def test_a_study_of_one_method_still_has_a_headline(names, headline):
    assert headline in judged(*(folds(name, 0.7) for name in names))[2][0]


def test_a_study_without_results_says_so():
    assert judged(folds("raw", 0.5)[:0])[2] == ["No job has results."]


@pytest.mark.parametrize(("mean", "shown"), [(0.505, False), (0.6, True)])
def test_beating_a_count_that_is_below_chance_needs_beating_chance(mean, shown):
    table, board, sentences = judged(folds("raw", mean), folds("burden", 0.42))
    row = table.loc["A", "raw", "burden"]
    assert row["p_holm"] < 0.001
    assert row["shown"] == board.set_index("representation")["shown"]["raw"] == shown
    assert ("Raw is shown to beat mutation count" in sentences[0]) == shown
    assert ("not shown to beat chance" in sentences[0]) != shown
    marks = intervals.focus(focus_table(table.reset_index(drop=True), "raw", PLAN)).axes[0].lines
    assert {mark.get_markerfacecolor() != "white" for mark in marks if mark.get_marker() == "o"} == {shown}


@pytest.mark.parametrize(("together", "claim"), [(0.62, "no representation is"), (0.8, "Raw (with_clinical) is")])
def test_an_entry_with_clinical_data_is_set_against_those_alone(together, claim):
    both, clinical = folds("raw", together, variant="with_clinical"), folds("clinical", 0.7)
    table, board, sentences = judged(folds("raw", 0.5), folds("burden", 0.5), both, clinical)
    gain = (both["c_index"] - clinical["c_index"]).mean()
    row = board.set_index("variant").loc["with_clinical"]
    assert (row["against"], row["difference"]) == ("clinical", pytest.approx(gain))
    assert any(f"{claim} shown to add to clinical data" in said and f"{gain:+.3f}" in said for said in sentences)
    assert views.clinical_view({"comparisons": table.reset_index(drop=True)})["gain"].tolist() == [pytest.approx(gain)]
    assert not any(
        "with_clinical" in tick.get_text() for tick in intervals.leaderboard(board).axes[0].get_yticklabels()
    )


def test_power_is_that_of_the_comparison_above_it_whatever_the_other_methods():
    pair = folds("raw", 0.51), folds("burden", 0.5)
    table, _, alone = judged(*pair)
    assert f"{table.loc['A', 'raw', 'burden']['detectable']:.3f} for Raw" in alone[2]
    assert judged(*pair, folds("nsqn", 0.3, noise=0.1), folds("ns", 0.3, noise=0.1))[2][2] == alone[2]
    assert not any("four times in five" in said for said in judged(folds("raw", 0.6), pair[1])[2])


def test_latex_escapes_users_names():
    table = judged(folds("raw", 0.6, "my_cohort"), folds("burden", 0.5, "my_cohort", variant="a_b"))[0]
    text = latex(focus_table(table.reset_index(drop=True), "raw", PLAN), simulated=True)
    assert r"my\_cohort" in text and r"Mutation count (a\_b)$^\dagger$" in text and "Simulated" in text
    assert escaped(r"\5%{") == r"\textbackslash{}5\%\{"


def test_quick_calibration():
    """One pool of each kind is too few for any one claim, so the claims are counted together."""
    false = pd.concat([trials(cause, 4) for cause in FALSE_CLAIMS])
    assert len(false) > 50 and not too_often(false["ours"])
    assert false["papers"].mean() > false["ours"].mean()
    assert trials("planted count", 12)["ours"].mean() >= 0.8


def test_a_pool_names_its_endpoints_and_takes_one_kind_of_outcome():
    entries = [folds(name, mean, cohort) for cohort in "ABC" for name, mean in (("raw", 0.6), ("burden", 0.5))]
    response = Observed(500, "BENEFIT", yes_or_no=True)
    table, _, sentences = judged(*entries, B=Observed(100, "PFS"), C=response)
    assert sentences[0].startswith("Pooled over 2 cohorts (different endpoints: OS, PFS), Raw is shown")
    assert sentences[-2].startswith("C is not pooled") and sentences[-1].startswith("In C (BENEFIT), Raw is shown")
    differences = table.xs(("raw", "burden"), level=[1, 2])["difference"]
    assert differences[POOLED] == pytest.approx(differences[["A", "B"]].mean())
    assert judged(*entries, B=response, C=response)[2][0].startswith("Pooled over 2 cohorts (BENEFIT)")


def test_exomes_panels_and_a_studys_own_pools_are_also_judged_apart():
    means = {"A": 0.5, "B": 0.5, "C": 0.7, "D": 0.7}
    entries = [each for name, mean in means.items() for each in (folds("raw", mean, name), folds("burden", 0.5, name))]
    panel, plan = Observed(100, on_panel=True), replace(PLAN, pools={"odd": ["A", "C"]})
    table, board, sentences = judged(*entries, plan=plan, C=panel, D=panel)
    gains = table.xs(("raw", "burden"), level=[1, 2])["difference"]
    for pool, members in {POOLED: "ABCD", "(exomes)": "AB", "(panels)": "CD", "(odd)": "AC"}.items():
        assert gains[pool] == pytest.approx(gains[list(members)].mean())
    assert sentences[0].startswith("Pooled over 4 cohorts")
    assert any(said.startswith("In the pool `panels` of 2 cohorts, Raw is shown") for said in sentences)
    assert any(said.startswith("In the pool `exomes` of 2 cohorts, no representation") for said in sentences)
    assert len(intervals.leaderboard(board).axes) == 8


def test_many_cohorts_share_a_heat_map():
    entries = [folds(name, 0.6, f"C{number}") for number in range(50) for name in ("raw", "nsqn", "burden")]
    _, board, _ = judged(*entries, C7=Observed(900))
    _, cohorts, _ = intervals.leaderboard(board).axes
    expected = board.query("cohort == 'C7'").set_index("label")["difference"]
    assert cohorts.images[0].get_array().shape == (2, 50) and cohorts.get_xticklabels()[0].get_text() == "C7 (900)"
    assert list(cohorts.images[0].get_array()[:, 0]) == [expected[row.get_text()] for row in cohorts.get_yticklabels()]


def test_cohorts_that_share_patients_are_never_pooled_but_namesakes_are(simulated_cohort):
    cohort = simulated_cohort.with_survival()
    later = replace(cohort, outcome=cohort.outcome.assign(time=cohort.outcome["time"] + 9, event=True))
    shuffled = cohort.mutations.sample(frac=1, random_state=0).set_axis(cohort.patients)
    namesakes = replace(cohort, layers={"mutations": shuffled}, outcome=cohort.outcome.assign(time=np.pi))
    observed = Observed.of_all({"A": cohort, "B": later, "C": namesakes})
    assert {name: set(each.overlaps) for name, each in observed.items()} == {"A": {"B"}, "B": {"A"}, "C": set()}
    entries = [folds(name, mean, each) for each in "ABC" for name, mean in (("raw", 0.6), ("burden", 0.5))]
    sentences = judged(*entries, **observed)[2]
    assert sentences[0].startswith("Pooled over 2 cohorts")
    assert "A is not pooled: it shares patients with B." in sentences


def test_a_pooled_draw_is_weighted_like_the_real_network():
    real = [folds("nsqn", 0.6, name, noise=0.001) for name in "AB"]
    draws = [folds("nsqn", mean, name, 0, randomisation="labels", draw=1) for name, mean in (("A", 0.8), ("B", 0.5))]
    assert judged(*real, *draws, B=Observed(900))[0].loc[POOLED, "nsqn", "labels"]["best_draw"] == pytest.approx(0.53)


def test_entries_meet_and_are_ranked_only_within_a_model():
    ridge = [folds(name, mean, model="count_ridge") for name, mean in (("raw", 0.9), ("burden", 0.8))]
    table, board, _ = judged(folds("raw", 0.55), folds("burden", 0.6), folds("clinical", 0.7), *ridge)
    assert table["comparator_model"].eq(table["model"])[table["comparator"] != "chance"].all()
    board = board.set_index(["model", "representation"])
    assert board["rank"].dropna().to_dict() == {
        ("svm", "burden"): 1,
        ("svm", "raw"): 2,
        ("count_ridge", "raw"): 1,
        ("count_ridge", "burden"): 2,
    }
    assert board["difference"]["count_ridge", "raw"] == pytest.approx(0.1, abs=0.03)


def test_the_bound_is_the_largest_upper_limit_and_the_network_meets_the_same_genes():
    means = {"raw": (0.6, 0.02), "nsqn": (0.61, 0.02), "netnorm": (0.59, 0.08), "mutbench": (0.9, 0.02)}
    entries = [folds(name, mean, noise=noise, network="net") for name, (mean, noise) in means.items()]
    table, _, sentences = judged(*entries, folds("burden", 0.5))
    highest = table["high"].droplevel(0).unstack()
    for limit, rival in (
        (highest["burden"].max(), "mutation count"),
        (highest["raw"][["netnorm", "nsqn"]].max(), "those genes"),
    ):
        assert f"None of them is more than {limit:.3f} better than {rival}." in sentences
    assert any("no method that uses the network is shown to beat the same genes" in said for said in sentences)


def test_each_question_is_adjusted_for_its_own_methods_alone():
    added = folds("raw", 0.72, variant="with_clinical", network="net")
    on_network = [
        folds(name, mean, network="net") for name, mean in (("raw", 0.6), ("nsqn", 0.63), ("mutbench_v1", 0.9))
    ]
    table, _, sentences = judged(
        folds("burden", 0.5), folds("clinical", 0.7), folds("drivers", 0.6), added, *on_network
    )
    for row in (
        table.query("variant == 'with_clinical'").loc["A", "raw", "clinical"],
        table.query("comparator_variant == 'default'").loc["A", "nsqn", "raw"],
    ):
        assert row["p_holm"] == pytest.approx(row["p"])
    assert not any("v1" in said for said in sentences if "same genes" in said)


def test_the_bound_covers_a_method_that_ran_on_fewer_cohorts_and_one_without_a_rival_is_named():
    entries = [folds(name, 0.5, cohort) for cohort in "ABC" for name in ("raw", "burden")]
    others = folds("hocus", 0.8, "A"), folds("hocus", 0.8, "B"), folds("nsqn", 0.7, model="forest")
    table, _, sentences = judged(*entries, *others)
    assert f"more than {table.loc[POOLED, 'hocus', 'burden']['high']:.3f} better" in sentences[1]
    assert "To set NSQN (forest) against mutation count, run `burden` with the same model." in sentences
