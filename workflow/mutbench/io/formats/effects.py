"""Which calls count as mutations: MAF classes, and their names in VEP and ANNOVAR."""

import re
from collections.abc import Collection, Iterable

from mutbench.errors import examples
from mutbench.io.source import Source
from mutbench.io.text.table import key

NON_SILENT = {
    "Missense_Mutation": "missense missense_variant nonsynonymous_snv nonsynonymous non_synonymous_coding "
    "nonframeshift_substitution nonframeshift_block_substitution rare_amino_acid_variant coding_sequence_variant",
    "Nonsense_Mutation": "nonsense stop_gained stopgain stopgain_snv",
    "Nonstop_Mutation": "nonstop stop_lost stoploss stoploss_snv",
    "Splice_Site": "splice splicing splice_acceptor_variant splice_donor_variant splice_site_snp "
    "splice_site_del splice_site_ins transcript_ablation exon_loss_variant",
    "Translation_Start_Site": "start_lost startloss initiator_codon_variant",
    "Frame_Shift_Del": "frameshift frame_shift frameshift_variant frameshift_deletion frameshift_del "
    "frameshift_substitution frameshift_block_substitution",
    "Frame_Shift_Ins": "frameshift_insertion frameshift_ins frameshift_elongation",
    "In_Frame_Del": "inframe_deletion inframe_del nonframeshift_deletion disruptive_inframe_deletion "
    "conservative_inframe_deletion protein_altering_variant",
    "In_Frame_Ins": "inframe_insertion inframe_ins nonframeshift_insertion disruptive_inframe_insertion "
    "conservative_inframe_insertion",
}
OTHER = {
    "Silent": "synonymous synonymous_variant synonymous_snv synonymous_coding stop_retained_variant "
    "start_retained_variant incomplete_terminal_codon_variant",
    "Splice_Region": "splice_region_variant splice_donor_region_variant splice_donor_5th_base_variant "
    "splice_polypyrimidine_tract_variant",
    "3'UTR": "3_prime_utr_variant utr3",
    "5'UTR": "5_prime_utr_variant utr5 5_prime_utr_premature_start_codon_gain_variant",
    "3'Flank": "downstream downstream_gene_variant",
    "5'Flank": "upstream upstream_gene_variant",
    "Intron": "intronic intron_variant nmd_transcript_variant",
    "RNA": "lincrna non_coding_transcript_exon_variant non_coding_transcript_variant mature_mirna_variant "
    "ncrna_exonic ncrna_intronic ncrna_splicing",
    "IGR": "intergenic intergenic_variant intergenic_region regulatory_region_variant tf_binding_site_variant",
}
UNTRANSLATED = (
    "Targeted_Region", "De_novo_Start_InFrame", "De_novo_Start_OutOfFrame", "Start_Codon_SNP", "Start_Codon_Del",
    "Start_Codon_Ins", "Stop_Codon_Del", "Stop_Codon_Ins", "Fusion", "Unknown",
)  # fmt: skip
CLASSES = {key(term): name for name, terms in (NON_SILENT | OTHER).items() for term in [name, *terms.split()]}
CLASSES |= {key(name): name for name in UNTRANSLATED}
NO_CLASS = {"", "na", "nan", "exonic"}


def classify(
    source: Source, cells: Iterable[str], counted: Collection[str], ignored: Collection[str]
) -> dict[str, tuple[str, bool]]:
    """Return each cell's class and whether it counts. Of several effects in a cell, one that counts wins."""
    known = {key(term): term for term in [*counted, *ignored]} | CLASSES
    counts = {known[key(term)] for term in counted}
    classes, unknown = {}, []
    for cell in cells:
        terms = [key(term) for term in re.split(r"[,;&|+]", cell) if key(term) not in NO_CLASS]
        unknown += [cell for term in terms if term not in known]
        found = [known.get(term, term) for term in terms] or ["Unknown"]
        name = next((name for name in found if name in counts), found[0])
        classes[cell] = name, name in counts
    if unknown:
        raise source.fault(
            f"it has variant classes that are not known: {examples(sorted(unknown), 8)}. List all the classes "
            "that count as mutations under `variant_classes:`, or those that do not under `ignored_classes:`."
        )
    return classes
