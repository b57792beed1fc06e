"""The public files that studies can name by id."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from urllib.parse import unquote

import yaml

from mutbench.names import Settings


@dataclass(frozen=True)
class CatalogueEntry:
    """One public file: where to get it, how to check and read it, and whom to credit.

    Attributes
    ----------
    md5 : str
        For files whose publisher gives no SHA-256.
    saved_as : str
        The file's name, for an address that ends in none.
    layout : mapping
        Fields of `io.source.Source`.
    verified : bool
        Whether its addresses and layout have been tried on the real file.
    simulated : str
        The name of a file that the simulation writes, in place of a download.
    """

    id: str
    title: str
    urls: Sequence[str] = ()
    sha256: str = ""
    md5: str = ""
    saved_as: str = ""
    bytes: int = 0
    licence: str = "MIT"
    citation: str = ""
    layout: Settings = field(default_factory=dict)
    verified: bool = True
    simulated: str = ""

    @property
    def checksum(self) -> str:
        """The SHA-256, else the MD5, else an empty string."""
        return self.sha256 or self.md5

    @property
    def filename(self) -> str:
        return self.simulated or self.saved_as or unquote(self.urls[-1].rpartition("/")[2])


@cache
def catalogue() -> dict[str, CatalogueEntry]:
    """Return every catalogued file by its id."""
    entries = yaml.safe_load(files(__package__).joinpath("catalogue.yaml").read_text(encoding="utf-8"))
    return {source: CatalogueEntry(source, **entry) for source, entry in entries.items()}
