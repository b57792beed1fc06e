"""Consensus NMF as a plain loop over scikit-learn's `NMF`."""

import warnings

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from mutbench.clustering.consensus import NO_VOTE, Clusterer
from mutbench.clustering.nmf.matrix import Columns, checked
from mutbench.clustering.nmf.solver import FLOOR, nndsvda


class LoopedNMF(Clusterer):
    """Each fit has scikit-learn's own start."""

    assignments = ("nmf",)

    def __init__(self, X):
        self.X = X
        self.shape = X.shape

    def vote(self, subsamples, clusters):
        votes = {("nmf", k): np.empty_like(subsamples.rows) for k in clusters}
        for number, (rows, columns) in enumerate(zip(subsamples.rows, subsamples.columns, strict=True)):
            part = self.X[rows].take(columns, 1) if isinstance(self.X, np.ndarray) else self.X[rows][:, columns]
            for k in clusters:
                with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                    W = self.loadings(part, k, subsamples.seeds[number])
                placed = W.any(axis=1) & (part.sum(axis=1) > 0)
                votes["nmf", k][number] = np.where(placed, W.argmax(axis=1), NO_VOTE)
        return votes

    def loadings(self, part, k, seed):
        return NMF(k, init="nndsvda", random_state=seed).fit_transform(part)


class LoopedFromOurStart(LoopedNMF):
    """Each fit has the library's start, computed from the exact entries of that subsample alone."""

    def loadings(self, part, k, seed):
        W, H = our_start(part, k)
        return NMF(k, init="custom").fit_transform(part, W=W, H=H)


def our_start(X, k):
    columns = Columns.exact(checked(X))
    drawn, copies = np.ones((1, X.shape[0]), np.float32), columns.copies(np.arange(X.shape[1])[None])
    W, P, mean = (part[0] for part in nndsvda(columns.packed, drawn, copies, [k])[k])
    H = (X.T @ P).T
    return W.astype(X.dtype), np.ascontiguousarray(np.where(H > FLOOR, H, mean), X.dtype)


def share_kept(votes, expected):
    """The mean share of equal labels, once each subsample's components are matched one to one."""
    size = max(votes.max(), expected.max()) + 2
    kept = 0
    for ours, theirs in zip(votes, expected, strict=True):
        table = np.zeros((size, size))
        np.add.at(table, (ours, theirs), 1)
        kept += table[linear_sum_assignment(table[:-1, :-1], maximize=True)].sum() + table[NO_VOTE, NO_VOTE]
    return kept / votes.size


def one_iteration(X, W, H):
    """Coordinate descent on W and then on H. Also gives the summed size of the projected gradient."""
    W, Ht, violation = W.astype(float), H.T.astype(float), 0
    for updated, fixed, data in (W, Ht, X), (Ht, W, X.T):
        for t in range(len(H)):
            gradient = (updated @ fixed.T - data) @ fixed[:, t]
            violation += np.abs(np.where(updated[:, t] > 0, gradient, np.minimum(gradient, 0))).sum()
            updated[:, t] = np.maximum(updated[:, t] - gradient / (fixed[:, t] @ fixed[:, t]), 0)
    return W, Ht.T, violation
