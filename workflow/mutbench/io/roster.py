"""Who is who, by the clinical and sample tables: each sample's patient, panel and type, and whom to leave out."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import pandas as pd

from mutbench.errors import InputError, examples
from mutbench.io.formats.clinical_formats import clinical_table
from mutbench.io.patients import NORMALS, Identifiers, Labels, add_owners, patient_of, respellings, sample_key
from mutbench.io.source import Source
from mutbench.io.text import column_names as names
from mutbench.io.text.header import key, plain
from mutbench.io.text.sheets import sheets
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import MISSING, numbers

KNOWN = {*names.ANY_IDENTIFIER, *names.PANEL}
ABOUT = {
    "panel": names.PANEL,
    "type": names.CANCER_TYPE,
    "redaction": ["redaction"],
    "primary": ["diagnoses_diagnosis_is_primary_disease"],
    "tissue": ["sample_type", "tissue_type", "tumor_normal", "sample_class"],
}
CHOSEN = "where "
"""Before the name of a column of `where`, which could otherwise be taken for a role."""
ANY_TYPE = "*"
COMPARISON = re.compile(r"(<=|>=|<|>)\s*(-?\d+\.?\d*)")
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
Wanted: TypeAlias = str | float | bool
Where: TypeAlias = Mapping[str, Wanted | Sequence[Wanted]]


class _Sheet(NamedTuple):
    """`cells` has the columns `sample` and `patient`, those of `ABOUT`, and those of `where` behind `CHOSEN`."""

    source: Source
    header: list[str]
    cells: pd.DataFrame


def read_identifiers(
    clinical: Source | None, samples: Source | None, where: Where | None = None, cancer_type: str | None = None
) -> Identifiers:
    """Read whichever of the two tables a cohort has. `where` and `cancer_type` say which rows to keep."""
    where, found = where or {}, []
    if clinical:
        for rows in sheets(clinical := clinical_table(clinical)).values():
            # Not every sheet lists patients, and the clinical reader names what is wrong.
            with suppress(InputError):
                found.append(_sheet(Table(clinical, rows, KNOWN), where, is_clinical=True))
    if samples:
        found.append(interpret(samples, KNOWN, lambda table: _sheet(table, where, is_clinical=False)))
    ids = Identifiers()
    for source, _, cells in found:
        holders = cells.columns.intersection(["first", "sample", "patient"])
        respelled = respellings(cells[holders].to_numpy().ravel(), ids.listed)
        cells[holders] = cells[holders].map(lambda cell, known=respelled: known.get(cell, cell))
        ids.listed.update(filter(None, cells[holders].to_numpy().ravel()))
        if "patient" in cells and "sample" in cells:
            add_owners(source, ids.owners, zip(cells["sample"], cells["patient"], strict=True))
    for cells in (sheet.cells for sheet in reversed(found)):
        _label(ids.panels, ids, cells, cells.get("panel"))
        _label(ids.cancer_types, ids, cells, cells.get("type"))
        if "redaction" in cells:
            _label(ids.unwanted, ids, cells, cells["redaction"].map(key).map({"redacted": "redacted cases"}))
        if "tissue" in cells and "sample" in cells:
            # Blood is the normal beside tumours, but the tumour in leukaemia.
            tumours = cells["tissue"].str.contains("tumou?r", case=False)
            normal = r"\bnormal|germline|^n$|^0$" + "|^blood$" * bool(tumours.any())
            is_normal = cells["tissue"].map(key).str.replace("_", " ").str.contains(normal) & ~tumours
            _label(ids.unwanted, ids, cells.assign(patient=""), is_normal.map({True: NORMALS}))
    conditions = {CHOSEN + column: values for column, values in where.items()}
    wanted = list(_wanted(found, ids, conditions | ({"type": cancer_type} if cancer_type else {})))
    return Identifiers(ids.listed, ids.owners, ids.panels, ids.cancer_types, ids.unwanted, wanted)


def _sheet(table: Table, where: Where, is_clinical: bool) -> _Sheet:
    # The cohort's `columns` were chosen for its other files, so here they are only further usual names.
    sample = table.find("", [key(table.source.columns.get("sample", "sample_id")), *names.SAMPLE])
    if is_clinical:
        patient = table.find("patient", names.PATIENT if sample is not None else names.ANY_IDENTIFIER)
    else:
        patient = table.find("", [key(table.source.columns.get("patient", "patient")), *names.PATIENT, "case_id"])
    about = {role: next(iter(table.positions(usual)), None) for role, usual in ABOUT.items()}
    if not is_clinical and about["tissue"] is None and table.keys[:1] == ["patient"] and "status" in table.keys:
        about["tissue"] = table.keys.index("status")  # The sample sheet of nf-core/sarek has 0 for a normal.
    if not is_clinical and (sample is None or len(table.header) < 2):
        raise table.source.fault(
            f"a table of samples needs the columns `sample` and `patient`, but it has {examples(table.header, 12)}."
        )
    about |= {CHOSEN + column: _position(table, column) for column in where}
    cells = table.read({"first": 0, "sample": sample, "patient": patient, **about})
    if "primary" in cells:  # The GDC has a row for each of a patient's diagnoses.
        is_primary, patients = cells["primary"].map(key) == "true", cells.get("patient", cells["first"])
        cells = cells[is_primary | ~patients.isin(patients[is_primary])].copy()
    return _Sheet(table.source, table.header, cells)


def _position(table: Table, column: str) -> int | None:
    """As it is written, since `ER+` and `ER-` have one key."""
    return table.header.index(column) if column in table.header else table.find("", [key(column)])


def _label(labels: Labels, ids: Identifiers, cells: pd.DataFrame, values: pd.Series | None) -> None:
    if values is None:
        return
    samples = cells.get("sample", cells.get("patient", cells["first"]))
    for sample, patient, value in zip(samples, cells.get("patient", samples), values.fillna(""), strict=True):
        if key(value) not in MISSING:
            patient = patient and patient_of(ids.owners.get(patient, patient))
            labels.own.update({patient: value, sample_key(sample): value})
            if sample_key(sample) in (patient, ""):
                labels.inherited[patient] = value


def _wanted(found: Sequence[_Sheet], ids: Identifiers, conditions: Where) -> Iterator[Labels]:
    """The rows that meet a table's conditions. Tables with the same columns are alternatives."""
    for column, values in conditions.items():
        name = column.removeprefix(CHOSEN)
        setting = "`cancer_type:`" if column == "type" else f"`where: {{{name}: {values}}}`"
        if not (having := [sheet for sheet in found if column in sheet.cells]):
            columns = examples((name for sheet in found for name in sheet.header), 30) or "nothing"
            raise InputError(
                f"{setting} needs a column called `{name}`. The clinical and sample tables have {columns}."
            )
        if not any(_meets(sheet, column, values).any() for sheet in having):
            present = examples(sorted({cell for sheet in having for cell in sheet.cells[column]}), 80)
            raise having[0].source.fault(f"no patient has this {setting}. The column has {present}.")
    by_columns: dict[tuple[str, ...], Labels] = {}
    for sheet in found:
        if columns_here := tuple(column for column in conditions if column in sheet.cells):
            meets = pd.concat([_meets(sheet, column, conditions[column]) for column in columns_here], axis=1)
            labels = by_columns.setdefault(columns_here, Labels())
            _label(labels, ids, sheet.cells, meets.all(axis=1).map({True: "kept"}))
    yield from by_columns.values()


def _meets(sheet: _Sheet, column: str, values: Wanted | Sequence[Wanted]) -> pd.Series:
    def spelled(value: object) -> object:
        text = plain(str(value)).casefold()
        # YAML reads yes and no as true and false.
        words = {"yes": "true", "no": "false"}
        return float(text.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", text) else words.get(text, text)

    cells, listed = sheet.cells[column], values if isinstance(values, list | tuple) else [values]
    bounds = [bound for value in listed if (bound := COMPARISON.fullmatch(str(value)))]
    wanted = {spelled(value) for value in listed if not COMPARISON.fullmatch(str(value))}
    meets = cells.isin([cell for cell in cells.unique() if values == ANY_TYPE or spelled(cell) in wanted])
    if bounds:
        measured = numbers(sheet.source, column.removeprefix(CHOSEN), cells.mask(meets, "").str.lstrip("<>="))
        meets |= pd.concat([COMPARISONS[bound[1]](measured, float(bound[2])) for bound in bounds], axis=1).all(axis=1)
    return meets
