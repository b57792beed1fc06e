"""What the workflow's scripts share: a log, and a clear message in place of a traceback for bad input.

Only scripts import this module, and they import it first: it pauses garbage collection until `logged` begins. The
libraries that a job imports make no garbage, and searching them for it takes a quarter of a short job's time.
"""

import gc
import logging
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mutbench.errors import InputError
from mutbench.loading import load
from mutbench.runtime.progress import peak_memory_mb

gc.disable()


@contextmanager
def logged(log: str) -> Iterator[None]:
    """Log a job. Bad input leaves a `.problem` file beside the log, which the workflow prints when it ends."""
    gc.freeze()
    gc.enable()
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
    gc.freeze()  # The process is about to end, and need not search what it has loaded since, either.
    logging.getLogger("mutbench").info("Took %.1f CPU seconds and %.0f MB", time.process_time(), peak_memory_mb())
