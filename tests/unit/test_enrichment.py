import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control, hypergeom

from mutbench.data.gene_sets import GeneSets
from mutbench.errors import NotEnoughData
from mutbench.numerics.fisher import fisher_greater
from mutbench.statistics.enrichment import enrichment

GENES = [f"G{gene}" for gene in range(80)]
MEMBERS = {f"S{size}": set(np.random.default_rng(size).choice(GENES[:70], size)) for size in range(0, 40, 3)}


@pytest.fixture
def lists():
    """More lists than go in one block, the first empty. Five genes of the sets cannot be listed."""
    listed = np.random.default_rng(0).random((140, 75)) < np.linspace(0, 1, 140)[:, None]
    return pd.DataFrame(listed, columns=GENES[5:]).rename(index="L{}".format)


def test_fisher_equals_scipy_on_every_small_table_and_on_large_ones():
    small = np.indices((11, 9, 9, 9)).reshape(4, -1)
    small = small[:, (small[1:3] <= small[3]).all(axis=0) & (small[3] > 0)]
    rng = np.random.default_rng(0)
    drawn, marked = rng.integers(1, 3000, (2, 200))
    large = [
        rng.poisson(drawn * marked / 20000 * rng.uniform(0.5, 2, 200)),
        drawn,
        marked,
        np.full(200, 20000),
    ]
    hits, drawn, marked, total = np.hstack([small, large])
    expected = hypergeom.sf(hits - 1, total, marked, drawn)
    np.testing.assert_allclose(fisher_greater(hits, drawn, marked, total), expected, rtol=1e-9)


def test_enrichment_equals_a_loop_over_sets(lists):
    table = enrichment(lists, GeneSets.from_members(MEMBERS), min_size=4, max_size=22).set_index(["list", "id"])
    background = set(lists.columns) & set().union(*MEMBERS.values())
    sets = {id_: genes & background for id_, genes in MEMBERS.items() if 4 <= len(genes & background) <= 22}
    assert len(table) == len(lists) * len(sets) and len(sets) < len(MEMBERS) - 2
    for name in ("L0", "L20", "L70", "L130", "L139"):
        listed = set(lists.columns[lists.loc[name]]) & background
        p = [hypergeom.sf(len(s & listed) - 1, len(background), len(s), len(listed)) for s in sets.values()]
        assert table.loc[name, "p"].is_monotonic_increasing
        found = table.loc[name].loc[list(sets)]
        np.testing.assert_allclose(found[["p", "q"]].T, [p, false_discovery_control(p)], rtol=1e-9)


def test_leaving_out_large_p_values_does_not_change_q(lists):
    gene_sets = GeneSets.from_members(MEMBERS, {"S9": "nine"})
    full, short = enrichment(lists, gene_sets), enrichment(lists, gene_sets, max_p=0.05)
    assert len(short) and set(full["name"][full["id"] == "S9"]) == {"nine"}
    pd.testing.assert_frame_equal(short, full[full["p"] <= 0.05].reset_index(drop=True))


def test_no_lists_and_a_single_set(lists):
    assert enrichment(lists[:0], GeneSets.from_members(MEMBERS)).empty
    single = enrichment(lists, GeneSets.from_members({"S": GENES[:30]}))
    assert len(single) == len(lists) and (single["q"] == 1).all()


def test_foreign_gene_names_are_refused(lists):
    with pytest.raises(NotEnoughData, match="same gene names"):
        enrichment(lists.rename(columns=str.lower), GeneSets.from_members(MEMBERS))
