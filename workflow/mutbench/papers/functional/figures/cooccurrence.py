"""Fig 7."""

import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure

from mutbench.papers.functional.figures.marks import FUNCTIONAL, null_count
from mutbench.plotting.style import footnote, in_order, minus_log10, panels
from mutbench.plotting.subnetwork import draw_subnetwork

STRENGTH = LinearSegmentedColormap.from_list("strength", ["#F0C8B4", "#CC3311", "#550000"])


def fig7(cooccurring_genes: pd.DataFrame, cooccurrence: pd.DataFrame, counts: pd.DataFrame) -> Figure:
    cohorts = in_order(cooccurring_genes["panel"])
    figure, axes = panels(len(cohorts), 3, (4.6, 4.4))
    cooccurrence = cooccurrence.assign(strength=minus_log10(cooccurrence["p"]))
    scale = ScalarMappable(Normalize(0, cooccurrence["strength"].max()), STRENGTH)
    for cohort, panel in zip(cohorts, axes, strict=True):
        joined, own = (
            cooccurring_genes[cooccurring_genes["panel"] == cohort],
            cooccurrence[cooccurrence["panel"] == cohort],
        )
        drawn = joined.dropna(subset="x")
        among = own[own["first"].isin(drawn["gene"]) & own["second"].isin(drawn["gene"])]
        sizes = 10 + 70 * drawn["functional"] / cooccurring_genes["functional"].max()
        draw_subnetwork(panel, drawn, among, s=sizes, color=FUNCTIONAL)
        panel.collections[0].set(color=scale.to_rgba(among["strength"].to_numpy()), linewidth=1)
        panel.set_title(f"{null_count(counts, cohort)}\n{len(joined):,} genes, {len(own):,} edges")
    figure.colorbar(scale, ax=axes, label="-log10 p", shrink=0.5, aspect=30)
    if missing := [cohort for cohort in counts["cohort"] if cohort not in cohorts]:
        footnote(figure, f"No edge in {', '.join(missing)}.")
    return figure
