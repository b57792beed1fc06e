"""Run a user's command, in a conda environment if it has one."""

import fcntl
import hashlib
import logging
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from mutbench.errors import InputError

CONDA_PROGRAMS = ("micromamba", "mamba", "conda")
ENVIRONMENTS = Path(".snakemake/environments")
LAST_LINES = 5

logger = logging.getLogger(__name__)


def words_of(command: str) -> list[str]:
    """Split a command as a shell would. No shell runs it, so nothing in it is expanded."""
    try:
        return shlex.split(command)
    except ValueError as error:
        raise InputError(f"`command: {command}` cannot be split into words: {error}.") from None


def conda_program() -> str:
    """Return the first program on the path that can make conda environments."""
    if found := next(filter(shutil.which, CONDA_PROGRAMS), None):
        return found
    raise InputError(f"`conda:` needs one of {', '.join(CONDA_PROGRAMS)} on the path.")


def run_command(command: str, folder: Path, conda: str | None) -> None:
    """Run a command with a folder as its last argument. What it prints goes to the job's log."""
    prefix = [conda_program(), "run", "--prefix", str(_environment(conda))] if conda else []
    _run([*prefix, *words_of(command), str(folder)], f"`{command}`")


@cache
def _environment(file: str) -> Path:
    """It is named after the file's content, and made once, by whichever job comes first."""
    prefix = ENVIRONMENTS.absolute() / hashlib.sha256(Path(file).read_bytes()).hexdigest()[:16]
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (finished := prefix / "finished").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            making = [conda_program(), "env", "create", "--yes", "--prefix", str(prefix), "--file", file]
            _run(making, f"Making the environment of {file}")
            finished.touch()
    return prefix


def _run(words: Sequence[str], what: str) -> None:
    try:
        done = subprocess.run(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        )
    except OSError as error:
        raise InputError(f"{what} cannot be started: {error}.") from None
    if printed := done.stdout.strip():
        logger.info("%s printed:\n%s", what, printed)
    if done.returncode:
        raise InputError(f"{what} ended with status {done.returncode}: {' '.join(printed.splitlines()[-LAST_LINES:])}")
