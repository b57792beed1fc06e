"""The named formats of calls, tables of no known format, folders and archives, and the variants that are kept."""

import shutil

import pandas as pd
import pytest

from mutbench import InputError, read_cohort
from tests.unit.files import PROFILES, clinical, maf, noted, profiles, text, with_column, write

RIGHT = {"A": {"NF1"}, "B": {"BRAF"}}
"""In every format, A also has a silent call in TTN."""
FORMATS = {
    "MAF": """Hugo_Symbol,Chromosome,Start_Position,Variant_Classification,Tumor_Sample_Barcode,Protein_Change,tumor_f
NF1,chr17,50,START_CODON_SNP,A,p.M1V,0.25
TTN,chr2,60,DE_NOVO_START_OUT_FRAME,A,,0.5
BRAF,chr7,70,Missense_Mutation,B,p.V600E,0.5""",
    "VEP": """## ENSEMBL VARIANT EFFECT PREDICTOR v112.0
#Uploaded_variation\tLocation\tGene\tConsequence\tExtra
v1\t17:50\tENSG1\tstart_lost\tIND=A;IMPACT=HIGH;SYMBOL=NF1;SYMBOL_SOURCE=HGNC;HGVSp=ENSP1.2:p.M1V
v1\t17:50\tENSG1\tcoding_transcript_variant\tIND=A;SYMBOL=NF1
v2\t2:60\tENSG2\tsynonymous_variant\tIND=A;SYMBOL=TTN
v3\t7:70-71\tENSG3\tmissense_variant,splice_region_variant\tIND=B;SYMBOL=BRAF""",
    "ANNOVAR": """Chr,Start,Func.ensGene,Gene.ensGene,ExonicFunc.ensGene,AAChange.ensGene,Sample,Otherinfo
17,50,exonic,NF1,startloss,NF1:ENST1:exon1:c.A1G:p.M1V,A,het,9
2,60,exonic,TTN,synonymous SNV,.,A,het,8
7,70,splicing,BRAF,.,.,B,het,7""",
    "ICGC": """icgc_donor_id,icgc_sample_id,chromosome,chromosome_start,mutation_type,consequence_type,aa_mutation,\
gene_affected,total_read_count,mutant_allele_read_count
A,SA1,17,50,single base substitution,start_lost,p.M1V,NF1,40,10
A,SA1,2,60,single base substitution,exon_variant,,TTN,40,10
B,SA2,7,70,deletion of <=200bp,frameshift_variant,,BRAF,40,10""",
    "COSMIC": """Gene name,Sample name,Mutation AA,Mutation Description,Mutation genome position,Mutation somatic status
NF1_ENST00000356175,A,p.M1V,Substitution - Missense,17:50-50,Confirmed somatic variant
TTN,A,p.A2=,Substitution - coding silent,2:60-60,Variant of unknown origin
BRAF,B,p.?,Deletion - In frame,7:70-72,Reported in another cancer sample as somatic
PTEN,B,p.?,Substitution - Nonsense,10:80-80,Confirmed germline variant""",
    "DepMap": """ModelID,IsDefaultEntryForModel,Chrom,Pos,AF,VariantInfo,ProteinChange,HugoSymbol
A,Yes,chr17,50,0.25,start_lost,p.M1V,NF1
A,Yes,chr2,60,0.5,SILENT,,TTN
B,Yes,chr7,70,0.5,missense_variant&splice_region_variant,,BRAF
B,No,chr10,80,0.5,stop_gained,,PTEN""",
    "Xena": """sample,chr,start,gene,effect,Amino_Acid_Change,DNA_VAF
A,17,50,NF1,Translation_Start_Site,p.M1V,25%
A,2,60,TTN,Silent,,50%
B,7,70,BRAF,Missense_Mutation,,50%""",
    "cBioPortal's API": """hugoGeneSymbol,sampleId,chr,startPosition,mutationType,proteinChange,\
tumorAltCount,tumorRefCount
NF1,A,17,50,Missense_Mutation,p.M1V,10,30
TTN,A,2,60,Silent,,10,30
BRAF,B,7,70,In_Frame_Del,,10,30""",
}
PAIRS = [["patient", "gene"], ["A", "NF1"], ["A", "TTN"], ["B", "BRAF"]]


@pytest.fixture
def read(tmp_path):
    return lambda rows, **settings: read_cohort(write(tmp_path / "calls", rows), **settings)


@pytest.mark.parametrize("name", FORMATS)
def test_a_named_format_needs_no_setting_and_keeps_its_variants(read, name):
    cohort = read(FORMATS[name] + "\n")
    assert profiles(cohort) == RIGHT
    assert noted(cohort.intake, f"read as {name}") == 1
    (variant,) = cohort.variants.query("patient == 'A'").itertuples()
    assert (variant.gene, variant.chromosome, variant.position, variant.protein_change) == ("NF1", "17", 50, "p.M1V")
    assert pd.isna(variant.allele_fraction) if name in ("VEP", "ANNOVAR", "COSMIC") else variant.allele_fraction == 0.25


def test_two_variants_in_a_gene_stay_two_and_percentages_become_fractions(read):
    rows = [
        ["sample", "gene", "pos", "VAF"],
        ["A", "TP53", 5, "40,5"],
        ["A", "TP53", "9.000", 10],
        ["A", "TP53", "9 000", 10],
    ]
    assert read(rows).variants[["position", "allele_fraction"]].to_numpy().tolist() == [[5, 0.405], [9000, 0.1]]


@pytest.mark.parametrize(
    ("name", "cells", "role", "settings"),
    [
        ("Kind", ["missense", "silent", "nonsense"], "variant_class", {}),
        ("Finding", ["MUT", "WT", "mut"], "variant_class", {}),
        ("Found", ["R175H", "Wild type", "p.Val600Glu"], "variant_class", {}),
        (
            "is_silent",
            ["FALSE", "TRUE", "FALSE"],
            "variant_class",
            {"variant_classes": ["false"], "ignored_classes": ["true"]},
        ),
        ("mutated", [1, 0, 1], "variant_class", {"variant_classes": ["1"], "ignored_classes": ["0"]}),
        ("Origin", ["somatic", "germline", "somatic"], "status", {}),
        ("QC", ["PASS", "weak_evidence", "PASS"], "filter", {}),
    ],
)
def test_an_unknown_column_that_rules_out_rows_stops_until_it_is_named(read, name, cells, role, settings):
    rows = with_column(PAIRS, name, cells)
    with pytest.raises(InputError, match=f"'{name}'.*columns: {{{role}: {name}}}"):
        read(rows)
    assert profiles(read(rows, columns={role: name}, **settings)) == RIGHT
    assert profiles(read(rows, columns={role: "none"})) == RIGHT | {"A": {"NF1", "TTN"}}


def test_a_column_about_the_patient_is_no_reason_to_stop(read):
    assert len(read(with_column(PAIRS, "er_status", ["negative", "negative", "positive"])).variants) == 3


@pytest.mark.parametrize(
    ("columns", "role"),
    [
        ({"symbol": ["NF2", "TTN", "BRAF"]}, "gene"),
        ({"effect": ["missense"] * 3, "consequence": ["missense", "silent", "missense"]}, "variant_class"),
        ({"sample_id": [*"AAB"], "sample_name": [*"XYZ"]}, "sample"),
    ],
)
def test_candidates_for_a_role_that_disagree_stop_the_run(read, columns, role):
    rows = PAIRS
    for name, cells in columns.items():
        rows = with_column(rows, name, cells)
    with pytest.raises(InputError, match=f"could each give.*columns: {{{role}:"):
        read(rows)
    assert len(read(rows, columns={role: 3}).variants) == 3


def test_a_candidate_whose_values_do_not_fit_is_no_rival(read):
    rows = with_column(PAIRS, "mutation_type", ["SNV", "SNV", "DEL"])
    rows = with_column(with_column(rows, "annotation", ["missense", "silent", "missense"]), "gene_id", [1, 2, 3])
    assert profiles(read(rows)) == RIGHT


def test_only_somatic_calls_count_and_an_unexplained_status_stops_the_run(read):
    rows = maf({"A": {f"G{number}" for number in range(7)}})
    cells = ["Somatic", "", "Wildtype", "LOH", "None", "UNCALLED", "SOMATIC"]
    validated = with_column(with_column(rows, "Mutation_Status", cells), "Validation_Status", [""] * 6 + ["Redacted"])
    assert profiles(read(validated)) == {"A": {"G0", "G1"}}
    with pytest.raises(InputError, match="'Artefact' are somatic"):
        read(with_column(rows, "Mutation_Status", "Artefact"))


def test_a_column_of_origins_that_was_added_to_a_maf_stops_the_run(read):
    with pytest.raises(InputError, match="status: Origin"):
        read(with_column(maf(), "Origin", ["Somatic", "Germline"] * 3))


def test_an_ignored_class_never_counts(read):
    assert profiles(read([*maf(RIGHT), ["TTN", "start_lost", "A"]], ignored_classes=["start_lost"])) == RIGHT


def test_a_file_whose_calls_mostly_lack_a_gene_is_refused(read):
    with pytest.raises(InputError, match=r"3 of its 5 calls.*no gene"):
        read(maf(RIGHT | {"C": {"Unknown"}, "D": {"Unknown"}, "E": {""}}))


@pytest.mark.parametrize("order", [[2, 0, 1], [3, 2, 1, 0]])
def test_joined_files_that_start_with_another_column_are_refused(read, order):
    second = [[row[at] for at in order] for row in with_column(maf(), "Center", "x")]
    with pytest.raises(InputError, match="columns differ"):
        read((with_column(maf(), "Strand", "+") if len(order) == 4 else maf()) + second)


@pytest.mark.parametrize("packing", [None, "gztar", "zip"])
def test_a_download_of_the_gdc_is_read_packed_or_not(tmp_path, packing):
    for name, genes in PROFILES.items():
        write(tmp_path / "cart" / name / "x.wxs.maf.gz", maf({name: genes}))
        write(tmp_path / "cart" / name / "logs" / "x.wxs.maf.gz.parcel", b"\0\1")
    write(tmp_path / "cart" / "MANIFEST.txt", "id\tfilename\n")
    cart = shutil.make_archive(tmp_path / "download", packing, tmp_path / "cart") if packing else tmp_path / "cart"
    cohort = read_cohort(cart)
    assert (profiles(cohort), noted(cohort.intake, "read as MAF")) == (PROFILES, 4)


def test_files_that_name_no_sample_are_named_after_the_listed_patient(tmp_path):
    header = "Func.refGene\tGene.refGene\tExonicFunc.refGene\n"
    for name, genes in (PROFILES | {"P5": set()}).items():
        write(
            tmp_path / "annovar" / f"{name}.hg38_multianno.txt",
            header + "".join(f"exonic\t{g}\tstopgain\n" for g in genes),
        )
        write(tmp_path / "mafs" / f"{name}_filtered.maf", maf({"__UNKNOWN__": genes}))
    assert profiles(read_cohort(tmp_path / "annovar")) == PROFILES | {"P5": set()}
    assert profiles(read_cohort(tmp_path / "mafs", write(tmp_path / "clinical", clinical()))) == PROFILES
    with pytest.raises(InputError, match="names no patient"):
        read_cohort(tmp_path / "mafs" / "P1_filtered.maf")


@pytest.mark.parametrize("suffix", [".gz", ".bz2", ".xz"])
def test_a_wrong_suffix_is_named(tmp_path, suffix):
    (path := tmp_path / f"calls.maf{suffix}").write_text(text(maf()))
    with pytest.raises(InputError, match=f"drop {suffix} from its name"):
        read_cohort(path)


def test_a_matrix_of_xena_has_its_genes_under_the_word_sample(read):
    assert profiles(read("sample,A,B\nNF1,1,0\nBRAF,0,1\n")) == RIGHT
    assert profiles(read("sample,A,B\nG1,1,0\nG2,0,1\n", orientation="patients_in_columns")) == {
        "A": {"G1"},
        "B": {"G2"},
    }


def test_a_drivers_previous_symbol_needs_no_table_and_an_entrez_id_decides(read, tmp_path):
    rows = with_column(
        maf({"A": {"MLL2"}, "B": {"MLL2"}, "C": {"OLD1"}, "D": {"NF1"}}), "Entrez_Gene_Id", [0, 9757, 1, 1]
    )
    table = [["GeneID", "Symbol", "Synonyms"], [1, "NEW1", "-"], [2, "NF1", "-"], [9757, "KMT2B", "MLL2"]]
    assert read(rows).variants["gene"].tolist() == ["KMT2D", "KMT2B", "OLD1", "NF1"]
    assert read(rows, genes=write(tmp_path / "genes", table)).variants["gene"].tolist() == [
        "KMT2D",
        "KMT2B",
        "NEW1",
        "NF1",
    ]


@pytest.mark.parametrize(
    "header",
    [
        "hgnc_id\tsymbol\talias_symbol\tprev_symbol\tensembl_gene_id",
        "HGNC ID\tApproved symbol\tAlias symbols\tPrevious symbols\tEnsembl gene ID",
    ],
)
def test_in_the_table_of_the_hgnc_a_previous_symbol_beats_an_alias(read, tmp_path, header):
    table = write(tmp_path / "hgnc", f"{header}\nHGNC:1\tNF1\t\tX1|OLD\t\nHGNC:2\tBRAF\tOLD, Y1\t\tENSG02\n")
    assert profiles(read(maf({"A": {"OLD"}, "B": {"Y1", "ENSG02.7"}}), genes=table)) == RIGHT


def test_the_number_of_a_date_is_repaired_or_left_out(read):
    cohort = read(maf({"A": {"TP53", "NF1", "KRAS", "PTEN", "45542", "40057", "45352"}}))  # 7-Sep, Sep-09 and 1-Mar
    assert profiles(cohort) == {"A": {"TP53", "NF1", "KRAS", "PTEN", "SEPT7", "SEPT9"}}


def test_dataframes_and_catalogued_ids_stand_for_paths(tmp_path, monkeypatch):
    calls, table = (pd.DataFrame(rows[1:], columns=rows[0]) for rows in (maf(), clinical()))
    cohort = read_cohort(calls, table.set_index("patient"), panel=pd.DataFrame({"gene": ["TP53", "EGFR"]}))
    assert (cohort.panel, cohort.outcome["time"].tolist()) == (("EGFR", "TP53"), [100, 1500, 30, 800])
    assert profiles(read_cohort(read_cohort(calls).mutations)) == PROFILES
    monkeypatch.chdir(tmp_path)
    assert len(read_cohort("demo_mutations", "demo_clinical").outcome) > 50


def test_a_dataframes_index_names_its_rows(tmp_path):
    matrix = pd.DataFrame({"TP53": [1, 0], "KRAS": [0, 1], "NF1": [0, 0]}, index=[101, 102])
    assert profiles(read_cohort(matrix)) == {"101": {"TP53"}, "102": {"KRAS"}}
    calls = pd.DataFrame(maf()[1:], columns=maf()[0]).set_index(["Tumor_Sample_Barcode", "Hugo_Symbol"])
    assert profiles(read_cohort(calls)) == PROFILES


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ("p.A5A", "Silent"),
        ("R130*", "Nonsense_Mutation"),
        ("E746_A750del", "In_Frame_Del"),
        ("p.V450Sfs*13", "Frame_Shift_Del"),
    ],
)
def test_a_protein_change_can_stand_for_a_class(read, change, name):
    assert read(with_column(PAIRS, "effect", change), keep_silent=True).variants["variant_class"].tolist() == [name] * 3


def test_annovar_passes_a_vcfs_filter_through(read):
    header = "Sample\tFunc.gencodeV38\tGene.gencodeV38\tExonicFunc.gencodeV38\tOtherinfo\n"
    rows = [("A", "NF1", "PASS"), ("A", "TTN", "germline"), ("B", "BRAF", "PASS")]
    assert (
        profiles(
            read(header + "".join(f"{s}\texonic\t{g}\tstopgain\t9\t{f}\tDP=9\tGT:AD\t0/1:5,4\n" for s, g, f in rows))
        )
        == RIGHT
    )
