"""The usual names of columns, as `header.key` spells them, best first."""

PATIENT = (
    "patient", "patient_id", "bcr_patient_barcode", "case_submitter_id", "cases_submitter_id", "submitter_id",
    "patient_barcode", "patient_identifier", "patientid", "subject_id", "subject", "participant_id",
    "icgc_donor_id",
)  # fmt: skip
SAMPLE = (
    "tumor_sample_barcode", "tumour_sample_barcode", "sample_id", "sample", "sampleid", "sample_barcode",
    "sample_identifier", "sample_name", "modelid", "depmap_id",
)  # fmt: skip
OTHER_IDENTIFIERS = ("case_id", "case", "id", "barcode")
ANY_IDENTIFIER = (*SAMPLE, *PATIENT, *OTHER_IDENTIFIERS)
GENE = ("hugo_symbol", "gene_symbol", "genesymbol", "symbol", "gene_name", "gene_refgene", "gene", "gene_id")
ENTREZ = ("entrez_gene_id", "entrez_id", "entrezid", "entrez", "locus_id", "entrezgeneid")
PANEL = ("gene_panel", "panel", "seq_assay_id", "gene_panel_id")
CANCER_TYPE = (
    "cancer_type_abbreviation", "cancer_type_acronym", "cancer_type", "type", "acronym", "tumor_type", "tumour_type",
    "project_id", "project_project_id",
)  # fmt: skip
