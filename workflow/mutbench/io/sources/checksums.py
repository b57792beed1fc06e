"""Whether a download is the right file: by SHA-256, by MD5 where a publisher gives no other, or by its content."""

import gzip
import zipfile
import zlib
from pathlib import Path

from mutbench.digests import checksum as checksum_of
from mutbench.errors import InputError

MD5_LENGTH = 32
START_BYTES = 2**20


def record_of(path: Path) -> Path:
    """Return where the checksum of a download without a published one is kept."""
    return path.with_name(f"{path.name}.sha256")


def mismatch(path: Path, checksum: str, kept_at: Path) -> str:
    """Say how a file that is to be kept at `kept_at` is wrong, or return an empty string.

    Without a `checksum`, that of the first file that looks right is recorded beside it, and enforced from then on.
    """
    record = record_of(kept_at)
    wanted = checksum or (record.read_text(encoding="ascii").strip() if record.exists() else "")
    found = checksum_of(path, "md5" if len(wanted) == MD5_LENGTH else "sha256")
    if not wanted:
        if fault := _wrong_content(path, kept_at.suffix.lower()):
            return f"wrong content: {fault}"
        record.write_text(f"{found}\n", encoding="ascii")
    origin = "" if checksum else f", as {record} records (delete that if this file is the right one)"
    return f"wrong checksum: {found}, not {wanted}{origin}" if wanted and found != wanted else ""


def verify(name: str, path: Path, checksum: str) -> None:
    """Refuse a wrong file. One that was put in place by hand has never been through `download`."""
    if fault := mismatch(path, checksum, path):
        raise InputError(
            f"{path} has the {fault}. Delete it to fetch {name} again, or move it and point "
            f"`sources: {{{name}: PATH}}` at it to use it as it is."
        )


def _wrong_content(path: Path, suffix: str) -> str:
    """Servers and proxies answer with a page, or a few words, in place of a file that they cannot give."""
    try:
        if suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                return "a damaged archive" if archive.testzip() else ""
        with gzip.open(path) if suffix == ".gz" else path.open("rb") as file:
            start = end = file.read(START_BYTES)
            while block := file.read(START_BYTES):
                end = block
    except (gzip.BadGzipFile, zipfile.BadZipFile, EOFError, zlib.error):
        return f"not a whole {suffix} file"
    if start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"<", b"{")) or start.strip().count(b"\n") < 1:
        return "a web page or a message, and no data"
    if suffix == ".obo" and not (b"[Term]" in start and end.endswith(b"\n")):
        return "no ontology term, or a last line that is cut short"
    return ""
