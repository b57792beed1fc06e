# The project's own method on three cohorts that took no part in its design, with folds of another seed.
study: own-method-held-out
seed: 1
focus: mutbench
cohorts:
  - {name: BLCA, mutations: firehose_blca, clinical: tcga_cdr}
  - {name: UCEC, mutations: firehose_ucec, clinical: tcga_cdr}
  - {name: COAD, mutations: pynbs_coad, clinical: tcga_cdr}
networks:
  - {name: pathway_commons, edges: pathway_commons_v7}
representations:
  - {name: burden, tasks: [survival]}
  - {name: raw, tasks: [survival]}
  - {name: nsqn, tasks: [survival]}
  - {name: netnorm, tasks: [survival]}
  - {name: mutbench, tasks: [survival]}
papers: {}
