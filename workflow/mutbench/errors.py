"""Faults that a user can fix, as opposed to faults of the program."""

from collections.abc import Iterable
from pathlib import Path


class InputError(ValueError):
    """A study or one of its files cannot be used. The message names the cause and the remedy."""


class NotEnoughData(InputError):
    """Valid input that is too small for one analysis. A study records it and runs the others."""


def examples(values: Iterable[object], limit: int = 4) -> str:
    """The first few distinct values, quoted, for a message."""
    distinct = list(dict.fromkeys(str(value) for value in values))
    shown = ", ".join(repr(value[:60]) for value in distinct[:limit])
    return shown + (f" and {len(distinct) - limit} more" if len(distinct) > limit else "")


def problems(logs: Path) -> list[str]:
    """Return the distinct messages that jobs left beside their logs when they failed."""
    return list(dict.fromkeys(path.read_text(encoding="utf-8") for path in sorted(logs.rglob("*.problem"))))


def forget_problems(logs: Path) -> None:
    """Remove the messages of an earlier run."""
    for path in logs.rglob("*.problem"):
        path.unlink()
