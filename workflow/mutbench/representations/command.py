"""A user's method in any language: a command that turns a folder of plain files into features."""

import tempfile
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from mutbench.data.cohort import Cohort
from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.names import Settings
from mutbench.numerics.arrays import Array
from mutbench.representations.base import Representation, Setting
from mutbench.runtime.commands import run_command

PARTS = ("train", "test")


@dataclass(frozen=True)
class Rows:
    """Some `rows` of `everyone`'s mutations, and the `outcome` of those rows alone. It is None in clustering."""

    everyone: pd.DataFrame
    rows: Array
    outcome: pd.DataFrame | None

    def __getitem__(self, patients: Array) -> Self:
        outcome = None if self.outcome is None else self.outcome.iloc[patients]
        return replace(self, rows=self.rows[patients], outcome=outcome)

    @property
    def mutations(self) -> pd.DataFrame:
        """Those of the rows."""
        return self.everyone.iloc[self.rows]


class CommandMethod(Representation[Rows]):
    """Runs once for each set of training patients, with all the others as its test patients.

    `docs/your-method.md` describes the files. They name no patient, and go by the order of their rows.
    """

    supervised = True

    def __init__(
        self, command: str, conda: str | None, settings: Settings, network: Network | None = None, random_state: int = 0
    ):
        self.command = command
        self.conda = conda
        self.settings = settings
        self.network = network
        self.random_state = random_state

    def at(self, setting: Setting) -> Self:
        changed = copy(self)
        changed.settings = {**self.settings, **setting}
        return changed

    def profile(self, X: Cohort) -> Rows:  # type: ignore[override]
        mutations = X.mutations
        if self.network is not None:
            mutations = mutations.reindex(columns=self.network.genes, fill_value=np.int16(0))
        return Rows(mutations, np.arange(len(mutations)), X.outcome if len(X.outcome) else None)

    def learn(self, training: Rows) -> None:
        self.training_ = training
        self.table_ = self._features(training.everyone.drop(training.mutations.index))
        self.features_ = self.table_.columns.to_numpy()

    def apply(self, profiles: Rows) -> Array:
        wanted = profiles.mutations
        table = self.table_ if wanted.index.isin(self.table_.index).all() else self._features(wanted)
        return table.loc[wanted.index].to_numpy(np.float32)

    def _features(self, test: pd.DataFrame) -> pd.DataFrame:
        matrices = self.training_.mutations, test
        with tempfile.TemporaryDirectory(prefix="mutbench-") as name:
            folder = Path(name)
            for part, matrix in zip(PARTS, matrices, strict=True):
                _write_matrix(matrix, folder / f"{part}_mutations.tsv")
            for file, table in self._further_tables().items():
                table.to_csv(folder / file, sep="\t", index=False)
            run_command(self.command, folder, self.conda)
            found = [
                self._read(folder / f"{part}_features.tsv", matrix.index)
                for part, matrix in zip(PARTS, matrices, strict=True)
                if len(matrix)
            ]
        if not found[0].columns.equals(found[-1].columns):
            raise InputError(f"`{self.command}` must give the training and the test patients the same columns.")
        return pd.concat(found)

    def _further_tables(self) -> dict[str, pd.DataFrame]:
        tables = {"settings.tsv": pd.DataFrame([{"seed": self.random_state, **self.settings}])}
        if (outcome := self.training_.outcome) is not None:
            tables["train_outcome.tsv"] = outcome[["time", "event", "entry"]].astype({"event": int})
        if self.network is not None:
            ends = (self.network.genes[each] for each in sparse.triu(self.network.adjacency).nonzero())
            tables["network.tsv"] = pd.DataFrame(dict(zip(("first", "second"), ends, strict=True)))
        return tables

    def _read(self, path: Path, patients: pd.Index) -> pd.DataFrame:
        wanted = f"`{self.command}` must write {path.name}, with a header and {len(patients)} rows of finite numbers"
        try:
            table = pd.read_table(path, dtype=float, index_col=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{wanted}: {error}") from None
        if len(table) != len(patients) or not np.isfinite(table).all(axis=None):
            raise InputError(f"{wanted}. It has {len(table)} rows, or a missing value.")
        return table.set_axis(patients)


def _write_matrix(mutations: pd.DataFrame, path: Path) -> None:
    """Every cell is one digit, so the text is built as an array. `to_csv` would take longer than most methods."""
    cells = np.full((*mutations.shape, 2), ord("\t"), np.uint8)
    cells[:, :, 0], cells[:, -1, 1] = mutations.to_numpy() + ord("0"), ord("\n")
    path.write_bytes(("\t".join(mutations.columns) + "\n").encode() + cells.tobytes())
