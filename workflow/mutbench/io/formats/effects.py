"""Which calls count as mutations: MAF classes, and their names in the Sequence Ontology, ANNOVAR, COSMIC and others."""

import re
from collections.abc import Collection, Iterable

from mutbench.io.text.header import key

NON_SILENT = {
    "Missense_Mutation": """nonsyn missense missense_snv
        missense_variant nonsynonymous_snv nonsynonymous non_synonymous
        nonsynonymous_variant non_synonymous_coding non_synonymous_codon conservative_missense_variant
        non_conservative_missense_variant nonframeshift_substitution nonframeshift_block_substitution
        rare_amino_acid_variant coding_sequence_variant substitution_missense complex_compound_substitution""",
    "Nonsense_Mutation": "nonsense stop_gained stopgain stopgain_snv substitution_nonsense",
    "Nonstop_Mutation": "nonstop stop_lost stoploss stoploss_snv stop_codon_del stop_codon_ins nonstop_extension",
    "Splice_Site": """splice splicing splice_acceptor_variant splice_donor_variant splice_site_variant essential_splice
        splice_site_snp splice_site_del splice_site_ins transcript_ablation exon_loss_variant exon_loss""",
    "Translation_Start_Site": """start_lost startloss initiator_codon_variant initiator_codon_change start_codon_snp
        start_codon_del start_codon_ins""",
    "Frame_Shift_Del": """frameshift frame_shift frameshift_variant frameshift_deletion frameshift_del
        frameshift_truncation frameshift_substitution frameshift_block_substitution deletion_frameshift
        complex_frameshift""",
    "Frame_Shift_Ins": "frameshift_insertion frameshift_ins frameshift_elongation insertion_frameshift",
    "In_Frame_Del": """inframe_deletion inframe_del nonframeshift_deletion disruptive_inframe_deletion
        conservative_inframe_deletion protein_altering_variant inframe_variant inframe_indel inframe_codon_loss
        deletion_in_frame complex_deletion_inframe complex_change_in_transcript""",
    "In_Frame_Ins": """inframe_insertion inframe_ins nonframeshift_insertion disruptive_inframe_insertion
        conservative_inframe_insertion inframe_codon_gain insertion_in_frame complex_insertion_inframe itd ptd""",
    "Mutated": "mut mutant mutation",
}
OTHER = {
    "Silent": """syn silent_snv
        synonymous synonymous_variant synonymous_snv synonymous_coding synonymous_codon stop_retained_variant
        start_retained_variant start_retained incomplete_terminal_codon_variant substitution_coding_silent""",
    "Splice_Region": """splice_region_variant splice_donor_region_variant splice_donor_5th_base_variant
        splice_polypyrimidine_tract_variant splice_branch_variant exonic_splice_region_variant""",
    "3'UTR": "3_prime_utr_variant 3_prime_utr_truncation utr3 three_prime_utr",
    "5'UTR": """5_prime_utr_variant 5_prime_utr_truncation utr5 five_prime_utr startgain
        5_prime_utr_premature_start_codon_gain_variant""",
    "3'Flank": "downstream downstream_gene_variant 500b_downstream_variant three_prime_flank",
    "5'Flank": "upstream upstream_gene_variant 2kb_upstream_variant five_prime_flank",
    "Intron": """intronic intron_variant conserved_intron_variant nmd_transcript_variant intragenic_variant
        coding_transcript_variant transcript_variant gene_variant""",
    "RNA": """lincrna mirna non_coding_transcript_exon_variant non_coding_transcript_variant non_coding_exon_variant
        nc_transcript_variant exon_variant exon_region mature_mirna_variant ncrna ncrna_exonic ncrna_intronic
        ncrna_splicing ncrna_utr3 ncrna_utr5""",
    "IGR": """intergenic intergenic_variant intergenic_region conserved_intergenic_variant regulatory_region_variant
        regulatory_region_ablation regulatory_region_amplification tf_binding_site_variant tfbs_ablation
        tfbs_amplification""",
    "De_novo_Start_InFrame": "de_novo_start_in_frame",
    "De_novo_Start_OutOfFrame": "de_novo_start_out_frame",
    "Fusion": "gene_fusion bidirectional_gene_fusion",
    "Structural": """transcript_amplification feature_elongation feature_truncation feature_ablation whole_gene_deletion
        chromosome_number_variation rearranged_at_dna_level amplification deep_deletion homdel""",
    "Targeted_Region": "",
    "Wild_Type": "wt wildtype",
    "Unknown": """could_not_determine sequence_variant sequence_feature protein_protein_contact
        structural_interaction_variant no_detectable_mrna_protein complex""",
}
CLASSES = {key(term): name for name, terms in (NON_SILENT | OTHER).items() for term in [name, *terms.split()]}
PROTEIN_CHANGES = {
    "Silent": r"([A-Z](?:[a-z]{2})?)\d+(=|\2)",
    "Frame_Shift_Del": r"[A-Z]\w*\d\w*fs.*",
    "Nonsense_Mutation": r"[A-Z](?:[a-z]{2})?\d+(\*|X|Ter)",
    "In_Frame_Del": r"[A-Z]\w*\ddel\w*",
    "In_Frame_Ins": r"[A-Z]\w*\d(ins|dup)\w*",
    "Missense_Mutation": r"[A-Z](?:[a-z]{2})?\d+[A-Z](?:[a-z]{2})?",
}
"""A table typed by hand can give a change such as `R175H`, or `WT`, in place of a class."""
NO_CLASS = {"", "na", "nan", "exonic"}


def terms_in(cell: str) -> list[str]:
    """Return the effects that a cell names, as keys."""
    return [term for term in map(key, re.split(r"[,;&|+]", cell)) if term not in NO_CLASS]


def are_effects(cells: Iterable[str]) -> bool:
    """Return whether a third or more of some distinct values are known effects."""
    terms = {term for cell in cells for term in terms_in(cell)} - {"unknown", "complex"}
    return 3 * len(terms & CLASSES.keys()) >= len(terms) > 0


def classify(cell: str, counted: Collection[str], ignored: Collection[str]) -> tuple[str, bool] | None:
    """Return a cell's class and whether it counts, or None if it has a term that is not known.

    Of several effects in a cell, one that counts wins.
    """
    known = {key(term): term for term in [*counted, *ignored]} | CLASSES
    counts, spared = {known[key(term)] for term in counted}, set(map(key, ignored)) - set(map(key, counted))
    changes = [name for name, form in PROTEIN_CHANGES.items() if re.fullmatch(rf"(p\.)?{form}", cell)]
    terms = [key(changes[0])] if changes and key(cell) not in known else terms_in(cell) or ["unknown"]
    if not known.keys() >= set(terms):
        return None
    counting = [known[term] for term in terms if known[term] in counts and not spared & {term, key(known[term])}]
    return (counting[0], True) if counting else (known[terms[0]], False)
