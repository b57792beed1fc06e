"""The negative control: `python -m tests.calibration.shuffled STUDY` judges a prepared study with outcomes shuffled.

It runs the study's own jobs for the cheap methods, under its first model. Run it where the study ran.
"""

import argparse
from dataclasses import replace

import pandas as pd

from mutbench.errors import NotEnoughData
from mutbench.names import DEFAULT, IDENTITY, NONE
from mutbench.overview.verdicts.contenders import CHANCE, COUNT, Planned
from mutbench.overview.verdicts.leaderboard import judge_survival
from mutbench.overview.verdicts.pools import Observed, is_pool
from mutbench.seeds import stream
from mutbench.statistics.paired import LEVEL
from mutbench.study.extending import read_study
from mutbench.study.plan import plan_study
from mutbench.tasks.rows import FoldScore
from mutbench.tasks.running import open_inputs
from mutbench.tasks.survival import survival_rows

CHEAP = ("burden", "raw", "drivers", "pathways", "netnorm", "mutbench")


def shuffled_scores(grid, model, seed):
    """The table of folds, and each cohort with its outcomes dealt again."""
    rows, cohorts = [], {}
    for job in grid.jobs.values():
        if job.representation in CHEAP and (job.algorithm, job.variant, job.randomisation) == (model, DEFAULT, NONE):
            work = f"results/{grid.study.work}/work"
            cohort, priors = open_inputs(
                job, {k: path.replace("<work>", work) for k, path in grid.inputs[job.path].items()}
            )
            order = stream(seed, "shuffled outcomes", job.cohort).permutation(len(cohort.outcome))
            cohort = cohorts[job.cohort] = replace(
                cohort, outcome=cohort.outcome.iloc[order].set_axis(cohort.outcome.index)
            )
            where = dict(zip(IDENTITY, (job.cohort, job.representation, DEFAULT, job.network, NONE, 0), strict=True))
            try:
                found = survival_rows(replace(job, with_clinical=False), cohort, priors, 0)
                rows += [where | row._asdict() for _, row in found if isinstance(row, FoldScore)]
            except NotEnoughData:
                continue
    return pd.DataFrame(rows), cohorts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    grid = plan_study(read_study(asked.study)).grid
    plan = Planned.of_study(list(grid.study.networks), grid.study.settings)
    survival, cohorts = shuffled_scores(grid, plan.model, asked.seed)
    tests = judge_survival(survival, Observed.of_all(cohorts), plan)["comparisons"]
    tests = tests[tests["comparator"].isin([CHANCE, COUNT])].assign(unadjusted=lambda rows: rows["p"] < LEVEL)
    where = is_pool(tests["cohort"]).map({True: "pools", False: "single cohorts"})
    counted = tests.groupby([where, "comparator"]).agg(
        tests=("p", "size"), unadjusted=("unadjusted", "sum"), shown=("shown", "sum")
    )
    print(counted.to_string())
    raise SystemExit(int(tests["shown"][is_pool(tests["cohort"])].any()))


if __name__ == "__main__":
    main()
