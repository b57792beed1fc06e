"""Each patient's functional mutations: their number, variant classes, place on the expression tree and network."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage
from scipy.stats import fisher_exact

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, NotEnoughData, examples
from mutbench.names import Settings
from mutbench.numerics.arrays import Array
from mutbench.numerics.fisher import fisher_greater
from mutbench.overview.subnetwork import EDGE_COLUMNS, as_graphml, laid_out
from mutbench.papers.functional import published as paper
from mutbench.representations.functional import Functional
from mutbench.representations.shared.neighbourhoods import Neighbourhoods
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs
from mutbench.seeds import stream

CALLED = ["functional", "functional_left_out"]
SHUFFLED = ["shuffled", "shuffled_left_out"]
CONTRAST = ["functional_with", "functional", "other_with", "other", "p"]
PUBLISHED_SHARES = ["published_functional", "published_other"]
TEST = ["neighbours", "mutated_neighbours", "others", "mutated_others", "p_counted", "p_left_out"]
CLASSIFIED_GENES = 10
COLUMNS = {
    "calls": ["cohort", "patient", "gene", *TEST, *CALLED],
    "counts": [
        *("cohort", "patients", "published_patients", "expression_genes", "genes_used", "mutations", *CALLED),
        *(*SHUFFLED, "shuffled_most", "shuffled_left_out_most", "shuffles", "skipped"),
    ],
    "genes": ["cohort", "gene", "mutated", *CALLED, *SHUFFLED, "published_share"],
    "variant_classes": ["cohort", "gene", "shown", "variant_class", *CONTRAST, *PUBLISHED_SHARES],
    "tree": ["cohort", "left", "right", "left_height", "right_height", "height"],
    "tree_patients": ["cohort", "patient", "position", "group", "mutated"],
    "tree_groups": ["cohort", "gene", "group", "patients", "mutated", "p"],
    "cooccurrence": [*EDGE_COLUMNS, "shared", "p"],
    "cooccurring_genes": ["panel", "gene", "functional", "degree", "x", "y"],
}
LEAST_SHARED = 2
"""Two genes that are each functional once, in the same patient, would otherwise pass in any large cohort."""
DRAWN_GENES = 40


@dataclass(frozen=True)
class Studied:
    """A cohort's patients with expression, the representation fitted to them, and their neighbourhoods."""

    name: str
    cohort: Cohort
    method: Functional
    neighbourhoods: Neighbourhoods

    @classmethod
    def of(cls, name: str, cohort: Cohort, settings: Settings) -> Self:
        """Fit the representation to a cohort, with those of its parameters that `settings` has."""
        cohort, method = cohort.having("expression"), Functional()
        method.set_params(**{key: settings[key] for key in method.get_params() if key in settings}).fit(cohort)
        return cls(name, cohort, method, method.neighbourhoods(cohort))

    def shuffled(self, seed: int, draw: int) -> Neighbourhoods:
        """Return the neighbourhoods after dealing the expression profiles to the patients at random."""
        members = self.neighbourhoods.members
        order = stream(seed, "shuffled expression", draw).permutation(np.arange(members.shape[0]))
        return replace(self.neighbourhoods, members=members[order][:, order])

    def carried(self, gene: str, setting: str) -> str:
        """Return the gene that a setting names, or refuse it if no patient has a mutation in it."""
        counts = self.cohort.mutations.sum()
        if not counts.get(gene):
            raise InputError(
                f"In papers > functional > {setting}: no patient of {self.name} with expression has a mutation in "
                f"{gene!r}. The most mutated genes are {examples(counts.nlargest(4).index)}."
            )
        return gene


def call_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame | str]:
    """Return the tables of `COLUMNS` for all cohorts, and their networks as GraphML."""
    pieces = (
        (table, piece.assign(cohort=name))
        for name in inputs.cohorts
        for table, piece in _cohort_tables(name, inputs.cohort(name, variants=True), inputs.settings, inputs.seed)
    )
    tables = collected(pieces, COLUMNS)
    return {**tables, "cooccurrence.graphml": as_graphml(tables["cooccurring_genes"], tables["cooccurrence"])}


def _cohort_tables(name: str, cohort: Cohort, settings: Settings, seed: int) -> Pieces:
    sizes = {
        "patients": len(cohort.having("expression").patients),
        "published_patients": paper.PATIENTS.get(name),
        "expression_genes": cohort.layers["expression"].shape[1],
    }
    try:
        studied = Studied.of(name, cohort, settings)
    except NotEnoughData as reason:
        yield "counts", pd.DataFrame([sizes | {"skipped": str(reason)}], columns=COLUMNS["counts"])
        return
    level, shuffles = studied.method.significance, settings["shuffles"]
    calls = _called(studied.neighbourhoods, level)
    nulls = [_called(studied.shuffled(seed, n), level)[CALLED].set_axis(SHUFFLED, axis=1) for n in range(shuffles)]
    totals = pd.DataFrame([null.sum() for null in nulls])
    sizes |= {"genes_used": len(studied.method.space_.genes), "mutations": len(calls), "shuffles": shuffles}
    counts = {**sizes, **calls[CALLED].sum(), **totals.mean(), **totals.max().add_suffix("_most"), "skipped": None}
    yield "calls", calls
    yield "counts", pd.DataFrame([counts])
    if calls.empty:
        return

    # A shuffle changes only the neighbours, so its rows are the same mutations as those of `calls`.
    chances = sum(null.astype(int) for null in nulls) / shuffles
    genes = calls[CALLED].assign(mutated=1).join(chances).groupby(calls["gene"]).sum().reset_index()
    genes = genes.sort_values(["functional", "mutated", "gene"], ascending=[False, False, True])
    shares = {gene: part / (part + rest) for gene, (part, rest) in paper.CARRIERS.get(name, {}).items()}
    yield "genes", genes.assign(published_share=genes["gene"].map(shares))

    first = genes["gene"].iloc[0]
    on_tree, shown = (studied.carried(settings[key].get(name, first), key) for key in ("tree_genes", "class_genes"))
    yield from _expression_tree(studied, on_tree, settings["tree_groups"])
    for gene in dict.fromkeys([shown, *genes["gene"].head(CLASSIFIED_GENES)]):
        classes = _variant_classes(calls[calls["gene"] == gene], cohort.variants[cohort.variants["gene"] == gene])
        published = pd.DataFrame(paper.CLASSES.get((name, gene), {}), PUBLISHED_SHARES)
        yield "variant_classes", classes.assign(gene=gene, shown=gene == shown).join(published.T, on="variant_class")
    yield from cooccurrence(calls[calls["functional"]], len(studied.cohort.patients), level, name)


def _called(neighbourhoods: Neighbourhoods, level: float) -> pd.DataFrame:
    """Test each mutation. `functional` is the paper's call; `functional_left_out` is the representation's."""
    tests = neighbourhoods.tests()
    return tests.assign(functional=tests["p_counted"] < level, functional_left_out=tests["p_left_out"] < level)


def _variant_classes(carriers: pd.DataFrame, variants: pd.DataFrame) -> pd.DataFrame:
    """Contrast one gene's carriers in each class, commonest first, from its rows of `_called` and `Cohort.variants`.

    A file without classes, whose calls are all `Unknown`, gives no rows.
    """
    functional = carriers.set_index("patient")["functional"]
    variants = variants[variants["patient"].isin(functional.index) & (variants["variant_class"] != "Unknown")]
    rows = [
        {"variant_class": name} | contrast(functional, functional.index.isin(own["patient"]))
        for name, own in sorted(variants.groupby("variant_class"), key=lambda group: -group[1]["patient"].nunique())
    ]
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["variant_class"])


def contrast(functional: pd.Series, marked: Array) -> dict[str, float]:
    """Compare the carriers of a gene's functional mutations with its other carriers.

    Parameters
    ----------
    functional, marked
        Booleans with an entry for each carrier, in one order.

    Returns
    -------
    `CONTRAST`: how many of each kind are marked, of how many, and the two-sided Fisher test, which needs both kinds.
    """
    counts = np.array([[(kind & mark).sum() for mark in (marked, ~marked)] for kind in (functional, ~functional)])
    sizes = counts.sum(axis=1)
    p = fisher_exact(counts).pvalue if sizes.all() else np.nan
    return dict(zip(CONTRAST, (counts[0, 0], sizes[0], counts[1, 0], sizes[1], p), strict=True))


def _expression_tree(studied: Studied, gene: str, groups: int) -> Pieces:
    """Place a gene's carriers on Ward's tree of the distance `sqrt(2 (1 - r))`. The paper names no linkage.

    Groups count from the left.
    """
    tree = linkage(studied.method.space_.coordinates(studied.neighbourhoods.studied.expression), "ward")
    order = leaves_list(tree)
    patients = (studied.cohort.mutations[gene].iloc[order] > 0).rename_axis("patient").reset_index(name="mutated")
    patients["group"] = pd.factorize(fcluster(tree, groups, "maxclust")[order])[0] + 1
    counts = patients.groupby("group")["mutated"].agg(patients="size", mutated="sum").reset_index()
    p = fisher_greater(counts["mutated"], counts["patients"], counts["mutated"].sum(), len(patients))
    yield "tree", branches(tree)
    yield "tree_patients", patients.reset_index(names="position")
    yield "tree_groups", counts.assign(gene=gene, p=p)


def branches(tree: Array) -> pd.DataFrame:
    """Return each merge of a linkage matrix, with the places and heights of its children.

    SciPy's `dendrogram` recurses, and so fails on deep trees.
    """
    children, leaves = tree[:, :2].astype(int), len(tree) + 1
    places, heights = np.r_[np.argsort(leaves_list(tree)), np.zeros(len(tree))], np.r_[np.zeros(leaves), tree[:, 2]]
    for merge, pair in enumerate(children):
        places[leaves + merge] = places[pair].mean()
    values = np.column_stack([places[children], heights[children], tree[:, 2]])
    return pd.DataFrame(values.round(4), columns=["left", "right", "left_height", "right_height", "height"])


def cooccurrence(functional: pd.DataFrame, patients: int, level: float, panel: str) -> Pieces:
    """Yield the edges and genes of the network of functional mutations that occur in the same patients.

    `functional` has the `patient` and `gene` of each. Only the genes to draw get `x` and `y`.
    """
    if functional.empty:
        return
    rows, (columns, genes) = pd.factorize(functional["patient"])[0], pd.factorize(functional["gene"], sort=True)
    matrix = sparse.csr_array((np.ones(len(rows), int), (rows, columns)))
    counts, pairs = matrix.sum(axis=0), sparse.triu(matrix.T @ matrix, k=1, format="coo")
    p = fisher_greater(pairs.data, counts[pairs.row], counts[pairs.col], patients)
    edges = pd.DataFrame({"first": genes[pairs.row], "second": genes[pairs.col], "shared": pairs.data, "p": p})
    edges = edges[(pairs.data >= LEAST_SHARED) & (p < level)].sort_values(["p", "first", "second"]).assign(panel=panel)
    if edges.empty:
        return
    degrees = pd.concat([edges["first"], edges["second"]]).value_counts().rename("degree")
    nodes = pd.DataFrame({"panel": panel, "gene": genes, "functional": counts}).join(degrees, "gene", "inner")
    nodes = nodes.sort_values(["functional", "degree", "gene"], ascending=[False, False, True])
    drawn = nodes.head(DRAWN_GENES)
    among = edges[edges["first"].isin(drawn["gene"]) & edges["second"].isin(drawn["gene"])]
    yield "cooccurrence", edges
    yield "cooccurring_genes", nodes.merge(laid_out(drawn, among), how="left")
