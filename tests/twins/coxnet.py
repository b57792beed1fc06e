"""scikit-survival's elastic net on every column at once."""

import numpy as np
from sksurv.linear_model import CoxnetSurvivalAnalysis

from mutbench.survival.cox.elastic_net import L1_RATIO


def full_path(scaled, y, alphas, unpenalised=0, **options):
    """Penalties by columns. `scaled` is dense, with its penalised columns already divided by the path's scale."""
    factors = np.r_[np.ones(scaled.shape[1] - unpenalised), np.zeros(unpenalised)]
    model = CoxnetSurvivalAnalysis(alphas=alphas * factors.mean(), l1_ratio=L1_RATIO, penalty_factor=factors, **options)
    return model.fit(scaled, y).coef_.T


def on_every_column(path, width):
    coefficients = np.zeros((len(path.alphas), width))
    coefficients[:, path.columns] = path.coefficients
    return coefficients
