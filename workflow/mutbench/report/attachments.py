"""Figures and their data as part of the page, within a size that can still be sent to someone."""

import base64
import io
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

FIGURE_BYTES = 12_000_000
DATA_BYTES = 3_000_000
LARGEST_PLAIN_TABLE = 100_000
LARGEST_PACKED_TABLE = 10_000_000
PER_PATIENT = {"patient", "at_risk", "consensus", "left_height"}
"""The columns that mark a table with rows for patients: by name, or as the steps of a curve, in pairs, or in a tree."""


@dataclass(frozen=True)
class Attachment:
    """A file that the page holds within itself."""

    filename: str
    media_type: str
    content: bytes

    @property
    def address(self) -> str:
        return f"data:{self.media_type};base64,{base64.b64encode(self.content).decode()}"


def figures(files: Mapping[str, Path], paths: Iterable[str]) -> dict[str, Attachment]:
    """Return the figures that fit in the page, by their planned paths."""
    return _fitting(files, paths, lambda path: Attachment(path.name, "image/png", path.read_bytes()), FIGURE_BYTES)


def data(files: Mapping[str, Path], paths: Iterable[str]) -> dict[str, Attachment]:
    """Return the tables that fit in the page and have no row for a patient. `paths` has one for each use."""
    small = [path for path in paths if files[path].stat().st_size <= LARGEST_PACKED_TABLE]
    packable = [path for path in small if PER_PATIENT.isdisjoint(pd.read_table(files[path], nrows=0))]
    return _fitting(files, packable, _table, DATA_BYTES)


def _fitting(
    files: Mapping[str, Path], paths: Iterable[str], attach: Callable[[Path], Attachment], room: int
) -> dict[str, Attachment]:
    """The smallest first, so that one huge file costs only its own place."""
    uses = Counter(paths)
    attached = {path: attach(files[path]) for path in uses}
    sizes = {path: len(attached[path].content) * count for path, count in uses.items()}
    fitting = {}
    for path in sorted(sizes, key=sizes.__getitem__):
        if (room := room - sizes[path]) >= 0:
            fitting[path] = attached[path]
    return fitting


def _table(path: Path) -> Attachment:
    content = path.read_bytes()
    if len(content) <= LARGEST_PLAIN_TABLE:
        return Attachment(path.name, "application/octet-stream", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        # A bare ZipInfo has a fixed date, so the same tables give the same page.
        archive.writestr(zipfile.ZipInfo(path.name), content, zipfile.ZIP_DEFLATED)
    return Attachment(f"{path.name}.zip", "application/zip", packed.getvalue())
