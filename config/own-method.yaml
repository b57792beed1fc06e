# The project's own method with each of its parts left out, on the cohorts that it was designed on.
# See docs/own-method.md.
study: own-method
cohorts:
  - {name: LUAD, mutations: firehose_luad, clinical: tcga_cdr}
  - {name: SKCM, mutations: early_skcm, clinical: tcga_cdr}
  - {name: GBM, mutations: mc3_gbm, clinical: tcga_cdr}
  - {name: BRCA, mutations: mc3_brca, clinical: tcga_cdr}
  - {name: KIRC, mutations: mc3_kirc, clinical: tcga_cdr}
  - {name: HNSC, mutations: mc3_hnsc, clinical: tcga_cdr}
  - {name: LUSC, mutations: mc3_lusc, clinical: tcga_cdr}
  - {name: OV, mutations: mc3_ov, clinical: tcga_cdr}
  - {name: MDS, mutations: mds_mutations, clinical: mds_clinical, panel: MDSIWG152, columns: {sequenced: ID}}
  - name: MSK_LUAD
    cancer_type: LUAD
    <<: &msk
      mutations: msk_met_mutations
      clinical: msk_met_clinical
      panel: [IMPACT341, IMPACT410, IMPACT468]
      columns: {sequenced: sample}
  - {name: MSK_CRC, cancer_type: CRC, <<: *msk}
  - {name: MSK_PAAD, cancer_type: PAAD, <<: *msk}
networks:
  - {name: pathway_commons, edges: pathway_commons_v9}
genes: ncbi_gene_info
representations:
  - burden
  - {name: clinical, tasks: []}
  - mutbench
  - {name: mutbench, variant: no_genes, without: genes}
  - {name: mutbench, variant: no_load, without: load}
  - {name: mutbench, variant: no_neighbourhoods, without: neighbourhoods}
  - {name: mutbench, variant: no_purity, without: purity}
  - {name: mutbench, variant: no_fractions, without: fractions}
  - {name: mutbench, variant: no_second_hits, without: second_hits}
  - {name: mutbench, variant: no_hotspots, without: hotspots}
  - {name: mutbench, variant: no_kinds, without: kinds}
  - {name: mutbench, variant: no_hub_weights, without: hub_weights}
  - {name: mutbench, variant: no_shrinking, without: shrinking}
  - {name: mutbench, variant: no_variants, without: variants}
survival: {models: [count_ridge]}
clustering: {cohorts: []}
focus: mutbench
papers: {}
