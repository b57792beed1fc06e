"""The columns of a table: by the user's choice, or by their names in the format that the table is recognised as."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from mutbench.errors import InputError, examples
from mutbench.io.source import Intake, Source

NO_COLUMN = "none"
"""What `columns:` gives a role to say that no column has it."""


def plain(text: str) -> str:
    """Remove what cannot be seen: full-width forms, separate accents, and doubled, no-break or zero-width spaces."""
    if not text.isascii():
        text = re.sub("[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", text))
    return " ".join(text.split())


def key(name: object) -> str:
    """Return a name without its case, spaces and punctuation: `OS.time` and `os time` are both `os_time`."""
    return re.sub(r"[\W_]+", "_", plain(str(name)).casefold()).strip("_")


@dataclass(frozen=True)
class Format:
    """A layout that a program or a portal writes. Names are spelled as by `key`, with spaces between them.

    Attributes
    ----------
    signature
        The columns that a table must have to be taken for this format. `a|b` is met by either.
    columns
        The names of each role's column, of which the first that the table has is taken.
    """

    name: str
    signature: str
    columns: Mapping[str, str]

    @property
    def names(self) -> dict[str, list[str]]:
        """The names of each role's column."""
        return {role: names.split() for role, names in self.columns.items()}


def names_in(formats: Iterable[Format]) -> set[str]:
    """Return all the names of columns that some formats know."""
    return {
        name for each in formats for name in re.split("[ |]", " ".join([each.signature, *each.columns.values()]))
    } - {""}


class Header:
    """The names of a table's columns, as written (`header`) and as `keys`."""

    def __init__(self, source: Source, header: list[str]):
        self.source, self.header, self.keys = source, header, [key(name) for name in header]

    def recognise(self, formats: Iterable[Format]) -> Format | None:
        """Return the first format whose signature the table has."""
        keys = set(self.keys)
        fitting = (each for each in formats if all(keys & set(names.split("|")) for names in each.signature.split()))
        return next(fitting, None)

    def find(self, role: str, names: Sequence[str]) -> int | None:
        """Return the position of the column that the source's `columns` give this role, or of the first of `names`."""
        chosen = self.source.columns.get(role)
        if chosen == NO_COLUMN and chosen not in self.keys:
            return None
        if isinstance(chosen, int):
            if not 1 <= chosen <= len(self.header):
                raise self.source.fault(f"it has no column {chosen}, only {len(self.header)} columns.")
            return chosen - 1
        for name in names if chosen is None else [key(chosen)]:
            if self.keys.count(name) > 1:
                raise self.source.fault(
                    f"more than one column is called {self.header[self.keys.index(name)]!r}. "
                    f"Rename one, or give the right one's number with `columns: {{{role}: ...}}`."
                )
            if name in self.keys:
                return self.keys.index(name)
        if chosen is not None:
            raise self.lacks(role, [chosen])
        return None

    def positions(self, names: Iterable[str]) -> list[int]:
        """Return the positions of those of `names` that head a column, in the order of `names`."""
        return [self.keys.index(name) for name in names if name in self.keys]

    def candidates(self, role: str, names: Sequence[str]) -> list[int]:
        """Return the column that the source's `columns` give this role, or else all that have one of `names`."""
        found = [self.find(role, [name]) for name in names] or [self.find(role, ())]
        return [at for at in dict.fromkeys(found) if at is not None]

    def find_all(self, usual: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """Return the position of each role that has a column."""
        return {role: at for role, names in usual.items() if (at := self.find(role, names)) is not None}

    def lacks(self, role: str, names: Sequence[str]) -> InputError:
        """Return the error for a role whose column was not found under any of `names`."""
        return self.source.fault(
            f"no {role.replace('_', ' ')} column was found (looked for {examples(names, 5)}). Its columns are "
            f"{examples(self.header, 12)}. Name the right one with `columns: {{{role}: ...}}`."
        )

    def undecided(self, role: str, positions: Collection[int], how: str) -> InputError:
        """Return the error for columns that could each have a role, and disagree."""
        return self.source.fault(
            f"the columns {examples(self.header[at] for at in positions)} could each give the "
            f"{role.replace('_', ' ')}, but {how}. Name the right one with `columns: {{{role}: ...}}`."
        )

    def say_columns(self, intake: Intake, name: str, found: Mapping[str, int]) -> None:
        """Record the format that the table was read as, and its columns by role."""
        used = ", ".join(f"{role}: {self.header[at] or at + 1}" for role, at in found.items())
        intake.say(self.source, f"read as {name}", used)
