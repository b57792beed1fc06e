PART = "<work>/cohorts/{cohort}/{part}.npz"
POOLED = "<work>/cohorts/{cohort}/mutations.npz"
NETWORK = "<work>/networks/{network}.npz"
ONTOLOGY = "<work>/ontology.npz"
GENE_SETS = "<work>/gene_sets/{method}.npz"


# A part is one layer, or the clinical data. A change to one leaves the jobs that use only others alone.
rule prepare_cohort:
    input:
        inputs_of(PART),
    output:
        part=PART,
    log:
        "<study>/logs/prepare_cohort/{cohort}/{part}.log",
    wildcard_constraints:
        cohort=one_of(name for name, cohort in study.cohorts.items() if not cohort.pool),
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **resources_of(PART),
    params:
        order=order_of(PART),
    script:
        "../scripts/run_step.py"


rule pool_cohorts:
    input:
        inputs_of(POOLED),
    output:
        mutations=POOLED,
        clinical="<work>/cohorts/{cohort}/clinical.npz",
    log:
        "<study>/logs/pool_cohorts/{cohort}.log",
    wildcard_constraints:
        cohort=one_of(name for name, cohort in study.cohorts.items() if cohort.pool),
    conda:
        ENVIRONMENT
    resources:
        **resources_of(POOLED),
    params:
        order=order_of(POOLED),
    script:
        "../scripts/run_step.py"


rule prepare_network:
    input:
        inputs_of(NETWORK),
    output:
        network=NETWORK,
    log:
        "<study>/logs/prepare_network/{network}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **resources_of(NETWORK),
    params:
        order=order_of(NETWORK),
    script:
        "../scripts/run_step.py"


rule prepare_ontology:
    input:
        inputs_of(ONTOLOGY),
    output:
        ontology=ONTOLOGY,
    log:
        "<study>/logs/prepare_ontology.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **resources_of(ONTOLOGY),
    params:
        order=order_of(ONTOLOGY),
    script:
        "../scripts/run_step.py"


rule prepare_gene_sets:
    input:
        inputs_of(GENE_SETS),
    output:
        gene_sets=GENE_SETS,
    log:
        "<study>/logs/prepare_gene_sets/{method}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **resources_of(GENE_SETS),
    params:
        order=order_of(GENE_SETS),
    script:
        "../scripts/run_step.py"


# A heavy job waits for a mark that its cohort and network have been checked, along with all the rest of the
# study's input. Only missing marks are outputs, so that adding a cohort leaves the others' jobs alone.
rule inputs_checked:
    input:
        "<study>/tables/cohorts.tsv",
    output:
        touch(missing_marks()),
    localrule: True
