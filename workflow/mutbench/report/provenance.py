"""Where a report's numbers come from: files and versions."""

import platform
from collections.abc import Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import pandas as pd

from mutbench import __version__
from mutbench.io.sources.checksums import digest
from mutbench.results.jobs import ReportJob

PACKAGES = ("snakemake", "numpy", "scipy", "pandas", "numba", "scikit-learn", "scikit-survival", "matplotlib")


def versions() -> dict[str, str]:
    """Return the versions of mutbench, Python and the packages that compute the results."""
    found = {"mutbench": __version__, "Python": platform.python_version()}
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):  # A job's own environment need not hold Snakemake.
            found[name] = metadata.version(name)
    return found


def sources(study: ReportJob, files: Mapping[str, Path]) -> pd.DataFrame:
    """Tabulate the study's files with their credits and checksums. `files` says where each planned path is."""
    rows = []
    for source in study.sources:
        entry, described = source.entry, ("A local file", "", "")
        if entry and source.replaced:
            described = f"A local file, in place of {entry.id}", "", ""
        elif entry:
            described = entry.title, entry.citation, entry.licence
        checksum = digest(files[source.path]) if source.path else entry.sha256 if entry and not source.replaced else ""
        rows.append((source.name, *described, checksum))
    return pd.DataFrame(rows, columns=["source", "content", "credit", "licence", "SHA-256"])
