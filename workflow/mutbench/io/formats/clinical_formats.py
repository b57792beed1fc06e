"""The named formats of clinical tables, and the names that columns go by in any other."""

from collections.abc import Mapping

import pandas as pd

from mutbench.errors import examples
from mutbench.io.folders import files_in
from mutbench.io.source import Source
from mutbench.io.text.header import Format, Header, key
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import numbers

UNITS = ("days", "weeks", "months", "years")
ENDPOINTS = {
    "OS": ("overall_survival",),
    "PFS": ("progression_free_survival", "progress_free_survival", "progression_free"),
    "PFI": (),
    "DFS": ("disease_free_survival", "disease_free"),
    "DSS": ("disease_specific_survival",),
    "RFS": ("relapse_free_survival", "relapse_free", "recurrence_free_survival"),
    "EFS": ("event_free_survival",),
    "DFI": (),
}
"""The usual ones, in the order in which `init` prefers them, with the words that they stand for."""
FORMATS = (
    Format("the GDC's clinical table", "cases_submitter_id demographic_vital_status", {
        "event": "demographic_vital_status", "days_to_death": "demographic_days_to_death",
        "days_to_follow_up": "diagnoses_days_to_last_follow_up"}),
    Format("the GDC's clinical table", "case_submitter_id vital_status days_to_death days_to_last_follow_up", {
        "event": "vital_status", "days_to_death": "days_to_death", "days_to_follow_up": "days_to_last_follow_up"}),
    Format("ICGC's donor table", "icgc_donor_id donor_vital_status", {
        "event": "donor_vital_status", "days_to_end": "donor_survival_time",
        "days_to_follow_up": "donor_interval_of_last_followup"}),
    Format("TCGA-CDR", "bcr_patient_barcode|patient os os_time", {}),
    Format("cBioPortal's clinical table", "patient_id os_status|pfs_status|dfs_status|overall_survival_status", {}),
)  # fmt: skip
"""Their columns are those of overall survival. The last two name columns after their endpoints."""
OWN_TABLE = Format("a clinical table", "", {
    "event": "event vital_status demographic_vital_status vital_status_demographic survival_status status dead death "
             "deceased died fustat",
    "days_to_death": "days_to_death death_days_to demographic_days_to_death days_to_death_demographic",
    "days_to_follow_up": "days_to_last_follow_up days_to_last_followup last_contact_days_to days_last_followup "
                         "days_to_last_contact diagnoses_days_to_last_follow_up days_to_last_follow_up_diagnoses",
    "diagnosis_date": "diagnosis_date date_of_diagnosis date_diagnosis",
    "death_date": "death_date date_of_death date_death",
    "last_contact_date": " ".join(form.format(moment) for form in ("{}_date", "date_of_{}", "date_{}")
                                  for moment in ("last_contact", "last_follow_up", "last_followup", "last_seen")),
})  # fmt: skip
COVARIATES = {
    "age": ("age", "age_at_initial_pathologic_diagnosis", "age_at_index", "diagnosis_age", "age_years",
            "age_at_diagnosis", "age_at_sequencing", "age_at_seq_report"),
    "sex": ("sex", "gender", "sex_at_birth"),
    "stage": ("stage", "ajcc_pathologic_tumor_stage", "ajcc_pathologic_stage", "pathologic_stage", "tumor_stage",
              "tumour_stage", "clinical_stage", "ajcc_clinical_stage", "figo_stage", "tumour_stage_at_diagnosis",
              "neoplasm_disease_stage_american_joint_committee_on_cancer_code"),
    "grade": ("grade", "histological_grade", "neoplasm_histologic_grade", "tumor_grade", "tumour_grade"),
}  # fmt: skip
ENTITIES = ("{}", "demographic_{}", "diagnoses_{}", "donor_{}", "{}_demographic", "{}_diagnoses")
"""How the GDC, ICGC and Xena add the name of a column's entity to its own."""


def times_named(*stems: str) -> list[str]:
    """Return the names of a column of times that start with one of the stems."""
    endings = ["_time", *(f"{infix}_{unit}" for unit in UNITS for infix in ("", "_in", "_time", "_time_in")), ""]
    return [stem + ending for stem in stems for ending in endings]


def endpoint_columns(endpoint: str) -> dict[str, list[str]]:
    """Return the names of the columns `event` and `time` that are named after an endpoint."""
    stems = key(endpoint), *ENDPOINTS.get(endpoint.upper(), ())
    return {
        "event": [stem + end for stem in stems for end in ("_status", "_event", "")],
        "time": [*times_named(*stems), *(f"months_of_{stem}" for stem in stems)],
    }


def covariate_columns(name: str) -> list[str]:
    """Return the names that a covariate's column can have."""
    return [form.format(usual) for usual in COVARIATES.get(key(name), [key(name)]) for form in ENTITIES]


def covariate_positions(header: Header, name: str) -> list[int]:
    """Return the columns that a covariate could be. Its own spelling decides between those like `ER+` and `ER-`."""
    if header.keys.count(key(name)) > 1 and name in header.header:
        return [header.header.index(name)]
    return header.positions(covariate_columns(name))


def clinical_table(source: Source) -> Source:
    """Return `clinical.tsv` if the source is the GDC's archive or folder of clinical tables, and else the source."""
    if not source.sheet and (table := _gdc_files(source).get("clinical.tsv")):
        return table
    if source.frame is None and source.path.is_dir():
        raise source.fault(f"it is a folder without a clinical.tsv. Give one of {examples(files_in(source))}.")
    return source


def as_one_diagnosis(source: Source, header: Header, cells: pd.DataFrame) -> pd.DataFrame:
    """Complete the GDC's table: blank a patient's other diagnoses, and add the follow-up of `follow_up.tsv`."""
    if "cases_submitter_id" not in header.keys:
        return cells
    cells, cases = cells.copy(), cells[header.keys.index("cases_submitter_id")]
    for at in header.positions(["diagnoses_diagnosis_is_primary_disease"]):
        is_primary = cells[at].map(key) == "true"
        of_diagnoses = [at for at, name in enumerate(header.keys) if name.startswith("diagnoses_")]
        cells.loc[~is_primary & (cases.isin(cases[is_primary]) | (cells[at].map(key) == "false")), of_diagnoses] = ""
    for at in header.positions(["diagnoses_days_to_last_follow_up"]):
        days = numbers(source, header.header[at], cells[at]).set_axis(cases)
        if visits := _gdc_files(source).get("follow_up.tsv"):
            days = pd.concat([days, interpret(visits, (), _days_of_visits)])
        cells[at] = cases.map(days.groupby(level=0).max().dropna().map("{:g}".format)).astype(object).fillna("")
    return cells


def _gdc_files(source: Source) -> Mapping[str, Source]:
    return {path.name: file for path, file in files_in(source).items()}


def _days_of_visits(table: Table) -> pd.Series:
    found = table.find_all({"case": ["cases_submitter_id"], "days": ["follow_ups_days_to_follow_up"]})
    rows = pd.concat([pd.DataFrame(columns=["case", "days"]), *(table.chunks(found) if len(found) == 2 else ())])
    return numbers(table.source, "days_to_follow_up", rows["days"].reset_index(drop=True)).set_axis(rows["case"])
