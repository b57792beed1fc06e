"""Each patient's terms, and mutual exclusivity within a gene's pathway."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from mutbench.data.gene_sets import GeneSets
from mutbench.errors import InputError, examples
from mutbench.papers.functional.analyses.cohorts import Studied
from mutbench.papers.functional.analyses.contrast import CONTRAST_COLUMNS, contrast
from mutbench.papers.functional.claims import PUBLISHED_TERM_SHARES
from mutbench.results.collecting import Pieces, collected
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.enrichment import enrichment

PICKED_GENES = 2
LEAST_PATHWAY = 20
COLUMNS = {
    "patient_terms": ["cohort", "patient", "term", "name", "overlap", "list_size", "set_size", "fold_enrichment", "p"],
    "terms": ["cohort", "term", "name", "patients", "share", "shuffled_share"],
    "exclusivity": [
        *("cohort", "gene", "term", "name", "measure", *CONTRAST_COLUMNS),
        *("published_functional", "published_other"),
    ],
}


def term_tables(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    def pieces() -> Pieces:
        calls, genes = inputs.table("calls"), inputs.table("genes")
        for name, own in calls.groupby("cohort", sort=False):
            studied = Studied.of(name, inputs.cohort(name), inputs.settings)
            named = inputs.settings["pathways"].get(name)
            pathways = named or pick_pathways(genes[genes["cohort"] == name], inputs.gene_sets)
            for table, piece in cohort_terms(studied, own, inputs.gene_sets, pathways, inputs.seed):
                yield table, piece.assign(cohort=name)

    return collected(pieces(), COLUMNS)


def cohort_terms(
    studied: Studied, calls: pd.DataFrame, gene_sets: GeneSets, pathways: Mapping[str, str], seed: int
) -> Pieces:
    """`shuffled_share` is from one shuffle. `pathways` gives genes the id or the name of a set."""
    level, patients = studied.method.significance, len(studied.cohort.patients)
    real, shuffled = (
        enrichment(each.mutated_genes(), gene_sets, max_p=level).rename(columns={"list": "patient", "id": "term"})
        for each in (studied.neighbourhoods, studied.shuffled(seed, 0))
    )
    yield "patient_terms", real
    terms = (
        real.groupby(["term", "name"]).size().sort_values(ascending=False, kind="stable").reset_index(name="patients")
    )
    by_chance = shuffled["term"].value_counts().reindex(terms["term"], fill_value=0).to_numpy()
    yield "terms", terms.assign(share=terms["patients"] / patients, shuffled_share=by_chance / patients)

    mutations = studied.cohort.mutations
    for gene, pathway in pathways.items():
        position = _position(gene_sets, pathway)
        functional = calls[calls["gene"] == studied.carried(gene, "pathways")].set_index("patient")["functional"]
        partners = mutations.columns.intersection(gene_sets.genes[gene_sets.membership[[position]].indices]).difference(
            [gene]
        )
        where = {"gene": gene, "term": gene_sets.ids[position], "name": gene_sets.names[position]}
        with_term = functional.index.isin(real.loc[real["term"] == where["term"], "patient"])
        with_partner = mutations.loc[functional.index, partners].any(axis=1).to_numpy()
        shares = PUBLISHED_TERM_SHARES.get((studied.name, gene), (np.nan, np.nan))
        published = {"published_functional": shares[0], "published_other": shares[1]}
        rows = [
            where | {"measure": "term"} | contrast(functional, with_term) | published,
            where | {"measure": "own_mutation"} | contrast(functional, with_partner),
        ]
        yield "exclusivity", pd.DataFrame(rows)


def pick_pathways(genes: pd.DataFrame, gene_sets: GeneSets) -> dict[str, str]:
    """The first genes that have both kinds of carrier, each with its smallest set of `LEAST_PATHWAY` genes or more."""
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
