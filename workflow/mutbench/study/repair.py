"""Find files that were damaged after their jobs finished, so that the workflow makes them again."""

import json
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from mutbench.io.sources.checksums import mismatch


def remove_damaged(folders: Iterable[Path], record: Path) -> list[Path]:
    """Every intermediate file is an archive with checksums. `record` spares a second look at an unchanged one."""
    sound = {}
    with suppress(OSError, ValueError):
        sound = dict(json.loads(record.read_text(encoding="utf-8")))
    checked, damaged = {}, []
    for path in (path for folder in folders for suffix in ("npz", "zip") for path in folder.rglob(f"*.{suffix}")):
        changed = path.stat().st_ctime_ns
        if sound.get(str(path)) == changed or _is_whole(path):
            checked[str(path)] = changed
        else:
            path.unlink()
            damaged.append(path)
    if checked != sound:
        with suppress(OSError):
            record.write_text(json.dumps(checked), encoding="utf-8")
    return damaged


def _is_whole(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            return zipfile.ZipFile(file).testzip() is None
        except Exception:  # zipfile and zlib have many ways to refuse a damaged file.
            return False


@dataclass(frozen=True)
class FinishedFiles:
    """A study's tables, figures, models and report. They carry no checksums, so each one's is kept in a record."""

    folder: Path

    def record(self, paths: Iterable[Path]) -> None:
        """A file that has a record keeps it, so that damage is never taken for the original."""
        for path in self._own(paths):
            with suppress(OSError):  # The run's results do not depend on their records.
                if path.is_file() and not self._record_of(path).exists():
                    self._record_of(path).parent.mkdir(parents=True, exist_ok=True)
                    self._has_changed(path)

    def forget(self, paths: Iterable[Path]) -> None:
        for path in self._own(paths):
            self._record_of(path).unlink(missing_ok=True)

    def set_aside_changed(self) -> dict[Path, Path]:
        """Where each now is. They are renamed and not deleted, since the change may be someone's edit."""
        set_aside = {}
        for record in sorted(self._records.rglob("*.sha256")):
            path = self.folder / record.relative_to(self._records).with_suffix("")
            if path.is_file() and self._has_changed(path):
                names = (path.with_name(f"{path.name}.changed{number or ''}") for number in count())
                set_aside[path] = path.rename(next(name for name in names if not name.exists()))
            if not path.exists():
                record.unlink()
        return set_aside

    @property
    def _records(self) -> Path:
        return self.folder / ".checksums"

    def _own(self, paths: Iterable[Path]) -> list[Path]:
        return [path for path in paths if self.folder in path.parents and self.folder / "work" not in path.parents]

    def _record_of(self, path: Path) -> Path:
        return self._records / f"{path.relative_to(self.folder)}.sha256"

    def _has_changed(self, path: Path) -> bool:
        """A file without a record gets one."""
        try:
            return bool(mismatch(path, "", kept_at=self._record_of(path).with_suffix("")))
        except UnicodeDecodeError:  # The record is damaged, and no longer vouches for the file.
            return True
