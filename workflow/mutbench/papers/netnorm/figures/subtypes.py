"""Subtypes against survival: Figs 7, 8, 10 and S6."""

import json
import math
from collections.abc import Iterator

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from mutbench.names import NONE, SIGNIFICANT
from mutbench.papers.netnorm.figures.concordance import condition_boxes, published_remark
from mutbench.papers.netnorm.figures.remarks import KINDS, SAW_OUTCOME, remarked
from mutbench.papers.netnorm.published import STABLE_PAC
from mutbench.plotting import style
from mutbench.plotting.distributions import boxes
from mutbench.plotting.kaplan_meier import draw_kaplan_meier, kaplan_meier_size
from mutbench.plotting.style import colour_of, columns_for, heading, in_order, stacked_parts, title_of

METHOD = ["cohort", "representation"]


def fig7(stratification: pd.DataFrame, stratification_curves: pd.DataFrame) -> Figure:
    """Draw each representation's log-rank statistic and stability, above NetNorM's survival curves."""
    figure, parts = _above_curves(stratification["cohort"].nunique(), 2, 1.7, stratification_curves)
    _logrank_panels(parts[0], stratification)
    for axes, rows, colour in _over_counts(parts[1], stratification, "cohort", "PAC"):
        balanced = 1 / rows["clusters"]
        opacity = ((rows["largest_share"] - balanced) / (1 - balanced)).fillna(1).clip(0, 1)
        axes.plot(rows["clusters"], rows["pac"], color=colour, linewidth=0.7)
        faces = [(colour, alpha) for alpha in opacity]
        axes.scatter(rows["clusters"], rows["pac"], 30, marker="^", facecolors=faces, edgecolors=colour, linewidths=0.7)
        axes.axhline(STABLE_PAC, **style.GUIDE)
        axes.set_ylim(-0.06, 1.04)
    heading(parts[0], "a  Association with the outcome")
    heading(parts[1], "b  Stability (lower is better)")
    heading(parts[2], "c  NetNorM subtypes with p ≤ 0.05", stratification_curves.empty)
    return remarked(figure, stratification["cohort"])


def fig8(random_subtypes: pd.DataFrame) -> Figure:
    """Draw the real network's log-rank statistic over boxes of its draws'."""
    figure, _ = _beside_draws(random_subtypes, 2.6, pd.DataFrame())
    return remarked(figure, random_subtypes["cohort"], subsample_remark(random_subtypes))


def figs6(tuned_subtypes: pd.DataFrame, tuned_curves: pd.DataFrame) -> Figure:
    """Draw Fig 8 for the parameters that survival chose, above NetNorM's survival curves."""
    figure, parts = _beside_draws(tuned_subtypes, 2.8, tuned_curves)
    heading(parts[0], "a  Association with the outcome")
    heading(parts[1], "b  NetNorM subtypes", tuned_curves.empty)
    return remarked(figure, tuned_subtypes["cohort"], SAW_OUTCOME, subsample_remark(tuned_subtypes))


def fig10(
    lever_subtypes: pd.DataFrame,
    lever_consensus: pd.DataFrame,
    levers: pd.DataFrame,
    levers_tests: pd.DataFrame,
    lever_confusion: pd.DataFrame,
) -> Figure:
    """Draw NSQN and NetNorM beside their simpler relatives, in subtypes and in survival prediction."""
    count = lever_subtypes["cohort"].nunique()
    columns = columns_for(count)
    rows = math.ceil(count / columns)
    heights = [2.1 * rows + 0.6, 2.0, 2.7 * rows + 0.2, 2.1 * math.ceil(count / max(columns, 2)) + 0.2]
    figure, (logrank, consensus, prediction, confusion) = stacked_parts(max(8.4, 3.6 * columns), heights)
    _logrank_panels(logrank, lever_subtypes)
    heading(logrank, "a  Association of subtypes with the outcome")
    _consensus(consensus, lever_consensus)
    heading(prediction, "c  Prediction of the outcome", levers.empty)
    for own, axes in style.grouped_panels(prediction, levers, "cohort", columns, sharey=True):
        condition_boxes(axes, own, levers_tests)
    heading(confusion, "d  Patients shared with NSQN's subtypes", lever_confusion.empty)
    for own, axes in style.grouped_panels(confusion, lever_confusion, METHOD, 2 * max(columns, 2)):
        counts = own.astype({"subtype": int}).pivot_table("patients", "nsqn_subtype", "subtype", "sum", 0)
        sns.heatmap(counts, vmin=0, cmap="Blues", annot=True, fmt="d", cbar=False, square=True, ax=axes)
        first = own.iloc[0]
        axes.set(title="{cohort}, ARI {ari:.2f}".format(**first), xlabel=title_of(first.representation), ylabel="NSQN")
        axes.tick_params(rotation=0)
    return remarked(figure, lever_subtypes["cohort"], published_remark(levers))


def subsample_remark(clustering: pd.DataFrame) -> str:
    """Say so if any draw had fewer subsamples than its method's real run."""
    used, real = clustering["subsamples"], clustering["randomisation"] == NONE
    full = used.where(real).groupby([clustering[key] for key in METHOD]).transform("max")
    if not (fewer := used < full).any():
        return ""
    drawn, whole = (" or ".join(f"{count:,.0f}" for count in sorted(set(counts[fewer]))) for counts in (used, full))
    return f"The random draws used {drawn} subsamples, fewer than the real network's {whole}, so they are noisier."


def _over_counts(
    part: SubFigure, clustering: pd.DataFrame, by: str, label: str = "Log-rank statistic"
) -> Iterator[tuple[Axes, pd.DataFrame, str]]:
    """Make a panel for each value of `by`, and yield it with the rows and colour of each of its methods."""
    count = clustering[by].nunique()
    columns = columns_for(count)
    for number, (own, axes) in enumerate(style.grouped_panels(part, clustering, by, columns)):
        for name, rows in own.groupby("representation", sort=False):
            yield axes, rows, colour_of(name)
        counts = sorted(own["clusters"].unique())
        axes.set(title=own[by].iloc[0], xticks=counts, xlim=(counts[0] - 0.4, counts[-1] + 0.4))
        axes.set(ylabel="" if number % columns else label, xlabel="Subtypes" if number >= count - columns else "")


def _logrank_panels(part: SubFigure, clustering: pd.DataFrame) -> None:
    for axes, rows, colour in _over_counts(part, clustering, "cohort"):
        _logrank_line(axes, rows, colour)
    style.shared_legend(part, 1)


def _logrank_line(axes: Axes, rows: pd.DataFrame, colour: str) -> None:
    """One ring marks p ≤ 0.05 and two mark p ≤ 0.01. Degenerate results leave a gap."""
    statistic = rows["logrank_chi2"].mask(rows["degenerate"])
    axes.plot(rows["clusters"], statistic, ".-", color=colour, label=title_of(rows["representation"].iloc[0]))
    for level, size in (SIGNIFICANT, 7), (0.01, 11):
        style.rings(axes, rows["clusters"], statistic.where(rows["logrank_p"] <= level), colour, size)
    axes.update_datalim([(rows["clusters"].iloc[0], 0)])
    axes.margins(y=0.12)


def _above_curves(count: int, blocks: int, row_height: float, curves: pd.DataFrame) -> tuple[Figure, list[SubFigure]]:
    """`blocks` subfigures for `count` panels each, and a last one with the curves drawn."""
    columns = columns_for(count)
    width, curve_height = kaplan_meier_size(curves, max(columns, 2)) if len(curves) else (0, 0)
    heights = [*[row_height * math.ceil(count / columns) + 0.6] * blocks, curve_height + 0.3]
    figure, parts = stacked_parts(max(2.6 * columns, width, 6), heights)
    if len(curves):
        draw_kaplan_meier(parts[-1], curves, max(columns, 2))
    return figure, parts


def _beside_draws(clustering: pd.DataFrame, row_height: float, curves: pd.DataFrame) -> tuple[Figure, list[SubFigure]]:
    """A panel for each cohort and kind of randomisation, above the curves."""
    if clustering["logrank_chi2"].isna().all():
        raise style.NothingToDraw("No cohort has both subtypes and an outcome.")
    titled = pd.concat(
        rows[rows["randomisation"].isin([NONE, kind])].assign(title=_title(cohort, kind, rows))
        for cohort, rows in clustering.groupby("cohort", sort=False)
        for kind in [each for each in in_order(rows["randomisation"]) if each != NONE] or [NONE]
    )
    figure, parts = _above_curves(titled["title"].nunique(), 1, row_height, curves)
    names = in_order(clustering["representation"])
    for axes, rows, colour in _over_counts(parts[0], titled, "title"):
        real, shift = rows["randomisation"] == NONE, names.index(rows["representation"].iloc[0]) - (len(names) - 1) / 2
        rows = rows.assign(clusters=rows["clusters"] + 0.3 * shift)
        draws = dict(list(rows[~real & ~rows["degenerate"]].groupby("clusters")["logrank_chi2"]))
        boxes(axes, draws, [colour] * len(draws), 0.25)
        if real.any():
            _logrank_line(axes, rows[real], colour)
    style.shared_legend(parts[0], 1)
    return figure, parts


def _title(cohort: str, kind: str, rows: pd.DataFrame) -> str:
    tuned = rows.loc[rows["saw_outcome"], "parameters"].unique()
    values = ", ".join(f"{name} = {value}" for setting in tuned for name, value in json.loads(setting).items())
    title = cohort if kind == NONE else f"{cohort}, {KINDS[kind]}"
    return f"{title}\n{values}" if values else title


def _consensus(part: SubFigure, consensus: pd.DataFrame) -> None:
    if consensus.empty:
        heading(part, "b  Consensus matrices", empty=True)
        return
    heading(part, "b  Consensus matrices of {cohort}, {clusters} subtypes".format(**consensus.iloc[0]))
    unlabelled = {"xticklabels": False, "yticklabels": False, "rasterized": True}
    for cells, axes in style.grouped_panels(part, consensus, "representation", len(consensus)):
        matrix = cells.pivot(index="row", columns="column", values="consensus")
        sns.heatmap(matrix, vmin=0, vmax=1, cmap="Blues", cbar=False, square=True, ax=axes, **unlabelled)
        axes.set(title=title_of(cells["representation"].iloc[0]), xlabel="", ylabel="")
        axes.spines[:].set_visible(True)
    part.colorbar(axes.collections[0], ax=part.axes, shrink=0.7, pad=0.01, label="Consensus")
