"""Layouts of mutation calls, which calls count, and gene symbols."""

import datetime

import pandas as pd
import pytest
import rdata

from mutbench import InputError, read_cohort
from tests.unit.files import (
    GENES,
    MAF_HEADER,
    OUTCOMES,
    PROFILES,
    clinical,
    maf,
    noted,
    outcomes,
    profiles,
    text,
    with_column,
    write,
)

PAIRS = [[sample, gene] for gene, _, sample in maf()[1:]]
MATRIX = [["", *GENES], *([name, *(int(gene in own) for gene in GENES)] for name, own in PROFILES.items())]
MANY = maf({f"P{number}": {"TP53"} for number in range(20)})
LAYOUTS = {
    "list": PAIRS,
    "list with genes first": [pair[::-1] for pair in PAIRS],
    "list with an unusual header": [["Pt", "Mutated"], *PAIRS],
    "matrix": MATRIX,
    "matrix with genes in rows": [list(column) for column in zip(*MATRIX, strict=True)],
    "concatenated": "".join("\ufeff#version 2.4\n" + text(maf({name: own})) for name, own in PROFILES.items()),
    "a row for each transcript": [*maf(), *maf()[1:], ["TP53", "Intron", "P1"]],
}


@pytest.fixture
def read(tmp_path):
    return lambda rows, **settings: read_cohort(write(tmp_path / "calls", rows), **settings)


def calls_of(*cells, effect="Missense_Mutation"):
    return [MAF_HEADER, *([cell, effect, "P1"] for cell in cells)]


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_layout_gives_the_same_cohort(read, name):
    assert profiles(read(LAYOUTS[name])) == PROFILES


def test_a_folder_of_mafs(tmp_path):
    for name, own in PROFILES.items():
        write(tmp_path / name / "calls.maf.gz", maf({name: own}))
    write(tmp_path / "MANIFEST.txt", "id\tfilename\n")
    assert profiles(read_cohort(tmp_path)) == PROFILES
    write(tmp_path / "pairs.maf", PAIRS)
    with pytest.raises(InputError, match="only some"):
        read_cohort(tmp_path)


def test_an_r_data_frame(tmp_path):
    rdata.write_rds(tmp_path / "calls.rds", pd.DataFrame(maf()[1:], columns=MAF_HEADER, dtype="string"))
    assert profiles(read_cohort(tmp_path / "calls.rds")) == PROFILES


def test_a_cbioportal_study(tmp_path):
    write(tmp_path / "data_mutations.txt", maf({f"S{name}": own for name, own in PROFILES.items()}))
    described = [["#Patient Identifier", "Overall Survival", "Status"], ["#STRING", "NUMBER", "STRING"], ["#1", 1, 1]]
    write(tmp_path / "data_clinical_patient.txt", described + clinical())
    samples = [[name, f"S{name}"] for name in [*PROFILES, "P5"]]
    write(tmp_path / "data_clinical_sample.txt", [["PATIENT_ID", "SAMPLE_ID"], *samples])
    write(tmp_path / "case_lists/cases_sequenced.txt", "stable_id: all\ncase_list_ids: SP1\tSP5\n")
    cohort = read_cohort(tmp_path)
    assert (profiles(cohort), outcomes(cohort)) == (PROFILES | {"P5": set()}, OUTCOMES)


def test_concatenated_files_with_other_columns_are_refused(read):
    with pytest.raises(InputError, match="columns differ"):
        read(maf() + [[gene, sample, effect] for gene, effect, sample in maf()])


def test_a_matrix_of_other_numbers_is_refused(read):
    with pytest.raises(InputError, match="only 0 and 1"):
        read([*MATRIX, ["P5", *[2] * len(GENES)]])


@pytest.mark.parametrize(
    ("effect", "counts"),
    [
        ("splice_region_variant&missense_variant", True),
        ("stop_gained,NMD_transcript_variant", True),
        ("nonsynonymous SNV", True),
        ("frameshift deletion", True),
        ("synonymous SNV", False),
        ("splice_region_variant,intron_variant", False),
    ],
)
def test_vep_and_annovar_effects(read, effect, counts):
    assert ("NF1" in read([*maf(), ["NF1", effect, "P1"]]).mutations) == counts


def test_annovar_gives_splicing_and_overlapping_genes_their_own_way(read):
    rows = "sample,Gene.refGene,Func.refGene,ExonicFunc.refGene\nP1,NF1,splicing,.\nP1,A1;B1,exonic,stopgain\n"
    assert profiles(read(rows + "P1,PTEN,intronic,.\n")) == {"P1": {"NF1", "A1", "B1"}}


def test_an_unknown_effect_stops_the_run_until_it_is_classified(read):
    rows = [*maf(), ["NF1", "odd_variant", "P1"]]
    with pytest.raises(InputError, match=r"odd_variant.*ignored_classes"):
        read(rows)
    assert profiles(read(rows, ignored_classes=["odd_variant"])) == PROFILES
    assert list(read(rows, variant_classes=["odd_variant"]).mutations) == ["NF1"]


@pytest.mark.parametrize(
    ("column", "good", "bad", "note"),
    [
        ("Mutation_Status", "Somatic", "GERMLINE", "germline"),
        ("FILTER", "PASS", "wga,oxog", "failed a filter"),
        ("Variant_Classification", "Missense_Mutation", "Fusion", "do not count"),
    ],
)
def test_unwanted_calls_are_counted_and_may_not_empty_many_profiles(read, column, good, bad, note):
    rows = [[gene, sample] for gene, _, sample in MANY]
    cohort = read(with_column(rows, column, [bad] * 2 + [good] * 18))
    assert (len(cohort.patients), cohort.mutations["TP53"].sum(), noted(cohort.intake, note)) == (20, 18, 2)
    with pytest.raises(InputError, match="empties 3 of 20"):
        read(with_column(rows, column, [bad] * 3 + [good] * 17))


def test_calls_from_amplified_dna_are_kept(read):
    assert (
        profiles(read(with_column(maf(), "FILTER", ["wga", "native_wga_mix", ".", "gapfiller", "PASS", ""])))
        == PROFILES
    )


def test_unknown_and_empty_symbols_are_never_genes(read):
    assert profiles(read(maf(PROFILES | {"P5": {"Unknown", "", "."}}))) == PROFILES | {"P5": set()}


def test_dates_are_repaired_when_unique_or_by_entrez_id(read, tmp_path):
    rows = calls_of("2-Sep", "Sep-09", "05. Mar", "1-Mar", "2-Mar", "09/02/2020")
    cohort = read(with_column(rows, "Entrez_Gene_Id", [0, 0, 0, 64757, 0, ""]))
    assert profiles(cohort) == {"P1": {"SEPT2", "SEPT9", "MARCH5", "MARC1"}}
    assert noted(cohort.intake, "more than one gene") == 2
    workbook = write(tmp_path / "calls.xlsx", calls_of(datetime.datetime(2019, 9, 7)))
    assert list(read_cohort(workbook).mutations) == ["SEPT7"]


def test_a_symbol_in_another_case_is_the_same_gene(read):
    cohort = read(calls_of("TP53", "tp53", "Kras", "KRAS.", "C1ORF43", "c1orf43", "hsa-mir-21", "DKFZp434L192"))
    assert profiles(cohort) == {"P1": {"TP53", "KRAS", "C1orf43", "hsa-mir-21", "DKFZp434L192"}}
    assert noted(cohort.intake, "usual case") == 4


def test_a_gene_table_maps_only_the_old_symbols_that_are_certain(read, tmp_path):
    table = [["#tax_id", "GeneID", "Symbol", "Synonyms"], [9606, 1, "KMT2C", "MLL3|MLL4"]]
    table += [[9606, 2, "KMT2D", "MLL4|NF1"], [9606, 3, "NF1", "-"], [10090, 4, "Kmt2c", "MLL3"]]
    cohort = read(calls_of("MLL3", "KMT2C", "MLL4", "NF1"), genes=write(tmp_path / "gene_info.gz", table))
    assert profiles(cohort) == {"P1": {"KMT2C", "MLL4", "NF1"}}
