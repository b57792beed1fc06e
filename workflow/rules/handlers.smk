# What a run checks before it starts, and says when it ends.
import csv

from mutbench.io.sources import mirror
from mutbench.names import FAILED
from mutbench.errors import forget_problems, problems
from mutbench.study.freshness import Fault
from mutbench.study.resources import estimate


def say_how_much_work_there_is():
    if is_dry_run():
        print(f"mutbench: study {study.name}. {estimate(plan.grid.jobs.values(), place('<study>'))}", file=sys.stderr)


def has_faulty_results():
    return any(freshness.faulty_results())


def refuse_to_pack_faulty_results():
    if makes_snakemakes_report() and has_faulty_results():
        stop("Some results are out of date, so --report would pack old numbers. Run the study first.")


def set_faulty_results_aside():
    """Before any job, so that whatever is left in place is current, even if the run fails or makes only a part."""
    moved = list(freshness.set_aside())
    for fault, path, kept in moved:
        if fault is Fault.EDITED:
            print(
                f"mutbench: {path} is not as it was written, and will be made again where it is needed. "
                f"The changed file is now {kept.name}.\n",
                file=sys.stderr,
            )
    if outdated := sum(fault is not Fault.EDITED for fault, _, _ in moved):
        print(
            f"mutbench: moved results that are out of date to {place('<study>/outdated')}: {outdated}\n",
            file=sys.stderr,
        )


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
            print(f"\nmutbench: {name} failed, and its results are missing. {reason}\n", file=sys.stderr)


def say_where_the_report_is():
    if (report := place("<study>/report.html")).exists():
        print(f"\nThe report is {report}", file=sys.stderr)
        if is_default and study.simulated:
            real = os.path.relpath(STUDIES / "tcga.yaml")
            print(f"Its data are simulated. For real data: snakemake --cores 2 --configfile {real}\n", file=sys.stderr)
