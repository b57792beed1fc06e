# Every representation that needs only mutations, on the eight cohorts of the tcga study.
study: all-methods
cohorts:
  - {name: LUAD, mutations: firehose_luad, clinical: tcga_cdr}
  - {name: SKCM, mutations: early_skcm, clinical: tcga_cdr}
  - {name: GBM, mutations: firehose_gbm, clinical: tcga_cdr}
  - {name: BRCA, mutations: firehose_brca, clinical: tcga_cdr}
  - {name: KIRC, mutations: firehose_kirc, clinical: tcga_cdr}
  - {name: HNSC, mutations: firehose_hnsc, clinical: tcga_cdr}
  - {name: LUSC, mutations: firehose_lusc, clinical: tcga_cdr}
  - {name: OV, mutations: firehose_ov, clinical: tcga_cdr}
networks:
  - {name: humannet, edges: humannet_90}
ontology: {obo: go_basic, annotations: goa_human, genes: ncbi_gene_info}
representations:
  - burden
  - raw
  - netnorm
  - nsqn
  - ns
  - simpnsqn
  - nbs
  - scn
  - {name: go_mp, networks: [none]}
  - {name: go_onmf, networks: [none]}
  - {name: hocus, networks: [none]}
  - mutbench
clustering: {subsamples: 100, clusters: [2, 3, 4, 5, 6]}
