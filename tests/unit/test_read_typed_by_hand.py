"""Files that a person typed, and that could be read in a wrong way without a word."""

import pytest

from mutbench import InputError, read_cohort, read_gene_sets, read_network
from tests.unit.files import maf, profiles, write


@pytest.fixture
def read(tmp_path):
    def with_table(text, **settings):
        return read_cohort(write(tmp_path / "calls", maf()), write(tmp_path / "table.csv", lines(text)), **settings)

    return with_table


def lines(text):
    return text.replace(" / ", "\n") + "\n"


@pytest.mark.parametrize(
    ("text", "endpoint", "message"),
    [
        ("patient,dfs_months,Disease free / P1,12,No / P2,30,Yes", "DFS", "which values"),
        ("patient,dfs_months,Disease free / P1,12,0 / P2,30,1", "DFS", "which values"),
        ("patient,os_months,Survival status / P1,12,FALSE / P2,30,TRUE", "OS", "which values"),
        ("patient,os_months,status / P1,12,Dead / P2,30,Alive / P3,4,Relapsed", "OS", "which values"),
        ("patient,time,event,vital_status / P1,1,0,Dead / P2,3,1,Alive / P3,4,0,Daed", "OS", "differ in 2 rows"),
        ("patient;os_days;status / P1;1.200;Dead / P2;1.300;Alive / P3;2.400;Dead / P4;1500;Alive", "OS", "thousands"),
        ("patient status os_months age / P1 1 12 61 / P2 0 30 50 / P3 1    72 / P4 0 9 44", "OS", "needs NA"),
        ("patient,os_months,status,age / P1,12,Dead,1961 / P2,30,Alive,1950", "OS", "years of birth"),
        (
            "patient,status,follow_up_days,diagnosis_date,death_date / P1,Dead,200,2015-01-01,2017-03-11 / "
            "P2,Alive,30,Feb 2015,",
            "OS",
            "cannot be read as dates",
        ),
        (
            "patient,status,diagnosis_date,last_contact_date / P1,Dead,15-01-20,16-02-03 / P2,Alive,14-03-25,17-01-09",
            "OS",
            "before the diagnosis",
        ),
    ],
    ids=range(10),
)
def test_a_doubtful_clinical_table_is_refused(read, text, endpoint, message):
    with pytest.raises(InputError, match=message):
        read(text, endpoint=endpoint)


def test_what_is_not_in_doubt_is_read(read):
    coded = read("patient,dfs_months,Disease Free Status / P1,12,1:Recurred / P2,30,0:DiseaseFree", endpoint="DFS")
    assert coded.outcome["event"].tolist() == [True, False]
    spaced = read(
        "patient;status;diagnosis_date;last_contact_date / P1;1;4. 5. 2018;4. 6. 2018 / P2;0;1. 1. 2018;14. 1. 2018"
    )
    assert spaced.outcome["time"].tolist() == [31, 13]
    signs = read("patient,time,event,ER+,ER- / P1,1,1,+,- / P2,2,0,-,+", covariates=["ER-"])
    assert signs.covariates["ER-"].dropna().tolist() == ["-", "+"]


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("1.0", "0.0"), ("+", "-"), ("x", ""), ("WAHR", "FALSCH")])
@pytest.mark.parametrize(("heading", "other"), [("mutated", "P2"), ("result", "P1")])
def test_a_row_that_says_no_is_never_a_mutation(tmp_path, yes, no, heading, other):
    calls = write(tmp_path / "calls.csv", lines(f"sample,gene,{heading} / P1,TP53,{yes} / {other},KRAS,{no}"))
    with pytest.raises(InputError, match="no somatic mutations"):
        read_cohort(calls)


def test_a_germline_call_is_noticed_however_far_down(tmp_path):
    rows = [["TP53", "Missense_Mutation", f"P{number}", "somatic"] for number in range(300)]
    header = ["Hugo_Symbol", "Variant_Classification", "Tumor_Sample_Barcode", "Origin"]
    assert len(read_cohort(write(tmp_path / "somatic", [header, *rows])).patients) == 300
    with pytest.raises(InputError, match="'Origin' has 'germline'"):
        read_cohort(write(tmp_path / "mixed", [header, *rows, ["BRCA1", "Missense_Mutation", "P1", "germline"]]))


def test_identifiers_as_lists_and_spreadsheets_leave_them(tmp_path):
    listed = write(tmp_path / "a.maf", "#sequenced_samples: P1, P2, P9\n" + write(tmp_path / "b", maf()).read_text())
    assert set(profiles(read_cohort(listed))) == {"P1", "P2", "P3", "P4", "P9"}
    with pytest.raises(InputError, match="spoiled"):
        read_cohort(write(tmp_path / "c", maf({"1.23457E+11": {"TP53"}})))


@pytest.mark.parametrize("text", ["Gene,Gene 2 / TP53,EGFR / KRAS,SEPT9", "TP53 / EGFR / KRAS / 09. Sep"])
def test_a_panel_in_columns_or_with_a_date(tmp_path, text):
    panel = read_cohort(write(tmp_path / "calls", maf()), panel=write(tmp_path / "panel.csv", lines(text))).panel
    assert [gene[:4] for gene in panel] == ["EGFR", "KRAS", "SEPT", "TP53"]


@pytest.mark.parametrize(
    ("first", "edges"), [("2-Sep,7-Sep", 3), ("Mdm4,Mdm2", 3), ("TF,Target gene", 2), ("Src1,Src2", 2)]
)
def test_the_first_row_of_a_network_is_an_edge_or_a_header(tmp_path, first, edges):
    assert read_network(write(tmp_path / "edges.csv", lines(f"{first} / TP53,ATM / KRAS,BRAF"))).n_edges == edges


@pytest.mark.parametrize("text", ["TP53,MDM2,ATM / KRAS,BRAF,RAF1 / EGFR,GRB2,SOS1", 'TP53,"MDM2, ATM" / KRAS,BRAF'])
def test_several_partners_in_a_row_are_refused(tmp_path, text):
    with pytest.raises(InputError, match="several partners"):
        read_network(write(tmp_path / "edges.csv", lines(text)))


@pytest.mark.parametrize(
    "text",
    [
        "set,gene,source / RAS,KRAS,KEGG / RAS,BRAF,KEGG",
        "Our pathways / gene;pathway;role / kras;RAS;OG / BRAF;RAS\u00a0;OG / NA;RAS;OG",
        "pathway\tgene / RAS\tKRAS, BRAF",
        "RAS\tabout\tKRAS\tBRAF\t",
    ],
)
def test_gene_sets_as_people_type_them(tmp_path, text):
    assert read_gene_sets(write(tmp_path / "sets", lines(text))).members == {"RAS": ["BRAF", "KRAS"]}


@pytest.mark.parametrize("text", ["pathway,gene / RAS,KRAS / ,BRAF", "RAS\tKRAS\tBRAF\tNRAS", "A\ta\tNF1 / B b TP53"])
def test_gene_sets_that_would_lose_genes_are_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"no pathway|not every line"):
        read_gene_sets(write(tmp_path / "sets", lines(text)))


def test_a_cell_of_genes_holds_one_gene_or_says_that_there_is_none(tmp_path, read):
    calls = write(tmp_path / "none.csv", lines("sample,gene / P1,TP53 / P2,WT / P3,no mutation / P4,KRAS / P5,NF1"))
    assert [len(genes) for genes in profiles(read_cohort(calls)).values()] == [1, 0, 0, 1, 1]
    for row in "P2,TP53 KRAS", "P2,TP53/KRAS", "P2,KRAS G12D", '",KRAS':
        with pytest.raises(InputError, match=r"more than one symbol|ditto"):
            read_cohort(write(tmp_path / "calls.csv", lines(f"sample,gene / P1,TP53 / {row}")))
    percentages = read("patient,time,event,purity / P1,1,1,45% / P2,2,0,60 %", covariates=["purity"])
    assert percentages.covariates["purity"].dropna().tolist() == [45, 60]
