import numpy as np
import pandas as pd
from pandas.testing import assert_frame_equal

from mutbench.data.cohort import pooled
from mutbench.io.stored import load_cohort, load_network, save_clinical, save_layer, save_network
from mutbench.io.tidy import read_table, write_table

AWKWARD = ["007", "1e5", "NA", "=1+1", "'=quoted", "-2", "-2+3", "@x", "a\tb", 'say "x"', "<b>", "$x$", "é"]


def test_names_come_back_whole_and_none_is_a_formula(tmp_path):
    table = pd.DataFrame({"patient": AWKWARD, "risk": np.linspace(-1, 2, len(AWKWARD))})
    write_table(table, tmp_path / "table.tsv")
    assert_frame_equal(read_table(tmp_path / "table.tsv"), table)
    cells = pd.read_table(tmp_path / "table.tsv", dtype=str, keep_default_na=False)["patient"]
    assert [cell for cell in cells if cell[0] in "=+-@"] == ["-2"]


def test_a_cohort_and_a_network_come_back_whole(tmp_path, simulated_cohort, simulated_network):
    save_layer(simulated_cohort, "mutations", tmp_path / "mutations.npz")
    save_clinical(simulated_cohort, tmp_path / "clinical.npz")
    loaded = load_cohort({"mutations": tmp_path / "mutations.npz"}, tmp_path / "clinical.npz", variants=True)
    for part in ("mutations", "outcome", "covariates", "annotations", "variants"):
        assert_frame_equal(
            getattr(loaded, part),
            getattr(simulated_cohort, part),
            check_dtype=False,
            check_index_type=False,
            check_column_type=False,
        )
    save_network(simulated_network, [], tmp_path / "network.npz")
    network = load_network(tmp_path / "network.npz")
    assert network.genes.equals(simulated_network.genes)
    assert (network.adjacency != simulated_network.adjacency).nnz == 0


def test_a_pooled_cohort_keeps_its_most_mutated_genes_and_has_no_outcome(simulated_cohort):
    halves = {
        "late": simulated_cohort.select(simulated_cohort.patients[60:]),
        "early": simulated_cohort.select(simulated_cohort.patients[:60]),
    }
    pool, real = pooled(halves, top_genes=3), simulated_cohort.mutations
    assert sorted(pool.mutations.sum()) == sorted(real.sum().nlargest(3))
    assert_frame_equal(pool.mutations, real[pool.mutations.columns], check_index_type=False)
    assert pool.annotations["cohort"].tolist() == ["early"] * 60 + ["late"] * 60
    assert pool.outcome.empty
