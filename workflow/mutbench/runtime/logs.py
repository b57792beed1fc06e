"""What the workflow's scripts share: a log, and a clear message in place of a traceback for bad input."""

import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mutbench.errors import InputError
from mutbench.loading import load
from mutbench.runtime.progress import peak_memory_mb


@contextmanager
def logged(log: str) -> Iterator[None]:
    """The workflow prints the `.problem` file last, where it is not lost among the messages of other jobs."""
    logging.basicConfig(filename=log, filemode="w", encoding="utf-8", format="%(asctime)s %(message)s")
    logging.getLogger("mutbench").setLevel(logging.INFO)
    logging.captureWarnings(True)
    if "numba" in sys.modules:
        try:
            load("numerics.compiling:take_turns_compiling")()
        except OSError as error:  # On a shared install, the lock can belong to whoever ran first.
            logging.warning("Compiling without waiting for other jobs: %s", error)
    try:
        yield
    except InputError as problem:
        logging.error("%s", problem)
        Path(f"{log}.problem").write_text(str(problem), encoding="utf-8")
        sys.exit(1)
    except Exception:
        logging.exception("The job failed.")
        raise
    logging.getLogger("mutbench").info("Took %.1f CPU seconds and %.0f MB", time.process_time(), peak_memory_mb())


def problems(logs: Path) -> list[str]:
    """Return the distinct messages that jobs left beside their logs when they met bad input."""
    return list(dict.fromkeys(path.read_text(encoding="utf-8") for path in sorted(logs.rglob("*.problem"))))


def forget_problems(logs: Path) -> None:
    """Remove the messages of an earlier run."""
    for path in logs.rglob("*.problem"):
        path.unlink()
