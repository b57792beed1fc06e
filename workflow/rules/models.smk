rule save_models:
    input:
        unpack(lambda wildcards: models.inputs(wildcards.cohort) | paths_of(models.files(wildcards.cohort))),
    output:
        models="<study>/models/{cohort}.npz",
    log:
        "<study>/logs/save_models/{cohort}.log",
    conda:
        ENVIRONMENT
    resources:
        **refit_resources(),
    params:
        job=lambda wildcards: to_json(models.job(wildcards.cohort)),
        code=lambda wildcards: code_hash("save_models", *models.job(wildcards.cohort).loaded),
    script:
        "../scripts/save_models.py"


rule validate_models:
    input:
        models=[f"<study>/models/{trained}.npz" for trained in models.validations.values()],
        mutations=[study.cohorts[name].path("mutations") for name in models.validations],
        clinical=[study.cohorts[name].path("clinical") for name in models.validations],
    output:
        scores="<study>/tables/validation.tsv",
        predictions="<study>/tables/validation_predictions.tsv",
    log:
        "<study>/logs/validate_models.log",
    conda:
        ENVIRONMENT
    resources:
        **file_resources("tables"),
    params:
        cohorts=list(models.validations),
        seed=study.settings["seed"],
        code=code_hash("validate_models"),
    script:
        "../scripts/validate_models.py"
