"""The genes and the mutation counts that go with each cluster."""

import pandas as pd
from scipy.special import chdtrc

from mutbench.overview.oncoprint import ONCOPRINT_COLUMNS, oncoprint_table
from mutbench.papers.hocus.analyses.series import each_solution
from mutbench.papers.hocus.analyses.sizes import size_columns, size_pieces
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs

GENE_COLUMNS = ["subtype", "rank", "gene", "patients", "mutated", "mutated_elsewhere", "chi2", "p"]
GENES_OF_A_CLUSTER = 15
MOST_GENES_SHOWN = 36


def describe_mutations(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    columns = {"genes": ["panel", *GENE_COLUMNS], "oncoprint": ONCOPRINT_COLUMNS, **size_columns("count")}
    return collected(_pieces(inputs), columns)


def associated_genes(mutations: pd.DataFrame, labels: pd.Series, min_mutated: int) -> pd.DataFrame:
    """`GENE_COLUMNS`: Pearson's chi-square of each cluster against the rest, ranked within the cluster.

    Within a cluster that is also the order of the effect size, phi.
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


def _pieces(inputs: AnalysisInputs) -> Pieces:
    for solution, cohort, labels in each_solution(inputs, layer="mutations"):
        genes = associated_genes(cohort.mutations, labels, inputs.settings["min_mutated"])
        leading = genes[genes["rank"] <= GENES_OF_A_CLUSTER].sort_values(["rank", "chi2"], ascending=[True, False])
        shown = leading.drop_duplicates("gene").head(MOST_GENES_SHOWN).sort_values("chi2", ascending=False)["gene"]
        yield "genes", genes.assign(panel=solution["panel"])
        yield "oncoprint", oncoprint_table(cohort.mutations, list(shown), labels, solution["panel"])
        yield from size_pieces("count", solution, cohort, labels, cohort.mutations.sum(axis=1))
