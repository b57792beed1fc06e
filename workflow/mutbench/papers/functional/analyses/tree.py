"""Where one gene's carriers lie on the tree of the patients' expression."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, leaves_list, linkage

from mutbench.numerics.arrays import Array
from mutbench.numerics.fisher import fisher_greater
from mutbench.papers.functional.analyses.cohorts import Studied
from mutbench.results.collecting import Pieces


def expression_tree(studied: Studied, gene: str, groups: int) -> Pieces:
    """Ward's tree on the distance `sqrt(2 (1 - r))`; the paper names no linkage. Groups count from the left."""
    tree = linkage(studied.method.space_.coordinates(studied.neighbourhoods.studied.expression), "ward")
    order = leaves_list(tree)
    patients = pd.DataFrame(
        {
            "patient": studied.cohort.patients[order],
            "position": np.arange(len(order)),
            "group": pd.factorize(fcluster(tree, groups, "maxclust")[order])[0] + 1,
            "mutated": studied.cohort.mutations[gene].to_numpy(bool)[order],
        }
    )
    counts = patients.groupby("group")["mutated"].agg(patients="size", mutated="sum").reset_index()
    p = fisher_greater(counts["mutated"], counts["patients"], counts["mutated"].sum(), len(patients))
    yield "tree", branches(tree)
    yield "tree_patients", patients
    yield "tree_groups", counts.assign(gene=gene, p=p)


def branches(tree: Array) -> pd.DataFrame:
    """Each merge with the places of its children. SciPy's `dendrogram` recurses, and so fails on deep trees."""
    children, leaves = tree[:, :2].astype(int), len(tree) + 1
    places, heights = np.r_[np.argsort(leaves_list(tree)), np.zeros(len(tree))], np.r_[np.zeros(leaves), tree[:, 2]]
    for merge, pair in enumerate(children):
        places[leaves + merge] = places[pair].mean()
    values = np.column_stack([places[children], heights[children], tree[:, 2]])
    return pd.DataFrame(values.round(4), columns=["left", "right", "left_height", "right_height", "height"])
