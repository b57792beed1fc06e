# Folds, subsamples and a few random draws loop inside a job. `run` is the model or clusterer, and for
# random draws also their kind and numbers, as in svm.labels.1-5.
SURVIVAL = "<work>/survival/{cohort}/{method}/{network}/{run}.zip"
CLUSTERING = "<work>/clustering/{cohort}/{method}/{network}/{run}.zip"
NEAREST_GENES = "<work>/nearest_genes/{network}/{neighbours}.npz"


rule predict_survival:
    input:
        inputs_of(SURVIVAL),
        checked=ancient("<work>/checked/{cohort}/{network}"),
    output:
        tables=SURVIVAL,
    log:
        "<study>/logs/predict_survival/{cohort}/{method}/{network}/{run}.log",
    priority: longest_first(SURVIVAL, BEFORE_CLUSTERING)
    conda:
        ENVIRONMENT
    resources:
        **resources_of(SURVIVAL),
    params:
        order=order_of(SURVIVAL),
    script:
        "../scripts/run_step.py"


rule find_subtypes:
    input:
        inputs_of(CLUSTERING),
        checked=ancient("<work>/checked/{cohort}/{network}"),
    output:
        tables=CLUSTERING,
    log:
        "<study>/logs/find_subtypes/{cohort}/{method}/{network}/{run}.log",
    priority: longest_first(CLUSTERING)
    conda:
        ENVIRONMENT
    resources:
        **resources_of(CLUSTERING),
    params:
        order=order_of(CLUSTERING),
    script:
        "../scripts/run_step.py"


# netNMF's graph takes cubic time, and the longest jobs of every cohort wait for it.
rule find_nearest_genes:
    input:
        inputs_of(NEAREST_GENES),
        checked=ancient("<work>/checked/{network}.network"),
    output:
        nearest=NEAREST_GENES,
    log:
        "<study>/logs/find_nearest_genes/{network}.{neighbours}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **resources_of(NEAREST_GENES),
    params:
        order=order_of(NEAREST_GENES),
    script:
        "../scripts/run_step.py"
