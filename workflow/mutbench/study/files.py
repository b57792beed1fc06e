"""What a study's file settings point at: a path, or the id of a catalogued source."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import TypeAlias

from mutbench.errors import InputError
from mutbench.io.source import FileDescription, ReadingJob, Source, is_slow_to_read
from mutbench.io.sources.catalogue import CatalogueEntry, catalogue
from mutbench.names import Settings
from mutbench.study.validation import check_known


@dataclass(frozen=True)
class StudyFile:
    """`original` is the file as the user, a download or the simulation gives it. Paths can hold pathvars."""

    name: str
    original: str
    entry: CatalogueEntry | None = None
    replaced: bool = False
    """Whether `sources:` points its id at a local file."""
    layout: Settings = field(default_factory=dict)
    """A study's settings for reading it, which replace the catalogue's."""

    @property
    def key(self) -> str:
        """A name for what is made from it, which all studies in a folder share."""
        if self.entry and not self.replaced:
            return self.entry.id
        return re.sub(r"\W", "_", Path(self.original).stem)[:60] + f".{_short_hash(os.path.normpath(self.original))}"

    @property
    def downloaded(self) -> CatalogueEntry | None:
        return self.entry if self.entry and self.entry.urls and not self.replaced else None

    @property
    def converted(self) -> bool:
        return is_slow_to_read(Path(self.original))

    @property
    def readable(self) -> str:
        return f"<resources>/converted/{self.key}.zip" if self.converted else self.original

    def source(self, settings: Settings) -> Source:
        """Return the original as planning looks at it: only a user's own folder or archive shows what it holds."""
        return Source.of(Source(Path(self.original), self.name, **self.layout), sheet=settings.get("sheet"))

    def description(self, of_original: bool = False) -> FileDescription:
        """Return what a job needs beside the path."""
        checked = self.downloaded if of_original or not self.converted else None
        layout = {**(self.entry.layout if self.entry else {}), **self.layout}
        return FileDescription(self.name, layout, checked.checksum if checked else None)


@dataclass(frozen=True)
class CancerTypeFile:
    """One cancer type's part of a file, typed through a clinical table and a table of samples."""

    whole: StudyFile
    types: StudyFile
    cancer_type: str
    samples: StudyFile | None = None

    @property
    def inputs(self) -> dict[str, StudyFile]:
        """The files that it is made from, by role."""
        return {"whole": self.whole, "types": self.types, **({"samples": self.samples} if self.samples else {})}

    @property
    def key(self) -> str:
        layouts = [self.whole.layout, self.types.layout, self.samples and [self.samples.key, self.samples.layout]]
        key = f"{self.whole.key}.by.{self.types.key}"
        return f"{key}.{_short_hash(json.dumps(layouts))}" if any(layouts) else key

    @property
    def readable(self) -> str:
        return f"<resources>/split/{self.key}.zip"

    def description(self) -> FileDescription:
        """Return what a job needs beside the path."""
        layout = {"cancer_type": self.cancer_type, "optional": self.whole.layout.get("optional", False)}
        return FileDescription(f"{self.whole.name} ({self.cancer_type})", layout)


InputFiles: TypeAlias = Mapping[str, StudyFile | CancerTypeFile]
"""The files that a job reads, by role."""


def reading_job(files: InputFiles, settings: Settings | None = None) -> ReadingJob:
    """Plan the reading of some files with these settings."""
    return ReadingJob({role: file.description() for role, file in files.items()}, settings or {})


@dataclass
class StudyFiles:
    """Resolves references, and remembers the files that the study uses and those that do not exist."""

    replacements: Mapping[str, str]
    used: dict[str, StudyFile] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_known("source", self.replacements, catalogue(), "sources")

    def resolve(self, reference: str, where: str) -> StudyFile:
        entry = catalogue().get(reference)
        if entry and reference not in self.replacements:
            file = StudyFile(reference, f"<resources>/{entry.place}", entry)
        else:
            path = Path(self.replacements.get(reference, reference)).expanduser()
            if not path.exists():
                alike = get_close_matches(str(path), catalogue(), n=1, cutoff=0.8)
                self.missing.setdefault(str(path), where + "".join(f"; did you mean {name!r}?" for name in alike))
            file = StudyFile(str(path), str(path), entry, replaced=bool(entry))
        return self.used.setdefault(reference, file)

    def part_of(self, whole: StudyFile, part: Source) -> StudyFile:
        """Return a file of a folder, or a member of an archive."""
        file = replace(whole, name=part.name) if part.member else self.resolve(str(part.path), whole.name)
        return replace(file, layout={name: value for name in ("member", "optional") if (value := getattr(part, name))})

    def check_all_exist(self) -> None:
        if self.missing:
            listed = "".join(f"\n  {path} ({where})" for path, where in self.missing.items())
            raise InputError(
                f"{'These files do' if len(self.missing) > 1 else 'This file does'} not exist:{listed}\n"
                f"Paths are absolute, or relative to the working directory, {Path.cwd()}."
            )


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]
