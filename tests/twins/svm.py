"""The survival SVM as its authors ran it: a row for each comparable pair, and LinearSVC."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC


def comparable_pairs(y):
    event, time = y["event"], y["time"]
    outlived = (time > time[:, None]) | ((time == time[:, None]) & ~event)
    entered = y["entry"] < time[:, None] if "entry" in y.dtype.names else True
    return np.nonzero(event[:, None] & outlived & entered)


def pair_rows(X, y):
    """Every second pair is turned round, because a classifier needs two classes."""
    dead, survivor = comparable_pairs(y)
    signs = np.resize([1, -1], len(dead))
    first, second = np.where(signs > 0, [dead, survivor], [survivor, dead])
    X = X.astype(float)
    rows = X[second]
    if sparse.issparse(X):
        return rows - X[first], signs
    for row, patient in zip(rows, first, strict=True):
        row -= X[patient]
    return rows, signs


def linear_svc(rows, signs, C, **settings):
    model = LinearSVC(penalty="l1", dual=False, fit_intercept=False, C=C, random_state=0, **settings)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return model.fit(rows, signs).coef_.ravel()


def objective(X, y, weights, C):
    dead, survivor = comparable_pairs(y)
    scores = X @ weights
    return np.abs(weights).sum() + C * np.sum(np.maximum(0, 1 - scores[survivor] + scores[dead]) ** 2)
