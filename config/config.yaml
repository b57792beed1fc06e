# The default study: a demo of every representation and every paper's figures, with small settings.
# Its data are simulated, and say nothing about any cancer. It is never merged into a study that you name.
study: demo
cohorts:
  - name: SIMULATED
    mutations: demo_mutations
    clinical: demo_clinical
    expression: demo_expression
    copy_number: demo_copy_number
    known_subtypes: true_subtype
networks:
  - {name: simulated, edges: demo_network}
  - {name: coexpression, representations: [scn]}
ontology: {obo: demo_ontology, annotations: demo_annotations}
gene_sets: demo_gene_sets
representations:
  - burden
  - raw
  - {name: drivers, gene_sets: demo_gene_sets}
  - {name: pathways, gene_sets: demo_gene_sets}
  - nsqn
  - netnorm
  - ns
  - simpnsqn
  - {name: nbs, clustering: {min_drawn_mutations: 3}}
  - {name: scn, clustering: {clusterers: [netnmf, netnmf_hc]}}
  - functional
  - {name: go_mp, networks: [none]}
  - {name: go_onmf, networks: [none]}
  - {name: hocus, networks: [none]}
  - {name: hocus, variant: copy_number, layer: copy_number, tasks: [clustering]}
  - mutbench
  - clinical
  # The NetNorM paper's controls
  - {name: raw, control: with_silent, tasks: [survival]}
  - {name: raw, control: best_gene}
  - {name: raw, control: with_count}
  - {name: netnorm, control: with_clinical}
  - {name: netnorm, control: tuned_on_survival}
survival: {repeats: 2}
clustering: {subsamples: 30, clusters: [2, 3, 4]}
randomisation: {draws: 3, representations: [nsqn, netnorm, go_onmf], variants: [default, tuned_on_survival]}
papers:
  netnorm: {replication_times: demo_replication_times}
  scn: {}
  functional: {}
  go-onmf: {}
  hocus: {}
