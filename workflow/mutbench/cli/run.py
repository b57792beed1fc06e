"""`mutbench run`: Snakemake on the workflow that came with the package."""

import csv
import os
import re
import signal
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from mutbench.cli.progress import Progress
from mutbench.paths import PROFILES, SNAKEFILE
from mutbench.study.extending import read_study, study_path
from mutbench.study.freshness import Freshness
from mutbench.study.plan import StudyPlan, plan_study
from mutbench.study.resources import needs_of
from mutbench.study.study import Study

DEFAULT_STUDY = "demo"
FULL_LOG = "--full-log"
RUN_OPTION = re.compile(r"-[cj](\d+|all)?|-k|--|--(cores|jobs|profile|keep-going|rerun-incomplete|sdm|retries)(=.*)?")
"""Those that only say how to run the jobs. With any other, such as `-n`, what Snakemake prints is the point."""
MESSAGE = re.compile(r"^mutbench: .*(?:\n.+)*", re.MULTILINE)
"""The workflow ends each of its own messages with an empty line."""
LAST_LINES = 20
SECONDS_BETWEEN_LOOKS = 0.5


def snakemake_command(study: str | None, arguments: Sequence[str]) -> list[str]:
    """Return the command that runs a study. A shipped profile can be given by its name."""
    shipped = {path.name: str(path) for path in PROFILES.iterdir() if not Path(path.name).exists()}
    arguments = [
        part for each in arguments for part in (each.split("=", 1) if each.startswith("--profile=") else [each])
    ]
    passed = [
        shipped.get(argument, argument) if before == "--profile" else argument
        for before, argument in zip(["", *arguments], arguments, strict=False)
    ]
    if study:
        read_study(study)  # For its clear message, if the file is not YAML.
    named = ["--configfile", str(study_path(study))] if study else []
    # `--snakefile` ends the list that `--configfile` takes, so that a target can come next.
    return [sys.executable, "-m", "snakemake", *named, "--snakefile", str(SNAKEFILE), *passed]


def run(arguments: list[str]) -> int:
    """Run a study behind a progress display. Snakemake speaks for itself if it is asked for anything but a run."""
    study = arguments.pop(0) if arguments and not arguments[0].startswith("-") else None
    command = snakemake_command(study, [each for each in arguments if each != FULL_LOG])
    if not _is_plain_run(arguments):
        os.execv(sys.executable, command)
    plan = plan_study(read_study(study or DEFAULT_STUDY))
    (log := place(plan.study, "<study>/logs/run.log")).parent.mkdir(parents=True, exist_ok=True)
    status = _follow(command, log, Progress(_work_to_do(plan)))
    printed = log.read_text(encoding="utf-8", errors="replace")
    messages = [message.strip() for message in MESSAGE.findall(printed)]
    if status and not any("out of date" not in message for message in messages):
        messages.append("\n".join(printed.strip().splitlines()[-LAST_LINES:]))
    print("".join(f"{message}\n\n" for message in messages), end="", file=sys.stderr)
    if status:
        print(f"The run failed. Its full log is {log}", file=sys.stderr)
    else:
        _say_what_was_found(plan.study)
    return status


def place(study: Study, path: str) -> Path:
    """Return where a planned path is, for a run from the command line."""
    folders = {name: study.settings.get("pathvars", {}).get(name, name) for name in ("results", "resources")}
    folders = {"study": f"<results>/{study.name}", "work": f"<results>/{study.work}/work", **folders}
    for name, folder in folders.items():
        path = path.replace(f"<{name}>", folder)
    return Path(path)


def _is_plain_run(arguments: Sequence[str]) -> bool:
    options = [each for each in arguments if each.startswith("-")]
    return all(RUN_OPTION.fullmatch(each) for each in options)


def _work_to_do(plan: StudyPlan) -> dict[str, float]:
    freshness, folder = (
        Freshness(plan, partial(place, plan.study), Path(".snakemake/digests")),
        place(plan.study, "<study>"),
    )
    heavy = {path: plan.steps[path] for path in plan.grid.jobs}
    due = {
        path: step for path, step in heavy.items() if not place(plan.study, path).exists() or freshness.must_run(step)
    }
    return {str(place(plan.study, path)): needs_of(step, folder).seconds for path, step in due.items()}


def _follow(command: Sequence[str], log: Path, progress: Progress) -> int:
    with log.open("w") as written, log.open(encoding="utf-8", errors="replace") as read, closing(progress):
        process, unfinished = subprocess.Popen(command, stdout=written, stderr=subprocess.STDOUT), ""
        # A terminal sends Ctrl-C to Snakemake too, which then tidies up. Any other signal has to be passed on.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        while True:
            with suppress(subprocess.TimeoutExpired):
                return process.wait(SECONDS_BETWEEN_LOOKS)
            *lines, unfinished = (unfinished + read.read()).split("\n")
            for line in lines:
                progress.read(line)
            progress.show()


def _say_what_was_found(study: Study) -> None:
    if (verdicts := place(study, "<study>/tables/verdicts.tsv")).exists():
        first: dict[str, str] = {}
        for row in csv.DictReader(verdicts.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            first.setdefault(row["question"], row["sentence"])
        if study.simulated:
            print("These data are simulated.\n")
        for question, sentence in first.items():
            print(question, textwrap.fill(sentence, 100, initial_indent="  ", subsequent_indent="  "), "", sep="\n")
    report = place(study, "<study>/report.html")
    print(f"The report is {report}" if report.exists() else f"The results are in {report.parent}")
