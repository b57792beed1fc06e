# The HOCUS paper's analyses of mutations. For its copy numbers and images, see docs/papers/hocus.md.
study: hocus
cohorts:
  - {name: GBM, mutations: firehose_gbm, expression: expression_gbm, <<: &tcga {clinical: tcga_cdr, min_mutations: 1}}
  - {name: OV, mutations: firehose_ov, expression: expression_ov, <<: *tcga}
  - {name: BLCA, mutations: firehose_blca, <<: *tcga}
  - {name: BRCA, mutations: firehose_brca, expression: expression_brca, <<: *tcga}
  # These are only pooled.
  - {name: HNSC, mutations: firehose_hnsc, <<: *tcga}
  - {name: KIRC, mutations: firehose_kirc, <<: *tcga}
  - {name: LUAD, mutations: firehose_luad, <<: *tcga}
  - {name: LUSC, mutations: firehose_lusc, <<: *tcga}
  - {name: PRAD, mutations: firehose_prad, clinical: tcga_cdr}
  - {name: SKCM, mutations: early_skcm, <<: *tcga}
  - {name: UCEC, mutations: firehose_ucec, <<: *tcga}
  # As many genes as in the paper's list of drivers.
  - {name: POOLED, pool: [BLCA, BRCA, GBM, HNSC, KIRC, LUAD, LUSC, OV, PRAD, SKCM, UCEC], top_genes: 313}
networks:
  # Only to join the differentially expressed genes of Fig 6.
  - {name: pathway_commons, edges: pathway_commons_v7, representations: []}
representations:
  - {name: hocus, <<: &four {cohorts: [GBM, OV, BLCA, BRCA], tasks: [clustering]}}
  - {name: hocus, variant: pearson, similarity: pearson, order: 1, <<: *four}
  - {name: burden, <<: *four}
  - {name: hocus, variant: pooled, order: 2, cohorts: [POOLED], tasks: [clustering], clustering: {subsamples: 200}}
clustering: {subsamples: 1000, clusters: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
papers:
  hocus:
    # The paper's own solutions, shown beside those of the rule.
    solutions:
      - {cohort: GBM, order: 3, clusters: 3}
      - {cohort: BLCA, order: 2, clusters: 3}
    features: [stage, grade, histology, gleason_score, pathologic_T_combined, number_of_lymphnodes_positive_by_he]
    map_genes: [TP53, PIK3CA]
