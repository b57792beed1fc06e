"""Read the Gene Ontology from an OBO file, with annotations from a GAF file or NCBI's gene2go."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from mutbench.data.ontology import Ontology
from mutbench.errors import examples
from mutbench.io.formats.gene_tables import HUMAN, current_symbol, read_gene_names
from mutbench.io.source import File, Source
from mutbench.io.text.delimited import split_lines
from mutbench.io.text.sheets import lines_of
from mutbench.io.text.table import Table

NAMESPACE = "biological_process"
EXCLUDED_EVIDENCE = ("NAS", "ND", "NR")
GAF_COLUMNS = {2: "gene", 3: "qualifier", 4: "term", 6: "evidence"}
GENE2GO_COLUMNS = {"gene": "geneid", "qualifier": "qualifier", "term": "go_id", "evidence": "evidence"}

Stanza: TypeAlias = defaultdict[str, list[str]]


def read_ontology(
    obo: File,
    annotations: File,
    genes: File | None = None,
    excluded_evidence: Collection[str] = EXCLUDED_EVIDENCE,
    symbols: File | None = None,
) -> Ontology:
    """Read the Gene Ontology's biological processes, joined by `is_a` and `part_of`, and their genes.

    Parameters
    ----------
    obo : path
        The ontology, such as go-basic.obo. Any of the files can be compressed.
    annotations : path
        A GAF file, or NCBI's gene2go, of which only the human rows are read.
    genes : path, optional
        NCBI's gene_info. It is needed with gene2go, which names genes by number.
    excluded_evidence : collection of str, default ("NAS", "ND", "NR")
        The evidence codes whose annotations are dropped.
    symbols : path, optional
        A table that maps old symbols to current ones. It stands in for `genes` if that is not given.

    Returns
    -------
    Ontology
        Its `counts` gives the annotation `rows`, and how many were `kept` or else dropped for the first of these
        that applies: `negated`, `excluded_evidence`, `unknown_gene`, `obsolete`, `unknown_term`,
        `other_namespace`. Of those kept, `alternative_id` and `replaced` were moved to a term's current id.

    Raises
    ------
    InputError
        If a file is of another format, or no gene is annotated to a biological process.
    """
    obo, annotations = Source.of(obo), Source.of(annotations)
    stanzas = {stanza["id"][0]: stanza for stanza in _term_stanzas(obo) if stanza["id"]}
    obsolete = {term for term, stanza in stanzas.items() if stanza["is_obsolete"] == ["true"]}
    names = {
        term: "".join(stanza["name"])
        for term, stanza in stanzas.items()
        if stanza["namespace"] == [NAMESPACE] and term not in obsolete
    }
    if not names:
        raise obo.fault(f"it has no {NAMESPACE} term. Give an OBO file, such as go-basic.obo.")
    edges = [(parent, term) for term in names for parent in _parents(stanzas[term]) if parent in names]
    alternatives = {other: term for term, stanza in stanzas.items() for other in stanza["alt_id"]}
    successors = {term: stanzas[term]["replaced_by"] for term in obsolete}
    replacements = {term: found[0] for term, found in successors.items() if len(found) == 1}

    by_number, by_symbol = (
        read_gene_names(Source.of(table)) if table is not None else {} for table in (genes, symbols)
    )
    rows = _annotation_rows(annotations, by_number or by_symbol)
    rows["gene"] = rows["gene"].map(lambda gene: current_symbol(gene, by_symbol))
    primary = rows["term"].map(lambda term: alternatives.get(term, term))
    current = primary.map(lambda term: replacements.get(term, term))
    faults = {
        "negated": rows["qualifier"].str.contains(r"\bNOT(?:\b|_)"),
        "excluded_evidence": rows["evidence"].isin(excluded_evidence),
        "unknown_gene": rows["gene"] == "",
        "obsolete": current.isin(obsolete),
        "unknown_term": ~current.isin(stanzas),
        "other_namespace": ~current.isin(names),
    }
    counts, kept = {"rows": len(rows)}, np.ones(len(rows), bool)
    for reason, faulty in faults.items():
        counts[reason] = int((kept & faulty).sum())
        kept &= ~faulty.to_numpy(bool)
    counts["kept"] = int(kept.sum())
    counts["alternative_id"] = int((kept & (primary != rows["term"])).sum())
    counts["replaced"] = int((kept & (current != primary)).sum())
    if not kept.any():
        raise annotations.fault(
            f"no row annotates a gene to a biological process of {obo.name} ({counts}). "
            "Give human annotations from the same release as the ontology."
        )
    pairs = zip(rows["gene"][kept].tolist(), current[kept].tolist(), strict=True)
    return replace(Ontology.from_pairs(names, edges, pairs), counts=counts)


def _term_stanzas(source: Source) -> Iterator[Stanza]:
    for block in "".join(["\n", *lines_of(source)]).split("\n["):
        if block.startswith("Term]"):
            stanza: Stanza = defaultdict(list)
            for line in block.split("\n"):
                tag, _, value = line.partition(":")
                stanza[tag].append(value.partition(" !")[0].strip())
            yield stanza


def _parents(stanza: Stanza) -> list[str]:
    relations = [["is_a", *value.split()] for value in stanza["is_a"]]
    relations += [value.split() for value in stanza["relationship"]]
    return [words[1] for words in relations if len(words) > 1 and words[0] in ("is_a", "part_of")]


def _annotation_rows(source: Source, symbols: Mapping[str, str]) -> pd.DataFrame:
    """The columns `gene` (empty if unknown), `qualifier`, `term` and `evidence`."""
    if not next(lines_of(source), "").startswith("#tax_id"):
        return _gaf_rows(source)
    if not symbols:
        raise source.fault("it names genes by NCBI's numbers. Also give `genes`, NCBI's gene_info file.")
    # gene2go covers every species and runs to gigabytes, so other lines are not even split.
    human = (line for line in lines_of(source) if line.startswith((f"{HUMAN}\t", "#")))
    table = Table(source, split_lines(human), GENE2GO_COLUMNS.values())
    if missing := [name for name in GENE2GO_COLUMNS.values() if name not in table.keys]:
        raise source.fault(f"it is not NCBI's gene2go with human rows: it lacks {examples(missing)}.")
    rows = table.read({role: table.keys.index(name) for role, name in GENE2GO_COLUMNS.items()})
    return rows.assign(gene=rows["gene"].map(symbols).fillna(""))


def _gaf_rows(source: Source) -> pd.DataFrame:
    rows = []
    for number, line in enumerate(lines_of(source), 1):
        if line.startswith("!") or line.isspace():
            continue
        fields = line.split("\t")
        if len(fields) <= max(GAF_COLUMNS):
            raise source.fault(
                f"line {number} has too few columns. Give a GAF file, or NCBI's gene2go with its header."
            )
        rows.append([fields[column].strip() for column in GAF_COLUMNS])
    return pd.DataFrame(rows, columns=list(GAF_COLUMNS.values()), dtype=str)
