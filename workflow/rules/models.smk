MODELS = "<study>/models/{cohort}.npz"


rule save_models:
    input:
        inputs_of(MODELS),
    output:
        models=MODELS,
    log:
        "<study>/logs/save_models/{cohort}.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(MODELS),
    params:
        order=order_of(MODELS),
    script:
        "../scripts/run_step.py"


rule validate_models:
    input:
        inputs_of(VALIDATION_TABLES[0]),
    output:
        VALIDATION_TABLES,
    log:
        "<study>/logs/validate_models.log",
    conda:
        ENVIRONMENT
    resources:
        **resources_of(VALIDATION_TABLES[0]),
    params:
        order=order_of(VALIDATION_TABLES[0]),
    script:
        "../scripts/run_step.py"
