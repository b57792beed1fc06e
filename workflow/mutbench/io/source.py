"""A file to read, with what is known about its layout, and the record of what reading it changed.

Planning a study needs this module, so it loads no reader.
"""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, Union

from mutbench.errors import InputError, examples
from mutbench.io.sources.catalogue import catalogue
from mutbench.io.sources.checksums import verify
from mutbench.loading import load
from mutbench.names import Settings

if TYPE_CHECKING:
    import pandas as pd

EXCEL = {".xlsx", ".xlsm"}
R_DATA = {".rds", ".rda", ".rdata"}


def is_slow_to_read(path: Path) -> bool:
    """Return whether a file is a workbook or an R file, which a study converts to plain tables once."""
    return path.suffix.lower() in EXCEL | R_DATA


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
    member : str
        The one file to read from an archive.
    optional : bool
        Whether it only came with a study. The cohort then goes on without a layer or an outcome that it does not give.
    frame : DataFrame
        A table that stands in for the file.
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
    censored_values: Sequence[str | float] = ()
    top_share: float | None = None
    member: str = ""
    optional: bool = False
    frame: "pd.DataFrame | None" = field(default=None, compare=False)
    cancer_type: str = ""

    @classmethod
    def of(cls, file: "File", **layout: Any) -> Self:
        """Return a path, a catalogued id, a table or a source with this layout. A None leaves a setting as it is."""
        if isinstance(file, cls):
            source = file
        elif isinstance(file, str) and (entry := catalogue().get(file)):
            source = cls(load("io.sources.download:local_copy")(entry), file, **entry.layout)
        elif isinstance(file, str | os.PathLike):
            source = cls(Path(file).expanduser(), str(file))
        elif hasattr(file, "columns"):
            source = cls(Path("DataFrame"), "The DataFrame", frame=file)
        else:
            raise InputError(f"Give a path, a catalogued id or a DataFrame, not {type(file).__name__}.")
        given = {key: value for key, value in layout.items() if value is not None}
        if isinstance(given.get("sheet"), str):
            given["sheet"] = [given["sheet"]]
        given["columns"] = {**source.columns, **given.get("columns", {})}
        return replace(source, **given)

    @property
    def filename(self) -> str:
        """The name of the file itself, even inside an archive."""
        return Path(self.member or self.path).name

    def fault(self, message: str) -> InputError:
        """Return an error whose message starts with the file's name."""
        return InputError(f"{self.name}: {message}")


File: TypeAlias = Union[str, os.PathLike[str], Source, "pd.DataFrame"]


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

    def summed(self, folder: Source) -> list[Note]:
        """Return one note of each kind for a folder's files, with the first one's examples."""
        first = {note.what: note.examples for note in reversed(self)}
        totals = {what: sum(note.number for note in self if note.what == what) for what in sorted(first)}
        return [Note(Path(folder.name).name, what, total, first[what]) for what, total in totals.items()]

    def say(self, source: Source, what: str, words: str) -> None:
        """Record how a file was understood."""
        self.append(Note(Path(source.name).name, what, 1, words))

    def rank(self, source: Source, what: str, genes: Iterable[str]) -> None:
        """Record genes, which are given once for each call, with the most often called first."""
        if counts := sorted(Counter(genes).items(), key=lambda pair: (-pair[1], pair[0])):
            named = examples((f"{gene} ({count})" for gene, count in counts), 8)
            self.append(Note(Path(source.name).name, what, len(counts), named))

    def note(self, source: Source, what: str, items: Iterable[object]) -> None:
        """Record the items, if there are any."""
        if listed := sorted(map(str, items)):
            self.append(Note(Path(source.name).name, what, len(listed), examples(listed)))
