"""Files as other programs read them, with no gene renamed, so that their outputs and ours have the same inputs."""

import pandas as pd

from mutbench.data.network import Network


def mutations_in(path):
    pairs = pd.read_table(path, header=None, dtype=str, keep_default_na=False)
    return pd.crosstab(pairs[0], pairs[1]).clip(upper=1).astype("int16")


def network_in(path):
    edges = pd.read_table(path, header=None, dtype=str, keep_default_na=False)
    return Network.from_edges(edges[0], edges[1])
