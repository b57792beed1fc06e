# Simulated data: they say nothing about any cancer.
study: released
simulated: true
cohorts:
  - {name: SIMULATED, mutations: inputs/mutations.maf, clinical: inputs/clinical.tsv}
networks:
  - {name: simulated, edges: inputs/network.sif}
ontology: {obo: inputs/ontology.obo, annotations: inputs/annotations.gaf}
representations: [burden, raw, nsqn, netnorm, {name: go_onmf, networks: [none]}]
survival: {repeats: 1, folds: 3, inner_folds: 3}
clustering: {subsamples: 10, clusters: [2, 3], nulls: 2, null_subsamples: 5}
randomisation: {draws: 2, representations: [netnorm], tasks: [survival]}
papers: {}
