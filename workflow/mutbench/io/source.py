"""A file to read, with what is known about its layout, and the record of what reading it changed.

Planning a study needs this module, so it loads no reader.
"""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

from mutbench.errors import InputError, examples
from mutbench.io.sources.checksums import verify
from mutbench.names import Settings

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


@dataclass(frozen=True)
class Source:
    """A file and its layout. The usual files need no layout field; `config/README.md` explains them.

    Attributes
    ----------
    name : str
        What messages call it: the user's own file, even when `path` is a converted copy.
    suffix : str
        The ending of those columns of a matrix that hold its values.
    first_column : int
        The first column of a matrix that can hold values, counted from 1.
    cancer_type : str
        The table to read from an archive of `split_by_cancer_type`.
    """

    path: Path
    name: str
    sheet: Sequence[str] = ()
    columns: Mapping[str, str | int] = field(default_factory=dict)
    orientation: str | None = None
    suffix: str = ""
    first_column: int = 1
    time_unit: str | None = None
    event_values: Sequence[str | float] = ()
    top_share: float | None = None
    cancer_type: str = ""

    @classmethod
    def of(cls, file: "File", **layout: Any) -> Self:
        """Return a path or a source with this layout. A setting that is None leaves the source's own as it is."""
        source = file if isinstance(file, cls) else cls(Path(str(file)).expanduser(), str(file))
        given = {key: value for key, value in layout.items() if value is not None}
        if isinstance(given.get("sheet"), str):
            given["sheet"] = [given["sheet"]]
        given["columns"] = {**source.columns, **given.get("columns", {})}
        return replace(source, **given)

    def fault(self, message: str) -> InputError:
        """Return an error whose message starts with the file's name."""
        return InputError(f"{self.name}: {message}")


File: TypeAlias = str | os.PathLike[str] | Source


def check_roles(columns: Iterable[str], known: Collection[str]) -> None:
    """Refuse a role in the setting `columns` that no reader would look at."""
    if unknown := [role for role in columns if role not in known]:
        raise InputError(f"`columns:` has no role {examples(unknown)}. Its roles are {', '.join(sorted(known))}.")


@dataclass(frozen=True)
class FileDescription:
    """What a job needs to know of a study's file beside its path. `layout` holds fields of `Source`."""

    name: str
    layout: Settings = field(default_factory=dict)
    checksum: str | None = None

    def at(self, path: str) -> Source:
        """Return the file as a job opens it. A download that was put in place by hand is checked here."""
        if self.checksum is not None:
            verify(self.name, Path(path), self.checksum)
        return Source(Path(path), self.name, **self.layout)


@dataclass(frozen=True)
class ReadingJob:
    """The files that a job reads, by role, and the study's settings for reading them."""

    files: Mapping[str, FileDescription]
    settings: Settings = field(default_factory=dict)

    def sources(self, paths: Mapping[str, str]) -> dict[str, Source]:
        """Return each file by its role, given where the job finds them."""
        return {role: file.at(paths[role]) for role, file in self.files.items()}


class Note(NamedTuple):
    """One row of `intake.tsv`: what happened in a file, to how many items, and a few of them."""

    file: str
    what: str
    number: int
    examples: str


class Intake(list[Note]):
    """Notes on what was read, repaired, merged and left out."""

    def tally(self, source: Source, what: str, number: int) -> None:
        """Record a count, even if it is zero."""
        self.append(Note(Path(source.name).name, what, int(number), ""))

    def note(self, source: Source, what: str, items: Iterable[object]) -> None:
        """Record the items, if there are any."""
        if listed := sorted(map(str, items)):
            self.append(Note(Path(source.name).name, what, len(listed), examples(listed)))
