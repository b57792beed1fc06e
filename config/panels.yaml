# Four large studies on gene panels: one cancer type of MSK-MET, METABRIC, MDS and AML.
study: panels
cohorts:
  - name: MSK_LUAD
    mutations: msk_met_mutations
    clinical: msk_met_clinical
    cancer_type: LUAD
    panel: [IMPACT341, IMPACT410, IMPACT468]
    covariates: [age, sex, purity, SAMPLE_TYPE]
    columns: {sequenced: sample}
  - name: METABRIC
    mutations: metabric_mutations
    clinical: metabric_clinical
    panel: metabric_panel
    # The MAF's header also lists tumours that were never sequenced.
    sequenced: metabric_sequenced
    columns: {sequenced: metabricId}
  - name: MDS
    mutations: mds_mutations
    clinical: mds_clinical
    panel: MDSIWG152
    columns: {sequenced: ID}
  - name: AML
    mutations: aml_mutations
    clinical: aml_clinical
    panel: Papaemmanuil_NEJM_2016_MDS_2013_panel
    columns: {patient: PDID, sequenced: PDID}
    covariates: [AOD, gender]
    # Every call is a curated driver. The file spells missense with three s, and gives two calls no class.
    variant_classes: [missense, misssense, nonsense, splice, frameshift, insertion_frameshift, insertion, deletion, ITD, Unknown]
networks:
  - {name: pathway_commons, edges: pathway_commons_v7}
genes: ncbi_gene_info
representations: [burden, clinical, raw, netnorm, nsqn]
clustering: {subsamples: 100}
