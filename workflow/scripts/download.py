"""Fetch a catalogued file, unless it is already in place."""

from pathlib import Path
from typing import TYPE_CHECKING

from mutbench.runtime.logs import logged
from mutbench.io.sources.catalogue import catalogue
from mutbench.io.sources.checksums import verify
from mutbench.io.sources.download import download

if TYPE_CHECKING:
    from snakemake.iocontainers import snakemake

with logged(snakemake.log[0]):
    entry, target = catalogue()[snakemake.wildcards.source], Path(snakemake.output.file)
    if target.exists():
        verify(entry.id, target, entry.checksum)
    else:
        download(entry.id, entry.urls, entry.checksum, target)
