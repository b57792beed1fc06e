"""Against the outputs of the NetNorM authors' code, in the folder `reference` beside the mirror."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from mutbench import NS, NSQN, NetNorM
from tests.real.as_written import mutations_in, network_in


@pytest.fixture(scope="module")
def luad(mirror):
    return mutations_in(mirror("LUAD_sm_data.txt")), network_in(mirror("HumanNet90_Symbol.txt"))


def reference(name):
    path = Path(os.environ["MUTBENCH_MIRROR"]).parent / "reference" / name
    return pd.read_table(path, keep_default_na=False) if path.exists() else pytest.skip(f"needs {path}")


def test_netnorm_is_identical(luad):
    X, network = luad
    patients, genes = NetNorM(network, k=100).fit_transform(X).nonzero()
    expected = reference("netnorm_luad_k100.tsv.gz").itertuples(index=False, name=None)
    assert set(zip(X.index[patients], network.genes[genes], strict=True)) == set(expected)


def test_nsqn_is_within_the_tolerance(luad):
    X, network = luad
    expected = reference("nsqn_luad_alpha05.tsv.gz")
    entries = X.index.get_indexer(expected["patient"]), network.genes.get_indexer(expected["gene"])
    assert np.abs(NS(network).fit_transform(X)[entries] - expected["ns"]).max() < 1e-5
    assert np.mean(np.abs(NSQN(network).fit_transform(X)[entries] - expected["nsqn"]) < 1e-3) >= 0.995
