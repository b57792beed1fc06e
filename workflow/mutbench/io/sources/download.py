"""Fetch a catalogued file, or take it from a mirror."""

import logging
import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from tqdm import tqdm
from urllib3 import Retry
from urllib3.exceptions import HTTPError

from mutbench import __version__
from mutbench.errors import InputError
from mutbench.io.sources import mirror
from mutbench.io.sources.catalogue import CatalogueEntry
from mutbench.io.sources.checksums import mismatch, record_of, verify
from mutbench.loading import load
from mutbench.names import Files

RETRIES = Retry(total=4, backoff_factor=2, status_forcelist=(408, 429, 500, 502, 503, 504), retry_after_max=600)
"""For a server that does not answer, or asks for patience. A `Retry-After` replaces the growing wait."""
MOST_FRUITLESS_TRIES = 3
TIMEOUT = 60
# The Gene Ontology's servers refuse Python's own name. Asking for no encoding keeps the bytes those of the file.
HEADERS = {"User-Agent": f"mutbench/{__version__}", "Accept-Encoding": "identity"}

logger = logging.getLogger(__name__)


def fetch(job: CatalogueEntry, inputs: Files, outputs: Sequence[str]) -> None:
    """Download a catalogued file or, if it is in place already, check it."""
    if (target := Path(outputs[0])).exists():
        verify(job.id, target, job.checksum)
    else:
        download(job, target)


def local_copy(entry: CatalogueEntry, resources: Path = Path("resources")) -> Path:
    """Return a catalogued file from where the workflow keeps it, after fetching or simulating it if need be."""
    target = resources / entry.place
    if not entry.simulated:
        fetch(entry, {}, [str(target)])
    elif not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        load("data.simulation:write_demo")(None, {}, [str(target)])
    return target


def download(entry: CatalogueEntry, target: Path) -> None:
    """Write `target` whole and checked, or not at all."""
    partial, failures = target.with_name(f".{target.name}.{os.getpid()}.part"), []
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists():
        record_of(target).unlink(missing_ok=True)  # It was of a file that has been deleted, perhaps as wrong.
    for address in mirror.addresses(entry.urls):
        try:
            if isinstance(address, Path):
                shutil.copyfile(address, partial)
            else:
                _transfer(entry.id, address, partial)
            if entry.bytes and (size := partial.stat().st_size) != entry.bytes:
                raise InputError(f"wrong checksum and size: {size:,} bytes, not {entry.bytes:,}")
            if fault := mismatch(partial, entry.checksum, target):
                raise InputError(fault)
            partial.replace(target)
            return
        except (OSError, HTTPError, InputError) as error:
            logger.warning("%s: %s", address, error)
            failures.append(f"\n  {address}: {error}")
        finally:
            partial.unlink(missing_ok=True)
    raise InputError(
        f"{entry.id} could not be fetched.{''.join(failures)}\nGet the file some other way and put it at {target}, or "
        f"point `sources: {{{entry.id}: PATH}}` at your copy, or set {mirror.VARIABLE} to a folder that mirrors it."
    )


def _transfer(name: str, url: str, path: Path) -> None:
    """A cut connection is taken up where it stopped, for as long as that gets further."""
    furthest, fruitless, version = 0, 0, ""
    with requests.Session() as session, path.open("wb") as file, tqdm(desc=name, unit="B", unit_scale=True) as bar:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRIES))
        while True:
            # With `If-Range`, a server whose file has changed sends all of the new one.
            rest = {"Range": f"bytes={file.tell()}-", "If-Range": version or None} if file.tell() else {}
            with session.get(url, headers=HEADERS | rest, stream=True, timeout=TIMEOUT) as response:
                response.raise_for_status()
                if not response.headers.get("Content-Range", "").startswith(f"bytes {file.tell()}-"):
                    file.seek(0)
                    file.truncate()
                    version = response.headers.get("ETag") or response.headers.get("Last-Modified", "")
                    bar.reset(int(response.headers.get("Content-Length", 0)) or None)
                with suppress(HTTPError):
                    for chunk in response.raw.stream(decode_content=False):
                        bar.update(file.write(chunk))
                    # A server can answer with only a part of the range that was asked for.
                    whole = response.headers.get("Content-Range", "").rpartition("/")[2]
                    if not whole.isdigit() or file.tell() >= int(whole):
                        return
            fruitless, furthest = 0 if file.tell() > furthest else fruitless + 1, max(furthest, file.tell())
            if fruitless == MOST_FRUITLESS_TRIES:
                raise ConnectionError(f"the connection closed after {furthest:,} bytes")
