"""Outcomes and covariates."""

import datetime
import shutil

import pytest

from mutbench import InputError, read_cohort
from tests.unit.files import OUTCOMES, PROFILES, clinical, maf, noted, outcomes, with_column, write

TIMES, EVENTS = [100, 1500, 30, 800], [1, 0, 1, 0]
START = datetime.datetime(2015, 1, 20)


@pytest.fixture
def read(tmp_path):
    def read(rows, name="clinical", **settings):
        return read_cohort(write(tmp_path / "calls", maf()), write(tmp_path / name, rows), **settings)

    return read


def table(**columns):
    return [["patient", *columns], *map(list, zip(PROFILES, *columns.values(), strict=True))]


def dated(spell):
    ends = [spell(START + datetime.timedelta(time)) for time in TIMES]
    deaths, contacts = (
        [end if event == own else "" for end, event in zip(ends, EVENTS, strict=True)] for own in (1, 0)
    )
    return table(status=EVENTS, diagnosis_date=[spell(START)] * 4, date_of_death=deaths, last_contact_date=contacts)


@pytest.mark.parametrize("words", [("1:DECEASED", "0:LIVING"), ("Dead", "alive"), ("TRUE", "FALSE"), ("1.0", "0.0")])
def test_status_words(read, words):
    assert outcomes(read(table(time=TIMES, status=words * 2))) == OUTCOMES


@pytest.mark.parametrize(
    ("column", "cells", "settings"),
    [
        ("status", [2, 1, 2, 1], {"event_values": [2]}),
        ("status", [1, -1, 1, -1], {"event_values": [1]}),
        ("status", ["0:DECEASED", "1:LIVING"] * 2, {"event_values": ["0:DECEASED"]}),
        ("censored", [0, 1, 0, 1], {"event_values": [0], "columns": {"event": "censored"}}),
        ("os_censor", [0, 1, 0, 1], {"event_values": [0], "columns": {"event": "os_censor"}}),
    ],
)
def test_an_unclear_coding_needs_a_setting(read, column, cells, settings):
    rows = table(time=TIMES, **{column: cells})
    for columns in {}, {"event": column}:
        with pytest.raises(InputError, match="event_values"):
            read(rows, columns=columns)
    assert outcomes(read(rows, **settings)) == OUTCOMES


@pytest.mark.parametrize("cell", ["[Not Available]", "'--", "Not Reported", "", "NA", 0, -5])
def test_a_missing_or_unusable_time_leaves_survival_and_is_counted(read, cell):
    cohort = read(table(time=[cell, *TIMES[1:]], event=EVENTS))
    assert (len(cohort.patients), list(cohort.outcome.index)) == (4, ["P2", "P3", "P4"])
    assert noted(cohort.intake, "left out of survival") == 1


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["1.250,5", "3,5", 7, 8], 1250.5),
        (["1,250.5", 3, 7, 8], 1250.5),
        (["1 250", 3, 7, 8], 1250),
        (["1,250", 300, 7, 8], 1250),
    ],
)
def test_decimal_commas_and_thousands(read, cells, first):
    assert outcomes(read(table(os_days=cells, event=EVENTS)))["P1"] == (first, True)


@pytest.mark.parametrize(
    "cells", [["about 9", 3, 7, 8], ["12 5", 3, 7, 8], ["1,250", "2,125", 7, 8], ["1.250", 300, 7, 8]]
)
def test_text_or_an_unclear_number_stops_the_run(read, cells):
    with pytest.raises(InputError, match=f"'os_days'.*{cells[0]}"):
        read(table(os_days=cells, event=EVENTS))


def test_days_to_death_and_to_follow_up_are_combined_by_status(read):
    deaths, contacts = [100, "", 30, ""], [60, 1500, "", 800]
    split = table(vital_status=EVENTS, days_to_death=deaths, days_to_last_follow_up=contacts)
    assert outcomes(read(split)) == OUTCOMES
    assert outcomes(read(with_column(split, "time", 1), columns={"days_to_death": "days_to_death"})) == OUTCOMES
    with pytest.raises(InputError, match="no living patient"):
        read(table(vital_status=EVENTS, days_to_death=deaths))
    with pytest.raises(InputError, match="no patient with an event"):
        read(table(vital_status=EVENTS, days_to_last_follow_up=["", 5, "", 6]))


@pytest.mark.parametrize(
    ("column", "settings", "days"),
    [
        ("OS_MONTHS", {}, 365.25),
        ("Survival (years)", {}, 4383),
        ("time", {"time_unit": "weeks"}, 84),
        ("time", {}, None),
    ],
)
def test_the_unit_comes_from_the_name_or_a_setting(read, column, settings, days):
    cohort = read(table(event=EVENTS, **{column: [12] * 4}), **settings)
    assert (cohort.outcome["time"].iloc[0], cohort.time_in_days) == (pytest.approx(days or 12), days is not None)


def test_a_column_called_os_can_be_the_time(tmp_path):
    times = {f"P{number}": (10 * number, number % 2 == 0) for number in range(1, 8)}
    calls = write(tmp_path / "calls", maf({name: {"TP53"} for name in times}))
    rows = [["patient", "OS", "status"], *clinical(times)[1:]]
    assert outcomes(read_cohort(calls, write(tmp_path / "clinical", rows))) == times


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%Y-%m-%dT09:00Z", None])
def test_time_is_computed_from_dates(read, form):
    rows = dated(lambda date: date.strftime(form) if form else date)
    assert outcomes(read(rows, "clinical.tsv" if form else "clinical.xlsx")) == OUTCOMES


@pytest.mark.parametrize(
    ("form", "message"),
    [("01/02/%Y", "order of day and month"), ("%Y-%m", "as dates"), ("42024", "as dates"), ("0215-%m-%d", "as dates")],
)
def test_unclear_dates_stop_the_run(read, form, message):
    with pytest.raises(InputError, match=message):
        read(dated(lambda date: date.strftime(form)))


def test_the_sheet_whose_identifiers_match_is_read(read):
    sheets = {"notes": [["Read me"]], "other": clinical({"X1": (5, True)}), "ours": clinical()}
    assert outcomes(read(sheets, "book.xlsx")) == OUTCOMES
    sheets["newer"] = table(time=["typo", 1, 2, 3], event=EVENTS)
    with pytest.raises(InputError, match=r"'ours', 'newer'.*sheet:"):
        read(sheets, "book.xlsx")
    assert outcomes(read(sheets, "book.xlsx", sheet="ours")) == OUTCOMES
    with pytest.raises(InputError, match="other: it has no patient in common"):
        read({name: sheets[name] for name in ("notes", "other")}, "book.xlsx")


def test_only_listed_or_usual_covariates_enter_a_model(read):
    rows = table(time=TIMES, event=EVENTS, Age=[">89", 50, "61,5", ""], relapse=EVENTS, gender=["f", "Female", "M", ""])
    rows = with_column(rows, "stage", ["Stage IIIA", "stage  iiia", "IIIA", "Stage X"])
    assert read(rows).covariates.fillna(0).to_dict("list") == {
        "age": [89, 50, 61.5, 0],
        "sex": ["FEMALE", "FEMALE", "MALE", 0],
        "stage": ["IIIA", "IIIA", "IIIA", 0],
    }
    assert list(read(rows, covariates=["relapse"]).covariates) == ["relapse"]
    with pytest.raises(InputError, match="no covariate 'smoker'"):
        read(rows, covariates=["smoker"])


def test_repeated_rows_merge_unless_they_conflict(read):
    cohort = read([*clinical(), ["P1", "100.0", "Dead"]])
    assert (outcomes(cohort), noted(cohort.intake, "repeated rows")) == (OUTCOMES, 1)
    with pytest.raises(InputError, match="'P1' give different outcomes"):
        read([*clinical(), ["P1", 100, 0]])


def test_a_follow_up_beside_a_day_of_death_is_only_the_time_of_the_living(read):
    months = [1, 1500 / 30.4375, 0.5, 800 / 30.4375]
    cohort = read(table(status=EVENTS, days_to_death=[100, "", 30, ""], follow_up_months=months))
    assert cohort.outcome["time"].tolist() == pytest.approx(TIMES)


@pytest.mark.parametrize(
    ("columns", "role", "right"),
    [
        ({"time": TIMES, "status": EVENTS, "vital_status": ["Dead", "Dead", "Dead", "Alive"]}, "event", "status"),
        ({"event": EVENTS, "survival_days": TIMES, "follow_up_months": [9, 9, 9, 9]}, "time", "survival_days"),
        ({"event": EVENTS, "time": TIMES, "days_to_death": [900, "", 30, ""]}, "time", "time"),
        (
            {
                "event": EVENTS,
                "follow_up_days": TIMES,
                "diagnosis_date": ["2020-01-01"] * 4,
                "DOD": ["2023-01-01", "", "", ""],
            },
            "time",
            "follow_up_days",
        ),
        ({"event": EVENTS, "os_days": TIMES, "os_months": [9, 9, 9, 9]}, "time", "os_days"),
    ],
)
def test_columns_that_disagree_stop_the_run_until_one_is_named(read, columns, role, right):
    with pytest.raises(InputError, match=f"could each give the {role}"):
        read(table(**columns))
    assert outcomes(read(table(**columns), columns={role: right})) == OUTCOMES


def test_columns_that_agree_or_are_about_something_else_are_no_reason_to_stop(read):
    others = {"er_status": [0, 0, 1, 1], "pfs_status": [1] * 4, "pfs_days": [5] * 4, "status": ["enrolled"] * 4}
    rows = table(vital_status=EVENTS, survival_days=TIMES, follow_up=[3.3, 49.3, 1, 26.3], **others)
    assert outcomes(read(rows)) == OUTCOMES
    assert outcomes(read(table(os_status=EVENTS, os_days=TIMES, vital_status=["Dead"] * 4, time=[1] * 4))) == OUTCOMES


def test_a_value_that_no_setting_explains_is_not_alive(read):
    rows = table(time=TIMES, status=["DOD", "LTF", "DOD", "DOC"])
    with pytest.raises(InputError, match=r"'DOC', 'LTF'.*censored_values"):
        read(rows, event_values=["DOD"])
    assert outcomes(read(rows, event_values=["DOD"], censored_values=["LTF", "DOC"])) == OUTCOMES


def test_the_living_with_a_day_of_death_are_left_out(read):
    cohort = read(table(status=EVENTS, days_to_death=[100, 9, 30, ""], days_to_last_follow_up=TIMES))
    assert (list(cohort.outcome.index), noted(cohort.intake, "clear status")) == (["P1", "P3", "P4"], 1)


def test_far_more_of_the_living_than_of_the_dead_without_a_time_stop_the_run(tmp_path):
    times = {f"P{number}": ("" if number % 2 and number > 16 else 50 + number, number % 2 == 0) for number in range(60)}
    calls = write(tmp_path / "calls", maf({name: {"TP53"} for name in times}))
    with pytest.raises(InputError, match="22 of 30 rows of a living patient"):
        read_cohort(calls, write(tmp_path / "clinical", clinical(times)))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"os_months": [5, 999, 7, 8]}, "'999', which may stand"),
        ({"os_years": TIMES}, "longer than any life"),
        ({"time": TIMES, "age": [50, -1, 60, 70]}, "'-1', which is no age"),
        ({"time": TIMES, "sex": ["M", "F", "F", "m\ufffdnnlich"]}, "not UTF-8"),
    ],
)
def test_codes_and_garbled_cells_are_no_values(read, columns, message):
    with pytest.raises(InputError, match=message):
        read(table(event=EVENTS, **columns))


def test_a_status_as_spss_writes_it(read):
    assert outcomes(read("patient;status;time\nP1;1,00;100\nP2;,00;1500\nP3;1,00;30\nP4;,00;800\n")) == OUTCOMES


def test_todays_tables_of_the_gdc(tmp_path):
    names = "demographic.vital_status demographic.days_to_death demographic.sex_at_birth diagnoses.age_at_diagnosis"
    names += " diagnoses.figo_stage diagnoses.days_to_last_follow_up diagnoses.diagnosis_is_primary_disease"
    rows = [
        ["cases.submitter_id", *names.split()],
        ["P1", "Dead", 100, "female", 3652.5, "Stage 0", "'--", "false"],
        ["P1", "Dead", 100, "female", 7305, "Stage IV", 90, "true"],
        ["P2", "Alive", "'--", "male", 14610, "Stage I", "'--", "true"],
        ["P3", "Dead", 30, "male", 14610, "Stage I", "'--", "true"],
        ["P4", "Alive", "'--", "male", 14610, "Stage I", 700, "true"],
    ]
    visits = [
        ["cases.submitter_id", "follow_ups.days_to_follow_up"],
        ["P2", 9],
        ["P2", 1500],
        ["P4", 800],
        ["P4", "'--"],
    ]
    write(tmp_path / "gdc" / "clinical.tsv", rows)
    write(tmp_path / "gdc" / "follow_up.tsv", visits)
    for tables in tmp_path / "gdc", shutil.make_archive(tmp_path / "cart", "gztar", tmp_path / "gdc"):
        cohort = read_cohort(write(tmp_path / "calls", maf()), tables)
        assert (outcomes(cohort), cohort.covariates.loc["P1"].tolist()) == (OUTCOMES, [20, "FEMALE", "IV"])
    early = read_cohort(tmp_path / "calls", tables, where={"diagnoses.figo_stage": ["Stage 0", "Stage I"]})
    assert list(early.patients) == ["P2", "P3", "P4"]


def test_the_donor_table_of_the_icgc(read):
    rows = table(donor_vital_status=["deceased", "alive"] * 2, donor_survival_time=[100, "", 30, 800])
    rows = with_column(rows, "donor_interval_of_last_followup", [50, 1500, 20, ""])
    assert outcomes(read([["icgc_donor_id", *rows[0][1:]], *rows[1:]])) == OUTCOMES


def test_a_missing_endpoint_names_those_that_exist(read):
    rows = table(**{"Progress Free Survival (Months)": [1, 2, 3, 4], "Progression Free Status": EVENTS})
    with pytest.raises(InputError, match="endpoint: PFS"):
        read(rows)
    assert read(rows, endpoint="PFS").outcome["event"].tolist() == EVENTS


def test_entry_has_the_unit_of_the_times_unless_it_names_its_own(read):
    rows = table(event=EVENTS, os_years=[2, 3, 4, 5], start=[1, -1, 4, ""], start_days=[10, 20, 30, 40])
    cohort = read(rows, columns={"entry": "start"})
    assert (cohort.outcome["entry"].to_dict(), noted(cohort.intake, "after entry")) == ({"P1": 365.25, "P2": 0}, 2)
    assert read(rows, columns={"entry": "start_days"}).outcome["entry"].tolist() == [10, 20, 30, 40]


def test_a_response_is_a_yes_or_a_no(read):
    cohort = read(table(benefit=["YES", "no", "NE", "No"]), response="benefit")
    assert (cohort.yes_or_no, cohort.endpoint) == (True, "benefit")
    assert outcomes(cohort) == {"P1": (1, True), "P2": (2, False), "P4": (2, False)}
    recist = table(best=["CR", "PD", "PR", "SD"])
    with pytest.raises(InputError, match=r"mean yes.*event_values"):
        read(recist, response="best")
    cohort = read(recist, response="best", event_values=["CR", "PR"], censored_values=["SD", "PD"])
    assert cohort.outcome["event"].tolist() == EVENTS


def test_a_time_to_death_under_any_name_is_the_time_of_the_dead(read):
    rows = table(
        status=EVENTS, follow_up_days=[5, 1500, 5, 800], time_to_death=[100, "", 30, ""], age_at_death=[70, "", 60, ""]
    )
    with pytest.raises(InputError, match="time_unit"):
        read(rows)
    assert outcomes(read(rows, time_unit="days")) == OUTCOMES


def test_a_yes_under_alive_is_no_event(read):
    rows, columns = table(time=TIMES, Alive=["No", "Yes"] * 2), {"event": "Alive"}
    with pytest.raises(InputError, match="event_values"):
        read(rows, columns=columns)
    assert outcomes(read(rows, columns=columns, event_values=[False])) == OUTCOMES


def test_a_listed_value_is_never_missing(read):
    cohort = read(table(r=["+", "-", "+", "-"]), response="r", event_values=["+"], censored_values=["-"])
    assert cohort.outcome["event"].tolist() == EVENTS
