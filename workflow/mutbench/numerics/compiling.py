"""Compile kernels into a cache that many jobs can share, and that no edit or damage makes wrong."""

import fcntl
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TypeVar

from numba import njit
from numba.core import event
from numba.core.caching import FunctionCache

from mutbench.digests import code_digest
from mutbench.paths import PACKAGE

Function = TypeVar("Function", bound=Callable[..., object])


class _Cache(FunctionCache):
    """numba trusts its cache while the kernel's own file keeps its time and size. This one goes by the code."""

    def __init__(self, function: Callable[..., object]):
        super().__init__(function)
        self._cache_file._source_stamp = code_digest(function.__module__)

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything. The kernel is compiled again.
            self.flush()
            return None


def kernel(**options: object) -> Callable[[Function], Function]:
    """Compile a function as `numba.njit(**options)` does, and keep the result for later processes."""

    def compiled(function: Function) -> Function:
        dispatcher = njit(**options)(function)  # type: ignore[call-overload]
        dispatcher._cache = _Cache(function)
        return dispatcher

    return compiled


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
