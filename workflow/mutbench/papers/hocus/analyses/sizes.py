"""Whether clusters only sort tumours by size: their number of mutated genes, or their volume."""

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.overview.composition import band_numbers
from mutbench.overview.subtype_survival import followed
from mutbench.papers.hocus.analyses.series import RULE, series_name
from mutbench.results.collecting import Pieces
from mutbench.statistics.cox import count_spline, groups_beyond
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.logrank import logrank


def size_columns(what: str) -> dict[str, list[str]]:
    return {
        f"{what}s": ["panel", "patient", "subtype", "size"],
        f"{what}_tests": ["panel", "explained", "p", "p_of_thirds", "p_beyond_size"],
        f"{what}_curves": CURVE_COLUMNS,
    }


def size_pieces(what: str, solution: pd.Series, cohort: Cohort, labels: pd.Series, sizes: pd.Series) -> Pieces:
    """`explained` is the share of the variance in the ranks of `sizes` that lies between clusters."""
    panel, sizes = solution["panel"], sizes[labels.index]
    yield f"{what}s", labels.to_frame().assign(panel=panel, size=sizes).reset_index()
    ranks, thirds = sizes.rank(), band_numbers(sizes, 3).astype(str)
    test = {
        "panel": panel,
        "explained": ranks.groupby(labels).transform("mean").var() / (ranks.var() or np.nan),
        "p": solution["p"],
        "p_of_thirds": logrank(cohort.outcome, thirds).p,
        "p_beyond_size": _beyond(cohort, followed(cohort, labels), sizes),
    }
    yield f"{what}_tests", pd.DataFrame([test])
    if solution["chosen_by"] == RULE:
        yield f"{what}_curves", survival_curves(cohort, thirds, f"{series_name(solution)}, thirds by {what}")


def _beyond(cohort: Cohort, labels: pd.Series, sizes: pd.Series) -> float:
    if labels.empty:
        return np.nan
    spline = count_spline(sizes[labels.index].to_numpy(float))
    return groups_beyond(spline, labels, cohort.outcome.loc[labels.index]).p
