"""`python -m tests.calibration [CAUSE ...]`: how often each verdict is positive on simulated cohorts."""

import argparse
import sys

from scipy.stats import binomtest
from threadpoolctl import threadpool_limits

from tests.calibration.study import FALSE_CLAIMS, TRUE_CLAIMS, too_often, trials

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("causes", nargs="*", default=[*FALSE_CLAIMS, *TRUE_CLAIMS])
parser.add_argument("--cohorts", type=int, default=200)
parser.add_argument("--survival-only", action="store_true")
parser.add_argument("--model", default="svm")
arguments = parser.parse_args()

failed = False
print("| Survival depends on | Claim | Trials | mutbench (95% interval) | The papers' test |\n|---|---|---|---|---|")
for cause in arguments.causes:
    with threadpool_limits(1):
        table = trials(cause, arguments.cohorts, subtypes=not arguments.survival_only, model=arguments.model)
    for claim, rows in table.groupby("claim"):
        low, high = binomtest(int(rows["ours"].sum()), len(rows)).proportion_ci()
        wrong = cause in FALSE_CLAIMS and too_often(rows["ours"])
        ours = f"{rows['ours'].mean():.1%} ({low:.1%} to {high:.1%})" + " TOO OFTEN" * wrong
        papers = "" if rows["papers"].isna().all() else f"{rows['papers'].mean():.1%}"
        print(f"| {cause} | {claim} | {len(rows)} | {ours} | {papers} |", flush=True)
        failed |= wrong
sys.exit(failed)
