"""Whether similar patients live for similar times. These are diagnostics: nothing is chosen by them."""

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from mutbench.data.outcome import is_right_censored
from mutbench.numerics.arrays import Array
from mutbench.overview.composition import BANDS, band_numbers
from mutbench.papers.hocus.analyses.solutions import HOCUS, PEARSON, SERIES
from mutbench.representations.shared.similarities import centred, kernel_alignment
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
    """Return the tables of `COLUMNS`, for Pearson's similarity and each order of every series."""
    series = rows_where(inputs.table("orders"), method=HOCUS).groupby(SERIES, sort=False)
    return collected((piece for _, orders in series for piece in _series(inputs, orders)), COLUMNS)


def closeness(values: Array) -> Array:
    """Return patients by patients: 1 for equal values, 0 for the two furthest apart. Of times, it is co-survival."""
    differences = np.abs(np.subtract.outer(values, values))
    return 1 - differences / (differences.max() or 1)


def alignment_test(similarity: Array, times: Array, seed: int) -> tuple[float, float]:
    """Test whether similar patients live for similar times.

    Parameters
    ----------
    similarity
        Patients by patients.
    times
        Their survival times, none of them censored.

    Returns
    -------
    The alignment with co-survival, and how often shuffled times reach it. Even those align above 0.
    """
    random, weights = stream(seed, "co-survival"), squareform(centred(similarity), checks=False)
    # A shuffle keeps the length of co-survival, so alignment rises exactly as this weighted sum of gaps falls.
    orders = [times, *(random.permutation(times) for _ in range(SHUFFLES))]
    gaps = np.array([weights @ pdist(each[:, None], "cityblock") for each in orders])
    as_aligned = (gaps <= gaps[0]) | np.isclose(gaps, gaps[0], rtol=1e-10, atol=0)
    return kernel_alignment(similarity, closeness(times)), float(as_aligned.mean())


def conditional_densities(similarity: Array, times: Array) -> pd.DataFrame:
    """Return `DENSITY_COLUMNS`: for each fifth of the pairs by similarity, a histogram of their differences in time.

    The arguments are those of `alignment_test`. `difference` is the middle of a bin; the last takes the tail too.
    """
    # Rounding keeps pairs together that differ only by the arithmetic.
    pairs = pd.Series(squareform(similarity, checks=False)).round(12)
    differences = pdist(times[:, None], "cityblock")
    width = (np.quantile(differences, LAST_BIN_QUANTILE) or 1) / BINS
    bins = np.minimum(differences // width, BINS - 1).astype(int)
    bands = pairs.groupby(band_numbers(pairs, BANDS).rename("band"))
    shares = np.array([np.bincount(bins[own.index], minlength=BINS) / len(own) for _, own in bands])
    overall = pd.DataFrame({"share_overall": np.bincount(bins, minlength=BINS) / len(bins)})
    table = bands.agg(lowest="min", highest="max", pairs="size").reset_index()
    table = table.merge(overall.assign(difference=(np.arange(BINS) + 0.5) * width), how="cross")
    return table.assign(share=shares.ravel())[DENSITY_COLUMNS]


def _series(inputs: AnalysisInputs, orders: pd.DataFrame) -> Pieces:
    """`orders` has the rows of one series."""
    series, with_below = orders[SERIES].iloc[0], orders.groupby("order")["alignment"].first().rename(int)
    cohort = inputs.cohort(series["cohort"]).having(series["layer"])
    unit, length = cohort.shown_unit
    # The time of a censored patient is not a survival time, and delayed entry hides the earliest deaths.
    times = cohort.outcome["time"][cohort.outcome["event"] & is_right_censored(cohort.outcome)] / length
    ages = cohort.covariates.get("age", pd.Series(dtype=float)).dropna()
    table = pd.DataFrame({"with_order_below": with_below.add_prefix("order ")})
    if len(times) >= FEWEST_DEATHS or len(ages) > 1:
        table = table.reindex([PEARSON, *table.index])
        hocus = inputs.representation(cohort, series["cohort"], HOCUS, variant=series["variant"])
        pearson = hocus.at({"similarity": PEARSON, "order": 1}).to_cluster(cohort)
        matrices = [pearson, *hocus.at({"order": int(with_below.index.max())}).matrices(cohort)]
        for metric, order in zip(table.index, [0, *with_below.index], strict=True):
            matrix = pd.DataFrame(matrices[order], cohort.patients, cohort.patients, copy=False)
            if len(ages) > 1:
                similarity = matrix.loc[ages.index, ages.index].to_numpy()
                table.loc[metric, "with_age"] = kernel_alignment(similarity, closeness(ages.to_numpy()))
            if len(times) >= FEWEST_DEATHS:
                similarity = matrix.loc[times.index, times.index].to_numpy()
                table.loc[metric, ["with_survival", "p"]] = alignment_test(similarity, times.to_numpy(), inputs.seed)
                densities = conditional_densities(similarity, times.to_numpy())
                yield "densities", densities.assign(**series, metric=metric, unit=unit)
    table = table.reset_index(names="metric").assign(**series, deaths=len(times))
    yield "alignments", table.reindex(columns=COLUMNS["alignments"])
