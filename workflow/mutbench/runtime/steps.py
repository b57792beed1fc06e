"""Run one step of a study, with a log, a clear message if it fails, and a record of each file that it writes."""

import faulthandler
import gc
import logging
import platform
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path
from typing import get_type_hints

import msgspec

from mutbench.digests import digest
from mutbench.errors import InputError
from mutbench.loading import from_json, load
from mutbench.runtime.progress import peak_memory_mb
from mutbench.runtime.records import Provenance, Record, changed_meanwhile
from mutbench.runtime.user_code import files_of_user_code

KILLED = (
    "unless it was interrupted, or its log shows a crash, it was killed, most likely for lack of memory. Then run "
    "fewer jobs at once, or give it more."
)
PACKAGES = {name: name for name in ("mutbench", "snakemake", "numpy", "scipy", "pandas", "numba", "matplotlib")}
PACKAGES |= {"scikit-learn": "sklearn", "scikit-survival": "sksurv"}

logger = logging.getLogger(__name__)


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


@dataclass(frozen=True)
class Order:
    """A step as a job is given it.

    Attributes
    ----------
    keys, records
        The key that each output is to have, and that each input made by a step must have; and where their records are.
    """

    step: Step
    keys: Mapping[str, str]
    records: Mapping[str, str]


class NotFinal(Exception):
    """A step has written its outputs, but should run again next time."""


def run_step(order: str, inputs: Sequence[str], outputs: Sequence[str], log: str) -> None:
    """Carry out an `Order`, given as JSON, on the real paths of its inputs in the order of their names.

    A job that fails leaves a `.problem` file beside the log, which the workflow prints when it ends.
    """
    logging.basicConfig(filename=log, filemode="w", encoding="utf-8", format="%(asctime)s %(message)s")
    logging.getLogger("mutbench").setLevel(logging.INFO)
    logging.captureWarnings(True)
    # A job that is killed can say nothing, so this is said beforehand.
    logger.info("Started. If no later line says what it took or why it failed, %s", KILLED)
    (problem := Path(f"{log}.problem")).write_text(f"The job of {log} stopped without a word: {KILLED}", "utf-8")
    with Path(log).open("a", encoding="utf-8") as crashes:
        faulthandler.enable(crashes)
        try:
            _carry_out(from_json(order, Order), inputs, outputs, started=problem.stat().st_ctime_ns)
        except InputError as error:
            logger.error("%s", error)
            problem.write_text(str(error), "utf-8")
            sys.exit(1)
        except BaseException as error:
            logger.exception("The job failed.")
            problem.write_text(f"A job failed with {type(error).__name__}: {error}\n{log} has the details.", "utf-8")
            raise
        finally:
            faulthandler.disable()
    problem.unlink()
    gc.freeze()  # The process is about to end, and need not search what it has loaded for garbage.
    logger.info("Took %.1f CPU seconds and %.0f MB", time.process_time(), peak_memory_mb())


def _carry_out(order: Order, inputs: Sequence[str], outputs: Sequence[str], started: int) -> None:
    step = order.step
    files = dict(zip(sorted(step.inputs), inputs, strict=False))
    read = {step.inputs[name]: Path(path) for name, path in files.items() if not Path(path).is_dir()}
    written = {
        planned: Path(path) for planned, path in zip(step.outputs, outputs, strict=True) if planned in order.keys
    }
    for planned in written:
        Path(order.records[planned]).unlink(missing_ok=True)
    provenance = reduce(or_, (_vouched(order, *each) for each in read.items()), Provenance())
    function = _imported(step.function)
    hints = get_type_hints(function)
    further = {"provenance": provenance | _own_versions()} if "provenance" in hints else {}
    try:
        function(msgspec.convert(step.job, hints["job"], strict=False), files, list(outputs), **further)
    except NotFinal:
        provenance |= Provenance(final=False)
    own = files_of_user_code(started)
    for path in [*read.values(), *own]:
        if path.stat().st_ctime_ns > started:
            raise changed_meanwhile(str(path))
    # What a step makes from nothing, such as the demo's data, is a source to the steps after it.
    sources = {str(path): path for path in own if path not in read.values()} if read else written
    provenance |= _own_versions() | Provenance({planned: digest(path) for planned, path in sources.items()})
    for planned, path in written.items():
        Record(order.keys[planned], digest(path), provenance).write(Path(order.records[planned]))


def _vouched(order: Order, planned: str, path: Path) -> Provenance:
    """Return where an input came from, once it is known to be the file that its record describes."""
    if planned not in order.keys:
        return Provenance({planned: digest(path)})
    if (record := Record.read(record_path := Path(order.records[planned]))) is None:
        return Provenance(final=False)  # As on a node that gets only its declared inputs from storage.
    if record.digest != digest(path):
        record_path.unlink(missing_ok=True)
    elif record.key == order.keys[planned]:
        return record.provenance
    raise changed_meanwhile(str(path))


def _imported(reference: str) -> Callable[..., object]:
    # Imports make no garbage, and searching them for it takes a quarter of a short job's time.
    gc.disable()
    function = load(reference)
    gc.freeze()
    gc.enable()
    if "numba" in sys.modules:
        load("numerics.compiling:take_turns_compiling")()
    return function


def _own_versions() -> Provenance:
    loaded = {name: [sys.modules[module].__version__] for name, module in PACKAGES.items() if module in sys.modules}
    return Provenance(versions={"Python": [platform.python_version()], **loaded})
