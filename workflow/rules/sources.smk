DOWNLOAD = "<resources>/downloads/{source}/{file}"
CONVERTED = "<resources>/converted/{name}.zip"
SPLIT = "<resources>/split/{name}.zip"


rule download:
    output:
        # `update` keeps a copy that was put here by hand, which may be the only one on an offline cluster.
        file=update(DOWNLOAD),
    log:
        "<study>/logs/download/{source}/{file}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        order=order_of(DOWNLOAD),
    script:
        "../scripts/run_step.py"


rule simulate:
    output:
        SIMULATED_FILES,
    log:
        "<study>/logs/simulate.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(SIMULATED_FILES[0]),
    params:
        order=order_of(SIMULATED_FILES[0]),
    script:
        "../scripts/run_step.py"


# R files and workbooks take up to a minute to parse, so each becomes plain tables once.
rule convert:
    input:
        inputs_of(CONVERTED),
    output:
        tables=CONVERTED,
    log:
        "<study>/logs/convert/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(CONVERTED),
    params:
        order=order_of(CONVERTED),
    script:
        "../scripts/run_step.py"


# One pass over a pan-cancer file serves all of its cohorts.
rule split_by_cancer_type:
    input:
        inputs_of(SPLIT),
    output:
        tables=SPLIT,
    log:
        "<study>/logs/split_by_cancer_type/{name}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(SPLIT),
    params:
        order=order_of(SPLIT),
    script:
        "../scripts/run_step.py"
