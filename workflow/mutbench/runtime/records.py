"""The record that a step leaves for each file that it writes: what the file is, and all that it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import msgspec

from mutbench.errors import InputError


@dataclass(frozen=True)
class Provenance:
    """What went into a step and into all the steps before it.

    Attributes
    ----------
    sources
        The digest of each of the user's files and each download, by its planned path.
    versions
        The versions of each package that ran.
    final
        False if it should run again although nothing has changed, as after a user's method failed.
    """

    sources: Mapping[str, str] = field(default_factory=dict)
    versions: Mapping[str, Sequence[str]] = field(default_factory=dict)
    final: bool = True

    def __or__(self, other: Self) -> Self:
        for path in self.sources.keys() & other.sources.keys():
            if self.sources[path] != other.sources[path]:
                raise changed_meanwhile(path)
        names = {**self.versions, **other.versions}
        versions = {name: sorted({*self.versions.get(name, ()), *other.versions.get(name, ())}) for name in names}
        return type(self)({**self.sources, **other.sources}, versions, self.final and other.final)


@dataclass(frozen=True)
class Record:
    """`key` is a digest of the settings and code of the step and of all before it. `digest` is the file's own."""

    key: str
    digest: str
    provenance: Provenance

    def write(self, path: Path) -> None:
        """Store it."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.encode(self))

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """Return a stored record, or None if it is missing or damaged, and so vouches for nothing."""
        try:
            return msgspec.json.decode(path.read_bytes(), type=cls)
        except (OSError, ValueError, msgspec.DecodeError):
            return None


def changed_meanwhile(path: str) -> InputError:
    """Return the error for a file that is no longer what the run began with."""
    return InputError(f"{path} changed during the run. Run the study again.")
