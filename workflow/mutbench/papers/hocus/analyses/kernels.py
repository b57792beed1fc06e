"""Whether similar patients live for similar times. These are diagnostics: nothing is chosen by them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from mutbench.clustering.diagnostics import centred, kernel_alignment
from mutbench.data.cohort import Cohort
from mutbench.numerics.arrays import Array
from mutbench.overview.composition import BANDS, band_numbers
from mutbench.papers.hocus.analyses.series import HOCUS, PEARSON, SERIES, distinct_jobs, series_of
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream

FEWEST_DEATHS = 10
SHUFFLES = 199
BINS = 20
LAST_BIN_QUANTILE = 0.98
DENSITY_COLUMNS = ["band", "lowest", "highest", "pairs", "difference", "share", "share_overall"]
COLUMNS = {
    "alignments": [*SERIES, "metric", "with_order_below", "deaths", "with_survival", "p", "with_age"],
    "densities": ["panel", "layer", "metric", "unit", *DENSITY_COLUMNS],
}


def compare_kernels(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    return collected(_pieces(inputs), COLUMNS)


def closeness(values: Array) -> Array:
    """Patients by patients: 1 for equal values, and 0 for the two furthest apart. Of times, this is co-survival."""
    differences = np.abs(np.subtract.outer(values, values))
    return 1 - differences / (differences.max() or 1)


def alignment_test(similarity: Array, times: Array, seed: int) -> tuple[float, float]:
    """The alignment with co-survival, and how often shuffled times reach it. Even those align above 0."""
    random, weights = stream(seed, "co-survival"), squareform(centred(similarity), checks=False)
    # A shuffle keeps the length of co-survival, so alignment rises exactly as this weighted sum of gaps falls.
    orders = [times, *(random.permutation(times) for _ in range(SHUFFLES))]
    gaps = np.array([weights @ pdist(each[:, None], "cityblock") for each in orders])
    as_aligned = (gaps <= gaps[0]) | np.isclose(gaps, gaps[0], rtol=1e-10, atol=0)
    return kernel_alignment(similarity, closeness(times)), float(as_aligned.mean())


def conditional_densities(similarity: Array, times: Array) -> pd.DataFrame:
    """`DENSITY_COLUMNS`: for each fifth of the pairs by similarity, a histogram of their differences in time.

    `difference` is the middle of a bin; the last bin takes the long tail too.
    """
    # Rounding keeps pairs together that differ only by the arithmetic.
    pairs = pd.Series(squareform(similarity, checks=False)).round(12)
    differences = pdist(times[:, None], "cityblock")
    width = (np.quantile(differences, LAST_BIN_QUANTILE) or 1) / BINS
    bins = np.minimum(differences // width, BINS - 1).astype(int)
    histograms = [
        pd.DataFrame(
            {
                "band": band,
                "lowest": own.min(),
                "highest": own.max(),
                "pairs": len(own),
                "difference": (np.arange(BINS) + 0.5) * width,
                "share": np.bincount(bins[own.index], minlength=BINS) / len(own),
                "share_overall": np.bincount(bins, minlength=BINS) / len(bins),
            }
        )
        for band, own in pairs.groupby(band_numbers(pairs, BANDS))
    ]
    return pd.concat(histograms, ignore_index=True)


def _pieces(inputs: AnalysisInputs) -> Pieces:
    clustered = rows_where(inputs.table("orders"), method=HOCUS)
    for job in distinct_jobs(inputs):
        if len(rows := rows_where(clustered, cohort=job.cohort, variant=job.variant)):
            yield from _series(inputs, series_of(job), rows.groupby("order")["alignment"].first())


def _series(inputs: AnalysisInputs, series: Mapping[str, str], with_below: pd.Series) -> Pieces:
    cohort = inputs.cohort(series["cohort"]).having(series["layer"])
    unit, length = cohort.shown_unit
    # The time of a censored patient is not a survival time.
    times = cohort.outcome["time"][cohort.outcome["event"]] / length
    ages = cohort.covariates.get("age", pd.Series(dtype=float)).dropna()
    rows: dict[str, dict[str, Any]] = {PEARSON: {}}
    rows |= {f"order {order:.0f}": {"with_order_below": value} for order, value in with_below.items()}
    if len(times) >= FEWEST_DEATHS or len(ages) > 1:
        matrices = _matrices(inputs, series, cohort, int(with_below.index.max()))
        for metric, row in rows.items():
            if len(ages) > 1:
                row["with_age"] = kernel_alignment(_among(matrices[metric], cohort, ages), closeness(ages.to_numpy()))
            if len(times) >= FEWEST_DEATHS:
                similarity = _among(matrices[metric], cohort, times)
                row["with_survival"], row["p"] = alignment_test(similarity, times.to_numpy(), inputs.seed)
                densities = conditional_densities(similarity, times.to_numpy())
                yield "densities", densities.assign(**series, metric=metric, unit=unit)
    table = pd.DataFrame(
        {**series, "metric": metric, "deaths": len(times), **row} for metric, row in rows.items() if row
    )
    yield "alignments", table.reindex(columns=COLUMNS["alignments"])


def _matrices(inputs: AnalysisInputs, series: Mapping[str, str], cohort: Cohort, highest: int) -> dict[str, Array]:
    hocus = inputs.representation(cohort, series["cohort"], HOCUS, variant=series["variant"])
    matrices = {f"order {order}": each for order, each in enumerate(hocus.at({"order": highest}).matrices(cohort), 1)}
    return {PEARSON: hocus.at({"similarity": PEARSON, "order": 1}).to_cluster(cohort), **matrices}


def _among(matrix: Array, cohort: Cohort, known: pd.Series) -> Array:
    positions = cohort.patients.get_indexer(known.index)
    return matrix[np.ix_(positions, positions)]
