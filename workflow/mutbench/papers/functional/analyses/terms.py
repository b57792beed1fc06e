"""Each patient's terms, and mutual exclusivity within a gene's pathway."""

import numpy as np
import pandas as pd

from mutbench.data.gene_sets import GeneSets
from mutbench.errors import InputError, examples
from mutbench.papers.functional import published as paper
from mutbench.papers.functional.analyses.calls import CONTRAST, PUBLISHED_SHARES, Studied, contrast
from mutbench.results.collecting import Pieces, collected, rows_where
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.enrichment import enrichment

PICKED_GENES = 2
LEAST_PATHWAY = 20
COLUMNS = {
    "patient_terms": ["cohort", "patient", "term", "name", "overlap", "list_size", "set_size", "fold_enrichment", "p"],
    "terms": ["cohort", "term", "name", "patients", "share", "shuffled_share"],
    "exclusivity": ["cohort", "gene", "term", "name", "measure", *CONTRAST, *PUBLISHED_SHARES],
}


def term_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Return the tables of `COLUMNS`. `shuffled_share` is from one shuffle."""
    pieces = (
        (table, piece.assign(cohort=name))
        for name, calls in inputs.table("calls").groupby("cohort", sort=False)
        for table, piece in _cohort_terms(inputs, Studied.of(name, inputs.cohort(name), inputs.settings), calls)
    )
    return collected(pieces, COLUMNS)


def _cohort_terms(inputs: AnalysisInputs, studied: Studied, calls: pd.DataFrame) -> Pieces:
    sets, mutations, level = inputs.gene_sets, studied.cohort.mutations, studied.method.significance
    assert sets is not None, "The analysis declares them."
    real, shuffled = (
        enrichment(each.mutated_genes(), sets, max_p=level).rename(columns={"list": "patient", "id": "term"})
        for each in (studied.neighbourhoods, studied.shuffled(inputs.seed, 0))
    )
    yield "patient_terms", real
    terms = real.groupby(["term", "name"]).size().sort_values(ascending=False, kind="stable")
    terms = terms.reset_index(name="patients")
    by_chance = shuffled["term"].value_counts().reindex(terms["term"], fill_value=0).to_numpy()
    yield "terms", terms.assign(share=terms["patients"] / len(mutations), shuffled_share=by_chance / len(mutations))

    genes = rows_where(inputs.table("genes"), cohort=studied.name)
    for gene, pathway in (inputs.settings["pathways"].get(studied.name) or pick_pathways(genes, sets)).items():
        position = _position(sets, pathway)
        functional = calls[calls["gene"] == studied.carried(gene, "pathways")].set_index("patient")["functional"]
        partners = mutations.columns.intersection(sets.genes[sets.membership[[position]].indices]).difference([gene])
        with_term = functional.index.isin(real.loc[real["term"] == sets.ids[position], "patient"])
        with_partner = mutations.loc[functional.index, partners].any(axis=1).to_numpy()
        rows = pd.DataFrame([contrast(functional, with_term), contrast(functional, with_partner)])
        rows[PUBLISHED_SHARES] = np.nan
        if parts := paper.WITH_TERM.get((studied.name, gene)):
            rows.loc[0, PUBLISHED_SHARES] = np.divide(parts, paper.CARRIERS[studied.name][gene])
        where = {"gene": gene, "term": sets.ids[position], "name": sets.names[position]}
        yield "exclusivity", rows.assign(**where, measure=["term", "own_mutation"])


def pick_pathways(genes: pd.DataFrame, gene_sets: GeneSets) -> dict[str, str]:
    """Pick the first genes with both kinds of carrier, each with its smallest set of at least `LEAST_PATHWAY` genes."""
    sizes = gene_sets.membership.sum(axis=1)
    large = np.flatnonzero(sizes >= LEAST_PATHWAY)
    large = large[np.argsort(sizes[large], kind="stable")]
    membership = gene_sets.membership[large].tocsc().sorted_indices()
    covered = np.flatnonzero(np.diff(membership.indptr))
    smallest = pd.Series(gene_sets.ids[large[membership.indices[membership.indptr[covered]]]], gene_sets.genes[covered])
    mixed = genes.loc[(genes["functional"] > 0) & (genes["functional"] < genes["mutated"]), "gene"]
    return smallest.reindex(mixed).dropna().head(PICKED_GENES).to_dict()


def _position(gene_sets: GeneSets, pathway: str) -> int:
    found = np.flatnonzero((gene_sets.ids == pathway) | (gene_sets.names == pathway))
    if not len(found):
        raise InputError(
            f"In papers > functional > pathways: no gene set is called {pathway!r}. Give an id or a name of the "
            f"study's sets, such as {examples(gene_sets.names, 3)}."
        )
    return int(found[0])
