$schema: https://json-schema.org/draft/2020-12/schema
description: A mutbench study. config/README.md explains every key.
type: object
additionalProperties: false
required: [cohorts]
properties:
  study: {$ref: "#/$defs/name", default: study}
  extends: {type: string}
  seed: {type: integer, minimum: 0, default: 0}
  simulated: {type: boolean, default: false}
  cohorts: {type: array, minItems: 1, items: {$ref: "#/$defs/cohort"}}
  networks: {type: array, items: {$ref: "#/$defs/network"}, default: []}
  representations:
    type: array
    minItems: 1
    items: {$ref: "#/$defs/representation"}
    default: [raw, netnorm, nsqn, burden]
  survival:
    type: object
    additionalProperties: false
    default: {}
    properties:
      repeats: {type: integer, minimum: 1, maximum: 1000, default: 4}
      folds: {type: integer, minimum: 2, maximum: 1000, default: 5}
      inner_folds: {type: integer, minimum: 2, maximum: 100, default: 5}
      models: {$ref: "#/$defs/names", minItems: 1, default: [svm]}
      C: {type: array, minItems: 1, items: {type: number, exclusiveMinimum: 0}}
  clustering: {$ref: "#/$defs/clustering", default: {}}
  randomisation:
    # One rule, or a list of rules for different parts of the grid.
    if: {type: array}
    then: {items: {$ref: "#/$defs/randomisation"}}
    else: {$ref: "#/$defs/randomisation"}
    default: {}
  genes: {$ref: "#/$defs/file"}
  ontology:
    type: object
    additionalProperties: false
    required: [obo, annotations]
    properties:
      obo: {$ref: "#/$defs/file"}
      annotations: {$ref: "#/$defs/file"}
      genes: {$ref: "#/$defs/file"}
  focus: {type: string}
  pools:
    type: object
    propertyNames: {$ref: "#/$defs/name"}
    additionalProperties: {$ref: "#/$defs/names", minItems: 2}
  gene_sets: {$ref: "#/$defs/file"}
  papers:
    # Each paper's settings have a schema of their own, in papers/.
    type: object
    additionalProperties: {type: [object, "null"]}
    default: {netnorm: {figures: [table1, fig2, fig7]}}
  sources: {type: object, additionalProperties: {$ref: "#/$defs/file"}, default: {}}
  pathvars: {type: object, additionalProperties: {type: string}}

$defs:
  name:
    type: string
    pattern: '^\w[\w.+-]{0,59}$'
    description: a name of up to 60 letters, digits and the marks _ . + -, since it becomes part of file names
  file: {type: string, minLength: 1}
  names: {type: array, uniqueItems: true, items: {type: string}}
  tasks: {type: array, uniqueItems: true, items: {enum: [survival, clustering]}}
  share: {type: number, exclusiveMinimum: 0, maximum: 1}
  sheet: {type: [string, array], items: {type: string}}
  column: {type: [string, integer]}
  values: {type: array, minItems: 1, items: {type: [string, number, boolean]}}

  cohort:
    type: object
    additionalProperties: false
    required: [name]
    properties:
      name: {$ref: "#/$defs/name"}
      mutations: {$ref: "#/$defs/file"}
      clinical: {$ref: "#/$defs/file"}
      expression: {$ref: "#/$defs/file"}
      copy_number: {$ref: "#/$defs/file"}
      features: {$ref: "#/$defs/file"}
      voxels: {$ref: "#/$defs/file"}
      samples: {$ref: "#/$defs/file"}
      sequenced: {$ref: "#/$defs/file"}
      panel: {type: [string, array], items: {$ref: "#/$defs/file"}}
      cancer_type: {type: string}
      where:
        type: object
        additionalProperties: {type: [string, number, boolean, array], minItems: 1, items: {type: [string, number, boolean]}}
      validates: {$ref: "#/$defs/name"}
      pool: {$ref: "#/$defs/names", minItems: 2}
      top_genes: {type: integer, minimum: 1}
      min_mutations: {type: integer, minimum: 0}
      variant_classes: {$ref: "#/$defs/names", minItems: 1}
      ignored_classes: {$ref: "#/$defs/names"}
      keep_silent: {type: boolean}
      passing_filters: {$ref: "#/$defs/names"}
      endpoint: {type: string}
      response: {type: string}
      known_subtypes: {type: string}
      covariates: {$ref: "#/$defs/names"}
      time_unit: {enum: [days, weeks, months, years]}
      event_values: {$ref: "#/$defs/values"}
      censored_values: {$ref: "#/$defs/values"}
      sheet: {$ref: "#/$defs/sheet"}
      orientation: {enum: [patients_in_rows, patients_in_columns]}
      columns:
        type: object
        additionalProperties: false
        properties:
          sample: {$ref: "#/$defs/column"}
          gene: {$ref: "#/$defs/column"}
          variant_class: {$ref: "#/$defs/column"}
          status: {$ref: "#/$defs/column"}
          filter: {$ref: "#/$defs/column"}
          sequenced: {$ref: "#/$defs/column"}
          patient: {$ref: "#/$defs/column"}
          time: {$ref: "#/$defs/column"}
          entry: {$ref: "#/$defs/column"}
          event: {$ref: "#/$defs/column"}
          days_to_death: {$ref: "#/$defs/column"}
          days_to_follow_up: {$ref: "#/$defs/column"}
          diagnosis_date: {$ref: "#/$defs/column"}
          death_date: {$ref: "#/$defs/column"}
          last_contact_date: {$ref: "#/$defs/column"}

  network:
    type: [string, object]
    additionalProperties: false
    required: [name]
    properties:
      name: {$ref: "#/$defs/name"}
      edges: {$ref: "#/$defs/file"}
      genes: {$ref: "#/$defs/file"}
      top_share: {$ref: "#/$defs/share"}
      sheet: {$ref: "#/$defs/sheet"}
      columns:
        type: object
        additionalProperties: false
        properties:
          first: {$ref: "#/$defs/column"}
          second: {$ref: "#/$defs/column"}
          relation: {$ref: "#/$defs/column"}
          score: {$ref: "#/$defs/column"}
      cohorts: {$ref: "#/$defs/names"}
      representations: {$ref: "#/$defs/names"}
      tasks: {$ref: "#/$defs/tasks"}

  representation:
    # Any other key must be one of the method's own parameters, which the registry describes.
    type: [string, object]
    required: [name]
    properties:
      name: {$ref: "#/$defs/name"}
      variant: {$ref: "#/$defs/name"}
      control: {type: string}
      cohorts: {$ref: "#/$defs/names"}
      networks: {$ref: "#/$defs/names"}
      tasks: {$ref: "#/$defs/tasks"}
      models: {$ref: "#/$defs/names", minItems: 1}
      clustering: {$ref: "#/$defs/clustering"}
      gene_sets: {type: [string, array], minItems: 1, items: {$ref: "#/$defs/file"}}
      transformer: {type: string}
      command: {type: string, minLength: 1}
      conda: {$ref: "#/$defs/file"}
      parameters: {type: object}
      grid: {type: object, additionalProperties: {type: array, minItems: 1}}
      reads: {type: array, items: {$ref: "#/$defs/file"}}
      features: {$ref: "#/$defs/file"}
    dependentRequired: {conda: [command]}

  clustering:
    type: object
    additionalProperties: false
    properties:
      subsamples: {type: integer, minimum: 2, maximum: 100000}
      clusters: {type: array, minItems: 1, uniqueItems: true, items: {type: integer, minimum: 2, maximum: 50}}
      clusterers: {$ref: "#/$defs/names", minItems: 1}
      patient_share: {$ref: "#/$defs/share"}
      column_share: {$ref: "#/$defs/share"}
      cohorts: {$ref: "#/$defs/names"}
      replication: {type: boolean}
      nulls: {type: integer, minimum: 0, maximum: 10000}
      null_subsamples: {type: integer, minimum: 2, maximum: 100000}
      penalty: {type: number, minimum: 0}
      neighbours: {type: integer, minimum: 1, maximum: 1000}
      iterations: {type: integer, minimum: 1, maximum: 100000}
      min_drawn_mutations: {type: integer, minimum: 0}

  randomisation:
    type: object
    additionalProperties: false
    properties:
      draws: {type: integer, minimum: 0, maximum: 10000}
      kinds: {type: array, minItems: 1, uniqueItems: true, items: {enum: [labels, degrees, annotations]}}
      subsamples: {type: integer, minimum: 2, maximum: 100000}
      cohorts: {$ref: "#/$defs/names"}
      networks: {$ref: "#/$defs/names"}
      representations: {$ref: "#/$defs/names"}
      variants: {$ref: "#/$defs/names"}
      models: {$ref: "#/$defs/names"}
      tasks: {$ref: "#/$defs/tasks"}
