"""`mutbench sources` and `mutbench fetch`."""

from pathlib import Path

from tabulate import tabulate

from mutbench.errors import InputError
from mutbench.io.sources import download
from mutbench.io.sources.catalogue import catalogue
from mutbench.io.sources.mirror import VARIABLE, place_in
from mutbench.study.extending import read_study
from mutbench.study.plan import plan_study


def list_sources() -> None:
    """Print the catalogue."""
    rows = [
        (each.id, each.bytes / 1e6 or None, each.title if each.verified else f"{each.title} (unverified)", each.licence)
        for each in catalogue().values()
    ]
    print(tabulate(rows, ["id", "MB", "content", "licence"], floatfmt=".1f"))


def fetch(study: str, to: Path) -> None:
    """Add a study's downloads to a mirror. The study's own files need not be on this machine."""
    files = plan_study(read_study(study), files_must_exist=False).study.files
    problems = []
    for entry in filter(None, (file.downloaded for file in files.used.values())):
        places = [place_in(to, url) for url in entry.urls]
        present = [path for path in places if path.is_file()]
        try:
            download.fetch(entry, {}, [str(path) for path in present or places[-1:]])
            print(f"{entry.id}: {'already there' if present else 'added'}")
        except InputError as problem:
            problems.append(str(problem))
    if problems:
        raise InputError("\n".join(problems))
    print(f"Copy {to} to the cluster, and set {VARIABLE} to its path there.")
