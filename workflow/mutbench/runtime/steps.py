"""Run one step of a study, with a log, and with a clear message in place of a traceback for bad input."""

import gc
import logging
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_type_hints

import msgspec

from mutbench.errors import InputError
from mutbench.loading import from_json, load
from mutbench.runtime.progress import peak_memory_mb


@dataclass(frozen=True)
class Step:
    """One call of `function(job, inputs, outputs)`. Paths are as planned, so they can hold pathvars.

    Attributes
    ----------
    function
        As `loading.load` takes it.
    inputs
        The path of each file that it reads, by name.
    job
        Its settings, of the type that the function declares for them.
    loaded
        The further code that it loads by name, which no import statement shows.
    """

    function: str
    outputs: Sequence[str]
    inputs: Mapping[str, str]
    job: object = None
    loaded: Sequence[str] = ()


def run_step(planned: str, inputs: Sequence[str], outputs: Sequence[str], log: str) -> None:
    """Run a `Step`, given as JSON, on the real paths of its inputs in the order of their names.

    Bad input leaves a `.problem` file beside the log, which the workflow prints when it ends.
    """
    logging.basicConfig(filename=log, filemode="w", encoding="utf-8", format="%(asctime)s %(message)s")
    logging.getLogger("mutbench").setLevel(logging.INFO)
    logging.captureWarnings(True)
    step = from_json(planned, Step)
    try:
        # Imports make no garbage, and searching them for it takes a quarter of a short job's time.
        gc.disable()
        function = load(step.function)
        gc.freeze()
        gc.enable()
        if "numba" in sys.modules:
            load("numerics.compiling:take_turns_compiling")()
        job = msgspec.convert(step.job, get_type_hints(function)["job"], strict=False)
        function(job, dict(zip(sorted(step.inputs), inputs, strict=False)), list(outputs))
    except InputError as problem:
        logging.error("%s", problem)
        Path(f"{log}.problem").write_text(str(problem), encoding="utf-8")
        sys.exit(1)
    except Exception:
        logging.exception("The job failed.")
        raise
    gc.freeze()  # The process is about to end, and need not search what it has loaded since, either.
    logging.getLogger("mutbench").info("Took %.1f CPU seconds and %.0f MB", time.process_time(), peak_memory_mb())
