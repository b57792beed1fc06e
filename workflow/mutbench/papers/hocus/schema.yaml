type: object
additionalProperties: false
properties:
  solutions:
    description: Clusterings to describe beside those that HOCUS's rule chooses.
    type: array
    default: []
    items:
      type: object
      additionalProperties: false
      required: [cohort, order, clusters]
      properties:
        cohort: {type: string}
        variant: {type: string}
        order: {type: integer, minimum: 1, maximum: 4}
        clusters: {type: integer, minimum: 2}
  features:
    description: Clinical columns to test the clusters against. A cohort that lacks one is tested on the rest.
    type: array
    uniqueItems: true
    items: {type: string}
    default: [stage, grade, histology]
  min_mutated:
    description: Only genes mutated in so many patients are tested for association with a cluster.
    type: integer
    minimum: 1
    default: 10
  map_genes:
    description: The two genes that colour the map. By default, the two most often mutated.
    type: array
    minItems: 2
    maxItems: 2
    uniqueItems: true
    items: {type: string}
