"""The public files that studies can name by id."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TypeGuard
from urllib.parse import unquote

import yaml

from mutbench.names import Settings

PANELS = "gene_panels"
"""The id of a table of the genes on each of cBioPortal's and GENIE's panels."""
CATALOGUED_PANEL = re.compile(
    r"(IMPACT|ACCESS|HemePACT|METABRIC_|MDSIWG|GUARDANT|Papaemmanuil|glioma_|bait_v|(MSK|MYB|FMI|DFCI|ARCHER|CHOP|COLU|CRUK"
    r"|DUKE|GRCC|JHU|MDA|NKI|PHS|PROV|SCI|UCHI|UCSF|UHN|VHIO|VICC|WAKE|YALE)[-_])[\w-]*(\.\d)?",
    re.IGNORECASE,
)
"""How the names of its usual panels start, so that it is not fetched for any other."""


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

    @property
    def place(self) -> str:
        """Where it is kept, below the folder of resources."""
        return f"simulated/{self.filename}" if self.simulated else f"downloads/{self.id}/{self.filename}"


def is_panel_name(reference: object) -> TypeGuard[str]:
    """Return whether an entry of `panel:` names a catalogued panel, and no file."""
    if not isinstance(reference, str) or reference in catalogue() or Path(reference).exists():
        return False
    return bool(CATALOGUED_PANEL.fullmatch(reference))


@cache
def catalogue() -> dict[str, CatalogueEntry]:
    """Return every catalogued file by its id."""
    entries = yaml.safe_load(files(__package__).joinpath("catalogue.yaml").read_text(encoding="utf-8"))
    return {source: CatalogueEntry(source, **entry) for source, entry in entries.items()}
