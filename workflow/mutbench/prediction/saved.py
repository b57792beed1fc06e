"""A cohort's saved models: one .npz of arrays and JSON, without pickles.

A representation is saved as its parameters, its priors and the training mutations, from which it is learned
again in seconds. That keeps one format for all methods, and the mutations also give the similar patients.
"""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec
import pandas as pd

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.data.ontology import Ontology
from mutbench.errors import InputError
from mutbench.io import stored
from mutbench.names import OVERALL_SURVIVAL, Settings, higher_risk_means

FORMAT = 2
METHODS_OF_FORMAT_1 = {"mutbench": "mutbench_v1"}
"""The names that have since passed to a later version of a method, with the names that their code has now."""
PLAIN_FIELDS = ("cohort", "simulated", "with_outcome", "reading", "endpoint", "yes_or_no")
"""Format 1 can lack the last two, which then have their defaults."""


@dataclass(frozen=True)
class RiskModel:
    """A linear survival model, refitted on all the patients with an outcome.

    Risk is `features[:, columns] @ coefficients`, and higher means earlier events, or yes. `parameters` are the
    representation's, `risks` are the training patients', and `c_index` is the cross-validated concordance.
    """

    model: str
    parameters: Settings
    columns: Sequence[int]
    coefficients: Sequence[float]
    risks: Sequence[float]
    c_index: float


@dataclass(frozen=True)
class Subtypes:
    """A reported clustering: the representation's `parameters`, and a label for every training patient."""

    parameters: Settings
    labels: Sequence[str]


@dataclass(frozen=True)
class Entry:
    """What is saved of one representation on one network.

    `method` is the registry's name for the code that made it, and `gene_sets` has the genes of any sets that it takes.
    """

    representation: str
    variant: str
    network: str
    models: Sequence[RiskModel]
    subtypes: Subtypes | None
    method: str
    gene_sets: Mapping[str, Sequence[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class SavedModels:
    """A cohort's models, with all that is needed to apply them to new patients.

    Attributes
    ----------
    mutations : DataFrame of shape (n_patients, n_genes)
        The training patients, 0/1.
    with_outcome
        Those of them that the survival models were fitted on.
    reading
        The cohort's `settings` for reading mutations, its `renamed` genes and its `panel`.
    endpoint, yes_or_no
        As in the `Cohort` that they were fitted on.
    variants
        As in that cohort too, if a saved method uses them.
    """

    cohort: str
    simulated: bool
    mutations: pd.DataFrame
    with_outcome: Sequence[str]
    entries: Sequence[Entry]
    networks: Mapping[str, Network]
    ontology: Ontology | None
    reading: Settings
    endpoint: str = OVERALL_SURVIVAL
    yes_or_no: bool = False
    variants: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def training(self) -> Cohort:
        """The training patients, without their outcomes."""
        return Cohort(self.mutations.index, {"mutations": self.mutations}, variants=self.variants)

    @property
    def higher_risk_means(self) -> str:
        """What a higher score predicts, such as "an earlier PFS event"."""
        return higher_risk_means(self.endpoint, self.yes_or_no)


def save_models(saved: SavedModels, path: Path | str) -> None:
    """Write a cohort's models in the current `FORMAT`."""
    about = {
        "format": FORMAT,
        **{name: getattr(saved, name) for name in PLAIN_FIELDS},
        "patients": list(saved.mutations.index),
        "genes": list(saved.mutations.columns),
        "variants": saved.variants.to_dict("list"),
        "entries": [asdict(entry) for entry in saved.entries],
        "networks": {name: list(network.genes) for name, network in saved.networks.items()},
    }
    parts = {"about": about, "mutated": stored.ones(saved.mutations.to_numpy())}
    for number, network in enumerate(saved.networks.values()):
        parts[f"network_{number}"] = stored.network_edges(network)
    if saved.ontology:
        about["ontology"], matrices = stored.ontology_parts(saved.ontology)
        parts |= matrices
    stored.save_parts(path, parts, compress=True)


def load_models(path: Path | str) -> SavedModels:
    """Read the models that a study saved for a cohort.

    Parameters
    ----------
    path : path
        A file in `results/STUDY/models/`. It holds no code, and none is run.

    Returns
    -------
    SavedModels
        What `score_patients` takes.

    Raises
    ------
    InputError
        If the file is damaged, is not one of saved models, or has the format of a later release.
    """
    try:
        about = stored.load_part(path, "about")
        about = _from_format_1(about) if about["format"] == 1 else about
        if about["format"] == FORMAT:
            return _models_in(path, about)
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{path} is not a file of saved models, or is damaged. See results/STUDY/models/.") from None
    raise InputError(f"{path} has format {about['format']}, which needs a later release of mutbench.")


def _from_format_1(about: Settings) -> Settings:
    entries = [
        {**entry, "method": METHODS_OF_FORMAT_1.get(entry["representation"], entry["representation"])}
        for entry in about["entries"]
    ]
    return {**about, "format": 2, "entries": entries, "variants": {}}


def _models_in(path: Path | str, about: Settings) -> SavedModels:
    networks = {
        name: stored.network_from(stored.load_part(path, f"network_{number}"), genes)
        for number, (name, genes) in enumerate(about["networks"].items())
    }
    return SavedModels(
        **{name: about[name] for name in PLAIN_FIELDS if name in about},
        variants=pd.DataFrame(about["variants"]),
        mutations=stored.mutations_from(stored.load_part(path, "mutated"), about["patients"], about["genes"]),
        entries=msgspec.convert(about["entries"], list[Entry]),
        networks=networks,
        ontology=stored.ontology_from(path, **about["ontology"]) if "ontology" in about else None,
    )
