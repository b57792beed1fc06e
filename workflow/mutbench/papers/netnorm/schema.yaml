type: object
additionalProperties: false
properties:
  cohorts:
    description: The cohorts of Figs 3, 4, 6, 10, S5 and S6. By default all, and for Figs 4 and 10 NetNorM's best two.
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: string}
  subtype_cohorts:
    description: The cohorts of Fig 8. By default, all whose subtypes have random draws.
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: string}
  example_cohorts:
    description: Figs 5 and 9 and Table S4 each show one of these cohorts. By default they choose among all.
    type: array
    minItems: 1
    uniqueItems: true
    items: {type: string}
  proxy_gene:
    description: A gene for Fig 5b, beside the proxy gene that most folds selected.
    type: string
  subtypes:
    description: The number of subtypes in Figs 9, 10 and S6. By default, the one with the lowest PAC.
    type: integer
    minimum: 2
  metapatient_genes:
    description: How many genes of highest variance across metapatients are clustered.
    type: integer
    minimum: 2
    default: 900
  gene_clusters:
    description: The most clusters that their tree is cut into.
    type: integer
    minimum: 1
    default: 20
  permutations:
    description: The draws behind the tests of proxy genes and of replication time.
    type: integer
    minimum: 1
    maximum: 100000
    default: 1000
  replication_times:
    description: A table with the columns gene and replication_time, where larger is later.
    type: string
    minLength: 1
