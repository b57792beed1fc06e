"""`python -m tests.speed.scale FOLDER`: every representation on both tasks, for 1,000 and 10,000 simulated patients.

It takes about 45 core-minutes and 3 GB of disk, and resumes if it is stopped. It fails if a job passes 8 GB.
"""

import sys
from pathlib import Path

import numpy as np

from mutbench.io.tidy import read_table
from tests.speed import resources, studies

FEW, MANY = 1000, 10_000
MOST_MB = 8000
JOB = r"(?P<task>predict_survival|find_subtypes)/N(?P<patients>\d+)E?/(?P<method>\w+)/"


def report(folder):
    finished = studies.jobs(folder)
    tasks = finished.join(finished["job"].str.extract(JOB)).dropna(subset="task").astype({"patients": int})
    wide = tasks.pivot(index=["task", "method"], columns="patients", values=["seconds", "peak_mb"])
    table = wide["seconds"].add_prefix("CPU s, ").assign(peak_gb=wide["peak_mb", MANY] / 1000)
    table["exponent"] = np.log(wide["seconds", MANY] / wide["seconds", FEW]) / np.log(MANY / FEW)
    print(table.reset_index().to_markdown(index=False, floatfmt=".3g"), end="\n\n")
    all_ran = set(read_table(folder / "results/scale/tables/grid.tsv")["status"]) == {"run"}
    return resources.report(finished) and all_ran and finished["peak_mb"].max() < MOST_MB


if __name__ == "__main__":
    project = studies.every_method(Path(sys.argv[1]).absolute(), map(studies.exome_sized, (FEW, MANY)))
    studies.run(project, cores=2)
    sys.exit(not report(project.folder))
