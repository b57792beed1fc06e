"""Each patient's functional mutations, their number with shuffled expression, and their variant classes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import NotEnoughData
from mutbench.overview.subnetwork import EDGE_COLUMNS, as_graphml
from mutbench.papers.functional.analyses.cohorts import Studied
from mutbench.papers.functional.analyses.contrast import CONTRAST_COLUMNS, contrast
from mutbench.papers.functional.analyses.cooccurrence import cooccurrence
from mutbench.papers.functional.analyses.tree import expression_tree
from mutbench.papers.functional.claims import PUBLISHED_CLASSES, PUBLISHED_GENES, PUBLISHED_PATIENTS
from mutbench.representations.shared.neighbourhoods import Neighbourhoods
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs

CALLED = ["functional", "functional_left_out"]
SHUFFLED = ["shuffled", "shuffled_left_out"]
CLASSIFIED_GENES = 10
COLUMNS = {
    "calls": [
        *("cohort", "patient", "gene", "neighbours", "mutated_neighbours", "others", "mutated_others"),
        *("p_counted", "p_left_out", *CALLED),
    ],
    "counts": [
        *("cohort", "patients", "published_patients", "expression_genes", "genes_used", "mutations", *CALLED),
        *(*SHUFFLED, "shuffled_most", "shuffled_left_out_most", "shuffles", "skipped"),
    ],
    "genes": ["cohort", "gene", "mutated", *CALLED, *SHUFFLED, "published_share"],
    "variant_classes": [
        *("cohort", "gene", "shown", "variant_class", *CONTRAST_COLUMNS),
        *("published_functional", "published_other"),
    ],
    "tree": ["cohort", "left", "right", "left_height", "right_height", "height"],
    "tree_patients": ["cohort", "patient", "position", "group", "mutated"],
    "tree_groups": ["cohort", "gene", "group", "patients", "mutated", "p"],
    "cooccurrence": [*EDGE_COLUMNS, "shared", "p"],
    "cooccurring_genes": ["panel", "gene", "functional", "degree", "x", "y"],
}


def call_tables(inputs: AnalysisInputs) -> dict[str, Any]:
    pieces = (
        (table, piece.assign(cohort=name))
        for name in inputs.cohorts
        for table, piece in cohort_tables(name, inputs.cohort(name, calls=True), inputs.settings, inputs.seed)
    )
    tables = collected(pieces, COLUMNS)
    return tables | {"cooccurrence.graphml": as_graphml(tables["cooccurring_genes"], tables["cooccurrence"])}


def cohort_tables(name: str, cohort: Cohort, settings: Mapping[str, Any], seed: int) -> Pieces:
    sizes = {
        "patients": len(cohort.having("expression").patients),
        "published_patients": PUBLISHED_PATIENTS.get(name),
        "expression_genes": cohort.layers["expression"].shape[1],
    }
    try:
        studied = Studied.of(name, cohort, settings)
    except NotEnoughData as reason:
        yield "counts", pd.DataFrame([sizes | {"skipped": str(reason)}], columns=COLUMNS["counts"])
        return
    level, shuffles = studied.method.significance, settings["shuffles"]
    calls = called(studied.neighbourhoods, level)
    nulls = [called(studied.shuffled(seed, draw), level)[CALLED].set_axis(SHUFFLED, axis=1) for draw in range(shuffles)]
    totals = pd.DataFrame([null.sum() for null in nulls])
    sizes |= {
        "genes_used": len(studied.method.space_.genes),
        "mutations": len(calls),
        "shuffles": shuffles,
        "skipped": None,
    }
    yield "calls", calls
    yield (
        "counts",
        pd.DataFrame([{**sizes, **calls[CALLED].sum(), **totals.mean(), **totals.max().add_suffix("_most")}]),
    )
    if calls.empty:
        return

    # A shuffle changes only the neighbours, so its rows are the same mutations as those of `calls`.
    chances = sum(null.astype(int) for null in nulls) / shuffles
    genes = calls[CALLED].assign(mutated=1).join(chances).groupby(calls["gene"]).sum().reset_index()
    genes = genes.sort_values(["functional", "mutated", "gene"], ascending=[False, False, True])
    shares = {gene: part / whole for (own, gene), (part, whole) in PUBLISHED_GENES.items() if own == name}
    yield "genes", genes.assign(published_share=genes["gene"].map(shares))

    on_tree, shown = (
        studied.carried(settings[setting].get(name, genes["gene"].iloc[0]), setting)
        for setting in ("tree_genes", "class_genes")
    )
    yield from expression_tree(studied, on_tree, settings["tree_groups"])
    for gene in dict.fromkeys([shown, *genes["gene"].head(CLASSIFIED_GENES)]):
        classes = variant_classes(calls[calls["gene"] == gene], cohort.calls[cohort.calls["gene"] == gene])
        published = pd.DataFrame(PUBLISHED_CLASSES.get((name, gene), {}), ["published_functional", "published_other"])
        yield "variant_classes", classes.assign(gene=gene, shown=gene == shown).join(published.T, on="variant_class")
    yield from cooccurrence(calls[calls["functional"]], len(studied.cohort.patients), level, name)


def called(neighbourhoods: Neighbourhoods, level: float) -> pd.DataFrame:
    """`functional` is the paper's call; `functional_left_out` is the representation's."""
    tests = neighbourhoods.tests()
    return tests.assign(functional=tests["p_counted"] < level, functional_left_out=tests["p_left_out"] < level)


def variant_classes(carriers: pd.DataFrame, variants: pd.DataFrame) -> pd.DataFrame:
    """For one gene, from its rows of `called` and of `Cohort.calls`. The commonest class comes first.

    A file without classes, whose calls are all `Unknown`, gives no rows.
    """
    functional = carriers.set_index("patient")["functional"]
    variants = variants[variants["patient"].isin(functional.index) & (variants["variant_class"] != "Unknown")]
    rows = [
        {"variant_class": name} | contrast(functional, functional.index.isin(own["patient"]))
        for name, own in sorted(variants.groupby("variant_class"), key=lambda group: -len(group[1]))
    ]
    return pd.DataFrame(rows) if rows else pd.DataFrame(columns=["variant_class"])
