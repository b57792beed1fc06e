"""The named formats of tables of calls, and the names that columns go by in any other table."""

import re

import pandas as pd

from mutbench.io.text import column_names as names
from mutbench.io.text.header import Format, names_in
from mutbench.io.text.table import Table

OWN_TABLE = Format("a table of calls", "", {
    "sample": " ".join(names.SAMPLE),
    "owner": " ".join(names.PATIENT),
    "gene": " ".join(names.GENE),
    "entrez": " ".join(names.ENTREZ),
    "variant_class": "variant_classification consequence effect exonicfunc_refgene mutation_type variant_effect "
                     "annotation",
    "region": "func_refgene",
    "status": "mutation_status",
    "validation": "validation_status",
    "filter": "filter judgement",
    "panel": " ".join(names.PANEL),
    "chromosome": "chromosome chrom chr",
    "position": "start_position position pos start from",
    "protein_change": "hgvsp_short protein_change amino_acid_change aa_change aachange hgvsp",
    "allele_fraction": "vaf t_vaf tumor_vaf dna_vaf tumor_f i_tumorvaf_wu allele_fraction",
    "alt_reads": "t_alt_count",
    "ref_reads": "t_ref_count",
})  # fmt: skip
ANY_SAMPLE = " ".join([*names.SAMPLE, *names.PATIENT])


def _like_own(name: str, signature: str, **columns: str) -> Format:
    return Format(name, signature, {**OWN_TABLE.columns, **columns})


FORMATS = (
    _like_own("DepMap", "hugosymbol variantinfo", sample="modelid depmap_id profileid", owner="", gene="hugosymbol",
              variant_class="variantinfo", protein_change="proteinchange", allele_fraction="af",
              default_entry="isdefaultentryformodel"),
    _like_own("DepMap", "hugo_symbol variant_classification depmap_id", sample="depmap_id"),
    # The GDC, cBioPortal and Funcotator differ only in optional columns and in classes.
    _like_own("MAF", "hugo_symbol variant_classification tumor_sample_barcode"),
    _like_own("cBioPortal's API", "hugogenesymbol mutationtype sampleid", gene="hugogenesymbol",
              status="mutationstatus", variant_class="mutationtype", position="startposition",
              protein_change="proteinchange", alt_reads="tumoraltcount", ref_reads="tumorrefcount"),
    _like_own("VEP", "uploaded_variation consequence", sample=f"ind {ANY_SAMPLE}", gene="symbol gene",
              variant_class="consequence", location="location", extra="extra", zygosity="zyg"),
    _like_own("ICGC", "icgc_donor_id consequence_type gene_affected", sample="icgc_sample_id icgc_donor_id",
              owner="icgc_donor_id", gene="gene_affected", variant_class="consequence_type",
              position="chromosome_start", protein_change="aa_mutation", alt_reads="mutant_allele_read_count",
              depth="total_read_count"),
    _like_own("COSMIC", "mutation_description sample_name gene_name|gene_symbol", sample="sample_name",
              gene="gene_symbol gene_name", variant_class="mutation_description", status="mutation_somatic_status",
              sample_number="id_sample cosmic_sample_id",
              position="genome_start", location="mutation_genome_position", protein_change="mutation_aa"),
    _like_own("Xena", "sample|sample_id gene effect dna_vaf", sample="sample sample_id", gene="gene",
              variant_class="effect"),
)  # fmt: skip
FOR_ONE_SAMPLE = ("VEP", "ANNOVAR")
"""These name no sample unless they are asked to."""
GROUPS = r"[., '](?=\d{3}(?:\D|$))"
KNOWN = names_in([OWN_TABLE, *FORMATS]) | {*names.OTHER_IDENTIFIERS, "end", "ref", "alt", "otherinfo"}
DESCRIPTIVE = {"chromosome", "position", "protein_change", "allele_fraction", "alt_reads", "ref_reads", "entrez"}
"""The roles that decide nothing, and for which the first of two columns of one name will do."""
VCF_FORMAT, GENOTYPE = re.compile(r"GT|[A-Z]{2}(:\w+)+"), re.compile(r"[\d.][/|][\d.](:.*)?")


def call_format(table: Table) -> Format | None:
    """Return the format of a table of calls. ANNOVAR names its columns after the set of genes that it used."""
    sets = [name.removeprefix("exonicfunc_") for name in table.keys if name.startswith("exonicfunc_")]
    annovar = [
        _like_own("ANNOVAR", f"func_{genes} gene_{genes}", sample=ANY_SAMPLE, gene=f"gene_{genes}",
                  region=f"func_{genes}", variant_class=f"exonicfunc_{genes}",
                  protein_change=f"aachange_{genes}",
                  filter=f"filter {_passed_filter(table)}")
        for genes in sorted(sets, key=lambda genes: not genes.startswith("refgene"))
    ]  # fmt: skip
    return table.recognise([*FORMATS, *annovar])


def columns_of(table: Table, layout: Format) -> dict[str, int]:
    """Return the position of each role of a format that has a column."""
    descriptive = {role: layout.names[role] for role in DESCRIPTIVE - table.source.columns.keys()}
    found = table.find_all({role: usual for role, usual in layout.names.items() if role not in descriptive})
    return found | {role: at for role in sorted(descriptive) for at in table.positions(descriptive[role])[:1]}


def _passed_filter(table: Table) -> str:
    """From a VCF, ANNOVAR passes FILTER through, two columns before FORMAT."""
    row = table.sample[0][: len(table.keys)] if table.sample else []
    formats = [
        at for at, cell in enumerate(row) if table.keys[at].startswith("otherinfo") and VCF_FORMAT.fullmatch(cell)
    ]
    return table.keys[formats[0] - 2] if formats and table.keys[formats[0] - 2].startswith("otherinfo") else ""


def unpacked(calls: pd.DataFrame, name: str) -> pd.DataFrame:
    """Take apart the cells in which a format packs several things, and give positions and fractions as numbers."""
    if "extra" in calls:
        calls["zygosity"] = calls["extra"]
        for role, field in ("gene", "SYMBOL"), ("sample", "IND"), ("protein_change", "HGVSp"):
            if (found := calls["extra"].str.extract(f"(?:^|;){field}=([^;]+)", expand=False)).notna().any():
                calls[role] = found.fillna(calls.get(role, ""))
    if "zygosity" in calls:
        calls = calls[~calls["zygosity"].str.contains("HOMREF")].drop(columns="zygosity")
    if "location" in calls:
        calls[["chromosome", "position"]] = calls["location"].str.extract(r"([^:]+):(\d+)").fillna("")
    if "default_entry" in calls:
        calls = calls[calls["default_entry"].str.lower().isin(["yes", "true"])].copy()
    if name == "COSMIC":
        calls["gene"] = calls["gene"].str.replace(r"_(ENST|NM_)\d+$", "", regex=True)
    for role in calls.columns.intersection(["position", "allele_fraction", "alt_reads", "ref_reads", "depth"]):
        codes, cells = pd.factorize(calls[role])
        text = cells.str.normalize("NFKC").str.rstrip("% ")
        # Only a fraction has decimals, so in the others a mark before three digits parts thousands.
        text = text.str.replace(",", ".") if role == "allele_fraction" else text.str.replace(GROUPS, "", regex=True)
        calls[role] = pd.to_numeric(text, errors="coerce").to_numpy(float)[codes]
        if role == "allele_fraction" and cells.str.endswith("%").any():
            calls[role] /= 100
    if "alt_reads" in calls and "allele_fraction" not in calls:
        depth = calls["alt_reads"] + calls["ref_reads"] if "ref_reads" in calls else calls.get("depth", float("nan"))
        calls["allele_fraction"] = calls["alt_reads"] / depth
    return calls.drop(
        columns=["extra", "location", "default_entry", "alt_reads", "ref_reads", "depth"], errors="ignore"
    )
