"""A mirror: a folder or base URL, laid out as `<host>/<path>`, that stands in for the internet."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from mutbench.io.sources.catalogue import CatalogueEntry

VARIABLE = "MUTBENCH_MIRROR"


def addresses(urls: Sequence[str]) -> Sequence[str | Path]:
    """Return the addresses to fetch a file from. With a mirror, no other is tried."""
    if not (mirror := os.environ.get(VARIABLE)):
        return list(urls)
    if "://" in mirror:
        return [f"{mirror.rstrip('/')}/{url.partition('://')[2]}" for url in urls]
    return [place_in(Path(mirror), url) for url in urls]


def place_in(folder: Path, url: str) -> Path:
    """Return where a mirror in `folder` keeps the file of `url`."""
    return folder.expanduser() / unquote(url.partition("://")[2])


def lacking(entries: Iterable[CatalogueEntry]) -> list[CatalogueEntry]:
    """Return the entries that the mirror, if it is a folder, does not hold."""
    mirror = os.environ.get(VARIABLE)
    if not mirror or "://" in mirror:
        return []
    return [entry for entry in entries if not any(place_in(Path(mirror), url).is_file() for url in entry.urls)]
