# Folds, subsamples and a few random draws loop inside a job. `run` is the model or clusterer, and for
# random draws also their kind and numbers, as in svm.labels.1-5.
rule predict_survival:
    input:
        unpack(lambda wildcards: grid.inputs[task_job("survival", wildcards).path]),
        checked=ancient("<work>/checked/{cohort}/{network}"),
    output:
        tables="<work>/survival/{cohort}/{method}/{network}/{run}.zip",
    log:
        "<study>/logs/predict_survival/{cohort}/{method}/{network}/{run}.log",
    priority: longest_first("survival")
    conda:
        ENVIRONMENT
    resources:
        **task_resources("survival"),
    params:
        job=lambda wildcards: to_json(task_job("survival", wildcards)),
        code=lambda wildcards: code_hash("predict_survival", *task_job("survival", wildcards).loaded),
    script:
        "../scripts/predict_survival.py"


rule find_subtypes:
    input:
        unpack(lambda wildcards: grid.inputs[task_job("clustering", wildcards).path]),
        checked=ancient("<work>/checked/{cohort}/{network}"),
    output:
        tables="<work>/clustering/{cohort}/{method}/{network}/{run}.zip",
    log:
        "<study>/logs/find_subtypes/{cohort}/{method}/{network}/{run}.log",
    priority: longest_first("clustering")
    conda:
        ENVIRONMENT
    resources:
        **task_resources("clustering"),
    params:
        job=lambda wildcards: to_json(task_job("clustering", wildcards)),
        code=lambda wildcards: code_hash("find_subtypes", *task_job("clustering", wildcards).loaded),
    script:
        "../scripts/find_subtypes.py"


# netNMF's graph takes cubic time, and the longest jobs of every cohort wait for it.
rule find_nearest_genes:
    input:
        network="<work>/networks/{network}.npz",
        checked=ancient("<work>/checked/{network}.network"),
    output:
        nearest="<work>/nearest_genes/{network}/{neighbours}.npz",
    log:
        "<study>/logs/find_nearest_genes/{network}.{neighbours}.log",
    priority: FIRST
    conda:
        ENVIRONMENT
    resources:
        **nearest_gene_resources(),
    params:
        code=code_hash("find_nearest_genes"),
    script:
        "../scripts/find_nearest_genes.py"
