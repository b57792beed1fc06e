"""Over-representation of gene sets in gene lists: a local hypergeometric test, in place of DAVID."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import false_discovery_control

from mutbench.data.gene_sets import GeneSets
from mutbench.errors import NotEnoughData
from mutbench.numerics.fisher import fisher_greater

LISTS_AT_ONCE = 128


def enrichment(
    lists: pd.DataFrame, gene_sets: GeneSets, min_size: int = 5, max_size: int = 2000, max_p: float = 1.0
) -> pd.DataFrame:
    """Test every set in every list, with Benjamini-Hochberg over the sets of each list.

    Parameters
    ----------
    lists
        Lists by genes, true where a list holds a gene. Give a column to every gene that could have been
        listed: the background is those of them that are in some set.
    min_size, max_size
        Only sets with this many background genes are tested.
    max_p
        Tests with a larger p-value are left out of the result, after they have counted in the adjustment.

    Returns
    -------
    `list id name overlap list_size set_size background fold_enrichment p q`, in the order of the lists and
    then by p. Sizes count background genes only.
    """
    known = gene_sets.genes.isin(lists.columns) & (gene_sets.membership.sum(axis=0) > 0)
    membership = gene_sets.membership[:, np.flatnonzero(known)].astype(np.int32)
    background, sizes = membership.shape[1], membership.sum(axis=1)
    tested = np.flatnonzero((sizes >= max(min_size, 1)) & (sizes <= max_size))
    if not len(tested):
        raise NotEnoughData(
            f"No gene set has {min_size} to {max_size} of the {lists.shape[1]} genes that could be listed. "
            "Check that both use the same gene names."
        )
    membership, sizes = membership[tested], sizes[tested]
    listed = sparse.csr_array(lists[gene_sets.genes[known]].to_numpy(dtype=bool))
    tables = []
    for start in range(0, max(len(lists), 1), LISTS_AT_ONCE):
        block = listed[start : start + LISTS_AT_ONCE]
        overlaps, lengths = (membership @ block.T.toarray()).T, block.sum(axis=1)
        p = fisher_greater(overlaps, lengths[:, None], sizes, background)
        q = false_discovery_control(p, axis=1).reshape(p.shape)
        rows, sets = np.nonzero(p <= max_p)
        order = np.lexsort((p[rows, sets], rows))
        rows, sets = rows[order], sets[order]
        expected = np.maximum(lengths[rows], 1) * sizes[sets] / background
        columns = {
            "list": lists.index[start + rows],
            "id": gene_sets.ids[tested[sets]],
            "name": gene_sets.names[tested[sets]],
            "overlap": overlaps[rows, sets],
            "list_size": lengths[rows],
            "set_size": sizes[sets],
            "background": background,
            "fold_enrichment": overlaps[rows, sets] / expected,
            "p": p[rows, sets],
            "q": q[rows, sets],
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)
