"""Networks that are no tables: GraphML, and Cytoscape's CX and CX2."""

import json
from collections.abc import Iterator
from typing import Any

import pandas as pd

from mutbench.errors import InputError
from mutbench.io.source import Intake, Source
from mutbench.io.text.sheets import DECOMPRESSORS, lines_of

NAMES = ("symbol", "gene", "display name", "name", "shared name", "label")
SCORES = ("combined_score", "score", "weight", "confidence")
Attributes = dict[str, Any]
Graph = tuple[dict[Any, Attributes], list[tuple[Any, Any, Attributes]]]
"""Each node's attributes, and each edge's ends and attributes."""


def graph_rows(source: Source, intake: Intake) -> pd.DataFrame | None:
    """Return the rows of `edge_rows` if the file's name ends in .graphml, .cx or .cx2, and else None."""
    suffixes = [f".{part}" for part in source.filename.lower().split(".")[1:] if f".{part}" not in DECOMPRESSORS]
    if not (reader := {".graphml": _graphml, ".cx": _cx, ".cx2": _cx}.get("".join(suffixes[-1:]))):
        return None
    kind = "GraphML" if reader is _graphml else "CX"
    try:
        nodes, edges = reader("".join(lines_of(source)))
        name = next((name for name in NAMES if any(name in each for each in nodes.values())), "id")
        score = next((name for name in SCORES if any(name in each for *_, each in edges)), None)
        genes = {node: str(attributes.get(name, node if name == "id" else "")) for node, attributes in nodes.items()}
        rows = [(genes[first], genes[second], str(each.get(score or "", ""))) for first, second, each in edges]
    except InputError:
        raise
    except Exception as error:  # Each parser has exceptions of its own.
        raise source.fault(f"it cannot be read as {kind}, and may be damaged or cut short ({error}).") from None
    intake.say(source, f"read as {kind}", f"genes: {name}" + (f", score: {score}" if score else ""))
    table = pd.DataFrame(rows, columns=["first", "second", "score"], dtype=object)
    return table if score else table.drop(columns="score")


def _graphml(text: str) -> Graph:
    import networkx

    graph = networkx.parse_graphml(text)
    return dict(graph.nodes(data=True)), list(graph.edges(data=True))


def _cx(text: str) -> Graph:
    document = json.loads(text)

    def elements(aspect: str) -> Iterator[Attributes]:
        return (element for fragment in document for element in fragment.get(aspect, ()))

    def attributes(element: Attributes, aspect: str) -> Attributes:
        # CX2 can declare a short alias for each attribute. CX gives a node's name as `n`.
        return {aliases[aspect].get(name, name): value for name, value in element.get("v", {}).items()}

    aliases = {
        aspect: {
            each.get("a"): name
            for declared in elements("attributeDeclarations")
            for name, each in declared.get(aspect, {}).items()
        }
        for aspect in ("nodes", "edges")
    }
    nodes = {
        node.get("id", node.get("@id")): attributes(node, "nodes") or {"name": node.get("n", "")}
        for node in elements("nodes")
    }
    return nodes, [(edge["s"], edge["t"], attributes(edge, "edges")) for edge in elements("edges")]
