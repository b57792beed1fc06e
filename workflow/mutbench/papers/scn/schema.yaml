type: object
additionalProperties: false
properties:
  method: {type: string, default: scn}
  clusters: {type: object, additionalProperties: {type: integer, minimum: 2}, default: {}}
  years: {type: number, exclusiveMinimum: 0, default: 10}
  permutations: {type: integer, minimum: 1, maximum: 100000, default: 1000}
  subnetwork_genes: {type: integer, minimum: 1, maximum: 200, default: 20}
  pattern_genes: {type: integer, minimum: 1, maximum: 200, default: 50}
