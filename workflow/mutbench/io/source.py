"""A file to read, with what is known about its layout, and the record of what reading it changed."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

from mutbench.errors import InputError, examples
from mutbench.io.sources.checksums import verify
from mutbench.names import Settings


@dataclass(frozen=True)
class Source:
    """A file and its layout. The usual files need no layout field; `config/README.md` explains them."""

    path: Path
    name: str
    """What messages call it: the user's own file, even when `path` is a converted copy."""
    sheet: Sequence[str] = ()
    columns: Mapping[str, str | int] = field(default_factory=dict)
    orientation: str | None = None
    suffix: str = ""
    first_column: int = 1
    time_unit: str | None = None
    event_values: Sequence[str | float] = ()
    top_share: float | None = None
    cancer_type: str = ""
    """The table to read from an archive of `split_by_cancer_type`."""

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
