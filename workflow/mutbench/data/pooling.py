"""One cohort from several cancer types."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.errors import InputError, examples


def pooled(members: Mapping[str, Cohort], top_genes: int | None = None) -> Cohort:
    """The members' mutations, on their `top_genes` most often mutated genes, with the annotation `cohort`.

    It has no outcome: the cancer type alone predicts survival far better than any mutation.
    """
    counts = pd.concat([cohort.mutations.sum() for cohort in members.values()]).groupby(level=0).sum()
    genes = pd.Index(
        sorted(counts.sort_values(ascending=False, kind="stable").index[:top_genes]),
        dtype=object,
        name="gene",
    )
    mutations = pd.concat(
        [cohort.mutations.reindex(columns=genes, fill_value=np.int16(0)) for cohort in members.values()]
    )
    if mutations.index.has_duplicates:
        twice = examples(mutations.index[mutations.index.duplicated()])
        raise InputError(f"The cohorts {', '.join(members)} cannot be pooled: {twice} are in more than one.")
    origin = np.repeat(list(members), [len(cohort.patients) for cohort in members.values()])
    annotations = pd.DataFrame({"cohort": origin}, mutations.index, dtype=object).sort_index()
    return Cohort(annotations.index, {"mutations": mutations.sort_index()}, annotations=annotations)
