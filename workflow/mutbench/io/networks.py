"""A table of edges to a network of human genes."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from mutbench.data.network import Network
from mutbench.errors import InputError
from mutbench.io.formats.edge_tables import COLUMNS, KNOWN, edge_rows, is_full_release
from mutbench.io.formats.gene_tables import GENE_ID, HUMAN, clean_symbols, read_gene_names
from mutbench.io.formats.graphs import graph_rows
from mutbench.io.source import File, Intake, Source, check_roles
from mutbench.io.text.header import key
from mutbench.io.text.table import Table, interpret
from mutbench.io.text.values import numbers
from mutbench.numerics.arrays import Array

SMALL_MOLECULE_RELATIONS = {
    "consumption_controlled_by", "controls_production_of", "controls_transport_of_chemical", "chemical_affects",
    "reacts_with", "used_to_produce",
}  # fmt: skip
TOP_SHARE_OF_FULL_RELEASES = 0.1


def read_network(
    edges: File,
    *,
    genes: File | list[File] | tuple[File, ...] = (),
    columns: Mapping[str, str | int] | None = None,
    sheet: str | Sequence[str] | None = None,
    top_share: float | None = None,
    intake: Intake | None = None,
) -> Network:
    """Read an undirected network of human genes, without loops, repeated edges or small molecules.

    Parameters
    ----------
    edges : path
        A table with an edge in each row, such as a SIF file or a download of STRING, BioGRID or OmniPath; an
        adjacency matrix; GraphML or CX2. A catalogued id or a DataFrame can stand wherever a path can.
    genes : path or list of paths, optional
        A table that maps the file's ids or old symbols to current symbols, or several to apply in turn.
    columns : mapping, optional
        A column's name, or its number from 1, for the roles `first`, `second`, `relation` and `score`.
    sheet : str or sequence of str, optional
        The sheet, R object or archive member to read.
    top_share : float, optional
        The share of the edges to keep, by highest score, ties included. By default, 0.1 for full releases of
        STRING and HumanNet, and else 1.
    intake : list, optional
        An `io.source.Intake`, to which notes on what was merged and left out are added.

    Returns
    -------
    Network
        The genes that have an edge, and their adjacency matrix.

    Raises
    ------
    InputError
        If a role in `columns` is unknown, or the file has no edge between two genes that can be read.
    """
    source = Source.of(edges, columns=columns, sheet=sheet, top_share=top_share)
    check_roles(source.columns, COLUMNS)
    if top_share is not None and not 0 < top_share <= 1:
        raise InputError(
            f"`top_share` is a share of the edges, above 0 and at most 1, and no score such as {top_share}."
        )
    intake, notes = Intake() if intake is None else intake, Intake()
    if (rows := graph_rows(source, notes)) is None:
        spelled, ends, notes = interpret(source, KNOWN, _table_edges)
    else:
        spelled, ends = _wanted_edges(source, rows, source.top_share or 1, notes)
    intake += notes
    symbols = _as_symbols(source, spelled, genes if isinstance(genes, list | tuple) else [genes], intake)
    names, positions = np.unique(np.array(symbols, object), return_inverse=True)
    ends = positions[ends]
    named, loops = (names != "")[ends].all(axis=0), ends[0] == ends[1]
    ends = ends[:, named & ~loops]
    if not ends.size:
        raise source.fault("it has no edge between two genes. If it uses ids, check its gene table under `genes:`.")
    codes, used = pd.factorize(ends.ravel(), sort=True)
    network = Network.from_positions(pd.Index(names[used], dtype=object, name="gene"), *codes.reshape(2, -1))
    intake.tally(source, "rows without two genes left out", (~named).sum())
    intake.tally(source, "loops left out", (named & loops).sum())
    intake.tally(source, "repeated or reversed edges merged", ends.shape[1] - network.n_edges)
    return network


def _table_edges(table: Table) -> tuple[list[str], Array, Intake]:
    if table.header[0].startswith(("<", "[{", "{")) or any(line.startswith(("<?xml", "[")) for line in table.preamble):
        raise table.source.fault("it is no table. The name of a GraphML or CX file must end in .graphml, .cx or .cx2.")
    rows = edge_rows(table, notes := Intake())
    table.note_oddities(notes)
    share = table.source.top_share or (TOP_SHARE_OF_FULL_RELEASES if is_full_release(table) else 1)
    return *_wanted_edges(table.source, rows, share, notes), notes


def _wanted_edges(source: Source, rows: pd.DataFrame, share: float, notes: Intake) -> tuple[list[str], Array]:
    """The nodes as the file spells them, and 2 by edges positions among them."""
    notes.tally(source, "rows read", len(rows))
    codes, nodes = pd.factorize(np.concatenate([rows["first"], rows["second"]]))
    ends = codes.reshape(2, -1)
    wanted = ~np.array([node.upper().startswith("CHEBI:") for node in nodes], bool)[ends].any(axis=0)
    if "relation" in rows:
        chemical = [cell for cell in rows["relation"].unique() if key(cell) in SMALL_MOLECULE_RELATIONS]
        wanted &= ~rows["relation"].isin(chemical).to_numpy()
    for taxon in rows.columns.intersection(["first_taxon", "second_taxon"]):
        wanted &= (rows[taxon] == HUMAN).to_numpy()
    if not wanted.any():
        raise source.fault("it has no edge between two human genes.")
    notes.tally(source, "rows with small molecules or other species left out", (~wanted).sum())
    ends = ends[:, wanted]
    if share < 1:
        if "score" not in rows:
            raise source.fault("`top_share:` needs scores. Name their column with `columns: {score: ...}`.")
        best = _best_scored(source, ends, rows["score"][wanted], share)
        notes.tally(source, f"rows below the top {share:.0%} of scores left out", (~best).sum())
        ends = ends[:, best]
    codes, used = pd.factorize(ends.ravel(), sort=True)
    return list(nodes[used]), codes.reshape(2, -1)


def _best_scored(source: Source, ends: Array, cells: pd.Series, share: float) -> Array:
    codes, distinct = pd.factorize(cells)
    scores = numbers(source, "score", pd.Series(distinct, dtype=object)).to_numpy()[codes]
    # STRING lists each edge in both directions, and other files only some, so count each edge once.
    edges = ends.min(axis=0) * (ends.max() + 1) + ends.max(axis=0)
    best = np.sort(pd.Series(scores).groupby(edges, sort=False).max().dropna())
    if not len(best):
        raise source.fault("`top_share:` needs scores, but the score column is empty.")
    return scores >= best[-max(1, round(share * len(best)))]


def _as_symbols(source: Source, nodes: list[str], gene_tables: Sequence[File], intake: Intake) -> list[str]:
    """Empty for a node that is no gene."""
    if not gene_tables:
        return clean_symbols(source, nodes, {}, intake)
    for table in gene_tables:
        nodes = clean_symbols(source, nodes, read_gene_names(Source.of(table)), intake)
    intake.note(source, "ids that the gene table lacks left out", [node for node in nodes if GENE_ID.fullmatch(node)])
    return ["" if GENE_ID.fullmatch(node) else node for node in nodes]
