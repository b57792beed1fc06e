"""What each reported subtype is: its name, and the genes and pathways that set it apart."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from mutbench.data.gene_sets import GeneSets
from mutbench.names import NONE, SOLUTION, UNASSIGNED
from mutbench.numerics.fisher import fisher_greater
from mutbench.representations.shared.calls import Calls
from mutbench.results.collecting import rows_where, stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.association import agreement

COLUMNS = [
    *(*SOLUTION, "label", "exploratory", "follows", "subtype", "name", "patients", "median_mutations"),
    *("kind", "gene", "carriers", "share", "share_elsewhere", "p"),
]
MOST_LISTED = {"gene": 10, "pathway": 3}
LARGEST_PATHWAY = 200
GENES_IN_A_NAME = 2
LEAST_DIFFERENCE, LARGEST_P = 0.2, 0.01
"""What a gene needs to name a subtype. The p-value only keeps a few patients' chance genes out."""
FAR_MORE = 3
"""With this many times the others' mutations, a subtype has the longest genes mutated, and they say nothing."""
NEARLY_THE_SAME = 0.85
COUNT = "the mutation count"


def subtype_gene_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Describe the reported subtypes of every cohort that has mutations."""
    tests, subtypes = inputs.table("subtype_tests"), inputs.table("subtypes")

    def pieces() -> Iterator[pd.DataFrame]:
        reported = tests[tests["reported"].astype(bool) & tests["cohort"].isin(inputs.cohorts)]
        for name, solutions in reported.groupby("cohort", sort=False):
            if "mutations" not in (cohort := inputs.cohort(name)).layers:
                continue
            own = rows_where(subtypes[subtypes["subtype"] != UNASSIGNED], cohort=name, randomisation=NONE)
            for solution in solutions[[*SOLUTION, "label", "exploratory"]].to_dict("records"):
                labels = rows_where(own, **{key: solution[key] for key in SOLUTION}).set_index("patient")["subtype"]
                yield describe_subtypes(cohort.mutations.loc[labels.index], labels, inputs.gene_sets).assign(**solution)

    return {"subtype_genes": stacked(pieces(), COLUMNS)}


def describe_subtypes(mutations: pd.DataFrame, labels: pd.Series, pathways: GeneSets | None = None) -> pd.DataFrame:
    """Return each subtype's genes and pathways, the largest difference in share first, beside its name and size.

    The subtypes were made from these genes, so the one-sided p-values are only descriptive.
    """
    calls, counts = Calls.of(mutations), mutations.sum(axis=1)
    marks = {"gene": calls, **({"pathway": _pathways(calls, pathways)} if pathways else {})}
    tables = []
    for subtype in sorted(labels.unique(), key=lambda name: (len(name), name)):
        inside = (labels == subtype).to_numpy()
        found = [_differences(each, inside).head(MOST_LISTED[kind]).assign(kind=kind) for kind, each in marks.items()]
        about = {"subtype": subtype, "patients": inside.sum(), "median_mutations": counts[inside].median()}
        name = _name(found[0], counts[inside], counts[~inside])
        tables.append(pd.concat(found).assign(**about, name=name))
    table = pd.concat(tables, ignore_index=True)
    if (follows := _what_they_follow(mutations, labels, table["gene"][table["kind"] == "gene"])) == COUNT:
        ranges = counts.groupby(labels).agg(lambda own: f"{own.min()} to {own.max()} mutations")
        table["name"] = table["subtype"].map(ranges)
    return table.assign(follows=follows)


def _pathways(calls: Calls, pathways: GeneSets) -> Calls:
    """Whether each pathway has a mutated gene."""
    small = np.flatnonzero(pathways.membership.sum(axis=1) <= LARGEST_PATHWAY)
    return Calls(calls.on(pathways.genes).matrix @ pathways.membership[small].T > 0, pathways.names[small])


def _differences(marks: Calls, inside: np.ndarray) -> pd.DataFrame:
    size, patients = int(inside.sum()), len(inside)
    carriers, everywhere = (each.sum(axis=0).astype(int) for each in (marks.matrix[inside], marks.matrix))
    share, elsewhere = carriers / size, (everywhere - carriers) / max(patients - size, 1)
    richer = fisher_greater(carriers, size, everywhere, patients)
    poorer = fisher_greater(everywhere - carriers, patients - size, everywhere, patients)
    columns = {"gene": marks.genes, "carriers": carriers, "share": share, "share_elsewhere": elsewhere}
    table = pd.DataFrame(columns | {"p": np.where(share >= elsewhere, richer, poorer)})
    return table.iloc[np.argsort(-np.abs(share - elsewhere).round(12), kind="stable")]


def _name(genes: pd.DataFrame, counts: pd.Series, other_counts: pd.Series) -> str:
    difference = (genes["share"] - genes["share_elsewhere"]).where(genes["p"] < LARGEST_P, 0)
    enriched = list(genes["gene"][difference >= LEAST_DIFFERENCE][:GENES_IN_A_NAME])
    if counts.median() >= FAR_MORE * max(other_counts.median(), FAR_MORE):
        return "many mutations"
    if enriched:
        return ", ".join(enriched)
    lacking = genes[difference <= -LEAST_DIFFERENCE].head(GENES_IN_A_NAME)
    if lacking.empty:
        return "no defining gene"
    return f"{'no' if (lacking['share'] < 0.05).all() else 'little'} {' or '.join(lacking['gene'])}"


def _what_they_follow(mutations: pd.DataFrame, labels: pd.Series, genes: pd.Series) -> str | None:
    """The one gene, or the count, that alone gives nearly the same subtypes."""
    counts = mutations.sum(axis=1).to_frame()
    bands = DecisionTreeClassifier(max_leaf_nodes=max(labels.nunique(), 2), random_state=0).fit(counts, labels)
    rivals = {gene: mutations[gene] for gene in genes.unique()} | {
        COUNT: pd.Series(bands.predict(counts), labels.index)
    }
    scores = {name: agreement(labels, groups) for name, groups in rivals.items()}
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] >= NEARLY_THE_SAME else None
