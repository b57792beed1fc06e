# What a run checks before it starts, and says when it ends.
import csv

from mutbench.io.sources import mirror
from mutbench.names import FAILED
from mutbench.errors import forget_problems, problems
from mutbench.study.repair import FinishedFiles, remove_damaged
from mutbench.study.resources import estimate


def before_planning():
    """Only in the process that a user started, and never while another run is writing to the folder."""
    if not is_main_process() or any(Path(".snakemake/locks").glob("*")):
        return
    if is_dry_run():
        print(f"mutbench: study {study.name}. {estimate(plan.grid.jobs.values(), place('<study>'))}", file=sys.stderr)
        return
    folders = map(place, ["<work>", "<resources>/converted", "<resources>/split"])
    for path in remove_damaged(folders, place("<work>/sound_files.json")):
        print(f"mutbench: {path} was damaged, and will be made again where it is needed.", file=sys.stderr)
    for path, kept in FinishedFiles(place("<study>")).set_aside_changed().items():
        print(
            f"mutbench: {path} is not as it was written, and will be made again where it is needed. "
            f"The changed file is now {kept.name}.",
            file=sys.stderr,
        )


def forget_checksums_of_what_will_be_made():
    FinishedFiles(place("<study>")).forget(planned_outputs(only_outdated=True))


def record_checksums():
    FinishedFiles(place("<study>")).record(planned_outputs())


def refuse_an_incomplete_mirror():
    """All that is missing is named at once, before any job is submitted."""
    wanted = [file for file in study.files.used.values() if file.downloaded]
    absent = {file.entry.id: path for file in wanted if not (path := place(file.original)).exists()}
    if lacking := mirror.lacking(catalogue()[name] for name in absent):
        listed = "".join(f"\n  {entry.id}: put {entry.urls[-1]} at {absent[entry.id]}" for entry in lacking)
        stop(
            f"{mirror.VARIABLE} lacks these sources:{listed}\nOr add them with `mutbench fetch STUDY --to MIRROR` on a "
            "machine with internet, or point `sources: {ID: PATH}` at your own copies."
        )


def say_what_went_wrong():
    for message in problems(place("<study>/logs")):
        print(f"\nmutbench: {message}\n", file=sys.stderr)


def say_which_methods_failed():
    if (path := place("<study>/tables/grid.tsv")).exists():
        rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
        failures = {(row["representation"], row["reason"]) for row in rows if row["status"] == FAILED}
        for name, reason in sorted(failures):
            print(f"\nmutbench: {name} failed, and its results are missing. {reason}", file=sys.stderr)


def say_where_the_report_is():
    if (report := place("<study>/report.html")).exists():
        print(f"\nThe report is {report}", file=sys.stderr)
        if is_default and study.simulated:
            real = os.path.relpath(STUDIES / "tcga.yaml")
            print(f"Its data are simulated. For real data: snakemake --cores 2 --configfile {real}\n", file=sys.stderr)
