"""Small simulated cohorts whose survival has one known cause, or none. They have no subtypes."""

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.seeds import stream

GENES = pd.Index([f"G{number:02d}" for number in range(80)], dtype=object)
FOLLOW_UP = 1.6
"""Censoring is uniform up to this many mean lifetimes, so about half of the patients are seen to die."""
CONCORDANCE = {"nothing": 0.5, "count": 0.62, "clinical": 0.68, "planted count": 0.6, "planted gene": 0.6}
"""That of the true risk, over all pairs of patients, before censoring."""


def simulated(cause, number, patients):
    """A cohort and a network that has nothing to do with it."""
    random = stream(0, "calibration", cause, number)
    index = pd.Index([f"P{patient:03d}" for patient in range(patients)], dtype=object, name="patient")
    rates = np.outer(random.lognormal(0, 0.8, patients), random.lognormal(np.log(0.08), 0.7, len(GENES)))
    mutated = random.random(rates.shape) < -np.expm1(-rates)
    if cause == "planted gene":
        mutated[:, 0] = random.random(patients) < 0.4
    covariates = pd.DataFrame(
        {"age": random.normal(62, 10, patients), "stage": random.integers(4, size=patients)}, index
    )
    drivers = {
        "clinical": covariates["age"].to_numpy() / 10 + covariates["stage"].to_numpy(),
        "planted gene": mutated[:, 0],
    }
    risk = with_concordance(drivers.get(cause, np.log1p(mutated.sum(axis=1))), CONCORDANCE[cause])
    death, last_seen = random.exponential(np.exp(-risk)), random.uniform(0, FOLLOW_UP, patients)
    outcome = pd.DataFrame({"entry": 0.0, "time": np.minimum(death, last_seen), "event": death <= last_seen}, index)
    popularity = random.pareto(2, len(GENES)) + 0.2
    ends = random.choice(len(GENES), (2, 4 * len(GENES)), p=popularity / popularity.sum())
    layers = {"mutations": pd.DataFrame(mutated.astype(np.int16), index, GENES)}
    return Cohort(index, layers, outcome, covariates), Network.from_positions(GENES, *ends)


def with_concordance(driver, concordance):
    """Log hazards in proportion to `driver`. Of two patients, the riskier dies first with chance expit(gap)."""
    driver = driver - driver.mean()
    gaps = np.abs(driver[:, None] - driver)[np.triu_indices(len(driver), 1)]
    return driver * brentq(lambda slope: expit(slope * gaps).mean() - concordance, 0, 20, xtol=1e-4)
