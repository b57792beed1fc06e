# Every public cohort that is catalogued, and every representation that needs only mutations. See docs/results.md.
study: atlas
cohorts:
  # TCGA's exomes. Cohorts with fewer than 30 deaths use the progression-free interval.
  - {name: ACC, mutations: mc3_acc, clinical: tcga_cdr}
  - {name: BLCA, mutations: mc3_blca, clinical: tcga_cdr}
  - {name: BRCA, mutations: mc3_brca, clinical: tcga_cdr}
  - {name: CESC, mutations: mc3_cesc, clinical: tcga_cdr}
  - {name: CHOL, mutations: mc3_chol, clinical: tcga_cdr, endpoint: PFI}
  - {name: COAD, mutations: firehose_coad, clinical: tcga_cdr}
  - {name: DLBC, mutations: mc3_dlbc, clinical: tcga_cdr, endpoint: PFI}
  - {name: ESCA, mutations: mc3_esca, clinical: tcga_cdr, known_subtypes: histological_type}
  - {name: GBM, mutations: mc3_gbm, clinical: tcga_cdr}
  - {name: HNSC, mutations: mc3_hnsc, clinical: tcga_cdr}
  - {name: KICH, mutations: mc3_kich, clinical: tcga_cdr, endpoint: PFI}
  - {name: KIRC, mutations: mc3_kirc, clinical: tcga_cdr}
  - {name: KIRP, mutations: mc3_kirp, clinical: tcga_cdr}
  - {name: LAML, mutations: firehose_laml, clinical: tcga_cdr}
  - {name: LGG, mutations: mc3_lgg, clinical: tcga_cdr, known_subtypes: histological_type}
  - {name: LIHC, mutations: mc3_lihc, clinical: tcga_cdr}
  - {name: LUAD, mutations: firehose_luad, clinical: tcga_cdr}
  - {name: LUSC, mutations: mc3_lusc, clinical: tcga_cdr}
  - {name: MESO, mutations: mc3_meso, clinical: tcga_cdr}
  - {name: OV, mutations: mc3_ov, clinical: tcga_cdr}
  - {name: PAAD, mutations: mc3_paad, clinical: tcga_cdr}
  - {name: PCPG, mutations: mc3_pcpg, clinical: tcga_cdr, endpoint: PFI}
  - {name: PRAD, mutations: mc3_prad, clinical: tcga_cdr, endpoint: PFI}
  - {name: READ, mutations: mc3_read, clinical: tcga_cdr, endpoint: PFI}
  - {name: SARC, mutations: mc3_sarc, clinical: tcga_cdr, known_subtypes: histological_type}
  - {name: SKCM, mutations: early_skcm, clinical: tcga_cdr}
  - {name: STAD, mutations: firehose_stad, clinical: tcga_cdr}
  - {name: TGCT, mutations: mc3_tgct, clinical: tcga_cdr, endpoint: PFI}
  - {name: THCA, mutations: mc3_thca, clinical: tcga_cdr, endpoint: PFI, known_subtypes: histological_type}
  - {name: THYM, mutations: mc3_thym, clinical: tcga_cdr, endpoint: PFI}
  - {name: UCEC, mutations: firehose_ucec, clinical: tcga_cdr, known_subtypes: histological_type}
  - {name: UCS, mutations: mc3_ucs, clinical: tcga_cdr}
  - {name: UVM, mutations: mc3_uvm, clinical: tcga_cdr, endpoint: PFI}
  # The cancer types of MSK-MET with 100 deaths or more, on the 341 genes that all of its panels have.
  - name: MSK_BLCA
    cancer_type: BLCA
    <<: &msk
      mutations: msk_met_mutations
      clinical: msk_met_clinical
      panel: [IMPACT341, IMPACT410, IMPACT468]
      covariates: [age, sex, purity, SAMPLE_TYPE]
      columns: {sequenced: sample}
  - {name: MSK_BRCA, cancer_type: BRCA, known_subtypes: SUBTYPE_ABBREVIATION, <<: *msk}
  - {name: MSK_CCRCC, cancer_type: CCRCC, <<: *msk}
  - {name: MSK_CHOL, cancer_type: CHOL, <<: *msk}
  - {name: MSK_CRC, cancer_type: CRC, <<: *msk}
  - {name: MSK_ESCA, cancer_type: ESCA, <<: *msk}
  - {name: MSK_HCC, cancer_type: HCC, <<: *msk}
  - {name: MSK_LUAD, cancer_type: LUAD, <<: *msk}
  - {name: MSK_LUSC, cancer_type: LUSC, <<: *msk}
  - {name: MSK_MEL, cancer_type: MEL, <<: *msk}
  - {name: MSK_OV, cancer_type: OV, <<: *msk}
  - {name: MSK_PAAD, cancer_type: PAAD, <<: *msk}
  - {name: MSK_PRAD, cancer_type: PRAD, <<: *msk}
  - {name: MSK_SCLC, cancer_type: SCLC, <<: *msk}
  - {name: MSK_STAD, cancer_type: STAD, <<: *msk}
  - {name: MSK_THCA, cancer_type: THCA, <<: *msk}
  - {name: MSK_UCEC, cancer_type: UCEC, <<: *msk}
  - name: METABRIC
    mutations: metabric_mutations
    clinical: metabric_clinical
    panel: metabric_panel
    # The MAF's header also lists tumours that were never sequenced.
    sequenced: metabric_sequenced
    columns: {sequenced: metabricId}
    covariates: [age, NPI, ER_IHC]
    known_subtypes: CLAUDIN_SUBTYPE
  - name: MDS
    mutations: mds_mutations
    clinical: mds_clinical
    panel: MDSIWG152
    columns: {sequenced: ID}
    covariates: [age, sex, BM_BLAST, HB, PLT, CYTO_IPSSR]
    known_subtypes: WHO_2016
  - name: AML
    mutations: aml_mutations
    clinical: aml_clinical
    panel: Papaemmanuil_NEJM_2016_MDS_2013_panel
    columns: {patient: PDID, sequenced: PDID}
    covariates: [AOD, gender]
    # Every call is a curated driver. The file spells missense with three s, and gives two calls no class.
    variant_classes: [missense, misssense, nonsense, splice, frameshift, insertion_frameshift, insertion, deletion, ITD, Unknown]
networks:
  - {name: pathway_commons, edges: pathway_commons_v9}
genes: ncbi_gene_info
ontology: {obo: go_basic, annotations: goa_human, genes: ncbi_gene_info}
representations:
  - {name: burden, <<: &both {models: [count_ridge, svm]}}
  - clinical
  - {name: raw, <<: *both}
  - drivers
  - pathways
  - {name: netnorm, <<: *both}
  - {name: nsqn, <<: *both}
  - {name: ns, tasks: [survival]}
  - {name: simpnsqn, tasks: [survival]}
  - {name: nbs, tasks: [survival]}
  - {name: scn, tasks: [survival]}
  - {name: go_mp, networks: [none], tasks: [survival]}
  - {name: go_onmf, networks: [none]}
  - {name: hocus, networks: [none]}
  - mutbench
  # What the own method's lead rests on: its first version, itself without variants, and purity alone.
  - mutbench_v1
  - {name: mutbench, variant: no_variants, without: variants, tasks: [survival]}
  - {name: raw, control: with_allele_fraction}
survival: {repeats: 4, folds: 5, models: [count_ridge]}
randomisation: {draws: 5, representations: [netnorm, nsqn, mutbench], tasks: [survival], models: [count_ridge]}
clustering:
  cohorts: [METABRIC, MDS, AML, MSK_BRCA, MSK_PRAD, ESCA, LGG, SARC, THCA, UCEC]
  subsamples: 50
  clusters: [2, 3, 4, 5, 6, 7, 8]
  replication: true
pools:
  # The cohorts that took no part in the design of the own method, the shared model or the rule for subtypes.
  held_out: [ACC, BLCA, CESC, CHOL, COAD, DLBC, ESCA, KICH, KIRP, LAML, LGG, LIHC, MESO, PAAD, PCPG, PRAD, READ,
    SARC, STAD, TGCT, THCA, THYM, UCEC, UCS, UVM, MSK_BLCA, MSK_BRCA, MSK_CCRCC, MSK_CHOL, MSK_ESCA, MSK_HCC,
    MSK_LUSC, MSK_MEL, MSK_OV, MSK_PRAD, MSK_SCLC, MSK_STAD, MSK_THCA, MSK_UCEC, METABRIC, AML]
focus: mutbench
papers: {}
