"""Faults that a user can fix, as opposed to faults of the program."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(ValueError):
    """A study or one of its files cannot be used. The message names the cause and the remedy."""


class NotEnoughData(InputError):
    """Valid input that is too small for one analysis, or does not suit it. A study records it and runs the others."""


class Problems(list[str]):
    """Collects the faults of steps that do not depend on each other, so that a user can mend them in one go."""

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Go on after an `InputError` in the block."""
        try:
            yield
        except InputError as problem:
            self.extend(text for text in str(problem).split("\n\n") if text not in self)

    def stop(self) -> None:
        """Raise all that were kept as one error, if there are any."""
        if self:
            raise InputError("\n\n".join(self))


def examples(values: Iterable[object], limit: int = 4) -> str:
    """The first few distinct values, quoted, for a message."""
    distinct = list(dict.fromkeys(str(value) for value in values))
    shown = ", ".join(repr(value[:60]) for value in distinct[:limit])
    return shown + (f" and {len(distinct) - limit} more" if len(distinct) > limit else "")


def problems(logs: Path, since: float = 0) -> list[str]:
    """Return the distinct messages that jobs left beside their logs when they failed, after the time `since`."""
    texts = (
        path.read_text(encoding="utf-8") for path in sorted(logs.rglob("*.problem")) if path.stat().st_mtime >= since
    )
    return list(dict.fromkeys(message for text in texts for message in text.split("\n\n")))


def forget_problems(logs: Path) -> None:
    """Remove the messages of an earlier run."""
    for path in logs.rglob("*.problem"):
        path.unlink()
