"""What this paper's figures share."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mutbench.plotting.style import PUBLISHED, colour_of

FUNCTIONAL, OTHER = colour_of("functional"), "#CCCCCC"
SHUFFLED: dict[str, Any] = {
    "marker": "|",
    "color": "black",
    "markersize": 8,
    "markeredgewidth": 1.3,
    "linestyle": "none",
    "clip_on": False,
    "label": "With shuffled expression",
}


def null_count(counts: pd.DataFrame, cohort: str) -> str:
    row = counts.set_index("cohort").loc[cohort]
    return f"{cohort}: {row['functional']:,.0f} calls, {row['shuffled']:,.0f} if shuffled"


def contrast_bars(axes: Axes, rows: pd.DataFrame, labels: list[str]) -> None:
    """A pair of bars for each row of `analysis.functional.contrast`, with counts and the p-value."""
    places = np.arange(len(rows))
    for shift, kind, colour in (-0.2, "functional", FUNCTIONAL), (0.2, "other", OTHER):
        axes.bar(places + shift, 100 * rows[f"{kind}_with"] / rows[kind], 0.38, color=colour, label=kind.capitalize())
        if rows[f"published_{kind}"].notna().any():
            axes.plot(places + shift, 100 * rows[f"published_{kind}"], label="Published", **PUBLISHED)
    ticks = [
        f"{label}\n{row.functional_with}/{row.functional}, {row.other_with}/{row.other}\n"
        + ("no test" if np.isnan(row.p) else f"p = {row.p:.2g}")
        for label, row in zip(labels, rows.itertuples(), strict=True)
    ]
    axes.set_xticks(places, ticks, fontsize=7)
    axes.set_xlim(-0.6, len(rows) - 0.4)
    axes.set(ylabel="Carriers (%)", ylim=(0, max(axes.get_ylim()[1] * 1.08, 1)))
