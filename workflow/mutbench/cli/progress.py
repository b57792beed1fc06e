"""Follow Snakemake's log, and show how far a run has come."""

import re
import sys
import time
from collections.abc import Mapping

from tqdm import tqdm

JOB = re.compile(r"    (output|jobid): (.*)")
TOTAL = re.compile(r"total +(\d+)")
FINISHED = re.compile(r"Finished jobid: (\d+)")
SHORTEST_SECONDS = 2
"""What a job takes that only starts and writes a small file."""
SECONDS_BETWEEN_LINES = 30
LEAST_TO_GO_BY = 0.05
"""The share of the work that must be done before the time left is more than a guess."""


class Progress:
    """Counts the jobs that have finished, each by its estimated seconds, since one can take longer than all others.

    Parameters
    ----------
    seconds
        The estimates of the heavy jobs that are to run, by the path of their results.
    """

    def __init__(self, seconds: Mapping[str, float]):
        self.seconds, self.started = seconds, time.monotonic()
        self.jobs = self.finished = 0
        self.work_done = 0.0
        self.running: dict[str, str] = {}
        self._output, self._said = "", self.started
        self._bar = tqdm(total=1, bar_format="{bar:20} {desc}", leave=False, disable=not sys.stderr.isatty())

    def read(self, line: str) -> None:
        """Take note of one line of the log."""
        if total := TOTAL.fullmatch(line):
            self.jobs = self.jobs or int(total[1])
        elif (field := JOB.fullmatch(line)) and field[1] == "output":
            self._output = field[2].partition(", ")[0]
        elif field:
            self.running[field[2]], self._output = self._output, ""
        elif finished := FINISHED.match(line):
            self.finished += 1
            self.work_done += SHORTEST_SECONDS + self.seconds.get(self.running.pop(finished[1], ""), 0)

    @property
    def share(self) -> float:
        """The share of the work that is done."""
        work = SHORTEST_SECONDS * self.jobs + sum(self.seconds.values())
        return 1 if self.finished >= self.jobs > 0 else min(self.work_done / max(work, 1), 1)

    def status(self) -> str:
        """Say how far the run is."""
        elapsed = time.monotonic() - self.started
        if not self.jobs:
            return "Planning"
        said = f"{self.finished} of {self.jobs} jobs done after {tqdm.format_interval(elapsed)}"
        if self.share < LEAST_TO_GO_BY:
            return said
        minutes = elapsed * (1 - self.share) / self.share / 60
        return f"{said}, " + (f"about {minutes:.0f} min left" if minutes >= 1 else "under a minute left")

    def show(self) -> None:
        """Redraw the bar or, without a terminal, print a line now and then."""
        if not self._bar.disable:
            self._bar.n = self.share
            self._bar.set_description_str(self.status())
        elif time.monotonic() - self._said >= SECONDS_BETWEEN_LINES:
            self._said = time.monotonic()
            print(self.status(), file=sys.stderr, flush=True)

    def close(self) -> None:
        """Take the bar away."""
        self._bar.close()
