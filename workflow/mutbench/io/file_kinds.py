"""What a file's name says about it. Planning a study needs this, and must not load any reader."""

from pathlib import Path

EXCEL = {".xlsx", ".xlsm"}
R_DATA = {".rds", ".rda", ".rdata"}
CBIOPORTAL_FILES = {
    "mutations": ["data_mutations.txt", "data_mutations_extended.txt"],
    "clinical": ["data_clinical_patient.txt"],
    "samples": ["data_clinical_sample.txt"],
    "sequenced": ["case_lists/cases_sequenced.txt"],
}


def is_slow_to_read(path: Path) -> bool:
    """Return whether a file is a workbook or an R file, which a study converts to plain tables once."""
    return path.suffix.lower() in EXCEL | R_DATA


def cbioportal_files(folder: Path) -> dict[str, Path]:
    """Return the files of a cBioPortal study by role, or nothing if this is not one."""
    found = {
        role: folder / name
        for role, names in CBIOPORTAL_FILES.items()
        for name in reversed(names)
        if (folder / name).is_file()
    }
    return found if "mutations" in found else {}


def mafs_in(folder: Path) -> list[Path]:
    """Return a folder's MAFs at any depth, since the GDC delivers each in a folder of its own."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path for path in files if ".maf" in map(str.lower, path.suffixes))
