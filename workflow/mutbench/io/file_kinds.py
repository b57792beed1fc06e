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
    return path.suffix.lower() in EXCEL | R_DATA


def cbioportal_files(folder: Path) -> dict[str, Path]:
    """The files of a cBioPortal study by role, or nothing if this is not one."""
    found = {
        role: folder / name
        for role, names in CBIOPORTAL_FILES.items()
        for name in reversed(names)
        if (folder / name).is_file()
    }
    return found if "mutations" in found else {}


def mafs_in(folder: Path) -> list[Path]:
    """At any depth, since the GDC delivers each MAF in a folder of its own."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path for path in files if ".maf" in map(str.lower, path.suffixes))
