# A part is one layer, or the clinical data. A change to one leaves the jobs that use only others alone.
rule prepare_cohort:
    input:
        unpack(cohort_inputs),
    output:
        part="<work>/cohorts/{cohort}/{part}.npz",
    log:
        "<study>/logs/prepare_cohort/{cohort}/{part}.log",
    wildcard_constraints:
        cohort=one_of(name for name, cohort in study.cohorts.items() if not cohort.pool),
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        job=lambda wildcards: reading(*study.cohorts[wildcards.cohort].reading(wildcards.part)),
        code=code_hash("prepare_cohort"),
    script:
        "../scripts/prepare_cohort.py"


rule pool_cohorts:
    input:
        members=pool_inputs,
    output:
        mutations="<work>/cohorts/{cohort}/mutations.npz",
        clinical="<work>/cohorts/{cohort}/clinical.npz",
    log:
        "<study>/logs/pool_cohorts/{cohort}.log",
    wildcard_constraints:
        cohort=one_of(name for name, cohort in study.cohorts.items() if cohort.pool),
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        settings=lambda wildcards: to_json(study.cohorts[wildcards.cohort].settings),
        code=code_hash("pool_cohorts"),
    script:
        "../scripts/pool_cohorts.py"


rule prepare_network:
    input:
        unpack(lambda wildcards: paths_of(study.networks[wildcards.network].files)),
    output:
        network="<work>/networks/{network}.npz",
    log:
        "<study>/logs/prepare_network/{network}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        job=lambda wildcards: reading(
            study.networks[wildcards.network].files, study.networks[wildcards.network].reading
        ),
        code=code_hash("prepare_network"),
    script:
        "../scripts/prepare_network.py"


rule prepare_ontology:
    input:
        **paths_of(study.ontology),
    output:
        ontology="<work>/ontology.npz",
    log:
        "<study>/logs/prepare_ontology.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        job=lambda wildcards: reading(study.ontology),
        code=code_hash("prepare_ontology"),
    script:
        "../scripts/prepare_ontology.py"


# A heavy job waits for a mark that its cohort and network have been checked, along with all the rest of the
# study's input. Only missing marks are outputs, so that adding a cohort leaves the others' jobs alone.
rule inputs_checked:
    input:
        "<study>/tables/cohorts.tsv",
    output:
        touch(missing_marks()),
    localrule: True
