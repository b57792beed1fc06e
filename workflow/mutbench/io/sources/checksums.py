"""Checksums of downloads: SHA-256, or MD5 where a publisher gives no other."""

from pathlib import Path

from mutbench.digests import checksum as checksum_of
from mutbench.errors import InputError

MD5_LENGTH = 32


def mismatch(path: Path, checksum: str, kept_at: Path) -> str:
    """Say how the file's checksum is wrong, or return an empty string.

    Without a `checksum`, that of the first download is recorded beside `kept_at`, and enforced from then on.
    """
    record = kept_at.with_name(f"{kept_at.name}.sha256")
    wanted = checksum or (record.read_text(encoding="ascii").strip() if record.exists() else "")
    found = checksum_of(path, "md5" if len(wanted) == MD5_LENGTH else "sha256")
    if not wanted:
        record.write_text(f"{found}\n", encoding="ascii")
    origin = "" if checksum else f", as {record} records"
    return f"wrong checksum: {found}, not {wanted}{origin}" if wanted and found != wanted else ""


def verify(name: str, path: Path, checksum: str) -> None:
    """Refuse a file with the wrong checksum. One that was put in place by hand has never been through `download`."""
    if fault := mismatch(path, checksum, path):
        raise InputError(
            f"{path} has the {fault}. Delete it to fetch {name} again, or move it and point "
            f"`sources: {{{name}: PATH}}` at it to use it as it is."
        )
