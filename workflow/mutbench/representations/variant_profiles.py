"""The project's own representation: weak views of a tumour's calls, each weighted by how much to expect of it."""

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.numerics.arrays import Array, Matrix, side_by_side
from mutbench.numerics.variances import variances
from mutbench.representations.base import Representation
from mutbench.representations.baselines import CURVE_NAMES, Burden, count_curve
from mutbench.representations.shared.alterations import Alterations, quantiles_among
from mutbench.representations.shared.calls import Calls, Data
from mutbench.representations.weighted import recurrent_genes, shrinkage

VARIANCES = {
    "burden": 0.005,
    "burden_curve": 0.005,
    "genes": 0.1,
    "load": 0.01,
    "neighbourhoods": 0.01,
    "purity": 0.025,
    "fractions": 0.03,
    "second_hits": 0.015,
    "hotspots": 0.03,
    "kinds": 0.01,
}
"""How much variance in the log hazard each block of columns is expected to explain."""
OPTIONAL_PARTS = (*VARIANCES, "hub_weights", "shrinking", "variants")
NEIGHBOURHOODS = 50
FEWEST_AT_A_HOTSPOT, RAREST_HOTSPOT = 3, 0.005
PURITY_CENTRES, PURITY_SCALE = np.linspace(0, 1, 5), 0.3


class VariantProfiles(Representation[Alterations]):
    """The project's own representation, `mutbench`. Nothing here sees an outcome or is tuned.

    Each block of columns is scaled to a fixed variance among the patients in `fit`.

    - `burden`, `burden_curve`: the quantile of the mutation count, and smooth bumps along it.
    - `genes`: the recurrent genes, weighted by their frequency and, as `hub_weights`, by their degree.
    - `load`: the logarithm of a patient's sum of those weights, and of that sum times the allele fractions.
    - `neighbourhoods`: the mutated neighbours of the 50 weightiest genes.
    - `purity`: the quantile of the tumour's highest allele fraction, and smooth bumps along it.
    - `fractions`, `kinds`: for each mutated gene, how far its allele fraction is above that gene's mean, and
      whether it is truncated.
    - `second_hits`: the genes with two calls, or with an allele fraction above 0.55.
    - `hotspots`: the residues that are mutated in at least three patients, and in one of 200.

    The last five come from `Cohort.variants`, so they need a cohort as `X`. A block that the calls cannot fill gets
    no weight. `shrinking` scales down the columns of single genes for patients with more mutations than the median.

    Parameters
    ----------
    network : Network
        From `read_network`.
    without : str, optional
        One of those parts, to leave out, or "variants" for all that comes from `Cohort.variants`.
    """

    def __init__(self, network: Network, without: str | None = None):
        self.network = network
        self.without = without

    def profile(self, X: Data) -> Alterations:
        blind = X.mutations if isinstance(X, Cohort) else X
        return Alterations.of(blind if self.without == "variants" else X, self.network.genes)

    def learn(self, training: Alterations) -> None:
        if self.without not in (None, *OPTIONAL_PARTS):
            raise InputError(f"without must be one of {OPTIONAL_PARTS}, not {self.without!r}.")
        calls, sites, highest = training.calls, training.sites, training.highest_fractions
        self.burden_ = Burden()
        self.burden_.learn(calls.counts)
        self.median_ = max(np.median(calls.counts), 1)
        self.genes_, self.gene_scales_ = recurrent_genes(calls, self.network, self.without != "hub_weights")
        self.highest_fractions_ = np.sort(highest[~np.isnan(highest)])
        totals = {name: matrix.sum(axis=0) for name, matrix in self._by_gene(training).items()}
        self.mean_fractions_ = totals["fractions"] / totals["measured"].clip(1)
        self.truncated_shares_ = totals["truncating"] / totals["classified"].clip(1)
        carriers = sites.matrix.sum(axis=0)
        hot = carriers >= max(FEWEST_AT_A_HOTSPOT, RAREST_HOTSPOT * len(calls.counts))
        self.hotspots_, self.hotspot_scales_ = sites.genes[hot], np.sqrt(carriers[hot])
        self.centres_ = self.genes_[self.genes_.isin(self.network.genes)][:NEIGHBOURHOODS]
        roots, centres = np.sqrt(np.maximum(self.network.degrees, 1)), self.network.genes.get_indexer(self.centres_)
        self._to_centres = sparse.csr_array((self.network.adjacency[centres] / roots / roots[centres, None]).T)
        everyone = np.arange(len(calls.counts))
        spreads = {name: variances(block, everyone).sum() for name, block in self._blocks(training).items()}
        # A block that does not vary, but for rounding, is left out.
        self.scales_ = {
            name: np.sqrt(VARIANCES[name] / spread)
            for name, spread in spreads.items()
            if spread > 1e-9 and name != self.without
        }
        names = self._names()
        self.features_ = np.array([each for name in self.scales_ for each in names[name]], dtype=object)

    def apply(self, profiles: Alterations) -> Matrix:
        blocks, nothing = self._blocks(profiles), sparse.csr_array((len(profiles.calls.counts), 0))
        return side_by_side(nothing, *(blocks[name] * scale for name, scale in self.scales_.items())).astype(np.float32)

    def to_cluster(self, X: Data) -> Matrix:
        """The block of genes, which is non-negative, and says nothing of a sample's purity."""
        return self._blocks(self._fit(X))["genes"].astype(np.float32)

    def to_assign(self, X: Data) -> Matrix:
        return self._blocks(self.profile(X))["genes"]

    def _by_gene(self, tumours: Alterations) -> dict[str, sparse.csr_array]:
        names = "fractions", "measured", "truncating", "classified", "second_hits"
        matrices = {"mutated": tumours.calls.matrix} | {name: getattr(tumours, name) for name in names}
        return {name: Calls(matrix, tumours.calls.genes).on(self.genes_).matrix for name, matrix in matrices.items()}

    def _blocks(self, tumours: Alterations) -> dict[str, Matrix]:
        counts, own, scales = tumours.calls.counts, self._by_gene(tumours), self.gene_scales_
        shrunk = np.ones((len(counts), 1)) if self.without == "shrinking" else shrinkage(counts, self.median_)

        def weighted(matrix: sparse.sparray, by: Array = scales) -> sparse.csr_array:
            return sparse.csr_array(sparse.diags_array(shrunk[:, 0]) @ matrix @ sparse.diags_array(by))

        above_mean = own["fractions"] * (self.mean_fractions_ > 0) - own["measured"] * self.mean_fractions_
        # A gene without an allele fraction counts as having its mean.
        filled, weights = above_mean + own["mutated"] * self.mean_fractions_, (scales / scales.max(initial=1e-9)) ** 2
        burden, purity = self.burden_.apply(counts), quantiles_among(self.highest_fractions_, tumours.highest_fractions)
        bumps = np.exp(-np.square((purity[:, None] - PURITY_CENTRES) / PURITY_SCALE))
        return {
            "burden": burden,
            "burden_curve": count_curve(burden),
            "genes": weighted(own["mutated"]),
            "load": np.log1p(np.column_stack([own["mutated"] @ weights, filled @ weights])),
            "neighbourhoods": weighted(
                tumours.calls.on(self.network.genes).matrix @ self._to_centres, np.ones(len(self.centres_))
            ),
            # The straight line has a little more of the variance than the bumps.
            "purity": np.column_stack([3.3 * purity, bumps]),
            "fractions": weighted(above_mean),
            "second_hits": weighted(own["second_hits"]),
            "hotspots": weighted(tumours.sites.on(self.hotspots_).matrix, self.hotspot_scales_),
            "kinds": weighted(own["truncating"] - own["classified"] * self.truncated_shares_),
        }

    def _names(self) -> dict[str, list[str] | pd.Index]:
        genes = self.genes_.astype(str)
        return {
            "burden": ["own_burden"],
            "burden_curve": [f"own_{name}" for name in CURVE_NAMES],
            "genes": genes,
            "load": ["load", "load_by_fraction"],
            "neighbourhoods": self.centres_.astype(str) + " neighbours",
            "purity": ["purity", *(f"purity_near_{centre:.2f}" for centre in PURITY_CENTRES)],
            "fractions": genes + " allele fraction",
            "second_hits": genes + " second hit",
            "hotspots": self.hotspots_,
            "kinds": genes + " truncated",
        }
