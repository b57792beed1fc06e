"""The genes that name a subtype, and those that drive a risk."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

from mutbench.data.gene_sets import GeneSets
from mutbench.overview.risk_genes import trace_to_genes
from mutbench.overview.subtype_genes import COUNT, describe_subtypes

RANDOM = np.random.default_rng(0)
MUTATIONS = pd.DataFrame((RANDOM.random((300, 40)) < 0.15).astype(np.int16), columns=[f"G{n}" for n in range(40)])


def named(mutations, labels, **further):
    table = describe_subtypes(mutations, pd.Series(labels).astype(str), **further)
    return table, table.groupby("subtype")["name"].first().tolist(), table["follows"].iloc[0]


def test_shares_are_a_cross_tabulation_and_names_take_the_largest_differences():
    labels = np.arange(300) % 3
    planted = MUTATIONS.assign(
        TP53=(labels == 0) & (np.arange(300) > 20), RB1=(labels == 0) & (np.arange(300) > 150), NPM1=labels == 1
    ).astype(np.int16)
    table, names, follows = named(planted, labels, pathways=GeneSets.from_members({"cycle": ["RB1", "G1"]}))
    assert (names, follows) == (["TP53, RB1", "NPM1", "no NPM1 or TP53"], None)
    for row in table.itertuples():
        mutated = planted[["RB1", "G1"]].any(axis=1) if row.kind == "pathway" else planted[row.gene] == 1
        counts = pd.crosstab(labels == int(row.subtype), mutated)
        assert (row.share_elsewhere, row.share) == pytest.approx(counts[True] / counts.sum(axis=1))
        side = "greater" if row.share >= row.share_elsewhere else "less"
        assert row.p == pytest.approx(fisher_exact(counts, side).pvalue)


def test_it_says_when_subtypes_are_one_gene_the_count_or_nothing():
    assert named(MUTATIONS, MUTATIONS["G7"])[1:] == (["no G7", "G7"], "G7")
    counts = MUTATIONS.sum(axis=1)
    assert named(MUTATIONS, counts > 5)[1:] == (
        [f"{counts.min()} to 5 mutations", f"6 to {counts.max()} mutations"],
        COUNT,
    )
    assert named(MUTATIONS, np.arange(300) % 2)[1:] == (["no defining gene"] * 2, None)


def test_a_risk_is_traced_to_its_genes_beyond_the_count():
    count = np.log1p(MUTATIONS.sum(axis=1))
    flips = [1, 1, 1, -1]
    risks = pd.DataFrame(
        {n: MUTATIONS.eval("2 * G3 - G9") + flip * MUTATIONS["G5"] + count for n, flip in enumerate(flips)}
    )
    table = trace_to_genes(MUTATIONS, risks).set_index("gene")
    assert table["direction"].head(3).to_dict() == {"G3": "higher", "G9": "lower", "G5": "higher"}
    assert table["steadiness"].head(3).tolist() == [1, 1, 0.75]
    assert table["effect"]["G3"] == pytest.approx((2 / risks.std()).mean(), rel=0.05)
    # At the same count, one of these genes stands in the place of another, and so has the mean effect taken off.
    assert table["effect"].iloc[3:].abs().max() < 0.05 * table["effect"]["G3"] and table["explained"].min() > 0.99
    assert table["carriers"]["G3"] == MUTATIONS["G3"].sum()
    assert trace_to_genes(MUTATIONS, risks * 0).empty
