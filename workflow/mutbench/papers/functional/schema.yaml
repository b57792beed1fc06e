type: object
additionalProperties: false
properties:
  # The first five are the parameters of the representation `functional`, and have its defaults.
  neighbours: {type: integer, minimum: 2, maximum: 1000000}
  variable_genes: {type: integer, minimum: 2, maximum: 1000000}
  min_correlation: {type: number, minimum: -1, maximum: 1}
  ranks: {type: boolean}
  significance: {type: number, exclusiveMinimum: 0, maximum: 1}
  cohorts: {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  shuffles: {type: integer, minimum: 1, maximum: 10000, default: 20}
  tree_groups: {type: integer, minimum: 2, maximum: 20, default: 6}
  tree_genes: {type: object, additionalProperties: {type: string}, default: {}}
  class_genes: {type: object, additionalProperties: {type: string}, default: {}}
  pathways:
    # For each cohort, the gene set of each gene.
    type: object
    additionalProperties: {type: object, additionalProperties: {type: string}}
    default: {}
