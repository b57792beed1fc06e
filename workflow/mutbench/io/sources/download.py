"""Fetch a catalogued file, or take it from a mirror."""

import http.client
import logging
import os
import shutil
import time
import urllib.error
import urllib.request
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from mutbench.errors import InputError
from mutbench.io.sources import mirror
from mutbench.io.sources.catalogue import CatalogueEntry
from mutbench.io.sources.checksums import mismatch, verify
from mutbench.names import Files

WAITS = (1, 5, 20)
"""Seconds before each further round over the addresses that may yet answer."""
TIMEOUT = 60

logger = logging.getLogger(__name__)


def fetch(job: CatalogueEntry, inputs: Files, outputs: Sequence[str]) -> None:
    """Download a catalogued file or, if it is in place already, check it."""
    if (target := Path(outputs[0])).exists():
        verify(job.id, target, job.checksum)
    else:
        download(job.id, job.urls, job.checksum, target)


def download(name: str, urls: Sequence[str], checksum: str, target: Path, waits: Sequence[float] = WAITS) -> None:
    """Write `target` whole and checked, or not at all."""
    remaining = mirror.addresses(urls)
    failures = {}
    target.parent.mkdir(parents=True, exist_ok=True)
    for wait in (0, *waits):
        time.sleep(wait if remaining else 0)
        for address in list(remaining):
            try:
                return _fetch(name, address, checksum, target)
            except (OSError, http.client.HTTPException, InputError) as error:
                logger.warning("%s: %s", address, error)
                failures[address] = error
                if not _worth_retrying(address, error):
                    remaining.remove(address)
    tried = "".join(f"\n  {address}: {error}" for address, error in failures.items())
    raise InputError(
        f"{name} could not be fetched.{tried}\nGet the file some other way and put it at {target}, or point "
        f"`sources: {{{name}: PATH}}` at your copy, or set {mirror.VARIABLE} to a folder that mirrors it."
    )


def _fetch(name: str, address: str, checksum: str, target: Path) -> None:
    partial = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with urllib.request.urlopen(address, timeout=TIMEOUT) as response, partial.open("wb") as file:
            size = int(response.headers.get("Content-Length", 0))
            with tqdm.wrapattr(response, "read", total=size or None, desc=name, mininterval=1) as progress:
                shutil.copyfileobj(progress, file)
            if file.tell() < size:
                raise ConnectionError(f"the connection closed after {file.tell():,} of {size:,} bytes")
        if fault := mismatch(partial, checksum, target):
            raise InputError(fault)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _worth_retrying(address: str, error: Exception) -> bool:
    if isinstance(error, urllib.error.HTTPError):
        return error.code >= 500 or error.code in (408, 429)
    return not address.startswith("file:") and not isinstance(error, InputError)
