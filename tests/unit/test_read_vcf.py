"""VCFs as Mutect2, Strelka and others write them, annotated by VEP or SnpEff."""

import shutil

import pytest

from mutbench import InputError, read_cohort
from tests.unit.files import clinical, noted, profiles, write

VEP = (
    '##INFO=<ID=CSQ,Number=.,Type=String,Description="From Ensembl VEP. Format: Allele|Consequence|SYMBOL|Gene|HGVSp">'
)
SNPEFF = (
    "##INFO=<ID=ANN,Number=.,Type=String,Description=\"Functional annotations: 'Allele | Annotation | Gene_Name | "
    "Gene_ID | HGVS.p' \">"
)
FORMATS = [
    ("GT", 1, "String"),
    ("AD", "R", "Integer"),
    ("AF", "A", "Float"),
    ("AU", 2, "Integer"),
    ("TU", 2, "Integer"),
]


def record(gene, *cells, effect="missense_variant", flags="PASS", fields="GT", field="CSQ"):
    annotation = f"{field}=T|{effect}|{gene}|ENSG1|ENSP1:p.Val600Glu,T|upstream_gene_variant|OTHER|ENSG2|"
    return ["chr7", sum(map(ord, gene)), ".", "A", "T", ".", flags, annotation, *([fields, *cells] if cells else [])]


def vcf(samples, *records, header=(VEP,)):
    declared = [f'##FORMAT=<ID={name},Number={count},Type={kind},Description="">' for name, count, kind in FORMATS]
    columns = [
        "#CHROM",
        "POS",
        "ID",
        "REF",
        "ALT",
        "QUAL",
        "FILTER",
        "INFO",
        *(["FORMAT", *samples] if samples else []),
    ]
    lines = ["##fileformat=VCFv4.2", *header, *declared, *("\t".join(map(str, row)) for row in [columns, *records])]
    return "\n".join(lines) + "\n"


@pytest.fixture
def read(tmp_path):
    return lambda content, name="calls.vcf", **settings: read_cohort(write(tmp_path / name, content), **settings)


@pytest.mark.parametrize(("header", "field"), [(VEP, "CSQ"), (SNPEFF, "ANN")])
def test_each_of_many_samples_gets_the_calls_that_it_carries(read, header, field):
    records = [
        record("BRAF", "0/1:30,10", "0/0:9,0", "./.:.", fields="GT:AD", field=field),
        record("NF1", "0|1", "1/1", "0/0", field=field),
        record("TTN", "0/1", "0/1", "0/1", effect="synonymous_variant", field=field),
        record("MUC16", "0/1", "0/1", "0/0", flags="weak_evidence", field=field),
    ]
    cohort = read(vcf(["A", "B", "C"], *records, header=[header]).replace("\n", "\r\n"), "calls.vcf.gz")
    assert profiles(cohort) == {"A": {"BRAF", "NF1"}, "B": {"NF1"}, "C": set()}
    assert cohort.variants.iloc[0].tolist() == ["A", "BRAF", "Missense_Mutation", "7", 283, "p.Val600Glu", 0.25]


def test_each_allele_has_its_own_effect(read):
    row = ["1", 5, ".", "CAT", "C,CATT", ".", ".", "CSQ=-|frameshift_variant|NF1||,ATT|intron_variant|NF1||", "GT"]
    assert profiles(read(vcf(["A", "B", "C"], [*row, "0/1", "0/2", "1/2"]))) == {"A": {"NF1"}, "B": set(), "C": {"NF1"}}


@pytest.mark.parametrize(
    ("samples", "declared", "settings"),
    [
        (["x", "P1"], ["##normal_sample=x", "##tumor_sample=P1"], {}),
        (["x", "P1"], ["##tumor_sample=P1"], {}),
        (["x", "P1"], ["##PEDIGREE=<Derived=P1,Original=x>"], {}),
        (["NORMAL", "TUMOR"], [], {}),
        (["P1_N", "P1"], [], {}),
        (["x", "P1"], [], {"columns": {"sample": 2}}),
    ],
)
def test_a_pair_gives_the_tumours_calls_and_never_the_normals(read, samples, declared, settings):
    records = record("BRAF", "0/0", "0/1"), record("BRCA1", "0/1", "0/1"), record("NF1", "0/1", "0/0")
    assert profiles(read(vcf(samples, *records, header=[VEP, *declared]), "P1.vcf", **settings)) == {"P1": {"BRAF"}}


def test_columns_that_could_be_a_tumour_and_its_normal_stop_the_run(read, tmp_path):
    content = vcf(
        ["a", "b", "c", "d"], record("NF1", "0/1", "0/0", "0/1", "0/0"), record("BRAF", "0/0", "0/1", "0/0", "0/1")
    )
    samples = [["patient", "sample", "status"], ["P1", "a", 0], ["P1", "b", 1], ["P2", "c", 0], ["P2", "d", 1]]
    with pytest.raises(InputError, match="which are normals"):
        read(vcf(["a", "b"], record("BRAF", "0/0", "0/1")))
    with pytest.raises(InputError, match="which are normals"):
        read(content, samples=write(tmp_path / "samples", [row[:2] for row in samples]))
    assert profiles(read(content, samples=write(tmp_path / "samples", samples))) == {"P1": {"BRAF"}, "P2": {"BRAF"}}


@pytest.mark.parametrize("packed", [False, True])
def test_the_results_of_sarek_are_read_whole(tmp_path, packed):
    files = {
        "annotation/mutect2/t1_vs_n1/t1_vs_n1.mutect2.filtered_VEP.ann.vcf.gz": vcf(
            ["P1_n1", "P1_t1"],
            record("BRAF", "0/0:0.01", "0/1:0.25", fields="GT:AF"),
            header=[VEP, "##normal_sample=P1_n1", "##tumor_sample=P1_t1"],
        ),
        "annotation/strelka/t1_vs_n1/t1_vs_n1.strelka.somatic_snvs_VEP.ann.vcf.gz": vcf(
            ["NORMAL", "TUMOR"], record("NF1", "9,9:0,0", "6,7:2,3", fields="AU:TU")
        ),
        "annotation/deepvariant/n2/n2.deepvariant_VEP.ann.vcf.gz": vcf(["P2_n2"], record("BRCA1", "0/1")),
        "annotation/strelka/n1/n1.strelka.variants_VEP.ann.vcf.gz": vcf(["P1_n1"], record("BRCA1", "0/1")),
        "annotation/mutect2/t2/t2.mutect2.filtered_VEP.ann.vcf.gz": vcf(["P2_t2"]),
        "annotation/mutect2/t2/t2.mutect2.filtered_VEP.ann.vcf.gz.tbi": b"\0",
        "variant_calling/mutect2/t2/t2.mutect2.filtered.vcf.gz": vcf(["P2_t2"], header=[]),
    }
    for name, content in files.items():
        write(tmp_path / "results" / name, content)
    results = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "results") if packed else tmp_path / "results"
    cohort = read_cohort(results, write(tmp_path / "clinical", clinical()))
    assert profiles(cohort) == {"P1": {"BRAF", "NF1"}, "P2": set()}
    assert cohort.variants["allele_fraction"].tolist() == [0.25, 0.25]
    assert noted(cohort.intake, "normal samples") == 1
    assert profiles(read_cohort(results)) == {"t1": {"BRAF", "NF1"}, "t2": set()}


@pytest.mark.parametrize("name", ["P7.vep.vcf", "P7_snvs.vcf", "P7-somatic_indels.vcf"])
def test_a_file_without_samples_is_named_after_itself(read, name):
    assert profiles(read(vcf([], record("BRAF")), name)) == {"P7": {"BRAF"}}


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (vcf(["A"], record("BRAF", "0/1"), header=[]), "calls.vcf", "vep --vcf --symbol"),
        (vcf(["A"], record("BRAF", "0/1")), "calls.txt", r"must end in \.vcf"),
        (vcf(["A", "B", "C"], record("BRAF", "0/1", "0/1", "0/1"))[:-9], "calls.vcf", "cut short"),
        (vcf(["A"], record("BRAF", "0/1"))[:-60], "calls.vcf", "cut short"),
        (vcf(["A"], header=[VEP, "##filtering_status=Warning: unfiltered Mutect 2 calls."]), "a.vcf", "FilterMutect"),
        ("gene\tsample\n", "calls.vcf", "cannot be read as a VCF"),
    ],
    ids=range(6),
)
def test_an_unusable_file_is_told_what_it_needs(read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_a_normals_file_of_its_own_is_known_by_its_name_beside_the_tumours(tmp_path):
    for name, gene in ("P1_T", "TP53"), ("P1_N", "BRCA2"):
        write(tmp_path / "calls" / f"{name}.vcf", vcf([name], record(gene, "0/1")))
    samples = write(tmp_path / "samples", [["patient", "sample"], ["P1", "P1_T"], ["P1", "P1_N"]])
    assert profiles(read_cohort(tmp_path / "calls", samples=samples)) == {"P1": {"TP53"}}
    assert profiles(read_cohort(tmp_path / "calls")) == {"P1_T": {"TP53"}}


def test_in_a_merged_file_only_a_tumours_own_normal_rules_out_its_calls(read):
    records = record("TP53", "0/1", "0/0", "0/1", "0/1", "0/1"), record("NF1", "0/0", "0/0", "0/1", "0/0", "0/0")
    assert profiles(read(vcf(["A_T", "A_N", "B_T", "B_N", "GL1"], *records))) == {
        "A_T": {"TP53"},
        "B_T": {"NF1"},
        "GL1": {"TP53"},
    }


def test_without_genotypes_a_sample_has_the_records_that_it_has_values_in(read):
    content = vcf(["A", "B", "C"], record("TP53", "6,6:2,2", ".:.", ".", fields="AU:TU"))
    assert profiles(read(content)) == {"A": {"TP53"}, "B": set(), "C": set()}


@pytest.mark.parametrize("name", ["LUAD.{}.ann.vcf", "LUAD.{}/results/variants/somatic.snvs.vep.vcf"])
def test_different_patients_files_stay_apart(tmp_path, name):
    for number, gene in (1, "TP53"), (2, "NF1"):
        write(tmp_path / name.format(number), vcf(["NORMAL", "TUMOR"], record(gene, "0/0", "0/1")))
    write(tmp_path / "other.vcf", vcf([]))
    assert profiles(read_cohort(tmp_path)) == {"LUAD.1": {"TP53"}, "LUAD.2": {"NF1"}, "other": set()}
