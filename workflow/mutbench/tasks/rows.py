"""The rows that survival and clustering jobs write, after the columns of `names.IDENTITY`.

A field is a column. In the tables with a row for each patient or feature, an array gives many rows at once.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from mutbench.numerics.arrays import Array

LISTED_VARIANT = "listed_variant"
"""A further column of every row: the variant that the study lists, where `variant` can also give a parameter."""


class FoldScore(NamedTuple):
    """One test fold. `parameters` is JSON, and `selected` counts the features of a linear model."""

    model: str
    repeat: int
    fold: int
    c_index: float
    inner_c_index: float
    train_patients: int
    test_patients: int
    parameters: str
    selected: float
    on_edge: bool
    edges_unchanged: float


class Predictions(NamedTuple):
    """Every patient's risk under one fold's model; a higher risk means an earlier event, or a yes."""

    model: str
    repeat: int
    fold: int
    patient: Array
    held_out: Array
    risk: Array


class Coefficients(NamedTuple):
    """The selected features of one fold's linear model; a positive coefficient means a higher risk."""

    model: str
    repeat: int
    fold: int
    feature: Array
    coefficient: Array


class ClusteringScore(NamedTuple):
    """One consensus. `parameters` is JSON. The last three are only for a method that is judged by silhouette."""

    clusterer: str
    clusters: int
    pac: float
    largest_share: float
    degenerate: bool
    patients: int
    unassigned: int
    seed_ari: float
    subsamples: int
    edges_unchanged: float
    parameters: str
    clarity: float
    alignment: float | None = None
    silhouette: float | None = None
    cdf_area: float | None = None


class Subtypes(NamedTuple):
    """Every patient's subtype, as text: a number from 1, or `unassigned`."""

    clusterer: str
    clusters: int
    patient: Array
    subtype: Array


class ConsensusPicture(NamedTuple):
    """How often each pair of a few evenly spaced patients clustered together."""

    clusterer: str
    clusters: int
    row: Array
    column: Array
    consensus: Array


class Skipped(NamedTuple):
    """Why some or all of a job's results are missing: too little data, or a method that `failed`."""

    reason: str
    failed: bool = False


class Cost(NamedTuple):
    """What one draw took."""

    cpu_seconds: float
    peak_memory_mb: float
    model: str


Row: TypeAlias = FoldScore | Predictions | Coefficients | ClusteringScore | Subtypes | ConsensusPicture | Skipped | Cost
Rows: TypeAlias = Iterator[tuple[str, Row]]
"""Each row with its `variant`."""
TABLES: dict[type[Row], str] = {
    FoldScore: "survival",
    Predictions: "predictions",
    Coefficients: "coefficients",
    ClusteringScore: "clustering",
    Subtypes: "subtypes",
    ConsensusPicture: "consensus",
    Skipped: "skipped",
    Cost: "costs",
}
