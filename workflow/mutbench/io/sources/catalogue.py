"""The public files that studies can name by id."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

import yaml


@dataclass(frozen=True)
class CatalogueEntry:
    id: str
    title: str
    urls: Sequence[str] = ()
    sha256: str = ""
    md5: str = ""
    """For files whose publisher gives no other."""
    saved_as: str = ""
    """For an address that ends in no file name."""
    bytes: int = 0
    licence: str = "MIT"
    citation: str = ""
    layout: Mapping[str, Any] = field(default_factory=dict)
    verified: bool = True
    """Whether its addresses and layout have been tried on the real file."""
    simulated: str = ""
    """The name of a file that the simulation writes, in place of a download."""

    @property
    def checksum(self) -> str:
        return self.sha256 or self.md5

    @property
    def filename(self) -> str:
        return self.simulated or self.saved_as or unquote(self.urls[-1].rpartition("/")[2])


@cache
def catalogue() -> dict[str, CatalogueEntry]:
    entries = yaml.safe_load(files(__package__).joinpath("catalogue.yaml").read_text(encoding="utf-8"))
    return {source: CatalogueEntry(source, **entry) for source, entry in entries.items()}
