"""Networks in the layouts of their publishers, and the gene table across files."""

import json
import tarfile
import zipfile

import networkx
import pandas as pd
import pytest

from mutbench import InputError, read_network, read_ontology
from mutbench.io.formats.gmt import read_gene_sets
from mutbench.io.source import Intake
from mutbench.overview.inputs import _check_overlap
from tests.unit.files import GENES, edges, noted, text, write

PAIRS = [("BRAF", "KRAS"), ("C1orf43", "TP53"), ("EGFR", "KRAS"), ("KRAS", "NF1"), ("PTEN", "TP53")]
SIF = [[first, "interacts-with", second] for first, second in PAIRS]
CHEMICALS = [["TP53", "interacts-with", "CHEBI:15422"], ["ATP", "chemical-affects", "TP53"]]
ID = {gene: str(100 + number) for number, gene in enumerate(GENES)}
GENE_INFO = [["#tax_id", "GeneID", "Symbol", "Synonyms"], *([9606, ID[gene], gene, f"OLD{ID[gene]}"] for gene in GENES)]
WEAK = [(f"A{number}", f"B{number}") for number in range(45)]
ADJACENCY = [[int((a, b) in PAIRS or (b, a) in PAIRS) for b in GENES] for a in GENES]
LAYOUTS = {
    "no header": PAIRS,
    "both directions, repeats, loops": [*(pair[::-1] for pair in PAIRS), ("MYC", "MYC"), *PAIRS, *PAIRS],
    "usual header": [("score", "Gene B", "Gene A"), *((1, *pair) for pair in PAIRS)],
    "unusual header": [("Bait", "Prey"), *PAIRS],
    "unusual header with scores": [("X", "Y", "P"), *((*pair, 0.5) for pair in PAIRS)],
    "first score missing": [(*PAIRS[0], "NA"), *((*pair, 0.5) for pair in PAIRS[1:])],
    "first edge in lower case": [("pten", "tp53"), *PAIRS[:-1]],
    "from pandas": [("", 0, 1), *((number, *pair) for number, pair in enumerate(PAIRS))],
    "from R": text([("V1", "V2"), *((str(n), *pair) for n, pair in enumerate(PAIRS, 1))], " ", quoting=1),
    "relation last": [(*pair, "binds") for pair in PAIRS],
    "SIF": [*SIF, *CHEMICALS, ["MYC"]],
    "SIF with spaces": text([(first, "PP", second) for first, second in PAIRS], " "),
    "SIF with a last separator": [[*row, ""] for row in [*SIF, SIF[0]]],
    "SIF below details": [("Exported by", "a tool"), *SIF, SIF[1]],
    "adjacency matrix": [["", *GENES], *([gene, *row] for gene, row in zip(GENES, ADJACENCY, strict=True))],
    "adjacency matrix without a corner": text(
        [GENES, *([g, *row] for g, row in zip(GENES, ADJACENCY, strict=True))], ";"
    ),
    "adjacency matrix without row names": [GENES, *ADJACENCY],
    "OmniPath": [
        ["source", "target", "source_genesymbol", "target_genesymbol"],
        *(["P04637", "Q00987", *pair] for pair in [*PAIRS, ("CDK1_CCNB1", "TP53")]),
    ],
    "ids beside symbols": [
        ["protein1", "protein2", "gene1", "gene2"],
        *(["P04637", "Q00987", *pair] for pair in PAIRS),
    ],
    "MITAB": [
        [
            "#ID Interactor A",
            "ID Interactor B",
            *(f"{name} Interactor {end}" for name in ("Alt IDs", "Taxid") for end in "AB"),
        ],
        *(
            [
                *["entrez gene/locuslink:1"] * 2,
                *(f"biogrid:1|entrez gene/locuslink:{gene}" for gene in pair),
                "taxid:9606",
                taxon,
            ]
            for pair, taxon in [*((pair, "taxid:9606") for pair in PAIRS), (("TP53", "Mdm2"), "taxid:10090")]
        ),
    ],
    "extended SIF": [
        ["PARTICIPANT_A", "INTERACTION_TYPE", "PARTICIPANT_B", "INTERACTION_DATA_SOURCE", "PATHWAY_NAMES"],
        *([*row, "IntAct;BioGRID", ""] for row in SIF + CHEMICALS),
        [],
        ["PARTICIPANT", "PARTICIPANT_TYPE", "PARTICIPANT_NAME"],
        ["TP53", "ProteinReference", "P53_HUMAN"],
    ],
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_network(tmp_path, name):
    assert edges(read_network(write(tmp_path / "edges", LAYOUTS[name]))) == set(PAIRS)


def test_what_is_left_out_is_counted(tmp_path):
    intake = Intake()
    rows = [*SIF, *CHEMICALS, SIF[0][::-1], ["MYC", "pp", "MYC"], ["MYC", "pp", "-"]]
    read_network(write(tmp_path / "edges", rows), intake=intake)
    notes = "rows read", "small molecules", "reversed", "loops", "without two genes"
    assert [noted(intake, words) for words in notes] == [10, 2, 1, 1, 1]


def test_string_links_with_protein_info(tmp_path):
    proteins = {gene: f"9606.ENSP{number:011}" for number, gene in enumerate([*GENES, *sum(WEAK, ())])}
    scored = [(*pair, 900) for pair in PAIRS] + [(*pair, 150 + at) for at, pair in enumerate(WEAK)]
    links = [(proteins[a], proteins[b], score) for one, two, score in scored for a, b in ((one, two), (two, one))]
    path = write(tmp_path / "links.txt.gz", text([("protein1", "protein2", "combined_score"), *links], " "))
    info = "#string_protein_id\tpreferred_name\tprotein_size\tannotation\n"
    info += "".join(f'{protein}\t{gene}\t180\t"Odd" protein; binds, weakly\n' for gene, protein in proteins.items())
    genes = write(tmp_path / "info.txt.gz", info)
    assert edges(read_network(path, genes=genes)) == set(PAIRS)
    assert read_network(path, genes=genes, top_share=1).n_edges == 50


def test_biogrid_in_an_archive_of_many_organisms(tmp_path):
    header = ["#BioGRID Interaction ID", *(f"Other {number}" for number in range(23))]
    header[7:9] = "Official Symbol Interactor A", "Official Symbol Interactor B"
    header[15:17] = "Organism Interactor A", "Organism Interactor B"

    def member(*rows):
        return text([header, *([1, *"-" * 6, a, b, *"-" * 6, one, two, *"-" * 7] for a, b, one, two in rows)])

    human = "BIOGRID-ORGANISM-Homo_sapiens-3.4.164.tab2.txt"
    with zipfile.ZipFile(tmp_path / "all.tab2.zip", "w") as archive:
        for taxon in range(30):
            archive.writestr(f"BIOGRID-ORGANISM-{taxon}.tab2.txt", member(("Trp53", "MDM2", taxon, 9606)))
        archive.writestr(human, member(*((*pair, 9606, 9606) for pair in PAIRS), ("TP53", "tat", 9606, 11676)))
    for sheet in human, None:
        assert edges(read_network(tmp_path / "all.tab2.zip", sheet=sheet)) == set(PAIRS)
    with pytest.raises(InputError, match=f"no sheet 'human'.*{human}"):
        read_network(tmp_path / "all.tab2.zip", sheet="human")


def test_hprd_in_its_tar_archive(tmp_path):
    name = "BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt"
    rows = [
        (a, "00001", "NP_1.1", b, "00002", "NP_2.1", "in vivo;yeast 2-hybrid", "1,2") for a, b in [*PAIRS, ("-", "NF1")]
    ]
    with tarfile.open(tmp_path / "hprd.tar.gz", "w:gz") as archive:
        archive.add(write(tmp_path / "README", "About these files\n"), "HPRD_Release9/README")
        archive.add(write(tmp_path / name, rows), f"HPRD_Release9/{name}")
    assert edges(read_network(tmp_path / "hprd.tar.gz", sheet=name)) == set(PAIRS)


def test_humannet_with_gene_info(tmp_path):
    rows = [(ID[a], ID[b], *["NA"] * 20, 2.5, 3.5) for a, b in PAIRS]
    rows += [(ID["BRAF"], 900 + number, *["NA"] * 20, 2.5, 0.5) for number in range(45)]
    path, genes = write(tmp_path / "HumanNet.v1.join.txt", rows), write(tmp_path / "gene_info.gz", GENE_INFO)
    assert read_network(path).n_edges == len(PAIRS)
    intake = Intake()
    assert edges(read_network(path, genes=genes, top_share=1, intake=intake)) == set(PAIRS)
    assert noted(intake, "gene table lacks") == 45


def test_a_network_of_ids_is_refused_beside_a_cohort_of_symbols(tmp_path, simulated_cohort):
    network = read_network(write(tmp_path / "edges", [(ID[a], ID[b]) for a, b in PAIRS]))
    with pytest.raises(InputError, match="gene table"):
        _check_overlap("The network", network.genes, "simulated", simulated_cohort.mutations.sum())


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[gene] for gene in GENES], "two columns"),
        ([row[:2] for row in SIF], "not both genes"),
        ([(gene, 0.5) for gene in GENES], "not both genes"),
        ([[*SIF[0], "MYC"], *SIF[1:]], "one edge to a row"),
        (text(SIF)[:-9], "cut short"),
        ([("TP53", "TP53")], "no edge"),
        ([["ENTITYA", "IDA"], ["TP53", "P04637"], ["KRAS", "P01116"]], "not both genes"),
        ([["bait", "bait_id", "prey"], ["TP53", "P04637", "MDM2"], ["KRAS", "P01116", "BRAF"]], "columns: {first"),
        ([["TP53", "pp", "MDM2", "ATM"], ["KRAS", "pp", "BRAF", "NF1"]], "one edge to a row"),
        ([["", *"ABC"], ["A", 1, 0.2, 0.3], ["B", 0.2, 1, 0.4], ["C", 0.3, 0.4, 1]], "top_share"),
        ([["", *"ABC"], ["A", 0, 1, 0], ["B", 1, 0, 1]], "same genes"),
        ([["gene1", "gene2", "from", "to"], ["BRAF", "KRAS", "NF1", "TP53"]], "could each give"),
        ('<?xml version="1.0"?>\n<graphml>\n<node id="A"/>\n', r"end in \.graphml"),
    ],
)
def test_a_table_that_is_no_list_of_edges_is_refused(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read_network(write(tmp_path / "edges", rows))


def test_one_gene_table_maps_networks_gene_sets_and_annotations(tmp_path):
    genes, old = write(tmp_path / "gene_info", GENE_INFO), f"OLD{ID['KRAS']}"
    assert edges(read_network(write(tmp_path / "edges", [("BRAF", old)]), genes=genes)) == {("BRAF", "KRAS")}
    sets = read_gene_sets(write(tmp_path / "sets.gmt", [["set", "about", old, "KRAS", "BRAF"]]), genes)
    assert (list(sets.genes), sets.membership.sum()) == (["BRAF", "KRAS"], 2)
    obo = write(tmp_path / "go.obo", "\ufeff[Term]\nid: GO:1\nname: root\nnamespace: biological_process\n")
    gaf = [["DB", "X", old, "", "GO:1", "PMID:1", "IDA"]]
    gene2go = [["#tax_id", "GeneID", "GO_ID", "Evidence", "Qualifier"], [9606, ID["KRAS"], "GO:1", "IDA", "-"]]
    for rows in gaf, gene2go:
        assert list(read_ontology(obo, write(tmp_path / "annotations", rows), symbols=genes).genes) == ["KRAS"]


def test_graphml_cx_and_dataframes(tmp_path):
    graph = networkx.Graph([(ID[a], ID[b], {"weight": at}) for at, (a, b) in enumerate(PAIRS)])
    networkx.set_node_attributes(graph, {number: gene for gene, number in ID.items()}, "name")
    networkx.write_graphml(graph, tmp_path / "edges.graphml")
    links = {"edges": [{"s": ID[a], "t": ID[b]} for a, b in PAIRS]}
    aliases = {"attributeDeclarations": [{"nodes": {"name": {"a": "n", "d": "string"}}}]}
    cx2 = [aliases, {"nodes": [{"id": ID[gene], "v": {"n": gene}} for gene in GENES]}, links]
    cx = [{"nodes": [{"@id": ID[gene], "n": gene} for gene in GENES]}, links]
    files = [
        tmp_path / "edges.graphml",
        write(tmp_path / "a.cx2.gz", json.dumps(cx2)),
        write(tmp_path / "a.cx", json.dumps(cx)),
    ]
    for file in [*files, pd.DataFrame(PAIRS), pd.DataFrame(ADJACENCY, GENES, GENES)]:
        assert edges(read_network(file)) == set(PAIRS)
    assert edges(read_network(files[0], top_share=0.2)) == {PAIRS[-1]}
    with pytest.raises(InputError, match="cannot be read as CX"):
        read_network(write(tmp_path / "cut.cx2", json.dumps(cx2)[:-9]))
    with pytest.raises(InputError, match="at most 1"):
        read_network(files[0], top_share=700)
