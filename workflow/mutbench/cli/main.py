"""Parse the command line, and turn bad input into one message."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from mutbench.errors import InputError
from mutbench.loading import load

PANEL = "a gene panel's list of genes, or its name, such as IMPACT341; repeat for several"
STUDY = "a study file, or the name of a shipped study"


def parser() -> argparse.ArgumentParser:
    """Build the parser of every command but `run`, whose arguments are Snakemake's."""
    top = argparse.ArgumentParser(prog="mutbench", description="Benchmark representations of somatic mutations.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.set_defaults(function=f"cli.{function}")
        return added

    usage = "mutbench run [STUDY] --cores N [--full-log]"
    command("run", "run:run", f"Run a study: {usage}. Every other argument goes to Snakemake.")

    init = command("init", "init:init", "Write a commented study file for your own cohort.")
    init.add_argument("mutations", help="a MAF, VCF or other file of calls, a folder of them, or a cBioPortal study")
    init.add_argument("clinical", nargs="?", help="a table of outcomes")
    init.add_argument("-o", "--output", type=Path, default=Path("study.yaml"), help="default: %(default)s")
    init.add_argument("--name", help="of the study and its cohort; default: from the name of the mutations file")
    init.add_argument("--samples", help="a table that gives the patient of each sample")
    init.add_argument("--expression", help="an expression matrix")
    init.add_argument("--panel", action="append", help=PANEL)
    init.add_argument("--network", default="pathway_commons_v7", help="a file or source id; default: %(default)s")

    check = command("check", "check:check", "Validate a study and its files, and print what was read.")
    check.add_argument("study", nargs="?", default="study.yaml", help=f"{STUDY}; default: %(default)s")

    command("sources", "sources:list_sources", "List the catalogue's ids, sizes and licences.")

    fetch = command("fetch", "sources:fetch", "Add a study's downloads to a mirror, for a cluster without internet.")
    fetch.add_argument("study", help=STUDY)
    fetch.add_argument("--to", type=Path, required=True, metavar="DIR", help="the mirror's folder")

    predict = command("predict", "predict:predict", "Score new patients with a cohort's saved models.")
    predict.add_argument("models", type=Path, help="results/STUDY/models/COHORT.npz")
    predict.add_argument("mutations", type=Path, help="the new patients' calls, in any format that a study takes")
    predict.add_argument("--panel", action="append", help=PANEL)
    predict.add_argument("-o", "--output", type=Path, help="a table to write; default: print it")
    predict.add_argument("--similar", type=int, default=5, metavar="N", help="similar patients; default: %(default)s")
    purpose = "a cohort's setting for reading the file, such as --set 'ignored_classes: [Fusion]'; repeat for several"
    predict.add_argument("--set", action="append", default=[], dest="settings", metavar="'KEY: VALUE'", help=purpose)
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if arguments[:1] == ["run"] and arguments[1:2] not in (["-h"], ["--help"]):
            return load("cli.run:run")(arguments[1:])
        options = vars(parser().parse_args(arguments))
        return load(options.pop("function"))(**options) or 0
    except BrokenPipeError:  # As after `| head`.
        return 0
    except (InputError, OSError) as problem:
        print(f"mutbench: {problem}", file=sys.stderr)
        return 1
