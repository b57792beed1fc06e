"""Which genes drive each model's risk."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pandas as pd

from mutbench.names import DEFAULT
from mutbench.numerics.arrays import Array
from mutbench.overview.verdicts.contenders import CLINICAL, COUNT, ENTRY, Planned
from mutbench.results.collecting import stacked
from mutbench.results.inputs import AnalysisInputs
from mutbench.statistics.cox import count_spline

COLUMNS = ["cohort", *ENTRY, "label", "rank", "gene", "direction", "effect", "carriers", "steadiness", "explained"]
MOST_GENES, FEWEST_CARRIERS, LISTED = 300, 3, 15
PENALTY = 1.0
"""As if each gene had one more carrier whose risk it does not move. It keeps genes that always go together finite."""


def risk_gene_table(inputs: AnalysisInputs) -> dict[str, pd.DataFrame]:
    """Trace the risks of every plain representation of mutations."""
    plan = Planned.of(inputs)

    @lru_cache(1)
    def mutations_of(name: str) -> pd.DataFrame | None:
        return inputs.cohort(name).layers.get("mutations")

    def pieces() -> Iterator[pd.DataFrame]:
        for (predictions,) in inputs.results_by_job(["predictions"], "survival"):
            rows = predictions[
                (predictions["variant"] == DEFAULT) & ~predictions["representation"].isin([COUNT, CLINICAL])
            ]
            if len(rows) and (mutations := mutations_of(rows["cohort"].iloc[0])) is not None:
                entry = rows.iloc[0][["cohort", *ENTRY]].to_dict()
                risks = rows.pivot(index="patient", columns=["repeat", "fold"], values="risk")
                yield trace_to_genes(mutations.loc[risks.index], risks).assign(**entry, label=plan.label(entry))

    return {"risk_genes": stacked(pieces(), COLUMNS)}


def trace_to_genes(mutations: pd.DataFrame, risks: pd.DataFrame) -> pd.DataFrame:
    """Return the genes that move a model's risk the most, from its `risks` for each patient under each fold's fit.

    Each fold's risks are regressed on the recurrent genes and a spline of the count. That needs nothing of the model,
    so it serves smoothed profiles, ontology terms and a user's own features alike. A gene's `effect` is in standard
    deviations of the risk, and `steadiness` is the share of folds that agree on its direction. `explained` is the
    share of the risks' variance that these genes and the count account for.
    """
    carriers = mutations.sum()
    carriers = carriers[carriers.between(FEWEST_CARRIERS, len(mutations) - FEWEST_CARRIERS)]
    carriers = carriers.sort_values(ascending=False, kind="stable").head(min(MOST_GENES, len(mutations) // 3))
    varying = risks.loc[:, risks.std() > 1e-9 * risks.abs().max()]
    if carriers.empty or varying.empty:
        return pd.DataFrame()
    scaled = ((varying - varying.mean()) / varying.std(ddof=0)).to_numpy()
    spline = count_spline(mutations.sum(axis=1).to_numpy(float))
    genes, left = (_beyond(spline, each) for each in (mutations[carriers.index].to_numpy(float), scaled))
    effects = np.linalg.solve(genes.T @ genes + PENALTY * np.eye(len(carriers)), genes.T @ left)
    mean = effects.sum(axis=1) / risks.shape[1]
    table = pd.DataFrame(
        {
            "gene": carriers.index,
            "direction": np.where(mean > 0, "higher", "lower"),
            "effect": mean,
            "carriers": carriers.to_numpy(),
            "steadiness": (np.sign(effects) == np.sign(mean)[:, None]).sum(axis=1) / risks.shape[1],
            "explained": 1 - np.mean(np.square(left - genes @ effects)),
        }
    )
    # A gene matters by how much of the cohort's spread it makes: its effect, and how evenly it divides the patients.
    weight = np.abs(mean) * np.sqrt(carriers * (len(mutations) - carriers)).to_numpy()
    top = table.iloc[np.argsort(-weight.round(9), kind="stable")[:LISTED]]
    return top.assign(rank=range(1, len(top) + 1))


def _beyond(known: Array, columns: Array) -> Array:
    """What is left of some columns once a constant and the `known` ones are taken out."""
    basis = np.column_stack([np.ones(len(known)), known])
    return columns - basis @ np.linalg.lstsq(basis, columns, rcond=None)[0]
