"""Which of a study's files still follow from the content of its inputs, settings and code. Times count for nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import count
from pathlib import Path

from mutbench.digests import code_digest, digest, joint_digest
from mutbench.loading import to_json
from mutbench.paths import PACKAGE
from mutbench.runtime.records import Record
from mutbench.runtime.steps import Order, Step
from mutbench.study.outputs import possible_results
from mutbench.study.plan import StudyPlan
from mutbench.study.steps import FETCH, REPORT_FILES, VALIDATION_TABLES, WRITE_REPORT

LARGE_BYTES = 1_000_000


class Fault(Enum):
    """Why a file cannot stand, with where a finished result is then kept."""

    EDITED = "{}.changed"
    OUTDATED = "outdated/{}"
    UNRECORDED = "outdated/unrecorded/{}"


class Freshness:
    """Judges the files of a plan by the records that their steps left. Only `set_aside` changes any.

    Parameters
    ----------
    place
        Fills in the pathvars of a planned path.
    memory
        A folder in which to remember the digests of large files. It can be lost at any time.
    """

    def __init__(self, plan: StudyPlan, place: Callable[[str], Path], memory: Path):
        self.steps = {path: step for path, step in plan.steps.items() if step.function != FETCH}
        self.place, self.memory = place, memory
        self.key, self.fault, self._digest = cache(self._key), cache(self._fault), cache(self._remembered_digest)

    def order(self, step: Step) -> str:
        """Return the JSON that `run_step` takes. The report lists things in the study's order, so that is kept."""
        made = [path for path in [*step.outputs, *step.inputs.values()] if path in self.steps]
        order = Order(step, {path: self.key(path) for path in made}, {path: str(self._record(path)) for path in made})
        return to_json(order, sort_keys=step.function != WRITE_REPORT)

    def must_run(self, step: Step) -> bool:
        """Say whether any output of a step cannot stand. One that is only missing is left to Snakemake."""
        return any(self.fault(path) for path in step.outputs if path in self.steps)

    def faulty_results(self) -> Iterator[tuple[str, Fault]]:
        """Yield the tables, figures, models and report that cannot stand, also those that the study no longer has."""
        models = [f"<study>/models/{path.name}" for path in sorted(self.place("<study>/models").glob("*.npz"))]
        for path in [*possible_results(), *VALIDATION_TABLES, *REPORT_FILES, *models]:
            if self.place(path).is_file() and (fault := self.fault(path)):
                yield path, fault

    def set_aside(self) -> Iterator[tuple[Fault, Path, Path]]:
        """Move the `faulty_results` out of the way, and yield where from and to.

        Only an outdated file, which older inputs can make again, may take the place of an earlier one.
        """
        for planned, fault in list(self.faulty_results()):
            kept = self.place("<study>/" + fault.value.format(planned.removeprefix("<study>/")))
            if fault is not Fault.OUTDATED:
                kept = next(free for number in count() if not (free := Path(f"{kept}{number or ''}")).exists())
            kept.parent.mkdir(parents=True, exist_ok=True)
            yield fault, self.place(planned), self.place(planned).replace(kept)
            self._record(planned).unlink(missing_ok=True)

    def _key(self, path: str) -> str:
        """A digest of the settings and code of a file's step, and of all the steps before it."""
        step = self.steps[path]
        if path != step.outputs[0]:
            return self.key(step.outputs[0])
        modules = sorted(f"mutbench.{name.partition(':')[0]}" for name in [step.function, *step.loaded])
        parts = [to_json(step, sort_keys=step.function != WRITE_REPORT), code_digest(*modules)]
        if step.function == WRITE_REPORT:
            assets = [each for each in sorted(PACKAGE.glob("report/*.*")) if each.suffix != ".py"]
            parts += map(digest, [PACKAGE / "__init__.py", *assets])
        return joint_digest([*parts, *(self.key(each) for each in sorted(step.inputs.values()) if each in self.steps)])

    def _fault(self, path: str) -> Fault | None:
        record, found = Record.read(self._record(path)), self._digest(path)
        if record is None:
            return Fault.UNRECORDED if found else None
        if found and found != record.digest:
            return Fault.EDITED
        if path not in self.steps or record.key != self.key(path) or not record.provenance.final:
            return Fault.OUTDATED
        for source, was in record.provenance.sources.items():
            # A download can be deleted to save room, and still be what the results came from.
            if (now := self._digest(source)) != was and (now or not source.startswith("<")):
                return Fault.OUTDATED
        return None

    def _record(self, path: str) -> Path:
        return self.place(path.replace(">/", ">/.records/", 1) + ".json")

    def _remembered_digest(self, planned: str) -> str | None:
        """The time of a file's last change of any kind, unlike that of its content, cannot be set or copied."""
        path = self.place(planned) if planned.startswith("<") else Path(planned)
        if not path.is_file():
            return None
        if (stat := path.stat()).st_size < LARGE_BYTES:
            return digest(path)
        kept = self.memory / joint_digest([str(path.absolute())])
        state = f"{stat.st_ino} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} "
        with suppress(OSError, ValueError):
            if (text := kept.read_text("ascii")).startswith(state) and text.endswith("\n"):
                return text.split()[-1]
        found = digest(path)
        with suppress(OSError):
            self.memory.mkdir(parents=True, exist_ok=True)
            kept.write_text(f"{state}{found}\n", "ascii")
        return found
