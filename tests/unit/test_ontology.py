import gzip

import numpy as np
import pytest

from mutbench.data.ontology import Ontology
from mutbench.errors import InputError
from mutbench.io.formats.gene_ontology import read_ontology
from mutbench.io.stored import load_ontology, save_ontology
from mutbench.representations.shared.calls import Calls
from mutbench.representations.shared.descent import Descent
from tests.twins.ontology import iterate_down, simulated_ontology, simulated_subtypes

PROCESS = "namespace: biological_process"
STANZAS = [
    f"id: GO:1\nname: root\n{PROCESS}",
    f"id: GO:2\nname: middle: a β step\n{PROCESS}\nalt_id: GO:20\nis_a: GO:1 ! root",
    f'id: GO:3\nname: part\n{PROCESS}\nrelationship: part_of GO:2 ! middle\nis_a: GO:1 {{source="x"}}',
    f"id: GO:4\nname: regulator\n{PROCESS}\nis_a: GO:1\nrelationship: regulates GO:2",
    f"id: GO:5\nname: gone\n{PROCESS}\nalt_id: GO:50\nis_obsolete: true",
    f"id: GO:6\nname: moved\n{PROCESS}\nis_obsolete: true\nreplaced_by: GO:4",
    "id: GO:7\nname: binding\nnamespace: molecular_function",
]
OBO = "format-version: 1.2\n" + "".join(f"\n[Term]\n{s}\n" for s in STANZAS) + "\n[Typedef]\nid: part_of\n"
GENE_IDS = {"A": 1, "B": 2, "NA": 3}
ROWS = [
    ("A", "involved_in", "GO:3", "IDA"),
    ("A", "involved_in", "GO:3", "IEA"),
    ("B", "involved_in", "GO:20", "IMP"),
    ("NA", "involved_in", "GO:6", "IMP"),
    ("B", "NOT|involved_in", "GO:4", "IDA"),
    ("B", "involved_in", "GO:1", "ND"),
    ("A", "involved_in", "GO:5", "IDA"),
    ("A", "involved_in", "GO:50", "IDA"),
    ("A", "involved_in", "GO:99", "IDA"),
    ("A", "enables", "GO:7", "IDA"),
]
FILES = {
    "go.obo": OBO,
    "go.gaf": "!gaf-version: 2.2\n"
    + "".join(f"DB\tX\t{g}\t{q}\t{t}\tPMID:1\t{e}\t\tP\t\t\tprotein\ttaxon:9606\n" for g, q, t, e in ROWS),
    "gene2go": "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\n10090\t9\tGO:4\tIDA\t-\n"
    + "".join(f"9606\t{GENE_IDS[g]}\t{t}\t{e}\t{q.replace('|', ' ')}\n" for g, q, t, e in ROWS),
    "gene_info": "#tax_id\tGeneID\tSymbol\n10090\t9\tMouse\n"
    + "".join(f"9606\t{number}\t{gene}\n" for gene, number in GENE_IDS.items()),
}


@pytest.fixture
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_bytes(text.encode())
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(text.replace("\n", "\r\n").encode()))
    return tmp_path


def pairs(matrix, rows, columns):
    return {(rows[row], columns[column]) for row, column in zip(*matrix.nonzero(), strict=True)}


@pytest.mark.parametrize("suffix", ["", ".gz"])
@pytest.mark.parametrize("names", [("go.obo", "go.gaf"), ("go.obo", "gene2go", "gene_info")])
def test_every_format_gives_the_same_ontology_and_survives_saving(files, names, suffix):
    read = read_ontology(*(files / f"{name}{suffix}" for name in names))
    save_ontology(read, files / "saved")
    for go in (read, load_ontology(files / "saved")):
        assert list(go.names) == ["root", "middle: a β step", "part", "regulator"]
        edges = {("GO:1", "GO:2"), ("GO:1", "GO:3"), ("GO:1", "GO:4"), ("GO:2", "GO:3")}
        assert pairs(go.edges, go.terms, go.terms) == edges
        assert pairs(go.annotations, go.genes, go.terms) == {("A", "GO:3"), ("B", "GO:2"), ("NA", "GO:4")}
        assert go.annotations.max() == 1
        assert go.counts == {
            "rows": 10,
            "negated": 1,
            "excluded_evidence": 1,
            "unknown_gene": 0,
            "obsolete": 2,
            "unknown_term": 1,
            "other_namespace": 1,
            "kept": 4,
            "alternative_id": 1,
            "replaced": 1,
        }


def test_a_gene_missing_from_gene_info_is_counted(files):
    (files / "gene_info").write_text(FILES["gene_info"].replace("9606\t3\tNA\n", ""))
    go = read_ontology(files / "go.obo", files / "gene2go", files / "gene_info")
    assert (list(go.genes), go.counts["unknown_gene"]) == (["A", "B"], 1)


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (("go.gaf", "go.gaf"), "no biological_process term"),
        (("go.obo", "go.obo"), "too few columns"),
        (("go.obo", "gene2go"), "gene_info"),
        (("go.obo", "gene2go", "gene2go"), "Symbol"),
        (("go.obo", "absent"), "absent"),
        (("go.obo", "empty"), "no row"),
    ],
)
def test_wrong_files_are_refused(files, names, message):
    (files / "empty").touch()
    with pytest.raises(InputError, match=message):
        read_ontology(*(files / name for name in names))


def test_membership_reaches_every_ancestor():
    go = simulated_ontology("ABCDEFG")
    paths = np.linalg.inv(np.eye(len(go.terms)) - go.edges.toarray())
    np.testing.assert_array_equal(go.membership().toarray(), paths @ go.annotations.T > 0.5)


def test_permuting_deals_the_same_annotations_to_other_genes():
    go = simulated_ontology("ABCDEFG")
    real, permuted = (each.annotations.toarray().tolist() for each in (go, go.permuted(np.random.default_rng(0))))
    assert real != permuted
    assert sorted(real) == sorted(permuted)


def test_cycles_and_undefined_terms_are_refused():
    with pytest.raises(InputError, match="cycle"):
        Descent(Ontology.from_pairs({"a": "", "b": ""}, [("a", "b"), ("b", "a")], [("G", "a")]))
    with pytest.raises(InputError, match="'z'"):
        Ontology.from_pairs({"a": ""}, [], [("G", "z")])


@pytest.mark.parametrize("seed", range(5))
def test_pushing_down_is_the_papers_iteration_and_keeps_totals_on_leaves(seed):
    mutations, _ = simulated_subtypes(12, seed=seed)
    mutations.iloc[0] = 0
    go = simulated_ontology(mutations.columns[5:], seed=seed)
    calls = Calls.of(mutations, go.genes).matrix
    pushed, iterated = Descent(go).of_calls(calls), iterate_down(go, mutations)
    np.testing.assert_allclose(pushed, iterated[:, go.leaves], rtol=1e-6)
    assert not np.delete(iterated, go.leaves, axis=1).any()
    np.testing.assert_allclose(pushed.sum(axis=1), (calls @ go.annotations).sum(axis=1), rtol=1e-6)
