import os
from pathlib import Path

import pytest

from mutbench import read_cohort, read_network
from mutbench.data.simulation import Simulation


@pytest.fixture(scope="session")
def mirror():
    """Finds a file of the mirror by the end of its path."""
    folder = Path(os.environ.get("MUTBENCH_MIRROR", ""))
    if not os.environ.get("MUTBENCH_MIRROR") or not folder.is_dir():
        pytest.skip("needs MUTBENCH_MIRROR, a folder of real data")

    def find(ending):
        return next(iter(sorted(folder.absolute().glob(f"**/{ending}"))), None) or pytest.skip(f"needs {ending}")

    return find


@pytest.fixture(scope="session")
def simulated_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    Simulation(patients=120, genes=200, passengers=5, seed=1).write(folder)
    return folder


@pytest.fixture(scope="session")
def simulated_cohort(simulated_files):
    return read_cohort(simulated_files / "mutations.maf", simulated_files / "clinical.tsv")


@pytest.fixture(scope="session")
def simulated_network(simulated_files):
    return read_network(simulated_files / "network.sif")
