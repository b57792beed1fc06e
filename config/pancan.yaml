# The whole grid, for a cluster: all 33 TCGA cohorts and the full releases of three networks. It downloads about
# 3 GB from addresses that are unverified (`mutbench sources`). A dry run (-n) estimates its cost.
study: pancan
cohorts:
  # Cohorts with fewer than 30 deaths use the progression-free interval.
  - {name: ACC, cancer_type: ACC, <<: &tcga {mutations: mc3, clinical: tcga_cdr, expression: pancanatlas_expression}}
  - {name: BLCA, cancer_type: BLCA, <<: *tcga}
  - {name: BRCA, cancer_type: BRCA, <<: *tcga}
  - {name: CESC, cancer_type: CESC, <<: *tcga}
  - {name: CHOL, cancer_type: CHOL, endpoint: PFI, <<: *tcga}
  - {name: COAD, cancer_type: COAD, <<: *tcga}
  - {name: DLBC, cancer_type: DLBC, endpoint: PFI, <<: *tcga}
  - {name: ESCA, cancer_type: ESCA, <<: *tcga}
  - {name: GBM, cancer_type: GBM, <<: *tcga}
  - {name: HNSC, cancer_type: HNSC, <<: *tcga}
  - {name: KICH, cancer_type: KICH, endpoint: PFI, <<: *tcga}
  - {name: KIRC, cancer_type: KIRC, <<: *tcga}
  - {name: KIRP, cancer_type: KIRP, <<: *tcga}
  - {name: LAML, cancer_type: LAML, <<: *tcga}
  - {name: LGG, cancer_type: LGG, <<: *tcga}
  - {name: LIHC, cancer_type: LIHC, <<: *tcga}
  - {name: LUAD, cancer_type: LUAD, <<: *tcga}
  - {name: LUSC, cancer_type: LUSC, <<: *tcga}
  - {name: MESO, cancer_type: MESO, <<: *tcga}
  - {name: OV, cancer_type: OV, <<: *tcga}
  - {name: PAAD, cancer_type: PAAD, <<: *tcga}
  - {name: PCPG, cancer_type: PCPG, endpoint: PFI, <<: *tcga}
  - {name: PRAD, cancer_type: PRAD, endpoint: PFI, <<: *tcga}
  - {name: READ, cancer_type: READ, endpoint: PFI, <<: *tcga}
  - {name: SARC, cancer_type: SARC, <<: *tcga}
  - {name: SKCM, cancer_type: SKCM, <<: *tcga}
  - {name: STAD, cancer_type: STAD, <<: *tcga}
  - {name: TGCT, cancer_type: TGCT, endpoint: PFI, <<: *tcga}
  - {name: THCA, cancer_type: THCA, endpoint: PFI, <<: *tcga}
  - {name: THYM, cancer_type: THYM, endpoint: PFI, <<: *tcga}
  - {name: UCEC, cancer_type: UCEC, <<: *tcga}
  - {name: UCS, cancer_type: UCS, <<: *tcga}
  - {name: UVM, cancer_type: UVM, endpoint: PFI, <<: *tcga}
networks:
  - {name: pathway_commons, edges: pathway_commons_v12}
  - {name: string, edges: string_v12, genes: string_v12_proteins}
  - {name: biogrid, edges: biogrid_3_4_164}
  - {name: hprd, edges: hprd_9, genes: hprd_9_genes}
  - {name: humannet, edges: humannet_90}
  - coexpression
genes: ncbi_gene_info
ontology: {obo: go_basic, annotations: goa_human, genes: ncbi_gene_info}
representations:
  - burden
  - clinical
  - raw
  - nsqn
  - netnorm
  - ns
  - simpnsqn
  - nbs
  - scn
  - {name: functional, ranks: true} # Ranks do not depend on whether the expression is logged.
  - go_mp
  - go_onmf
  - hocus
  - mutbench
clustering: {nulls: 5}
randomisation:
  - {draws: 10, kinds: [labels, annotations], subsamples: 100}
  # Rewiring a genome-wide co-expression network in every fold would cost more than all the rest.
  - {draws: 10, kinds: [degrees], networks: [pathway_commons, string, biogrid, hprd, humannet], subsamples: 100}
