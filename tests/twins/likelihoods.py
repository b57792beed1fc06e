"""Cox's likelihood and the log-rank test under delayed entry, a death at a time."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp


def at_risk(y, time):
    return (time <= y["time"]) & (y["entry"] < time if "entry" in y.dtype.names else True)


def cox(y, scores):
    return sum(scores[dead] - logsumexp(scores[at_risk(y, y["time"][dead])]) for dead in np.flatnonzero(y["event"]))


def fit_cox(X, y, penalty=0):
    """The coefficients, and the penalised log-likelihood."""
    fit = minimize(lambda w: penalty * w @ w / 2 - cox(y, X @ w), np.zeros(X.shape[1]))
    return fit.x, -fit.fun


def cox_gradient(X, y, coefficients):
    weights = np.exp(X @ coefficients)
    means = [np.average(X, 0, weights * at_risk(y, time)) for time in y["time"][y["event"]]]
    return (X[y["event"]] - means).sum(axis=0)


def logrank(y, groups):
    members = groups == np.unique(groups)[1:, None]
    excess, covariance = 0, 0
    for time in np.unique(y["time"][y["event"]]):
        present, dying = at_risk(y, time), y["event"] & (y["time"] == time)
        shares, patients, deaths = members[:, present].mean(axis=1), present.sum(), dying.sum()
        excess += members[:, dying].sum(axis=1) - deaths * shares
        covariance += deaths * (patients - deaths) / max(patients - 1, 1) * (np.diag(shares) - np.outer(shares, shares))
    return excess @ np.linalg.solve(covariance, excess)
