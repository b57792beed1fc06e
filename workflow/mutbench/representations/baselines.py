"""The two baselines that use no prior knowledge: the binary mutation matrix, and the number of mutated genes."""

import numpy as np

from mutbench.data.network import Network
from mutbench.numerics.arrays import Array, Matrix
from mutbench.representations.base import Representation
from mutbench.representations.shared.calls import Calls, Data


class Raw(Representation[Calls]):
    """The binary mutation matrix itself.

    Parameters
    ----------
    network : Network, optional
        If given, only its genes are kept. Otherwise the columns are the genes seen in `fit`.

    Attributes
    ----------
    genes_ : Index of shape (n_genes,)
        The columns of the result.
    """

    def __init__(self, network: Network | None = None):
        self.network = network

    def profile(self, X: Data) -> Calls:
        return Calls.of(X, self.network.genes if self.network else None)

    def learn(self, training: Calls) -> None:
        self.genes_ = training.genes
        self.features_ = training.genes.to_numpy()

    def apply(self, profiles: Calls) -> Matrix:
        return profiles.on(self.genes_).matrix


FAR_ABOVE = 10
CURVE_SCALE = 0.25
CURVE_CENTRES = np.linspace(-0.5, 1.5, 13)
CURVE_NAMES = [f"burden_near_{centre:.2f}" for centre in CURVE_CENTRES]


def count_curve(quantiles: Array) -> Array:
    """Return smooth bumps along a column of quantiles. Their products are a Gaussian kernel of scale `CURVE_SCALE`."""
    return np.exp(-np.square((quantiles - CURVE_CENTRES) / CURVE_SCALE)).astype(np.float32)


class Burden(Representation[Array]):
    """Each patient's number of mutated genes, as a quantile among the patients in `fit`.

    The one column runs from 0 to 1, and is higher with more mutations. On the count itself, a few hypermutated tumours
    would decide whether more mutations mean more risk, and make this rival easy to beat. Clustering uses the count.

    Attributes
    ----------
    counts_, quantiles_ : ndarray of shape (n_distinct_counts + 2,)
        The points between which a count's quantile is interpolated.
    """

    def profile(self, X: Data) -> Array:
        return Calls.of(X).counts

    def learn(self, training: Array) -> None:
        counts, patients = np.unique(training, return_counts=True)
        # Anchors beyond both ends keep unseen counts in order too.
        self.counts_ = np.r_[-1, counts, FAR_ABOVE * (counts[-1] + 1)]
        self.quantiles_ = np.r_[0, (patients.cumsum() - patients / 2) / len(training), 1]
        self.features_ = np.array(["burden"])

    def apply(self, profiles: Array) -> Array:
        return np.interp(profiles, self.counts_, self.quantiles_)[:, None].astype(np.float32)

    def to_cluster(self, X: Data) -> Array:
        return self.profile(X)[:, None].astype(np.float32)

    to_assign = to_cluster
