"""`python -m tests.speed.resources FOLDER`: what the rules asked for, against what their jobs used, in the runs there.

It fails if a job used more than was asked for. A scheduler takes whole minutes, so a job's time is rounded up to one.
"""

import sys
from pathlib import Path

import numpy as np

from tests.speed.studies import jobs


def report(finished):
    """Whether every estimate covers its job."""
    cover = finished.assign(
        rule=finished["rule"].str.replace(r"^(analyse|tabulate)_.*", r"\1_*", regex=True),
        memory=finished["asked_mb"] / finished["peak_mb"],
        time=finished["asked_minutes"] / np.ceil(finished["seconds"].clip(lower=1) / 60),
    )
    ranges = {f"{name}, {end}": (name, end) for name in ("memory", "time") for end in ("min", "max")}
    print(cover.groupby("rule").agg(jobs=("job", "size"), **ranges).to_markdown(floatfmt=".3g"))
    outside = cover[(cover["memory"] < 1) | (cover["time"] < 1)]
    print(f"\n{len(outside)} of {len(cover)} jobs used more than they asked for.")
    if len(outside):
        print(outside.drop(columns="rule").to_markdown(index=False, floatfmt=".3g"))
    return outside.empty


if __name__ == "__main__":
    sys.exit(not report(jobs(Path(sys.argv[1]))))
