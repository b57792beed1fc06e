type: object
additionalProperties: false
properties:
  subtypes:
    description: By cohort, the number of subtypes to show. By default, where NBS's log-rank statistic is highest.
    type: object
    additionalProperties: {type: integer, minimum: 2}
  survival_cohorts:
    description: The cohorts of Figs 2 and 3. By default, all with deaths.
    <<: &names {type: array, minItems: 1, uniqueItems: true, items: {type: string}}
  table4:
    description: By cohort, the clinical features to cross. By default, histology and grade in every cohort.
    <<: &names_by_name {type: object, additionalProperties: *names}
  table5:
    description: The same for Table 5. By default, stage in every cohort.
    <<: *names_by_name
  merged_levels:
    description: By feature of those tables, new levels and the levels that each replaces.
    type: object
    additionalProperties: *names_by_name
    default: {}
  search_features:
    description: By cohort, the features on which neighbours should agree. The first is also tested alone.
    <<: *names_by_name
  search_components: {type: integer, minimum: 1, maximum: 1000, default: 4}
  search_patients:
    description: The size of the simulated cohort of Table 3.
    type: integer
    minimum: 10
    maximum: 1000000
    default: 10000
  queries:
    description: By cohort, the patient of Table 1, or the end of that name.
    writeOnly: true
    type: object
    additionalProperties: {type: string, minLength: 1}
