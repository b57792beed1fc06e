"""Let many jobs share numba's cache of compiled kernels."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import IO

from numba.core import event

from mutbench.paths import PACKAGE


class _OneAtATime(event.Listener):
    """numba writes its cache without a lock, so two jobs can file different kernels under one name.

    It loads, compiles and saves under a lock of its own process, which this extends to all processes. The
    first job compiles a kernel, and the others wait and then load it.
    """

    def __init__(self, lock: IO[str]):
        self.lock, self.depth = lock, 0

    def on_start(self, _: event.Event) -> None:
        self.depth += 1
        if self.depth == 1:
            self._set(fcntl.LOCK_EX)

    def on_end(self, _: event.Event) -> None:
        self.depth -= 1
        if not self.depth:
            self._set(fcntl.LOCK_UN)

    def _set(self, state: int) -> None:
        with suppress(OSError):  # Some cluster file systems have no locks; a job must still run there.
            fcntl.flock(self.lock, state)


def take_turns_compiling() -> None:
    """Make this process wait while another compiles a kernel."""
    folder = Path(os.environ.get("NUMBA_CACHE_DIR", PACKAGE / "__pycache__"))
    with suppress(OSError):  # On a shared install, the lock can belong to whoever ran first.
        folder.mkdir(parents=True, exist_ok=True)
        event.register("numba:compiler_lock", _OneAtATime((folder / "numba.lock").open("a")))
