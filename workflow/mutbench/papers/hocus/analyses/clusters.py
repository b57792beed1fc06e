"""What sets each solution's clusters apart: mutated genes, tumours' places and sizes, and expression."""

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.overview.composition import band_numbers
from mutbench.overview.oncoprint import ONCOPRINT_COLUMNS, oncoprint_table
from mutbench.overview.subnetwork import EDGE_COLUMNS, as_graphml, edges_among, laid_out
from mutbench.papers.hocus.analyses.solutions import RULE, each_solution, series_name
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.cox import count_spline, groups_beyond
from mutbench.statistics.kaplan_meier import CURVE_COLUMNS, survival_curves
from mutbench.statistics.logrank import logrank
from mutbench.statistics.prognosis import SMALLEST_SUBTYPE, followed
from mutbench.statistics.sam import sam

GENES_OF_A_CLUSTER = 15
MOST_GENES_SHOWN = 36
MOST_GENES_DRAWN = 45
CUBIC_MM_IN_A_ML = 1000
VIEWS = {"sagittal": [1, 2], "coronal": [0, 2], "axial": [0, 1]}
"""The axes across and up each view. NIfTI's atlas axes run to the right, the front and the top."""
GENE_COLUMNS = ["subtype", "rank", "gene", "patients", "mutated", "mutated_elsewhere", "chi2", "p"]
VIEW_COLUMNS = ["subtype", "patients", "view", "x", "y", "width", "height", "with_tumour"]
SAM_COLUMNS = ["panel", "logrank_p", "subtype", "patients", "others", "gene", "statistic", "auc", "q"]
SIZE_COLUMNS = ["panel", "patient", "subtype", "size"]
SIZE_TESTS = ["panel", "explained", "p", "p_of_thirds", "p_beyond_size"]
COLUMNS = {
    "genes": ["panel", *GENE_COLUMNS],
    "oncoprint": ONCOPRINT_COLUMNS,
    "counts": SIZE_COLUMNS,
    "count_tests": SIZE_TESTS,
    "count_curves": CURVE_COLUMNS,
    "views": ["panel", *VIEW_COLUMNS],
    "volumes": SIZE_COLUMNS,
    "volume_tests": SIZE_TESTS,
    "volume_curves": CURVE_COLUMNS,
    "differential": [*SAM_COLUMNS, "selected"],
    "subnetwork_genes": [*SAM_COLUMNS, "x", "y"],
    "subnetwork_edges": EDGE_COLUMNS,
}


def describe_mutations(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the genes and the mutation counts that go with each cluster of mutations."""
    return collected(_mutations(inputs), COLUMNS)


def describe_images(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return where the tumours of each image cluster lie, and how large they are."""
    return collected(_images(inputs), COLUMNS)


def poor_cluster_subnetworks(inputs: AnalysisInputs) -> dict[str, pd.DataFrame | str]:
    """Return the connected genes whose expression sets the cluster with the poorest survival apart."""
    tables = collected(_expression(inputs), COLUMNS)
    return {**tables, "subnetworks.graphml": as_graphml(tables["subnetwork_genes"], tables["subnetwork_edges"])}


def associated_genes(mutations: pd.DataFrame, labels: pd.Series, min_mutated: int) -> pd.DataFrame:
    """Test each gene in each cluster against the rest, by Pearson's chi-square.

    Parameters
    ----------
    mutations
        Patients by genes, 0 or 1.
    labels
        The cluster of some of those patients.
    min_mutated
        Genes mutated in fewer of them are left out, as are those mutated in all.

    Returns
    -------
    `GENE_COLUMNS`, ranked within each cluster. There the order of the chi-square is also that of the effect size, phi.
    """
    mutations = mutations.loc[labels.index]
    totals, everyone = mutations.sum(), len(labels)
    totals = totals[totals.between(min_mutated, everyone - 1)].astype(float)
    if totals.empty or labels.nunique() < 2:
        return pd.DataFrame(columns=GENE_COLUMNS)
    counts = mutations[totals.index].astype(int).groupby(labels).sum()
    table = counts.rename_axis(index="subtype", columns="gene").stack().reset_index(name="mutated")
    size, total = table["subtype"].map(labels.value_counts()), table["gene"].map(totals)
    excess = everyone * table["mutated"] - size * total
    chi2 = everyone * excess**2 / (total * (everyone - total) * size * (everyone - size))
    table = table.assign(patients=size, mutated_elsewhere=total - table["mutated"], chi2=chi2, p=chdtrc(1, chi2))
    table = table.sort_values(["subtype", "chi2", "gene"], ascending=[True, False, True])
    return table.assign(rank=table.groupby("subtype").cumcount() + 1)[GENE_COLUMNS]


def _mutations(inputs: AnalysisInputs) -> Pieces:
    for solution, cohort, labels in each_solution(inputs, layer="mutations"):
        genes = associated_genes(cohort.mutations, labels, inputs.settings["min_mutated"])
        leading = genes[genes["rank"] <= GENES_OF_A_CLUSTER].sort_values(["rank", "chi2"], ascending=[True, False])
        shown = leading.drop_duplicates("gene").head(MOST_GENES_SHOWN).sort_values("chi2", ascending=False)["gene"]
        yield "genes", genes.assign(panel=solution["panel"])
        yield "oncoprint", oncoprint_table(cohort.mutations, list(shown), labels, solution["panel"])
        yield from _sizes("count", solution, cohort, labels, cohort.mutations.sum(axis=1))


def three_views(masks: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """Count, along each line of sight, the most patients of a cluster with tumour in one voxel.

    Parameters
    ----------
    masks
        Patients by flat voxel numbers, with the images' `shape` and `affine` in `attrs`.
    labels
        The cluster of some of those patients.

    Returns
    -------
    `VIEW_COLUMNS`. `x` and `y` are a pixel's centre in the atlas, in mm, whichever way the files store their axes.
    """
    affine = np.array(masks.attrs["affine"])
    places = (affine[:3, :3] @ np.unravel_index(masks.columns, masks.attrs["shape"])).T + affine[:3, 3]
    corner, steps = places.min(axis=0), np.abs(affine[:3, :3]).max(axis=1)
    voxels = np.rint((places - corner) / steps).astype(int)
    values, clusters = masks.to_numpy(), labels.reindex(masks.index)
    counts = pd.DataFrame({name: values[clusters == name].sum(axis=0, dtype=int) for name in np.unique(labels)})
    views = []
    for view, axes in VIEWS.items():
        most = counts.groupby(list(voxels[:, axes].T)).max()
        most[["x", "y"]] = corner[axes] + np.array(most.index.tolist()) * steps[axes]
        pixels = most.melt(["x", "y"], var_name="subtype", value_name="with_tumour")
        views.append(pixels.assign(view=view, width=steps[axes[0]], height=steps[axes[1]]))
    table = pd.concat(views, ignore_index=True)
    return table.assign(patients=table["subtype"].map(labels.value_counts()))[VIEW_COLUMNS]


def _images(inputs: AnalysisInputs) -> Pieces:
    for solution, cohort, labels in each_solution(inputs, layer="voxels"):
        masks = cohort.layers["voxels"]
        yield "views", three_views(masks, labels).assign(panel=solution["panel"])
        yield from _sizes("volume", solution, cohort, labels, pd.Series(masks.attrs["volumes"]) / CUBIC_MM_IN_A_ML)


def _sizes(what: str, solution: pd.Series, cohort: Cohort, labels: pd.Series, sizes: pd.Series) -> Pieces:
    """Test whether clusters only sort tumours by size: their `count` of mutated genes, or their `volume`.

    `explained` is the share of the variance in the ranks of `sizes` that lies between clusters.
    """
    panel, sizes = solution["panel"], sizes[labels.index]
    yield f"{what}s", labels.to_frame().assign(panel=panel, size=sizes).reset_index()
    ranks, thirds, known = sizes.rank(), band_numbers(sizes, 3).astype(str), followed(cohort, labels)
    explained = ranks.groupby(labels).transform("mean").var() / (ranks.var() or np.nan)
    beyond = groups_beyond(count_spline(sizes[known.index].to_numpy(float)), known, cohort.outcome.loc[known.index])
    tests = panel, explained, solution["p"], logrank(cohort.outcome, thirds).p, beyond.p
    yield f"{what}_tests", pd.DataFrame([tests], columns=SIZE_TESTS)
    if solution["chosen_by"] == RULE:
        series = series_name(solution["cohort"], solution["variant"])
        yield f"{what}_curves", survival_curves(cohort, thirds, f"{series}, thirds by {what}")


def strongest_edges(network: Network, strengths: pd.Series, panel: str, most: int = MOST_GENES_DRAWN) -> pd.DataFrame:
    """Return the edges among at most `most` of the genes of `strengths`, taken in the order of their weaker end."""
    edges = edges_among(network, list(strengths.index), panel)
    weaker = pd.concat([edges[end].map(strengths) for end in ("first", "second")], axis=1).min(axis=1)
    genes: set[str] = set()
    for ends in edges.loc[weaker.sort_values(ascending=False, kind="stable").index, ["first", "second"]].to_numpy():
        if len(genes.union(ends)) <= most:
            genes.update(ends)
    return edges_among(network, list(genes), panel)


def _expression(inputs: AnalysisInputs) -> Pieces:
    network = next(map(inputs.network, inputs.fixed_networks), None)
    prognosis = inputs.table("prognosis")
    for solution, cohort, labels in each_solution(inputs):
        panel, expression = solution["panel"], cohort.layers["expression"]
        if (ranked := rows_where(prognosis, panel=panel)).empty:
            continue
        poorest = ranked["subtype"].iloc[-1]
        inside = labels[labels.index.isin(expression.index)] == poorest
        if min(inside.sum(), (~inside).sum()) < SMALLEST_SUBTYPE:
            continue
        genes = sam(expression.loc[inside.index].dropna(axis=1), inside, seed=inputs.seed)
        genes = genes[genes["subtype"]].assign(
            panel=panel, logrank_p=solution["p"], subtype=poorest, patients=inside.sum(), others=(~inside).sum()
        )
        strengths = genes.set_index("gene")["statistic"].abs()
        selected = strengths[strengths > strengths.mean() + strengths.std()]
        yield "differential", genes.assign(selected=genes["gene"].isin(selected.index))
        if network is not None and len(edges := strongest_edges(network, selected, panel)):
            yield "subnetwork_edges", edges
            yield "subnetwork_genes", laid_out(genes[genes["gene"].isin([*edges["first"], *edges["second"]])], edges)
